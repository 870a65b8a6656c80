import type { Runtime } from '../../records/tool.js';
import { callingScript, callingStack, wrap } from '../patch.js';
import { describeError } from '../work/errors.js';
import type { Definition, ModelContext } from './api.js';
import { diagnostics, noteOnce } from './diagnostics.js';
import { toolForms } from './forms.js';
import { olderCallOptions } from './legacy.js';
import type { Registration, Registrations } from './registrations.js';
import { takeStart } from './starts.js';
import { toolsChanged } from './state.js';

// Watches `registerTool` and `execute`, for what `getTools` and `executeTool` hide. What a registration may be is
// for the browser to say, so it reads the page's own objects, in its own order, and the observer only looks on.

type Execute = Definition['execute'];

const isDictionary = (value: unknown): value is object => Object(value) === value;

/** Also one of another frame, which `instanceof` would not know. */
function isSignal(value: unknown): value is AbortSignal {
  return Object.prototype.toString.call(value) === '[object AbortSignal]';
}

/** A view of the page's object, in which `replace` sees each member as it is read. */
function viewOf(object: object, replace: (key: string | symbol, value: unknown) => unknown): object {
  return new Proxy(
    {},
    {
      get: (_, key) => replace(key, Reflect.get(object, key)),
      has: (_, key) => key in object,
      ownKeys: () => Reflect.ownKeys(object),
      getOwnPropertyDescriptor(_, key) {
        const own = Reflect.getOwnPropertyDescriptor(object, key);
        return own && { ...own, configurable: true };
      },
    },
  );
}

function observedExecute(execute: Execute, name: () => string, legacy: boolean): Execute {
  return (input, options) => {
    // Only newer Chrome passes a signal.
    const run = (signal: AbortSignal | null) =>
      signal ? execute(input, { signal, ...options, ...(legacy && olderCallOptions()) }) : execute(input);
    const intercept = takeStart(name(), input);
    return intercept ? intercept(run) : run(new AbortController().signal);
  };
}

/** Reads what the browser may not have, such as `outputSchema`. A getter that throws there costs the page nothing. */
function readSafely<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The polyfill registers each form through `registerTool`, from code that has no URL. */
function isPolyfilledForm(tool: object, script: string | null): boolean {
  return script === null && toolForms().has((tool as Definition).name);
}

/** The polyfill takes members of a type that a browser refuses. */
function requireValidTypes({ annotations }: Partial<Definition>, options: unknown): void {
  const { signal, exposedTo } = (options ?? {}) as { signal?: unknown; exposedTo?: unknown };
  const validity = {
    annotations: isDictionary(annotations ?? {}),
    options: isDictionary(options ?? {}),
    signal: signal === undefined || isSignal(signal),
    exposedTo: exposedTo === undefined || isDictionary(exposedTo),
  };
  for (const [member, isValid] of Object.entries(validity)) {
    if (!isValid)
      throw new TypeError(
        `Failed to execute 'registerTool' on 'ModelContext': "${member}" has the wrong type.`,
      );
  }
}

export function observeRegistrations(
  context: ModelContext,
  registrations: Registrations,
  runtime: Runtime,
  legacy: boolean,
): void {
  context.addEventListener('toolchange', toolsChanged);
  const holder = Object.hasOwn(context, 'registerTool')
    ? context
    : (Object.getPrototypeOf(context) as ModelContext);
  // The older API takes tools away by name, and the polyfill hears of an abort too late.
  const bringsSignal = legacy || runtime === 'polyfill';

  // Async, because Chromium 150 throws where later versions reject.
  wrap(holder, 'registerTool', async (proceed, args) => {
    const [tool, options] = args;
    const stack = callingStack();
    const script = callingScript(stack);
    const seen: Registration = {
      name: 'undefined',
      annotations: {},
      outputSchema: undefined,
      script,
      stack,
      signal: undefined,
      removal: new AbortController(),
    };
    const readTool = (key: string | symbol, value: unknown) => {
      if (key === 'execute' && typeof value === 'function')
        return observedExecute(value as Execute, () => seen.name, legacy);
      if (key === 'annotations') seen.annotations = readSafely(() => annotationsOf(value)) ?? {};
      if (key !== 'name' || value === undefined || typeof value === 'symbol') return value;
      seen.name = String(value as string);
      registrations.dropAborted(seen.name);
      return seen.name;
    };
    const readOptions = (key: string | symbol, value: unknown) => {
      // The polyfill checks the origins in `exposedTo`, and then refuses a list with a length. A set has none.
      if (key === 'exposedTo' && runtime === 'polyfill') return value && new Set(value as string[]);
      if (key !== 'signal' || (value !== undefined && !isSignal(value))) return value;
      seen.signal = value;
      return bringsSignal && !value?.aborted ? seen.removal.signal : value;
    };
    toolsChanged();
    try {
      if (!isDictionary(tool) || (runtime === 'polyfill' && isPolyfilledForm(tool, script)))
        return await proceed(...args);
      if (runtime === 'polyfill') requireValidTypes(tool, options);
      const given = options ?? {};
      const registered = proceed(
        viewOf(tool, readTool),
        isDictionary(given) ? viewOf(given, readOptions) : given,
      );
      seen.outputSchema = readSafely(() => (tool as Definition).outputSchema);
      registrations.add(seen);
      return await registered;
    } catch (error) {
      // A component that unmounts at once has not failed.
      if (!seen.removal.signal.aborted && !seen.signal?.aborted) {
        const name = readSafely(() => String((tool as Definition).name)) ?? seen.name;
        noteOnce(diagnostics.failedRegistrations, { name, message: describeError(error).message, script });
      }
      seen.removal.abort();
      throw error;
    }
  });
}

/** A class instance has its marks as getters, which a spread leaves out. */
function annotationsOf(given: unknown): Record<string, unknown> {
  const keys = [
    ...Object.keys(given ?? {}),
    'readOnlyHint',
    'consequentialHint',
    'untrustedContentHint',
    'debugging',
  ];
  const entries = keys.map((key) => [key, (given as Record<string, unknown> | null)?.[key]] as const);
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}
