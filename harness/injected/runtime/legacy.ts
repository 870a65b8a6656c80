// The API that tutorials still show, and that today's Chrome lacks.
import { callingScript, wrap } from '../patch.js';
import { currentTask } from '../work/owner.js';
import type { Definition, ModelContext } from './api.js';
import { diagnostics, noteLegacyUse, noteOnce } from './diagnostics.js';
import type { Registrations } from './registrations.js';

function remove(registrations: Registrations, names: string[], member: string): void {
  noteLegacyUse(member);
  const by = callingScript();
  for (const name of names) {
    const registration = registrations.get(name);
    if (!registration) continue;
    if (registration.script !== by)
      noteOnce(diagnostics.replacements, { name, script: registration.script, by, member });
    registration.removal.abort();
  }
}

/** What `execute` used to get as its second argument. Pages use both spellings. */
export function olderCallOptions(): object {
  const requestUserInteraction = async (callback: () => unknown) => {
    noteLegacyUse('client.requestUserInteraction');
    currentTask().interactions++;
    return await callback();
  };
  return { client: { requestUserInteraction }, requestUserInteraction };
}

export function offerOlderApi(context: ModelContext, registrations: Registrations): void {
  const allNames = () => registrations.all().map(({ name }) => name);
  Object.assign(context, {
    unregisterTool: (name: string) => remove(registrations, [name], 'unregisterTool'),
    clearContext: () => remove(registrations, allNames(), 'clearContext'),
    provideContext({ tools = [] }: { tools?: Definition[] } = {}) {
      remove(registrations, allNames(), 'provideContext');
      for (const tool of tools) void context.registerTool(tool);
    },
  });
  // Libraries of that time end a registration through what it returned.
  wrap(context, 'registerTool', (proceed, args) => {
    const unregister = () => remove(registrations, [(args[0] as Definition).name], 'unregister');
    return Object.assign(proceed(...args) ?? {}, { unregister });
  });
  Object.defineProperty(Navigator.prototype, 'modelContext', {
    configurable: true,
    enumerable: true,
    get() {
      noteLegacyUse('navigator.modelContext');
      return context;
    },
  });
}

/** Notes look-ups of members that `object` lacks. A getter would not do: `in` must stay false. */
function noteMisses(object: object, members: string[], prefix: string): void {
  const prototype = Object.getPrototypeOf(object) as object;
  if (prototype === Object.prototype) return;
  const note = (key: string | symbol) => {
    if (typeof key === 'string' && members.includes(key)) noteLegacyUse(prefix + key);
  };
  const trap = new Proxy(Object.create(Object.getPrototypeOf(prototype) as object) as object, {
    has(target, key) {
      note(key);
      return Reflect.has(target, key);
    },
    get(target, key, receiver) {
      note(key);
      return Reflect.get(target, key, receiver) as unknown;
    },
  });
  Object.setPrototypeOf(prototype, trap);
}

export function noteOlderApiLookups(context: ModelContext): void {
  noteMisses(navigator, ['modelContext'], 'navigator.');
  noteMisses(context, ['unregisterTool', 'provideContext', 'clearContext'], '');
}
