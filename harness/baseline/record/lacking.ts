// What `record --add` records: the journeys that guard something which the baseline does not.
import { nextFreeName } from '../../explorer/names.js';
import { pageKindOf } from '../../meaning/routes.js';
import { works } from '../../records/call.js';
import { isCall, type Journey } from '../../records/journey.js';
import { unique } from '../../util/lists.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import type { Policy } from '../grade/policy.js';
import { baselineOf, type Runs } from './baseline.js';

const journeysAs = ({ journeys }: Baseline, profile: string | undefined) =>
  journeys.filter((journey) => journey.profile === profile);

export function hasJourney(baseline: Baseline, { name, profile }: Journey): boolean {
  return journeysAs(baseline, profile).some((journey) => journey.name === name);
}

function workingTools(journeys: RecordedJourney[]): string[] {
  const calls = journeys.flatMap(({ steps }) => steps.filter(isCall));
  const worked = calls.filter(({ did }) => works(did?.outcome));
  return unique(worked.map(({ call }) => call));
}

/** The tools of which the baseline has a call that worked for the profile. */
export function guardedTools(baseline: Baseline, profile: string | undefined): string[] {
  return workingTools(journeysAs(baseline, profile));
}

/** The tools that the journeys call or are offered, and the kinds of page that they come to. */
function coverageOf(journeys: RecordedJourney[], tools: Baseline['tools']): string[] {
  const behaviour = journeys.flatMap(({ steps }) => steps.flatMap(({ did }) => did ?? []));
  const keys = [...journeys.flatMap((one) => one.tools), ...behaviour.flatMap(({ offers = [] }) => offers)];
  return [
    ...workingTools(journeys).map((name) => `calls ${name}`),
    ...keys.map((key) => `meets ${tools[key]?.name}`),
    ...behaviour.flatMap(({ lands }) => (lands === undefined ? [] : `opens ${pageKindOf(lands)}`)),
  ];
}

/** The explorer's journeys that the baseline lacks, under names that it does not use. */
export function lackingRuns<Run extends Runs>(explored: Run[], baseline: Baseline, policy: Policy): Run[] {
  const found = baselineOf(explored, policy);
  const kept: Run[] = [];
  const added = new Set<string>();
  for (const [index, run] of explored.entries()) {
    const { name, profile } = run.journey;
    const own = journeysAs(baseline, profile);
    const covered = new Set(coverageOf(own, baseline.tools));
    const news = coverageOf(found.journeys.slice(index, index + 1), found.tools).filter(
      // Each call of a new tool is worth keeping, but a page only once.
      (one) => !covered.has(one) && (one.startsWith('calls') || !added.has(`${profile} ${one}`)),
    );
    if (news.length === 0) continue;
    for (const one of news) added.add(`${profile} ${one}`);
    const taken = [...own, ...kept.map(({ journey }) => journey)].filter((one) => one.profile === profile);
    const names = taken.map((one) => one.name);
    kept.push({ ...run, journey: { ...run.journey, name: nextFreeName(name, names) } });
  }
  return kept;
}
