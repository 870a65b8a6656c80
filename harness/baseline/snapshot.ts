// A baseline of a test's own calls. They are never replayed, since the test's clicks are not in the journey.
import { escapeLinks, resolveLinks } from '../journey/links.js';
import { type Call, contextOf } from '../records/call.js';
import { isCall } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import { Secrets } from '../safety/secrets.js';
import { isObject, type Json, type JsonObject, type JsonPath } from '../util/json.js';
import { show } from '../util/text.js';
import { compareCall } from './check/compare-call.js';
import { ExpectedTools } from './check/tool-availability.js';
import type { Baseline } from './format/baseline.js';
import type { Found } from './grade/grade.js';
import type { Policy } from './grade/policy.js';
import type { Normaliser, ObservedCall } from './observe/observed-call.js';
import { baselineOf } from './record/baseline.js';
import { compareValue } from './value/compare.js';
import { maskValue } from './value/mask.js';
import { clearWrites, shareClearings } from './writes/read-back.js';

const JOURNEY = 'test';

export interface Snapshot {
  /** Those on offer now, and those that were called and have gone. */
  tools: Tool[];
  calls: ObservedCall[];
}

/** A model's calls vary, and a stub's are not the page's. */
function isScripted(call: Call): boolean {
  return !call.stubbed && contextOf(call).by === 'person';
}

export function snapshotOf(calls: Call[], offered: Tool[], normaliser: Normaliser): Snapshot {
  const scripted = calls.filter(isScripted);
  const gone = new Map(scripted.map((call) => [call.tool, contextOf(call).tool]));
  for (const { name } of offered) gone.delete(name);
  const tools = normaliser.tools([...offered, ...gone.values()]);
  return {
    tools,
    calls: scripted.map((call) => normaliser.observed(call, [])).map((observed) => ({ ...observed, tools })),
  };
}

export function snapshotBaseline({ tools, calls }: Snapshot, policy: Policy): Baseline {
  const steps = calls.map(({ call }) => {
    // An id that one call returned is often the next one's input.
    const input = maskValue(call.input, call.input, {
      input: {},
      byShape: true,
      makesIds: false,
      ignores: (path) => policy.ignoresPath(call.tool, path),
    });
    return { call: call.tool, input: escapeLinks(input) as JsonObject, by: 'person' as const };
  });
  return baselineOf(
    [{ journey: { name: JOURNEY, path: '', steps }, first: { startTools: tools, steps: calls } }],
    policy,
  );
}

/** An input may rightly differ where it holds what an earlier call returned: that result is compared itself. */
function isSameInput(
  recorded: Json,
  { call }: ObservedCall,
  earlier: ObservedCall[],
  policy: Policy,
): boolean {
  const returned = JSON.stringify(earlier.map((observed) => observed.call.value));
  const comparing = {
    input: {},
    ordered: true,
    ignores: (path: JsonPath) => policy.ignoresPath(call.tool, path),
  };
  const differences = compareValue(resolveLinks(recorded, {}, new Secrets()), call.input, comparing);
  return differences.every(
    ({ after }) =>
      after !== undefined && !isObject(after) && returned.includes(JSON.stringify(after).replaceAll('"', '')),
  );
}

export function compareSnapshot(baseline: Baseline, { tools, calls }: Snapshot, policy: Policy): Found[] {
  const [journey] = baseline.journeys;
  const offers = journey?.tools ?? [];
  const steps = journey?.steps.filter(isCall) ?? [];
  const expected = new ExpectedTools(baseline, {}, policy.rules);
  expected.advance({ offers });
  const found: Found[] = expected.compare(tools).map((difference) => ({ ...difference, journey: JOURNEY }));

  for (let index = 0; index < Math.max(steps.length, calls.length); index++) {
    const [step, observed] = [steps[index], calls[index]];
    const where = { journey: JOURNEY, step: index + 1, tool: observed?.call.tool ?? step?.call ?? null };
    if (
      !step ||
      step.call !== observed?.call.tool ||
      !isSameInput(step.input, observed, calls.slice(0, index), policy)
    ) {
      const [before, after] = [
        step && `${step.call} ${show(step.input)}`,
        observed && `${observed.call.tool} ${show(observed.call.input)}`,
      ];
      found.push({
        ...where,
        kind: 'calls-changed',
        message: 'The test makes other calls than those in its baseline.',
        before: before ?? 'no call',
        after: after ?? 'no call',
      });
      break;
    }
    const wasReadOnly = Boolean(expected.declarationOf(step.call)?.readOnly);
    const differences = step.did ? compareCall(step.did, observed, { wasReadOnly, journey }, policy) : [];
    found.push(
      ...differences.map((difference) => ({
        ...difference,
        ...where,
        input: observed.call.input,
        leavesState: !wasReadOnly,
      })),
    );
  }
  if (journey) clearWrites(journey, { startTools: tools, steps: calls }, found, policy.ignoresPath);
  shareClearings(found);
  return found;
}
