import { escapeLinks } from '../journey/links.js';
import type { Problem } from '../schema/validate.js';
import type { Json, JsonObject, JsonPath } from '../util/json.js';
import { merged } from '../util/lists.js';
import { clip, freeName } from '../util/text.js';
import { assertionMistakes } from './mistakes.js';
import type { DomAssertion, Scenario, ScenarioStep } from './scenario.js';

/** A case of the `simulations.json` format of Google's webmcp-evals. */
export interface Simulation {
  name?: string;
  setup?: { functionName: string; arguments?: JsonObject | null }[];
  userMessage?: string;
  userScenario?: string;
  maxTurns?: number;
  maxDurationMs?: number;
  assertions?: DomAssertion[];
  successCriteria?: string;
}

export const DEFAULT_DURATION_MS = 300_000;

/** A case that has one of these, and no `messages`, is a simulation. */
export const SIMULATION_KEYS = ['userMessage', 'userScenario', 'assertions', 'successCriteria', 'setup'];

const defined = (name: string) => ({ $ref: `#/definitions/${name}` });

/** Refers to the definitions of the scenario schema. */
export const SIMULATION_SCHEMA: JsonObject = {
  type: 'object',
  additionalProperties: false,
  properties: {
    name: defined('text'),
    setup: {
      type: 'array',
      items: {
        type: 'object',
        required: ['functionName'],
        additionalProperties: false,
        properties: { functionName: defined('text'), arguments: { type: ['object', 'null'] } },
      },
    },
    userMessage: defined('text'),
    userScenario: defined('text'),
    maxTurns: defined('maxTurns'),
    maxDurationMs: defined('maxDurationMs'),
    assertions: defined('assertions'),
    successCriteria: defined('text'),
  },
};

export function simulationProblems(cases: Simulation[]): Problem[] {
  return cases.flatMap((one, index) => {
    const { name, userMessage, userScenario, maxTurns, assertions, successCriteria } = one;
    const mistakes: [isMade: boolean, key: JsonPath, message: string][] = [
      [!userMessage === !userScenario, [], 'A case has exactly one of "userMessage" and "userScenario".'],
      [
        Boolean(userMessage && maxTurns),
        ['maxTurns'],
        '"maxTurns" needs "userScenario": a message is one turn.',
      ],
      [!assertions && !successCriteria?.trim(), [], 'A case needs "assertions", "successCriteria" or both.'],
      [
        name !== undefined && cases.findIndex((other) => other.name === name) < index,
        ['name'],
        `Another case is named "${name}".`,
      ],
    ];
    return [
      ...mistakes
        .filter(([isMade]) => isMade)
        .map(([, key, message]) => ({ path: [index, ...key], message })),
      ...assertionMistakes(assertions, [index, 'assertions']),
    ];
  });
}

/** The format has no links, so a `${` in it is escaped. */
export function scenariosOfSimulations(cases: Simulation[], file: string): Scenario[] {
  const taken = new Set(cases.flatMap(({ name }) => name ?? []));
  return cases.map((written) => {
    const escaped = escapeLinks(written as Json) as Simulation;
    const {
      setup = [],
      userMessage = '',
      userScenario,
      maxTurns,
      maxDurationMs = DEFAULT_DURATION_MS,
    } = escaped;
    const expect = merged({}, { assertions: escaped.assertions, successCriteria: escaped.successCriteria });
    const task = userScenario ? { userScenario, maxTurns } : { prompt: userMessage };
    const steps: ScenarioStep[] = [
      ...setup.map(({ functionName, arguments: input }) => ({ call: functionName, input: input ?? {} })),
      { ...task, maxDurationMs, submit: false, expect },
    ];
    const name = written.name ?? freeName(clip(written.userScenario ?? written.userMessage ?? '', 60), taken);
    return { name, file, format: 'simulations', path: '', steps };
  });
}
