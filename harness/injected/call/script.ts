import type { Runtime } from '../../core/tool.js';
import type { Invocation } from '../protocol.js';
import { awaitingStart, type Interceptor } from '../runtime/registry.js';
import { registrations, toolsChanged } from '../runtime/state.js';
import { type Run, serialize } from './run.js';

/**
 * Takes the result straight from `execute`. `executeTool` hides a throw, and loses the result of a tool
 * that navigates or unregisters itself.
 */
export function startScript(run: Run, { name, input }: Invocation, runtime: Runtime): void {
  const registration = registrations.get(name);
  let started = false;

  const intercept: Interceptor = async (execute) => {
    started = true;
    if (run.ending) return undefined;
    run.resume();
    try {
      const result = execute(run.abort.signal);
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
  if (registration) awaitingStart.set(name, [...(awaitingStart.get(name) ?? []), intercept]);

  const withoutObserver = async () => {
    try {
      const result = await run.execute(input);
      if (!started) run.end({ outcome: 'ok', raw: serialize(result) });
    } catch (error) {
      if (started) return;
      const replaced = (error as Error).name === 'NotFoundError' || registrations.get(name) !== registration;
      // Only the observer can vouch that the tool did not run.
      if (!registration || !replaced) return run.fail(error);
      toolsChanged();
      run.end('stale');
    } finally {
      const queue = awaitingStart.get(name) ?? [];
      if (queue.includes(intercept)) queue.splice(queue.indexOf(intercept), 1);
    }
  };
  void withoutObserver();
}
