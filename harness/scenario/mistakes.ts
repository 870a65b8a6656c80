import { linkNames } from '../journey/links.js';
import { isConstraints, patternProblems } from '../schema/match.js';
import type { Problem } from '../schema/validate.js';
import { messageOf } from '../util/errors.js';
import { isObject, type Json, type JsonPath, leaves } from '../util/json.js';
import { inBoth } from '../util/lists.js';
import { didYouMean } from '../util/text.js';
import {
  childrenOf,
  type DomAssertion,
  type Expectations,
  type Expected,
  isModelStep,
  isPersonStep,
  PERSON_STEPS,
  requiredCalls,
  type ScenarioStep,
} from './scenario.js';
import { MOST_IN_NESTED_GROUP } from './sequence.js';

export interface WrittenScenario {
  name: string;
  path?: string;
  profile?: string;
  setup?: string;
  steps: ScenarioStep[];
}

const BUILT_IN_NAMES = ['env', 'today'];

const EXPECTED_OF_ANY_STEP = ['url', 'offers', 'lacks', 'assertions'];
const EXPECTED_OF_A_MODEL = ['calls', 'exact', 'forbidden', 'reply', 'sameStateAs', 'successCriteria'];

/** The keys that each kind of step takes, besides its own and `expect`, and what else it can expect. */
const STEP_KINDS: Record<string, { takes: string[]; expects: string[] }> = {
  call: {
    takes: ['input', 'as', 'frame', 'validate', 'submit', 'dialog', 'click'],
    expects: ['outcome', 'value', 'holds'],
  },
  see: { takes: [], expects: [] },
  prompt: { takes: ['submit', 'maxDurationMs'], expects: EXPECTED_OF_A_MODEL },
  userScenario: { takes: ['submit', 'maxDurationMs', 'maxTurns'], expects: EXPECTED_OF_A_MODEL },
  ...Object.fromEntries(PERSON_STEPS.map((kind) => [kind, { takes: [], expects: ['status'] }])),
};

/** The mistakes that no JSON Schema can express, or word well. */
export function scenarioProblems(scenarios: WrittenScenario[]): Problem[] {
  return scenarios.flatMap(({ name, steps }, index) => {
    const problems = stepProblems(steps, ['scenarios', index, 'steps']);
    const isRepeat = scenarios.findIndex((other) => other.name === name) < index;
    const repeat = { path: ['scenarios', index, 'name'], message: `Another scenario is named "${name}".` };
    return isRepeat ? [repeat, ...problems] : problems;
  });
}

function stepProblems(steps: ScenarioStep[], parent: JsonPath, known = BUILT_IN_NAMES): Problem[] {
  const names = [...known];
  return steps.flatMap((step, index) => {
    const at = [...parent, index];
    const { expect: { sameStateAs = [], ...expect } = {}, ...action } = step;
    const problems = [...keyProblems(step, at), ...linkProblems(action as Json, names, at)];
    if ('as' in step && step.as) {
      if (names.includes(step.as))
        problems.push({
          path: [...at, 'as'],
          message: `The name "${step.as}" is taken by an earlier step, or is built in. Choose another.`,
        });
      names.push(step.as);
    }
    const inExpect = [...at, 'expect'];
    if (isModelStep(step) && step.submit !== undefined && step.submit !== false)
      problems.push({
        path: [...at, 'submit'],
        message: 'Here "submit" can only be false. --allow all submits forms.',
      });
    return [
      ...problems,
      ...linkProblems(expect, names, inExpect),
      ...expectationProblems(expect, inExpect),
      ...referenceProblems(sameStateAs, [...inExpect, 'sameStateAs'], names),
    ];
  });
}

function referenceProblems(steps: ScenarioStep[], at: JsonPath, names: string[]): Problem[] {
  const stray = steps.findIndex((step) => !('call' in step || isPersonStep(step)));
  if (stray < 0) return stepProblems(steps, at, names);
  return [
    { path: [...at, stray], message: `A step of "sameStateAs" is one of call, ${PERSON_STEPS.join(', ')}.` },
  ];
}

export function assertionMistakes(assertions: DomAssertion[] | undefined, parent: JsonPath): Problem[] {
  return (assertions ?? []).flatMap(({ expect }, index) => {
    const at = [...parent, index, 'expect'];
    if (Object.keys(expect).length === 1) return valueProblems(expect, at);
    return [{ path: at, message: 'An assertion expects exactly one of exists, count, text and attribute.' }];
  });
}

function keyProblems(step: ScenarioStep, at: JsonPath): Problem[] {
  const kinds = Object.keys(STEP_KINDS).filter(
    (kind) => kind in step && !(kind === 'click' && 'call' in step),
  );
  const isBare = Object.keys(step).length === 1 && Object.keys(step.expect ?? {}).length > 0;
  if (kinds.length !== 1 && !isBare) {
    const names = Object.keys(STEP_KINDS).join(', ');
    return [{ path: at, message: `A step has exactly one of ${names}. Start each with a dash.` }];
  }
  const [kind = ''] = kinds;
  const takes = STEP_KINDS[kind]?.takes ?? [];
  const expects = [...(STEP_KINDS[kind]?.expects ?? []), ...EXPECTED_OF_ANY_STEP];
  const strayKeys = Object.keys(step).filter((key) => ![kind, 'expect', ...takes].includes(key));
  const strayExpectations = Object.keys(step.expect ?? {}).filter((key) => !expects.includes(key));
  const subject = isBare ? 'A step with only "expect"' : `A ${kind} step`;
  return [
    ...strayKeys.map((key) => ({ path: [...at, key], message: `${subject} does not take "${key}".` })),
    ...strayExpectations.map((key) => ({
      path: [...at, 'expect', key],
      message: `${subject} cannot expect "${key}". It can expect: ${expects.join(', ')}.`,
    })),
  ];
}

function linkProblems(value: Json, names: string[], at: JsonPath): Problem[] {
  return [...leaves(value, at)].flatMap(({ path, value: leaf }) => {
    try {
      return linkNames(leaf)
        .filter((name) => !names.includes(name))
        .map((name) => ({ path, message: `No earlier step has "as: ${name}".${didYouMean(name, names)}` }));
    } catch (error) {
      return [{ path, message: messageOf(error) }];
    }
  });
}

function expectationProblems(expect: Expectations, at: JsonPath): Problem[] {
  const { calls = [], forbidden = [] } = expect;
  const problems = [
    ...(['value', 'url', 'reply'] as const).flatMap((key) => valueProblems(expect[key], [...at, key])),
    ...expectedCallProblems(calls, [...at, 'calls']),
    ...assertionMistakes(expect.assertions, [...at, 'assertions']),
  ];
  const add = (key: string, message: string) => problems.push({ path: [...at, key], message });
  for (const key of ['url', 'reply'] as const)
    if (isObject(expect[key]) && !isConstraints(expect[key]))
      add(key, `"${key}" is text, or constraints such as {$contains: …}.`);
  for (const name of inBoth(expect.offers, expect.lacks))
    add('lacks', `"${name}" is in both "offers" and "lacks".`);
  if (expect.exact !== undefined && !expect.calls) add('exact', '"exact" needs "calls".');
  for (const { functionName } of requiredCalls(calls))
    if (forbidden.includes(functionName))
      add('forbidden', `"${functionName}" is both expected and forbidden.`);
  return problems;
}

export function expectedCallProblems(expected: Expected[], parent: JsonPath): Problem[] {
  return expected.flatMap((node, index) => {
    const at = [...parent, index];
    if ('functionName' in node) {
      return (['arguments', 'result'] as const).flatMap((key) => valueProblems(node[key], [...at, key]));
    }
    const children = childrenOf(node);
    const nests = 'unordered' in node && children.some((child) => !('functionName' in child));
    if (nests && children.length > MOST_IN_NESTED_GROUP) {
      const message = `An unordered group that holds other groups may have at most ${MOST_IN_NESTED_GROUP} members.`;
      return [{ path: at, message }];
    }
    return expectedCallProblems(children, [...at, 'ordered' in node ? 'ordered' : 'unordered']);
  });
}

function valueProblems(expected: Json | undefined, at: JsonPath): Problem[] {
  return patternProblems(expected ?? null).map(({ path, message }) => ({ path: [...at, ...path], message }));
}
