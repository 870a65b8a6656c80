// A baseline of a test's own calls. They are never replayed, since the test's clicks are not in the journey.
import type { Call } from '../core/call.js';
import { isObject, type Json, type JsonObject, type JsonPath } from '../core/json.js';
import { Secrets } from '../core/secrets.js';
import { show } from '../core/text.js';
import type { Tool } from '../core/tool.js';
import { circumstancesOf } from '../driver/circumstances.js';
import { escapeLinks, resolveLinks } from '../journey/links.js';
import { compareConduct } from './conduct.js';
import type { Baseline } from './format.js';
import type { Found } from './grade.js';
import type { Lens, Moment } from './moment.js';
import { ExpectedTools } from './offers.js';
import type { Policy } from './policy.js';
import { baselineOf } from './record.js';
import { compareValue } from './value/compare.js';
import { maskValue } from './value/mask.js';

const JOURNEY = 'test';

export interface Snapshot {
  /** Those on offer now, and those that were called and have gone. */
  tools: Tool[];
  moments: Moment[];
}

/** A model's calls vary, and a stub's are not the page's. */
export function isScripted(call: Call): boolean {
  return !call.stubbed && circumstancesOf(call).by === 'person';
}

export function snapshotOf(calls: Call[], offered: Tool[], lens: Lens): Snapshot {
  const scripted = calls.filter(isScripted);
  const gone = new Map(scripted.map((call) => [call.tool, circumstancesOf(call).tool]));
  for (const { name } of offered) gone.delete(name);
  const tools = lens.tools([...offered, ...gone.values()]);
  return {
    tools,
    moments: scripted.map((call) => lens.moment(call, [])).map((moment) => ({ ...moment, tools })),
  };
}

export function snapshotBaseline({ tools, moments }: Snapshot, policy: Policy): Baseline {
  const steps = moments.map(({ call }) => {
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
    [{ journey: { name: JOURNEY, path: '', steps }, first: { startTools: tools, moments } }],
    policy.ignoresPath,
  );
}

/** An input may rightly differ where it holds what an earlier call returned: that result is compared itself. */
function isSameInput(recorded: Json, { call }: Moment, earlier: Moment[], policy: Policy): boolean {
  const returned = JSON.stringify(earlier.map((moment) => moment.call.value));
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

export function compareSnapshot(
  { tools: declarations, journeys: [journey] }: Baseline,
  { tools, moments }: Snapshot,
  policy: Policy,
): Found[] {
  const { steps = [], tools: offers = [] } = journey ?? {};
  const expected = new ExpectedTools(declarations);
  expected.advance({ offers });
  const found: Found[] = expected.compare(tools).map((difference) => ({ ...difference, journey: JOURNEY }));

  for (let index = 0; index < Math.max(steps.length, moments.length); index++) {
    const [step, moment] = [steps[index], moments[index]];
    const where = { journey: JOURNEY, step: index + 1, tool: moment?.call.tool ?? step?.call ?? null };
    if (
      !step ||
      step.call !== moment?.call.tool ||
      !isSameInput(step.input, moment, moments.slice(0, index), policy)
    ) {
      const [before, after] = [
        step && `${step.call} ${show(step.input)}`,
        moment && `${moment.call.tool} ${show(moment.call.input)}`,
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
    const differences = step.did ? compareConduct(step.did, moment, wasReadOnly, policy.ignoresPath) : [];
    found.push(
      ...differences.map((difference) => ({
        ...difference,
        ...where,
        input: moment.call.input,
        leavesState: !wasReadOnly,
      })),
    );
  }
  return found;
}
