import { stringify } from 'safe-stable-stringify';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Baseline, RecordedJourney } from '../baseline/format/baseline.js';
import type { Settings } from '../config/settings.js';
import { type Journey, titleOfJourney } from '../records/journey.js';
import { HarnessError } from '../util/errors.js';
import { portablePath } from '../util/files.js';
import { unique, unlessEmpty } from '../util/lists.js';
import { listed, show } from '../util/text.js';
import { planRecord } from './record-plan.js';

/** The baseline, remembering its scenario files by their paths from its own folder. */
export function withScenarioFiles(
  baseline: Baseline,
  file: string,
  scenarios: string[] | undefined,
): Baseline {
  const { version, explored, scenarios: known, ...rest } = baseline;
  const paths = scenarios?.map((path) => portablePath(dirname(file), path));
  return { version, explored, scenarios: unlessEmpty(unique(paths ?? [])) ?? known, ...rest };
}

/** The files that the baseline was recorded from, and that are still there. */
export function scenarioFilesOf({ scenarios = [] }: Baseline, file: string): string[] {
  return scenarios.map((path) => join(dirname(file), path)).filter((path) => existsSync(path));
}

/** Whether the journey was recorded from these very steps. A name that no step links to is not stored. */
export function hasSameSteps(recorded: RecordedJourney, { path, setup, steps }: Journey): boolean {
  const textOf = (all: object[]) =>
    stringify(all.map((step) => ({ ...step, as: undefined, did: undefined, either: undefined })));
  return (
    (recorded.path ?? '') === path && recorded.setup === setup && textOf(recorded.steps) === textOf(steps)
  );
}

/** A note for the scenarios that were added or edited since the recording, since no check covers them. */
export function staleScenarioNotes(
  baseline: Baseline,
  file: string,
  settings: Settings,
  update: (files: string[]) => string,
): string[] {
  const remembered = scenarioFilesOf(baseline, file);
  const scenarios = settings.scenarios ?? remembered;
  if (scenarios.length === 0) return [];
  let written: Journey[];
  try {
    written = planRecord({ ...settings, scenarios }, true).journeys;
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    return [`The scenarios were not compared with the recording. ${error.message}`];
  }
  const recordedAs = ({ name, profile }: Journey) =>
    baseline.journeys.find((one) => one.name === name && (one.profile ?? profile) === profile);
  const added = written.filter((journey) => !recordedAs(journey));
  const edited = written.filter((journey) => {
    const recorded = recordedAs(journey);
    return recorded && !hasSameSteps(recorded, journey);
  });
  if (added.length + edited.length === 0) return [];
  const named = (journeys: Journey[], what: string) =>
    journeys.length > 0 ? [`${what}: ${listed(journeys.map((one) => show(titleOfJourney(one))))}.`] : [];
  const lines = [
    ...named(added, 'Scenarios added since the recording, and not checked'),
    ...named(edited, 'Scenarios edited since the recording, and checked as they were recorded'),
    `Record them with: ${update(settings.scenarios ? [] : remembered)}`,
  ];
  return [lines.join('\n')];
}
