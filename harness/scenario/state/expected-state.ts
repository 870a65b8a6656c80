import { isDeepStrictEqual } from 'node:util';
import type { Ignores } from '../../baseline/grade/ignoring.js';
import { compareValue } from '../../baseline/value/compare.js';
import { maskValue } from '../../baseline/value/mask.js';
import type { Difference } from '../../records/change.js';
import { Secrets } from '../../safety/secrets.js';
import { formatPath, type Json, type JsonObject, type JsonPath, leaves, valueAt } from '../../util/json.js';
import { unique } from '../../util/lists.js';
import { show } from '../../util/text.js';
import type { Probe } from './probes.js';
import { serverWritesOf, type StateSnapshot, writersOf } from './snapshot.js';
import { wasStoredBy } from './stored.js';
/** One answer or stored value that the reference leaves, masked as in a baseline. */
interface Part {
  /** Undefined where nothing is stored. */
  value: Json | undefined;
  /** The reference changed it. */
  isChanged: boolean;
  /** The reference changed only its order, so the order counts. */
  isOrdered: boolean;
  /** A run that cannot show it is not failed for that. */
  isOptional?: boolean;
}

/** The state that two runs of a reference agree on. */
export interface ExpectedState {
  probes: Probe[];
  answers: Map<string, Part>;
  stored: Map<string, Part>;
  /** The reference's first run. */
  snapshot: StateSnapshot;
}

const MOST_DIFFERENCES = 10;

const inputsOf = ({ calls }: StateSnapshot): JsonObject => ({ calls: calls.map(({ input }) => input) });

function differencesOf(
  { value, isOrdered }: Omit<Part, 'isChanged'>,
  live: Json | undefined,
  input: JsonObject,
): Difference[] {
  if (value === undefined || live === undefined)
    return value === live ? [] : [{ kind: 'result-changed', message: '', before: value, after: live }];
  const found = compareValue(value, live, { input, ordered: isOrdered, ignores: () => false });
  return found.filter(({ kind }) => kind !== 'result-reordered');
}

/** Whether two values are the same, apart from the varying paths and what looks as if it varies. */
export function looksSame(a: Json | undefined, b: Json | undefined, varying?: Set<string>): boolean {
  const ignores = (path: JsonPath) => varying?.has(formatPath(path)) === true;
  const masking = { input: {}, byShape: false, makesIds: false, ignores };
  const value = a === undefined ? a : maskValue(a, a, masking);
  return differencesOf({ value, isOrdered: true }, b, {}).length === 0;
}

/** Whether this is the id of a new row. It may depend on the order of calls, so the row is known by its other values. */
function isNewId(whole: Json, path: JsonPath, before: Json | undefined, input: JsonObject): boolean {
  if (String(path.at(-1)).replace(/^_/, '').toLowerCase() !== 'id') return false;
  const [id, sent] = [valueAt(whole, path), [...leaves(input)].map(({ value }) => value)];
  const wasThere = [...leaves(before ?? null)].some(
    (leaf) => leaf.path.at(-1) === path.at(-1) && leaf.value === id,
  );
  const siblings = Object.values(valueAt(whole, path.slice(0, -1)) ?? {});
  const wasSent = (value: unknown) => typeof value === 'string' && sent.includes(value);
  return !wasThere && !wasSent(id) && siblings.some(wasSent);
}

function partOf(
  [a, b]: (Json | undefined)[],
  before: Json | undefined,
  input: JsonObject,
  isNoise: (path: JsonPath) => boolean,
): Part {
  const ignores = (path: JsonPath) => isNoise(path) || isNewId(a ?? null, path, before, input);
  const value =
    a === undefined || b === undefined
      ? undefined
      : maskValue(a, b, { input, byShape: false, makesIds: false, ignores });
  const differs = (isOrdered: boolean) => differencesOf({ value, isOrdered }, before, input).length > 0;
  return { value, isChanged: differs(true), isOrdered: differs(true) && !differs(false) };
}

/** `control` is the state without the reference. `movedRoutes` differed between its runs, as a new thing's page does. */
export function expectedStateOf(
  probes: Probe[],
  [first, second]: [StateSnapshot, StateSnapshot],
  control: StateSnapshot,
  movedRoutes: string[],
  isIgnored: Ignores = () => false,
): ExpectedState {
  const input = inputsOf(first);
  const isNoiseIn = (label: string) => (path: JsonPath) =>
    control.varying.get(label)?.has(formatPath(path)) ||
    isIgnored(probes.find((probe) => probe.label === label)?.tool ?? label, path);
  const part = (area: 'answers' | 'stored', label: string) =>
    partOf(
      [first[area].get(label), second[area].get(label)],
      control[area].get(label),
      input,
      isNoiseIn(label),
    );
  const stored = unique([...first.stored.keys(), ...second.stored.keys(), ...control.stored.keys()])
    .map((label) => [label, part('stored', label)] as const)
    // What only one of two like runs stores is noise.
    .filter(([label]) => first.stored.has(label) === second.stored.has(label));
  const asked = probes.filter(({ label }) => first.answers.has(label) && second.answers.has(label));
  const answers = new Map(asked.map(({ label }) => [label, part('answers', label)]));
  const doubtful = asked.filter(({ madeId, route }) => madeId !== undefined || movedRoutes.includes(route));
  const state = { probes: asked, answers, stored: new Map(stored), snapshot: first };
  // These answers depend on the route that was taken. They are required only if nothing else shows the change.
  const firm = changesOf(state).filter((label) => !doubtful.some((probe) => probe.label === label));
  for (const { label } of firm.length > 0 ? doubtful : [])
    Object.assign(answers.get(label) ?? {}, { isOptional: true });
  return state;
}

/** Whether a call stored it. What a page stores while one navigates does not count. */
function isStoredByReference({ snapshot, stored }: ExpectedState, label: string): boolean {
  const writers = writersOf(snapshot);
  const hasMoved = snapshot.calls.some(({ navigation }) => navigation) || writers.length === 0;
  return wasStoredBy(writers, label) || (stored.get(label)?.isChanged === true && !hasMoved);
}

/** The labels of what the reference can be seen to change. */
export function changesOf(state: ExpectedState): string[] {
  const changed = (parts: Map<string, Part>) =>
    [...parts].filter(([, { isChanged }]) => isChanged).map(([label]) => label);
  const isByPerson = state.snapshot.calls.length === 0;
  return [
    ...changed(state.answers),
    ...changed(state.stored).filter((label) => isByPerson || isStoredByReference(state, label)),
  ];
}

/** How the model's state differs from the expected one, and what could not be compared. */
export function compareState(
  expected: ExpectedState,
  live: StateSnapshot,
  secrets = new Secrets(),
): { problems: string[]; doubts: string[] } {
  const problems: string[] = [];
  const doubts: string[] = [];
  const describe = (label: string, part: Omit<Part, 'isChanged'>, value: Json | undefined) =>
    // Secrets go before the values are clipped.
    secrets
      .redact(differencesOf(part, value, inputsOf(expected.snapshot)))
      .map(
        ({ path, before, after }) =>
          `${label}${path ? `, at ${path}` : ''}: expected ${show(before, 300)}, got ${show(after, 300)}`,
      );
  for (const [label, part] of expected.answers) {
    const answer = live.answers.get(label);
    const isUnseen =
      answer === undefined || (isDeepStrictEqual(answer, []) && label.endsWith(' of what was made'));
    if (!(isUnseen && part.isOptional)) problems.push(...describe(label, part, answer));
    else if (part.isChanged) doubts.push(`${label} was not compared, as the model's path does not show it.`);
  }
  const changed = changesOf(expected);
  for (const label of unique([...expected.stored.keys(), ...live.stored.keys()])) {
    const found = describe(
      label,
      expected.stored.get(label) ?? { value: undefined, isOrdered: false },
      live.stored.get(label),
    );
    if (changed.includes(label) || wasStoredBy(writersOf(live), label)) problems.push(...found);
    else if (found.length > 0 && !wasStoredBy(live.calls, label))
      doubts.push(
        `${label} differs from the reference's. No call was seen to write it, so it does not count.`,
      );
  }
  const known = expected.snapshot.calls.flatMap(serverWritesOf);
  for (const call of problems.length === 0 ? writersOf(live) : []) {
    for (const write of serverWritesOf(call).filter((one) => !known.includes(one)))
      doubts.push(
        `${call.tool} sent ${write}, and the reference did not. Only what a reading tool shows of it was compared.`,
      );
  }
  const rest = problems.length > MOST_DIFFERENCES ? [`And ${problems.length - MOST_DIFFERENCES} more.`] : [];
  const told = problems.slice(0, MOST_DIFFERENCES).map((problem) => `The state differs in ${problem}`);
  return { problems: [...told, ...rest], doubts };
}
