import { PENDING_FORM } from '../agent/results.js';
import type { Attempt } from '../agent/run.js';
import { type Call, works } from '../records/call.js';
import { mismatches } from '../schema/match.js';
import { type Json, parseIfJson, valueAt } from '../util/json.js';
import { clip, show } from '../util/text.js';
import { callsIn, childrenOf, type Expected, type ExpectedCall, requiredCalls } from './scenario.js';
import { fits } from './sequence.js';

export function leavesWaiting({ result, outcome }: ExpectedCall): boolean {
  return result === PENDING_FORM || outcome === 'awaiting-submit';
}

/** Why the calls do not fit the expectations. Empty when they do. */
export function callProblems(expected: Expected[], attempts: Attempt[], exact = false): string[] {
  const matching = new Map(
    callsIn(expected).map((call) => [
      call,
      attempts.map((attempt) => differences(call, attempt).length === 0),
    ]),
  );
  const matches = (call: ExpectedCall, index: number) => matching.get(call)?.[index] === true;
  const tolerated = (index: number) => !exact && attempts[index]?.harmless === true;
  if (fits(expected, { length: attempts.length, matches, tolerated })) return [];

  const unmatched = attempts.filter((_, index) => !callsIn(expected).some((call) => matches(call, index)));
  const missing = requiredCalls(expected).filter((call) => !matching.get(call)?.includes(true));
  const unexpected = unmatched
    .filter((attempt) => exact || !attempt.harmless)
    .filter(({ tool }) => !missing.some(({ functionName }) => functionName === tool));
  const problems = [
    ...missing.map((call) => whyMissing(call, unmatched, attempts)),
    ...unexpected.map(({ tool, input }) => `${tool} ${show(input, 100)} was not expected.`),
  ];
  return problems.length > 0 ? problems : ['The calls came in another order, or another number of times.'];
}

/** Whether the calls were made in this order, whatever came between them and however they ended. */
export function wereMade(expected: Expected[], attempts: Attempt[]): boolean {
  const matches = (call: ExpectedCall, index: number) =>
    differences({ outcome: 'any', ...call }, attempts[index] as Attempt).length === 0;
  return fits(expected, { length: attempts.length, matches, tolerated: () => true });
}

function whyMissing(expected: ExpectedCall, unmatched: Attempt[], attempts: Attempt[]): string {
  const sameTool = ({ tool }: Attempt) => tool === expected.functionName;
  const candidates = (unmatched.some(sameTool) ? unmatched : attempts).filter(sameTool);
  const [nearest] = candidates
    .map((attempt) => differences(expected, attempt))
    .sort((a, b) => a.length - b.length);
  return nearest
    ? `${expected.functionName}: ${nearest.join('; ')}`
    : `${expected.functionName} was not called.`;
}

export function differences(
  expected: ExpectedCall,
  attempt: Pick<Attempt, 'tool' | 'input' | 'call' | 'rejection'>,
): string[] {
  const { call } = attempt;
  if (attempt.tool !== expected.functionName) return ['another tool'];
  if (!call) return [`it was not run, because ${attempt.rejection}`];
  return [
    ...(expected.arguments
      ? mismatches({ arguments: expected.arguments }, { arguments: attempt.input })
      : []),
    ...(endedAsExpected(expected, call) ? [] : [outcomeProblem(expected.outcome ?? 'ok', call)]),
    ...resultDifferences(expected, call),
  ];
}

/** An expected `result` may describe a refusal, so then a refused call counts too. */
function endedAsExpected({ outcome, result }: ExpectedCall, call: Call): boolean {
  if (outcome) return outcome === 'any' || outcome === call.outcome;
  return works(call.outcome) || (result !== undefined && call.outcome === 'refused');
}

/** What webmcp-evals makes of an MCP result: its first block's text, unparsed, or `{error}` around that. */
function textResultOf({ raw }: Call): Json | undefined {
  const result = parseIfJson(raw ?? '');
  const text = valueAt(result, ['content', 0, 'text']);
  if (!valueAt(result, ['isError'])) return text;
  const error = valueAt(result, ['error']);
  return { error: text ?? (typeof error === 'string' ? error : JSON.stringify(result)) };
}

function resultDifferences({ result, alsoAsText }: ExpectedCall, call: Call): string[] {
  if (result === undefined || (alsoAsText && mismatches(result, textResultOf(call)).length === 0)) return [];
  return mismatches({ result }, { result: call.outcome === 'awaiting-submit' ? PENDING_FORM : call.value });
}

export function outcomeProblem(expected: string, call: Call): string {
  const said = call.error?.message ?? call.text;
  return `expected the outcome ${expected}, got ${call.outcome}${said ? ` (${clip(said, 300)})` : ''}`;
}

/** The expected and the actual calls as the rows of two columns. */
export function sideBySide(expected: Expected[], attempts: Attempt[]): [string, string][] {
  const left = expected.length > 0 ? outline(expected) : ['(no call)'];
  const right = attempts.length > 0 ? attempts.map(actualLine) : ['(no call)'];
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
    left[row] ?? '',
    right[row] ?? '',
  ]);
}

function outline(expected: Expected[]): string[] {
  return expected.flatMap((node) => {
    if ('functionName' in node) return [expectedLine(node)];
    const members = outline(childrenOf(node)).map((line) => `· ${line}`);
    return ['ordered' in node ? 'in this order:' : 'in any order:', ...members];
  });
}

function expectedLine({ functionName, arguments: input, result, outcome, optional }: ExpectedCall): string {
  const ending = result === undefined ? outcome : show(result, 60);
  const parts = [functionName, input && show(input, 120), ending && `→ ${ending}`, optional && '(optional)'];
  return parts.filter(Boolean).join(' ');
}

function actualLine({ tool, input, call }: Attempt): string {
  return `${tool} ${show(input, 120)}${call?.outcome === 'ok' ? '' : ` → ${call?.outcome ?? 'not run'}`}`;
}
