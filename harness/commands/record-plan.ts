import { isPicked, requireJourneys } from '../baseline/check/plan.js';
import type { Baseline } from '../baseline/format/baseline.js';
import { hasJourney } from '../baseline/record/lacking.js';
import type { RecordPlan } from '../baseline/record/recorder.js';
import type { Settings } from '../config/settings.js';
import { isExplorersName } from '../explorer/names.js';
import type { Journey } from '../records/journey.js';
import { journeysOf } from '../scenario/journeys.js';
import { chosenProfiles, inProfiles, profileNamed } from '../session/profiles.js';
import { HarnessError } from '../util/errors.js';

const START_PAGE: Journey = { name: 'start page', path: '', steps: [] };

function withDistinctNames(journeys: Journey[]): Journey[] {
  const taken = new Set<string>();
  return journeys.map((journey) => {
    let { name } = journey;
    for (let count = 2; taken.has(name) || isExplored({ name }); count++) name = `${journey.name} (${count})`;
    taken.add(name);
    return { ...journey, name };
  });
}

function forEachProfile(journeys: Journey[], settings: Settings): Journey[] {
  for (const { profile } of journeys) if (profile !== undefined) profileNamed(settings, profile);
  return inProfiles(journeys, chosenProfiles(settings));
}

export function planRecord(settings: Settings, explore: boolean, addsTo?: Baseline): RecordPlan {
  const { scenarios = [] } = settings;
  const files = scenarios.map((file) => journeysOf(file, settings.baseline));
  const journeys = forEachProfile(withDistinctNames(files.flatMap((file) => file.journeys)), settings);
  const notes = files.flatMap((file) => file.notes);
  if (scenarios.length > 0 && journeys.length === 0 && !explore) {
    throw new HarnessError(
      ['The scenario files make no call, so there is nothing to record.', ...notes].join('\n  '),
    );
  }
  const all = journeys.length > 0 || explore ? journeys : forEachProfile([START_PAGE], settings);
  return {
    journeys: all.filter((journey) => !addsTo || !hasJourney(addsTo, journey)),
    addsTo,
    explore,
    tours: !explore && journeys.length === 0 && settings.pages !== 1,
    lenient: false,
    notes,
  };
}

export function isExplored({ name }: Pick<Journey, 'name'>): boolean {
  return isExplorersName(name);
}

/**
 * The baseline's own journeys again, or those of the scenario files if any are given. The explorer's are found afresh,
 * since tools may have come or changed, unless only some journeys are asked for.
 */
export function planUpdate(
  baseline: Baseline,
  settings: Settings,
  only?: string[],
  explore = !only,
): RecordPlan {
  const isAfresh = explore && baseline.explored !== undefined;
  const own = forEachProfile(
    baseline.journeys.map(({ name, profile, setup, path = '', steps, cleanUp }) => ({
      name,
      profile,
      setup,
      path,
      cleanUp,
      steps: steps.map(({ did: _, either: __, ...step }) => step),
    })),
    settings,
  );
  const written = settings.scenarios?.length
    ? planRecord(settings, baseline.explored !== undefined)
    : { journeys: own.filter((journey) => !isExplored(journey)), lenient: true, notes: [] };
  const journeys = [...written.journeys, ...(isAfresh ? [] : own.filter(isExplored))];
  requireJourneys(journeys, only);
  return { ...written, explore: isAfresh, journeys: journeys.filter((journey) => isPicked(journey, only)) };
}
