import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { RECORDING_SUFFIX } from '../agent/recording-file.js';
import { readDocument } from '../schema/document.js';
import { type Problem, validate } from '../schema/validate.js';
import { HarnessError } from '../util/errors.js';
import type { JsonObject } from '../util/json.js';
import { EVAL_CASE_SCHEMA, type EvalCase, scenariosOfEvals } from './evals.js';
import { expectedCallProblems, scenarioProblems, type WrittenScenario } from './mistakes.js';
import type { Expected, Scenario } from './scenario.js';
import {
  scenariosOfSimulations,
  type Simulation,
  SIMULATION_KEYS,
  SIMULATION_SCHEMA,
  simulationProblems,
} from './simulations.js';

const SCENARIO_SCHEMA = createRequire(import.meta.url)('../../schemas/scenario.json') as JsonObject;
const { $schema: _, definitions = {}, ...scenarioFile } = SCENARIO_SCHEMA;
const choice = (test: JsonObject, fitting: JsonObject, otherwise: JsonObject): JsonObject =>
  // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
  ({ if: test, then: fitting, else: otherwise });

const IS_SIMULATION: JsonObject = {
  type: 'object',
  not: { required: ['messages'] },
  anyOf: SIMULATION_KEYS.map((key) => ({ required: [key] })),
};

/** A list of webmcp-evals' simulations or evals, a single eval, or our own scenarios. */
const ANY_FORMAT: JsonObject = {
  definitions,
  ...choice(
    { type: 'array' },
    choice(
      { contains: IS_SIMULATION },
      { items: SIMULATION_SCHEMA },
      { minItems: 1, items: EVAL_CASE_SCHEMA },
    ),
    choice({ type: 'object', required: ['messages'] }, EVAL_CASE_SCHEMA, scenarioFile),
  ),
};

const EXPECTED_CALLS: JsonObject = {
  definitions,
  type: 'object',
  required: ['expected'],
  properties: { expected: { $ref: '#/definitions/calls' } },
};

/** For expectations written in code, where a misspelt key would otherwise accept any call. */
export function requireExpectedCalls(expected: Expected[]): void {
  const misshapen = validate(EXPECTED_CALLS, JSON.parse(JSON.stringify({ expected })) as JsonObject);
  const problems = misshapen.length > 0 ? misshapen : expectedCallProblems(expected, ['expected']);
  if (problems.length > 0) throw new HarnessError(problems.map(({ message }) => message).join('\n'));
}

function areSimulations(cases: EvalCase[] | Simulation[]): cases is Simulation[] {
  return cases.every((one) => !('messages' in one));
}

/** Reads a scenario file, an `evals.json` or a `simulations.json`. Each mistake in it is reported with its line. */
export function loadScenarios(file: string): Scenario[] {
  if (file.endsWith(RECORDING_SUFFIX)) {
    throw new HarnessError(`${file} is a recording. Name the scenario file beside it, with --replay.`);
  }
  type Written = EvalCase[] | EvalCase | Simulation[] | { scenarios: WrittenScenario[] };
  const { value, errorAt } = readDocument<Written>(file, ANY_FORMAT);
  const reject = (problems: Problem[]) => {
    if (problems.length > 0)
      throw new HarnessError(problems.map(({ path, message }) => errorAt(path, message).message).join('\n'));
  };
  if (!Array.isArray(value) && !('messages' in value)) {
    reject(scenarioProblems(value.scenarios));
    return value.scenarios.map((written) => ({
      file,
      format: 'scenarios',
      path: '',
      ...written,
      ...(written.setup && { setup: resolve(dirname(file), written.setup) }),
    }));
  }
  const cases = Array.isArray(value) ? value : [value];
  if (areSimulations(cases)) {
    reject(simulationProblems(cases));
    return scenariosOfSimulations(cases, file);
  }
  const at = (index: number) => [...(Array.isArray(value) ? [index] : []), 'expectedCall'];
  reject(cases.flatMap(({ expectedCall }, index) => expectedCallProblems(expectedCall ?? [], at(index))));
  return scenariosOfEvals(cases, file);
}
