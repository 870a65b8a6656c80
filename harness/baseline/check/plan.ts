// Which journeys a check replays.
import type { Settings } from '../../config/settings.js';
import { isCall, type Journey, titleOfJourney } from '../../records/journey.js';
import { HarnessError } from '../../util/errors.js';
import { unique } from '../../util/lists.js';
import { didYouMean } from '../../util/text.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import { levelNeededBy } from './levels.js';
import { journeysOfProfiles } from './profiles.js';

/** Whether `--only` picks the journey: by its name, or by its name and profile. */
export function isPicked(journey: Pick<Journey, 'name' | 'profile'>, only: string[] | undefined): boolean {
  return !only || only.includes(journey.name) || only.includes(titleOfJourney(journey));
}

export function requireJourneys(journeys: Pick<Journey, 'name' | 'profile'>[], only: string[] = []): void {
  const names = journeys.flatMap((journey) => [journey.name, titleOfJourney(journey)]);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new HarnessError(`The baseline has no journey "${unknown}".${didYouMean(unknown, names)}`);
}

/** The journeys to check. It throws, before anything is called, if they need a level that nobody has granted. */
export function planCheck(baseline: Baseline, settings: Settings, only?: string[]): RecordedJourney[] {
  const all = journeysOfProfiles(baseline, settings);
  requireJourneys(all, only);
  const journeys = all.filter((journey) => isPicked(journey, only));
  const needed = levelNeededBy(baseline, journeys);
  if (settings.allow === undefined && needed !== 'read') {
    throw new HarnessError(
      `The baseline has calls that were not written in a scenario and need --allow ${needed}. Pass that flag, or --allow read to skip them.`,
    );
  }
  return journeys;
}

/** The titles of the journeys that `--tool` picks, among those that `--only` picks. */
export function journeysCalling(tools: string[], all: RecordedJourney[], only?: string[]): string[] {
  requireJourneys(all, only);
  const journeys = all.filter((journey) => isPicked(journey, only));
  const calledIn = ({ steps }: RecordedJourney) => steps.filter(isCall).map(({ call }) => call);
  const called = unique(journeys.flatMap(calledIn));
  const uncalled = tools.find((tool) => !called.includes(tool));
  if (uncalled !== undefined) {
    const advice = didYouMean(uncalled, called) || ' "record --add" records a tool that the baseline lacks.';
    throw new HarnessError(`No journey${only ? ' of --only' : ''} calls "${uncalled}".${advice}`);
  }
  return journeys.filter((one) => calledIn(one).some((tool) => tools.includes(tool))).map(titleOfJourney);
}
