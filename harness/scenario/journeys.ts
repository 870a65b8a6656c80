import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import {
  promptsByStep,
  readRecordings,
  type RecordedPrompt,
  recordingFileOf,
} from '../agent/recording-file.js';
import type { Baseline } from '../baseline/format/baseline.js';
import { DEFAULT_BASELINE } from '../baseline/format/file.js';
import { LITERAL_PREFIX } from '../journey/links.js';
import { linkSecretLiterals } from '../journey/secret-literals.js';
import { type AuthoredCall, isCall, type Journey, type Step } from '../records/journey.js';
import { sampleMatching } from '../schema/match-sample.js';
import { portablePath } from '../util/files.js';
import { type JsonObject, mapLeaves } from '../util/json.js';
import { freeName, show } from '../util/text.js';
import { loadScenarios } from './load.js';
import {
  isModelStep,
  isPersonStep,
  journeyStepOf,
  type ModelStep,
  promptsOf,
  requiredCalls,
  type Scenario,
  taskOf,
} from './scenario.js';

/** The calls of a scenario file as journeys for the baseline at that path, and a note on each thing left out. */
export function journeysOf(
  file: string,
  baseline = DEFAULT_BASELINE,
): { journeys: Journey[]; notes: string[] } {
  const scenarios = loadScenarios(file);
  const recordings = readRecordings(recordingFileOf(file));
  const journeys: Journey[] = [];
  const notes: string[] = [];
  for (const scenario of scenarios) {
    const { name, path, profile } = scenario;
    const setup = scenario.setup && portablePath(dirname(baseline), scenario.setup);
    const { steps, leftOut } = stepsOf(scenario, recordings.get(name) ?? []);
    if (steps.length > 0)
      journeys.push({ name, path, ...(profile && { profile }), ...(setup && { setup }), steps });
    else if (leftOut.length === 0) leftOut.push('it makes no call, so it is left out');
    notes.push(...leftOut.map((note) => `${file}, "${name}": ${note}.`));
  }
  const linked = linkSecretLiterals(journeys, parse(file).name);
  // Set as `.env` would be, so that the CLI, Playwright and their child processes can resolve the links.
  Object.assign(process.env, linked.variables);
  const names = Object.keys(linked.variables).join(', ');
  if (names)
    notes.push(
      `${file} holds tokens, which the baseline does not. A check takes them from that file, or else from ${names}.`,
    );
  return { journeys: linked.journeys, notes };
}

/** A baseline stores links in place of its scenarios' tokens. This reads the tokens from those scenario files again. */
export function loadSecretLiterals({ scenarios = [], journeys }: Baseline, file: string): void {
  if (!JSON.stringify(journeys).includes(LITERAL_PREFIX)) return;
  const files = scenarios.map((path) => join(dirname(file), path));
  for (const scenarioFile of files.filter((path) => existsSync(path))) journeysOf(scenarioFile);
}

function stepsOf(scenario: Scenario, recorded: RecordedPrompt[]): { steps: Step[]; leftOut: string[] } {
  const steps: Step[] = [];
  const leftOut: string[] = [];
  const names = new Set(scenario.steps.flatMap((step) => ('as' in step && step.as ? [step.as] : [])));
  for (const [index, step] of scenario.steps.entries()) {
    if ('call' in step || isPersonStep(step)) {
      steps.push(journeyStepOf(step));
    } else if ('see' in step) {
      leftOut.push(`see ${show(step.see, 60)} is left out, as a journey holds no expectations`);
    } else if (!isModelStep(step)) {
      continue;
    } else if (scenario.format === 'evals') {
      steps.push(...requiredSteps(step));
    } else {
      const recording = promptsByStep(recorded)[promptsOf(scenario).indexOf(step)];
      const modelsSteps = recording
        ? stepsOfTalk(recording, steps, names)
        : step.expect?.sameStateAs?.map(journeyStepOf);
      if (!modelsSteps) {
        // The later steps may depend on what the model would have done.
        const rest = index + 1 < scenario.steps.length ? ', with the steps after it' : '';
        const why = recording ? 'its recording links to a call that is gone' : 'it has no recording';
        leftOut.push(
          `the prompt ${show(taskOf(step), 60)} is left out${rest}: ${why}. Make one with run --record`,
        );
        break;
      }
      steps.push(...modelsSteps);
    }
  }
  return { steps, leftOut };
}

function stepsOfTalk(prompts: RecordedPrompt[], before: Step[], taken: Set<string>): Step[] | null {
  const steps: Step[] = [];
  for (const prompt of prompts) {
    const own = recordedSteps(prompt, [...before, ...steps], taken);
    if (!own) return null;
    steps.push(...own);
  }
  return steps;
}

function requiredSteps(step: ModelStep): AuthoredCall[] {
  return requiredCalls(step.expect?.calls ?? []).map((call) => ({
    call: call.functionName,
    input: sampleMatching(call.arguments ?? {}, null, taskOf(step)) as JsonObject,
    by: 'person',
  }));
}

/** A recorded prompt's steps. Their `as` names are renamed so as not to clash with the scenario's. */
function recordedSteps(recording: RecordedPrompt, before: Step[], taken: Set<string>): Step[] | null {
  const renamed = new Map<string, string>();
  const claim = (name: string) => freeName(name, taken, (count) => `${name}_${count}`);
  for (const [name, { tool, nth }] of Object.entries(recording.earlier ?? {})) {
    const source = before.filter(isCall).filter(({ call }) => call === tool)[nth - 1];
    if (!source) return null;
    source.as ??= claim(name);
    renamed.set(name, source.as);
  }
  return recording.steps.map((recorded) => {
    if (!isCall(recorded)) return { ...recorded, by: 'model' };
    const { outcome: _outcome, gave: _gave, quoted: _quoted, as, ...step } = recorded;
    const input = renameLinks(step.input, renamed);
    if (as) renamed.set(as, claim(as));
    return { ...step, input, ...(as && { as: renamed.get(as) }), by: 'model' };
  });
}

function renameLinks(input: JsonObject, names: Map<string, string>): JsonObject {
  const rename = (text: string) =>
    text.replace(/(?<=(?<!\$)\$\{)[^.[}]+/g, (name) => names.get(name) ?? name);
  return mapLeaves(input, ({ value }) => (typeof value === 'string' ? rename(value) : value)) as JsonObject;
}
