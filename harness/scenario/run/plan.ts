import { resolveEndpoint } from '../../agent/endpoint.js';
import type { Limits } from '../../agent/options.js';
import { readRecordings, type RecordedPrompt, recordingFileOf } from '../../agent/recording-file.js';
import type { ResultOptions } from '../../agent/results.js';
import type { Settings } from '../../config/settings.js';
import { profileNamed } from '../../session/profiles.js';
import { HarnessError, messageOf } from '../../util/errors.js';
import { unique } from '../../util/lists.js';
import { didYouMean, listed } from '../../util/text.js';
import { loadScenarios } from '../load.js';
import { type Mode, recordingsFor, usesModel } from '../modes.js';
import { promptsOf, type Scenario } from '../scenario.js';

/** What a command may set for the model, beyond the settings. */
export interface ModelOptions extends Partial<Limits & ResultOptions> {
  temperature?: number;
  debuggingTools?: boolean;
  navigate?: boolean;
  userModel?: string;
  judgeModel?: string;
}

export interface RunOptions {
  mode: Mode;
  /** The names of the scenarios to run. The default is all. */
  only?: string[];
  /** The models to compare. With fewer than two, the settings name the model. */
  models: string[];
  trials: number;
  /** The share of its trials that a scenario must pass. */
  minPassRate: number;
  agent: ModelOptions;
}

export interface RunPlan extends RunOptions {
  scenarios: Scenario[];
  /** Empty unless the mode is `replay`. */
  recordings: Map<Scenario, RecordedPrompt[]>;
}

/** Finds every mistake that needs neither a browser nor a model, so that none costs time or money. */
export function planRun(files: string[], options: RunOptions, settings: Settings): RunPlan {
  const { mode, only } = options;
  if (options.models.length > 1 && mode !== 'live')
    throw new HarnessError(
      `Several models are compared by asking them, so --${mode} takes at most one --model.`,
    );
  const loaded = unique(files).map(loadScenarios);
  const names = loaded.flat().map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new HarnessError(
      `There is no scenario "${unknown}".${didYouMean(unknown, names) || ` The scenarios are: ${listed(names)}.`}`,
    );

  const isChosen = ({ name, profile }: Scenario) =>
    (!only || only.includes(name)) && (!profile || !settings.profile || settings.profile.includes(profile));
  for (const { profile } of loaded.flat()) if (profile) profileNamed(settings, profile);
  const byFile = loaded.map((scenarios) => scenarios.filter(isChosen));
  const scenarios = byFile.flat();
  if (scenarios.length === 0)
    throw new HarnessError('Nothing was checked: each scenario names another profile.');
  if (usesModel(mode) && scenarios.some((scenario) => promptsOf(scenario).length > 0)) requireModel(settings);
  if (mode === 'record') for (const file of files) readRecordings(recordingFileOf(file));
  const recordings = new Map(mode === 'replay' ? byFile.flatMap((ofFile) => [...recordingsFor(ofFile)]) : []);
  return { ...options, scenarios, recordings };
}

function requireModel(settings: Settings): void {
  try {
    resolveEndpoint(settings);
  } catch (error) {
    throw new HarnessError(`${messageOf(error)} --replay and --no-model need no model.`);
  }
}
