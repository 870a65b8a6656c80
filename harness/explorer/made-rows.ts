import { failureOf } from '../driver/errors.js';
import { sourcesIn, type ValueSource } from '../journey/from-calls.js';
import { linkTo, linkToRow } from '../journey/links.js';
import { nounsOf, stemsOf } from '../meaning/fields.js';
import { namesAnId } from '../meaning/ids.js';
import { roleOfName } from '../meaning/tool-roles.js';
import { type Json, type JsonPath, leaves, objectsIn } from '../util/json.js';
import { type Handle, isNumeral, type MadeRow, subjectOf } from './row-handles.js';
import type { StepLog, TakenCall } from './taken-step.js';

// Which row did a call make?

/** The same read, directly before and after one write. */
export interface ReadPair {
  before: TakenCall;
  after: TakenCall;
}

export const holds = (whole: Json, value: Json) =>
  typeof value !== 'object' && [...leaves(whole)].some((leaf) => String(leaf.value) === String(value));

const isInList = (path: JsonPath) => path.some((part) => typeof part === 'number');
const lastName = (path: JsonPath) => path.findLast((part) => typeof part === 'string') ?? '';

/** The one row that a list has gained, if it holds something of the call that came between. */
function gainedRow(before: Json, after: Json, { call }: TakenCall) {
  const had = [...leaves(before)];
  const gained = [...objectsIn(after)].flatMap(([row, path]) => {
    const ids = Object.keys(row).filter(
      (key) => namesAnId([key]) && ['string', 'number'].includes(typeof row[key]),
    );
    const key = ids.find((one) => stemsOf(one).length === 1) ?? ids[0];
    if (key === undefined || typeof path.at(-1) !== 'number') return [];
    const value = row[key] as string | number;
    return had.some((leaf) => leaf.path.at(-1) === key && leaf.value === value)
      ? []
      : { row, path, key, value };
  });
  // A new row may hold lists of its own.
  const [only, second] = gained.filter(({ path }) => path.length === gained[0]?.path.length);
  if (!only || second || [...leaves(call.input)].some((leaf) => isSameId(leaf, only))) return undefined;
  const sent = [...leaves(call.input)];
  const isItsWork =
    sent.some(({ value }) => holds(only.row, value)) ||
    (sent.length === 0 && roleOfName(call.tool) === 'makes');
  return isItsWork || holds(call.value, only.value) ? only : undefined;
}

/** A new comment 7 on ticket 7 is another row than that ticket. */
function isSameId(sent: { path: JsonPath; value: Json }, id: { key: string; value: Json }): boolean {
  return (
    namesAnId(sent.path) &&
    sent.value === id.value &&
    (!isNumeral(id.value) || lastName(sent.path) === id.key)
  );
}

/** The id in a maker's answer that no earlier answer has shown. */
function freshIdOf(write: TakenCall, draft: StepLog): ValueSource | undefined {
  const { call } = write;
  const subject = subjectOf(call.tool) ?? '';
  const earlier = draft.calls.slice(0, draft.calls.indexOf(write));
  // Numeric ids repeat between kinds of rows, so only those of the same kind count.
  const wasShown = (value: string | number) =>
    earlier.some(
      ({ call: { tool, value: answer } }) =>
        (!isNumeral(value) || subjectOf(tool) === subject) &&
        [...leaves(answer)].some(
          (leaf) => String(leaf.value) === String(value) && (!isNumeral(value) || namesAnId(leaf.path)),
        ),
    );
  const isOwnId = ({ path, value, nthId }: ValueSource) => {
    const parent = path.length > 1 ? stemsOf(lastName(path.slice(0, -1))) : [];
    if (nthId !== undefined || path.length === 0)
      return /^(?=.*\d)[a-z][\w-]+$|^[\w-]{16,}$/i.test(String(value));
    if (!namesAnId(path)) return false;
    const nouns = nounsOf(lastName(path)).filter((word) => !namesAnId([word]));
    return nouns.length > 0 ? nouns.includes(subject) : path.length <= 2 || parent.includes(subject);
  };
  const fresh = sourcesIn(call, draft.taken.indexOf(write))
    .filter((source) => !isInList(source.path) && isOwnId(source))
    .sort((a, b) => a.path.length - b.path.length);
  // Where the answer's own id is an old one, the ids inside it are those of other things.
  const own = fresh.filter(({ path }) => path.length === fresh[0]?.path.length);
  const isOfSubject = ({ path }: ValueSource) => path.some((part) => stemsOf(String(part)).includes(subject));
  return (own.some(isOfSubject) ? own.filter(isOfSubject) : own).find(
    ({ value, path }) =>
      !wasShown(value) &&
      ![...leaves(call.input)].some((leaf) => isSameId(leaf, { key: lastName(path), value })),
  );
}

/** A call made a row if a read has gained one with its input, or if it answered with a new id. */
export function rowMadeBy(write: TakenCall, pairs: ReadPair[], draft: StepLog): MadeRow | undefined {
  const { call, step } = write;
  const role = roleOfName(call.tool);
  if (role === 'changes' || role === 'undoes') return undefined;
  const answers = sourcesIn(call, draft.taken.indexOf(write));
  const link = ({ path, nthId }: ValueSource) => linkTo(draft.nameOf(write), path, nthId);
  const read = pairs.filter(({ before }) => failureOf(before.call) === null);
  const [listed] = [...read, ...read.map(({ before }) => ({ before, after: write }))].flatMap((pair) => {
    const row = gainedRow(pair.before.call.value, pair.after.call.value, write);
    return row ? { ...row, ...pair } : [];
  });
  const answered = listed
    ? answers.find(
        ({ value, path, nthId }) =>
          value === listed.value &&
          !isInList(path) &&
          (nthId !== undefined || !isNumeral(value) || namesAnId(path)),
      )
    : role && failureOf(call) === null
      ? freshIdOf(write, draft)
      : undefined;

  const handles: Handle[] = [];
  if (answered) handles.push({ value: answered.value, write: () => link(answered) });
  else if (listed) {
    const { value, key, path, before, after } = listed;
    const where = () => `${key} not in ${draft.nameOf(before)}`;
    handles.push({ value, write: () => linkToRow(draft.nameOf(after), path.slice(0, -1), where(), [key]) });
  }
  // Some rows are identified by a value that was sent: a cart's line by its product, a tag by its name.
  for (const [name, value] of role === 'makes' || listed ? Object.entries(call.input) : []) {
    const isKey = typeof value === 'string' || (typeof value === 'number' && namesAnId([name]));
    const isNew = read.some(
      ({ before, after }) => holds(after.call.value, value) && !holds(before.call.value, value),
    );
    if (isKey && isNew && !(handles.length > 0 && nounsOf(name).length === 0))
      handles.push({ value, sentAs: name, write: () => step.input[name] as Json });
  }
  if (handles.length === 0) return undefined;

  const { origin } = new URL(draft.startUrl);
  const address = answers.find(
    ({ value, path }) =>
      !isInList(path) &&
      String(value).replace(origin, '').split(/[/=]/).indexOf(String(handles[0]?.value)) > 0 &&
      /^\/[^/]/.test(String(value).replace(origin, '')),
  );
  const places = [listed?.key, listed && lastName(listed.path), answered && lastName(answered.path)];
  return {
    maker: write,
    nouns: [subjectOf(call.tool) ?? '', ...places.flatMap((name) => nounsOf(name ?? '').slice(-1))],
    handles,
    address: address && (() => link(address)),
  };
}
