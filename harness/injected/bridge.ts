import { parseIfJson } from '../util/json.js';
import { Invoker } from './call/invoke.js';
import type { Bridge, Diagnostics } from './protocol.js';
import type { Catalogue } from './runtime/catalogue.js';
import { lacksForms } from './runtime/choose.js';
import { diagnostics } from './runtime/diagnostics.js';
import type { Registrations } from './runtime/registrations.js';
import { areToolsPromised, msSinceToolsChanged, toolChanges, toolsVersion } from './runtime/state.js';
import { pageReading, pageText } from './sight/observer.js';
import { visibleText } from './sight/snapshot.js';
import { screenActivities } from './sight/touches.js';
import { pageValues } from './values.js';
import { background } from './work/background.js';
import { isLeaving } from './work/leaving.js';
import { beginTask, latestTask, nextTurn, startup } from './work/owner.js';
import { settleTask } from './work/settle-call.js';
import { storageActivities } from './work/storage.js';
import { blockWritesOfLink, takeHeldBack, allowsWrite } from './work/write-guard.js';

/** Pages register tools from timers as they start, and are given longer for it than a call is. */
const STARTUP_TIMERS_MS = 2000;
const QUIET_MS = 50;

/** A page that never finishes its start, such as one with a long poll, is waited for only once. */
let startupDeadline: number | undefined;

const quiet: Bridge['quiet'] = async ({ withinMs, afterScript }) => {
  const deadline = performance.now() + withinMs;
  startupDeadline ??= deadline;
  const hasStarted = () => startup.isIdle(STARTUP_TIMERS_MS);
  // Work that has just ended may have asked for a script, and a script that has just come may not have run.
  let busyAt = afterScript ? performance.now() : -Infinity;
  for (;;) {
    if (!hasStarted() && performance.now() < startupDeadline) {
      await startup.progress.until(hasStarted, startupDeadline - performance.now());
      busyAt = performance.now();
    }
    const rest = QUIET_MS - Math.min(msSinceToolsChanged(), performance.now() - busyAt);
    if (rest <= 0 || performance.now() >= deadline) return { promisesTools: areToolsPromised() };
    await toolChanges.next(rest);
  }
};

function jsonLd(): string {
  const blocks = [...document.querySelectorAll('script[type="application/ld+json"]')];
  const valid = blocks.filter(({ textContent }) => parseIfJson(textContent) !== textContent);
  return JSON.stringify(valid.map(({ textContent }) => parseIfJson(textContent)));
}

function annotationTypesOf(registrations: Registrations): Diagnostics['annotationTypes'] {
  const typesOf = (annotations: object) =>
    Object.fromEntries(Object.entries(annotations).map(([key, value]) => [key, typeof value]));
  return Object.fromEntries(registrations.all().map(({ name, annotations }) => [name, typesOf(annotations)]));
}

export function createBridge(catalogue: Catalogue, effects: boolean): Bridge {
  const { runtime } = catalogue;
  const invoker = new Invoker(catalogue, runtime ?? 'native', effects);
  return {
    async list(knownVersion) {
      const { version, entries } = await catalogue.read(true);
      const tools =
        version === knownVersion
          ? null
          : [...entries.values()].map(({ tool, stamp, stack }) => ({ tool, stamp, stack }));
      return {
        runtime,
        secure: isSecureContext,
        lacksForms: runtime === 'native' && lacksForms(),
        frameName: window.frameElement?.getAttribute('name') ?? '',
        version,
        tools,
      };
    },
    changed: ({ version, withinMs }) =>
      toolChanges.until(() => toolsVersion() !== version, withinMs).then(() => null),
    quiet,
    invoke: (invocation) => invoker.invoke(invocation),
    reach: ({ id, phase }) => invoker.phases.reach(id, phase),
    stop({ id, outcome }) {
      invoker.stop(id, outcome);
      return null;
    },
    awaitMoreEffects: ({ withinMs, noise }) => invoker.awaitMoreEffects(withinMs, noise),
    settleAgain: () => invoker.settleAgain(),
    drain: (patience) => invoker.drain(patience),
    activity: () => [...screenActivities(), ...storageActivities(), ...background.takeActivities()],
    allowsWrite,
    heldBack: takeHeldBack,
    sent: () => invoker.sent,
    beginAction({ isLink }) {
      if (isLink) blockWritesOfLink(beginTask());
      else beginTask().answered = true;
      return null;
    },
    async endAction() {
      const task = latestTask();
      task.answered = true;
      await nextTurn();
      await settleTask(task, () => isLeaving(task));
      return { leaving: isLeaving(task) };
    },
    reading: pageReading,
    promisedTools: (withinMs) => toolChanges.until(() => !areToolsPromised(), withinMs).then(() => null),
    startedUp: async ({ horizonMs, withinMs }) => ({
      isDone: await startup.progress.until(() => startup.isIdle(horizonMs), withinMs),
      promisesTools: areToolsPromised(),
    }),
    landing: (withText) => ({ jsonLd: jsonLd(), text: withText ? pageText() : null }),
    visibleText,
    values: pageValues,
    diagnostics: async () => ({
      ...diagnostics,
      annotationTypes: annotationTypesOf(catalogue.registrations),
      hidesContext: runtime === 'native' && (await catalogue.isHidden()),
    }),
  };
}
