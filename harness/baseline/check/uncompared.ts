import type { Config } from '../../config/config.js';
import { isCall } from '../../records/journey.js';
import { inBoth, unique } from '../../util/lists.js';
import { listed } from '../../util/text.js';
import type { Baseline } from '../format/baseline.js';
import { weaklyGuarded } from '../format/guarded.js';
import { summarize } from '../format/summary.js';
import type { CheckedJourney } from './check-journey.js';
import { namesOn } from './tool-availability.js';

/** What a check says nothing about, however green it is. */
export interface Uncompared {
  /** Calls that were not made, or whose two recordings ended in different ways. */
  calls: number;
  /** The tools of the checked journeys' pages that no journey of the baseline calls. */
  tools: string[];
}

export function uncomparedIn(baseline: Baseline, checked: CheckedJourney[]): Uncompared {
  const left = checked.flatMap(({ journey, calls }) =>
    journey.steps.filter((step, index) => isCall(step) && (step.did === null || !calls.has(index + 1))),
  );
  const offered = namesOn(
    checked.map(({ journey }) => journey),
    baseline.tools,
  );
  return { calls: left.length, tools: inBoth(summarize(baseline).uncalled, offered) };
}

/** What the user can do about it. */
export function uncomparedNotes(baseline: Baseline, checked: CheckedJourney[], { state }: Config): string[] {
  const { journeys } = baseline;
  const { tools } = uncomparedIn(baseline, checked);
  const called = checked.flatMap(({ calls }) => [...calls.values()].map(({ tool }) => tool));
  const weak = Object.entries(weaklyGuarded(baseline)).map(
    ([why, names]) => [why, inBoth(names, called)] as const,
  );
  const left = unique(checked.flatMap(({ notUndone = [] }) => notUndone));
  const all = journeys.flatMap(({ steps }) => steps.flatMap(({ did }) => did ?? []));
  const holdsState = all.some((did) => did.state !== undefined);
  const older = journeys.find(({ migratedFrom }) => migratedFrom)?.migratedFrom;
  return [
    tools.length > 0 && `Never called, so only their declarations were compared: ${listed(tools)}.`,
    ...weak.map(([why, names]) => names.length > 0 && `Guarded only weakly, as ${why}: ${listed(names)}.`),
    left.length > 0 && `Not undone, and still on the server: ${listed(left)}.`,
    older !== undefined &&
      `The baseline was recorded in format ${older}, and all that it holds was checked. A new recording would add the whole of each write and its response${older === 1 ? ', what lasts after a reload, late effects, and the pages that links lead to' : ''}.`,
    holdsState &&
      state === undefined &&
      'The baseline holds the state of the server, which was not compared, as the config has no "state".',
    !holdsState &&
      state !== undefined &&
      all.some(({ writes }) => writes) &&
      'The state of the server was not compared, as the baseline holds none. Record again to add it.',
  ].filter((note) => note !== false);
}
