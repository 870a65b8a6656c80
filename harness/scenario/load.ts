import { createRequire } from 'node:module';
import { RECORDING_SUFFIX } from '../agent/recording-file.js';
import { HarnessError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import { readDocument } from '../schema/document.js';
import type { Problem } from '../schema/validate.js';
import { EVALS_SCHEMA, type EvalCase, scenariosOfEvals } from './evals.js';
import { expectedCallProblems, scenarioProblems, type WrittenScenario } from './mistakes.js';
import type { Scenario } from './scenario.js';

const SCENARIO_SCHEMA = createRequire(import.meta.url)('../../schemas/scenario.json') as JsonObject;
const { $schema: _, definitions = {}, ...scenarioFile } = SCENARIO_SCHEMA;
const EITHER_FORMAT: JsonObject = {
  definitions,
  if: { type: 'array' },
  // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
  then: EVALS_SCHEMA,
  else: scenarioFile,
};

/** Reads a scenario file or an `evals.json`. Each mistake in it is reported with its line. */
export function loadScenarios(file: string): Scenario[] {
  if (file.endsWith(RECORDING_SUFFIX)) {
    throw new HarnessError(`${file} is a recording. Name the scenario file beside it, with --replay.`);
  }
  const { value, errorAt } = readDocument<EvalCase[] | { scenarios: WrittenScenario[] }>(file, EITHER_FORMAT);
  const problems: Problem[] = Array.isArray(value)
    ? value.flatMap(({ expectedCall }, index) =>
        expectedCallProblems(expectedCall ?? [], [index, 'expectedCall']),
      )
    : scenarioProblems(value.scenarios);
  if (problems.length > 0) {
    throw new HarnessError(problems.map(({ path, message }) => errorAt(path, message).message).join('\n'));
  }

  if (Array.isArray(value)) return scenariosOfEvals(value, file);
  return value.scenarios.map(({ name, path = '', steps }) => ({
    name,
    file,
    format: 'scenarios',
    path,
    steps,
  }));
}
