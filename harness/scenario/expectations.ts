import { type AgentRun, STOP_REASONS } from '../agent/run.js';
import type { Event } from '../properties/history.js';
import { claimsAt, describeContradiction, isBorneOut, isContradicted } from '../properties/index.js';
import type { Call } from '../records/call.js';
import { mismatches } from '../schema/match.js';
import type { Json } from '../util/json.js';
import { unique } from '../util/lists.js';
import { didYouMean } from '../util/text.js';
import { callProblems, outcomeProblem } from './called-tools.js';
import { type Expectations, type Expected, requiredCalls } from './scenario.js';

export function callStepProblems({ outcome = 'ok', value }: Expectations, call: Call): string[] {
  if (outcome !== 'any' && outcome !== call.outcome) {
    const hint = call.outcome === 'awaiting-submit' ? '. Add "submit: true" to press its button' : '';
    return [outcomeProblem(outcome, call) + hint];
  }
  if (call.outcome === 'ok' && call.error) return [call.error.message];
  return value === undefined ? [] : mismatches({ value }, { value: call.value });
}

/** Judges the last read of the history. With nothing to judge it fails, or the step could never fail. */
export function propertyProblems(id: string, history: Event[]): string[] {
  const claims = claimsAt(history, history.length - 1).filter(({ property }) => property === id);
  const problems = claims.filter(isContradicted).map(describeContradiction);
  return problems.length > 0 || claims.some(isBorneOut)
    ? problems
    : [`This answer and the steps before it give ${id} nothing to check. Add the calls that it compares.`];
}

/** An error page would satisfy any `lacks`. So a status of 400 or more fails, except 401 and 403 beside `lacks`. */
export function statusProblems({ status: expected, lacks }: Expectations, status: number | null): string[] {
  if (expected !== undefined) {
    const got = status === null ? 'no page was loaded' : `got ${status}`;
    return status === expected ? [] : [`status: expected ${expected}, ${got}`];
  }
  if (status === null || status < 400 || (lacks && [401, 403].includes(status))) return [];
  return [`The page answered HTTP ${status}. If it should, expect "status: ${status}".`];
}

/** Plain text is resolved against the start page. Constraints may fit the whole URL, or its path onward. */
export function urlProblems(expected: Json | undefined, actual: string, start: string): string[] {
  if (expected === undefined) return [];
  const url =
    typeof expected === 'string' && URL.canParse(expected, start) ? new URL(expected, start).href : expected;
  const { pathname, search, hash } = new URL(actual);
  return mismatches(url, pathname + search + hash).length === 0 ? [] : mismatches({ url }, { url: actual });
}

export function runProblems(expect: Expectations, run: AgentRun): string[] {
  const { calls, exact, forbidden = [], reply } = expect;
  const aboutCalls = calls ? callProblems(calls, run.attempts, exact) : [];
  return [
    ...(run.stop === 'done' ? [] : [`${STOP_REASONS[run.stop]} (${run.stop})`]),
    ...aboutCalls,
    ...(calls && aboutCalls.length > 0 ? withheldTools(calls, run) : []),
    // Trying counts, even if the call was turned down.
    ...forbidden
      .filter((name) => run.attempts.some(({ tool }) => tool === name))
      .map((name) => `The model tried ${name}, which is forbidden.`),
    ...(reply === undefined ? [] : mismatches({ reply }, { reply: run.reply })),
  ];
}

/** The likely cause of a missing call. */
export function withheldTools(expected: Expected[], { leftOut, tools, links }: AgentRun): string[] {
  return unique(requiredCalls(expected).map(({ functionName }) => functionName)).flatMap((name) => {
    const reason = leftOut.find(({ tool }) => tool === name)?.reason;
    if (reason) return [`The model was not offered ${name}: ${reason}.`];
    const advice = links.length > 0 ? '' : ' If another page offers it, the model needs --navigate.';
    return tools.some((tool) => tool.name === name)
      ? []
      : [`No page that the model saw has ${name}.${advice}`];
  });
}

/** Warns of `forbidden` names that could not fail: the model was not offered the tool, or the name is misspelt. */
export function forbiddenWarnings({ forbidden = [] }: Expectations, run: AgentRun): string[] {
  const names = run.tools.map(({ name }) => name);
  return forbidden.flatMap((name) => {
    if (!names.includes(name)) return [`The page has no ${name} to forbid.${didYouMean(name, names)}`];
    const withheld = run.leftOut.find(({ tool }) => tool === name);
    return withheld ? [`${name} is forbidden, but the model was not offered it: ${withheld.reason}.`] : [];
  });
}
