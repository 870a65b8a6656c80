import type { InvocationRequest } from '../protocol.js';
import type { Catalogue } from '../runtime/catalogue.js';
import { awaitStart, forgetStart, type Interceptor } from '../runtime/starts.js';
import { toolsChanged } from '../runtime/state.js';
import { noteWritesOf } from '../work/storage.js';
import { type Run, serialize } from './run.js';

/**
 * Takes the result straight from `execute`. `executeTool` hides a throw, and loses the result of a tool
 * that navigates or unregisters itself.
 */
export function startScript(
  run: Run,
  { name, input, secondArgument }: InvocationRequest,
  { registrations, runtime }: Catalogue,
  effects: boolean,
): void {
  const registration = registrations.get(name);
  let started = false;

  const intercept: Interceptor = async (execute) => {
    started = true;
    if (run.ending) return undefined;
    run.resume();
    try {
      const code = () => execute(secondArgument ? run.abort.signal : null);
      const result = effects ? noteWritesOf(code) : code();
      if (runtime === 'polyfill')
        dispatchEvent(Object.assign(new Event('toolactivated'), { toolName: name }));
      const raw = serialize(await result) || 'Operation succeeded';
      run.end({ outcome: 'ok', raw });
      return raw;
    } catch (error) {
      run.fail(error);
      throw error;
    }
  };
  const start = registration && awaitStart(name, input, intercept);

  const withoutObserver = async () => {
    try {
      const result = await run.execute(input);
      if (start) forgetStart(start);
      if (!started) run.end({ outcome: 'ok', raw: serialize(result) });
    } catch (error) {
      if (started) return;
      // The interceptor stays, to hold the tool back if the browser starts it after all.
      if (start) start.refusedAt = performance.now();
      const replaced = (error as Error).name === 'NotFoundError' || registrations.get(name) !== registration;
      // A retry is safe only if `execute` is intercepted, which proves that the tool did not run.
      if (!start || !replaced) return run.fail(error);
      toolsChanged();
      run.end('stale');
    }
  };
  void withoutObserver();
}
