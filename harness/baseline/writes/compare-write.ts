// One recorded write beside a live one. Its request and its response are compared as an answer is.
import { parametersCarriedBy } from '../../meaning/carried.js';
import type { Difference } from '../../records/change.js';
import {
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  type Leaf,
  leaves,
  valueAt,
} from '../../util/json.js';
import { show, wordsOfName } from '../../util/text.js';
import type { Write } from '../format/baseline.js';
import { partsOf } from '../grade/ignoring.js';
import { compareValue, type Comparing } from '../value/compare.js';
import type { SentWrite } from './sent.js';

export interface RequestChanges {
  /** Another value under the same key. */
  values: Difference[];
  /** A key that came or went, or holds another structure. */
  shape: Difference[];
}

const isStructure = (value: Json | undefined) => typeof value === 'object' && value !== null;

/** The fields that `holds` names, wherever they stand. */
function compareHeld(holds: JsonObject, { body }: SentWrite): Difference[] {
  const nameOf = (key: unknown) => wordsOfName(String(key)).join('');
  const fields = [...leaves(body)];
  return Object.entries(holds).flatMap(([path, before]): Difference[] => {
    const own = fields.filter((field) => path === '*' || nameOf(field.path.at(-1)) === nameOf(path));
    const isHeld = ({ value }: Leaf) =>
      value === before || parametersCarriedBy(String(value), { before }).length > 0;
    if (own.some(isHeld)) return [];
    const after = path === '*' ? undefined : own[0]?.value;
    return [
      { kind: own.length > 0 ? 'result-changed' : 'result-field-removed', message: '', path, before, after },
    ];
  });
}

export function compareRequest(was: Write, is: SentWrite, comparing: Comparing): RequestChanges {
  // A pattern such as `body` means a field of that name, and not the whole of each request.
  const ignores = (path: JsonPath) =>
    path.length > 1 && comparing.ignores(comparing.ignores(path.slice(0, 1)) ? path.slice(1) : path);
  const found = was.holds
    ? compareHeld(was.holds, is)
    : compareValue(
        { query: was.query ?? {}, body: was.body ?? {} },
        { query: is.query, body: is.body },
        { ...comparing, ignores },
      );
  // A body that is a list of objects is a batch of operations. Another list is a function's arguments, whose number is its shape.
  const isOfShape = ({ kind, path, before, after }: Difference) =>
    kind === 'result-field-added' ||
    kind === 'result-field-removed' ||
    (kind === 'result-field-retyped' && (isStructure(before) || isStructure(after))) ||
    (path === 'body' && Array.isArray(before) && ![before, after].flat().every(isObject));
  return { values: found.filter((one) => !isOfShape(one)), shape: found.filter(isOfShape) };
}

/** A new field is allowed, unless its object was empty: `errors: {}` that gains a field is a refusal. */
function compareAnswer(recorded: Json, live: Json, comparing: Comparing): Difference[] {
  return compareValue(recorded, live, comparing).filter(({ kind, path = '' }) => {
    if (kind !== 'result-field-added') return true;
    const parent = valueAt(recorded, partsOf(path).slice(0, -1));
    return path === '' || (isObject(parent) && Object.keys(parent).length === 0);
  });
}

/** The first way in which the server's answer differs, if it does. */
export function compareResponse(was: Write, is: SentWrite, comparing: Comparing): Difference | undefined {
  if (was.response !== undefined && is.response !== undefined)
    return compareAnswer(was.response, is.response, comparing)[0];
  const came = (is.replies ?? []).map(({ message }) => message);
  const lost = was.replies?.find((reply) =>
    came.every((one) => compareAnswer(reply, one, comparing).length > 0),
  );
  return lost === undefined ? undefined : { kind: 'result-changed', message: '', before: lost, after: came };
}

export function describeValueChange({ path, before, after }: Difference): string {
  if (path === '*') return `no longer asks for ${show(before, 80)}`;
  return `now sends ${show(after, 80)} as ${path}, where it sent ${show(before, 80)}`;
}
