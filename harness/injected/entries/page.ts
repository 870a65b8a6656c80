// Runs in every frame, before the page's own scripts.
import type { Runtime } from '../../records/tool.js';
import { createBridge } from '../bridge.js';
import { observeForms } from '../call/form.js';
import { type Bridge, BRIDGE, type PageOptions } from '../protocol.js';
import { trackShadowRoots } from '../roots.js';
import { contextOfDocument, type ModelContext } from '../runtime/api.js';
import { Catalogue } from '../runtime/catalogue.js';
import { chooseRuntime, routeToolEvents } from '../runtime/choose.js';
import { completeSelects } from '../runtime/forms.js';
import { noteOlderApiLookups, offerOlderApi } from '../runtime/legacy.js';
import { Registrations } from '../runtime/registrations.js';
import { observeRegistrations } from '../runtime/registry.js';
import { honourPromisedTools, toolsChanged } from '../runtime/state.js';
import { whenTrialBegins } from '../runtime/trial.js';
import { vary } from '../runtime/variation.js';
import { isFreshButton } from '../sight/reach.js';
import { trackTouches } from '../sight/touches.js';
import { trackErrors } from '../work/errors.js';
import { trackNavigation } from '../work/leaving.js';
import { trackNetwork } from '../work/network.js';
import { trackDatabases, trackStorage } from '../work/storage.js';
import { trackTimers } from '../work/timers.js';

/**
 * Firefox runs this script in a frame before it has a URL, and not again for the document that then takes over its
 * window. So the work waits until that document, or the harness, first asks for WebMCP.
 */
function atFirstUse(work: () => void): void {
  const entries = [
    [Document.prototype, 'modelContext'],
    [window, BRIDGE],
  ] as const;
  for (const [holder, key] of entries) {
    Object.defineProperty(holder, key, {
      configurable: true,
      get(this: object): unknown {
        if (location.href === '') return undefined;
        for (const [other, name] of entries) Reflect.deleteProperty(other, name);
        work();
        return Reflect.get(this, key);
      },
    });
  }
}

function observe(context: ModelContext, runtime: Runtime, { legacy, effects }: PageOptions): Bridge {
  const registrations = new Registrations();
  honourPromisedTools(context);
  routeToolEvents(context, legacy);
  observeRegistrations(context, registrations, runtime, legacy);
  observeForms();
  if (runtime === 'native') completeSelects();
  if (legacy) offerOlderApi(context, registrations);
  else noteOlderApiLookups(context);
  return createBridge(new Catalogue(context, registrations, runtime), effects);
}

export function install(options: PageOptions, installPolyfill: () => void): void {
  if (BRIDGE in window) return;
  if (location.href === '') return atFirstUse(() => install(options, installPolyfill));
  const { runtime: choice, effects, variation } = options;
  if (variation) vary(variation);
  trackShadowRoots();
  trackTimers();
  trackNetwork();
  trackNavigation();
  trackErrors();
  trackDatabases();
  if (effects) {
    trackStorage();
    trackTouches();
  }

  let bridge = createBridge(new Catalogue(undefined, new Registrations(), null), effects);
  let lookForTrial = () => {};
  if (choice === 'visitor') {
    lookForTrial = whenTrialBegins((context) => {
      bridge = observe(context, 'native', options);
      toolsChanged();
    });
  } else {
    const runtime = chooseRuntime(choice, installPolyfill);
    const context = contextOfDocument();
    if (runtime && context) bridge = observe(context, runtime, options);
  }

  const answer = async (message: string) => {
    lookForTrial();
    const [method, argument] = JSON.parse(message) as [keyof Bridge, never];
    return JSON.stringify(await bridge[method](argument));
  };
  Object.defineProperty(window, BRIDGE, { value: Object.assign(answer, { isFreshButton }) });
}
