import { isDeepStrictEqual } from 'node:util';
import { failureOf } from '../driver/errors.js';
import { linkTo, linkToRow, SENT } from '../journey/links.js';
import { stemsOf } from '../meaning/fields.js';
import { namesAnId } from '../meaning/ids.js';
import { roleOfName } from '../meaning/tool-roles.js';
import { contextOf } from '../records/call.js';
import { allowedValues } from '../schema/walk.js';
import { validate } from '../schema/validate.js';
import { formatPath, type Json, type JsonObject, type JsonPath, objectsIn, valueAt } from '../util/json.js';
import { wantedBy } from './wanted.js';
import { parametersOf, requiredOf } from './parameters.js';
import type { StepLog, TakenCall } from './taken-step.js';
import { holds, type ReadPair } from './made-rows.js';

/** The input with which a tool undoes its own call. */
export interface PutBack {
  input: JsonObject;
  /** The parameters whose old values it sends. */
  fields: string[];
  /** It sends the old value of all that the call changed. */
  isWhole: boolean;
}

/** The row with this id in an answer, or all of an answer that is about nothing else. */
function rowIn(
  { call }: TakenCall,
  id: Json | undefined,
): { row: Json; path: JsonPath; key?: string } | undefined {
  for (const [row, path] of id === undefined ? [] : objectsIn(call.value)) {
    const key = Object.keys(row).find((name) => namesAnId([name]) && row[name] === id);
    if (key !== undefined) return { row, path, key };
  }
  const isAboutAnother =
    id !== undefined && Object.keys(call.input).some((name) => namesAnId([name])) && !holds(call.input, id);
  return isAboutAnother ? undefined : { row: call.value, path: [] };
}

/** What the read showed before the write, in the place where it now shows the value that was sent. */
function oldValueIn({ before, after }: ReadPair, name: string, sent: Json, idOf: [string, Json] | undefined) {
  const [was, is] = [rowIn(before, idOf?.[1]), rowIn(after, idOf?.[1])];
  if (!was || !is || failureOf(before.call) !== null) return [];
  return [...objectsIn(is.row)]
    .filter(([, path]) => path.every((part) => typeof part === 'string'))
    .flatMap(([object, path]) => Object.keys(object).map((key) => [...path, key]))
    .flatMap((path) => {
      const value = valueAt(was.row, path);
      if (value === undefined || !isDeepStrictEqual(valueAt(is.row, path), sent)) return [];
      const isNamed = stemsOf(String(path.at(-1))).join() === stemsOf(name).join();
      const hasChanged = !isDeepStrictEqual(value, sent);
      // The row may stand elsewhere in tomorrow's list.
      const link = (read: string) =>
        idOf && typeof was.path.at(-1) === 'number'
          ? linkToRow(read, was.path.slice(0, -1), `${was.key} is ${formatPath([SENT, idOf[0]])}`, path)
          : linkTo(read, [...was.path, ...path]);
      const worth = 2 * Number(hasChanged) + Number(isNamed);
      return worth > 0 ? { value, before, link, worth } : [];
    });
}

/** How to send the values that the reads showed before the write. They are links, so a replay restores what it read itself. */
export function putBackOf({ call }: TakenCall, pairs: ReadPair[], draft: StepLog): PutBack | undefined {
  const { tool } = contextOf(call);
  const role = roleOfName(tool.name);
  // To post or send the old text again would undo nothing.
  if (role && role !== 'changes' && !stemsOf(tool.name).includes('save')) return undefined;
  const schemas = Object.fromEntries(parametersOf(tool));
  const isId = (name: string) => wantedBy(tool, name, schemas[name] ?? {}).isId;
  const idOf = Object.entries(call.input).findLast(([name]) => isId(name));
  const back: PutBack = { input: {}, fields: [], isWhole: true };
  const values = { ...call.input };
  for (const [name, sent] of Object.entries(call.input)) {
    const [old] = pairs
      .flatMap((pair) => (name === idOf?.[0] ? [] : oldValueIn(pair, name, sent, idOf)))
      .filter(({ value }) => validate(tool.inputSchema ?? {}, { ...values, [name]: value }).length === 0)
      .sort((a, b) => b.worth - a.worth);
    const isNeeded = requiredOf(tool).includes(name) || isId(name);
    if (old) {
      values[name] = old.value;
      back.input[name] = old.link(draft.nameOf(old.before));
      back.fields.push(name);
    } else if (isNeeded) back.input[name] = linkTo(SENT, [name]);
    // An id or a needed option says what to change, and is no value that stays.
    back.isWhole &&=
      Boolean(old) || isId(name) || (isNeeded && allowedValues(schemas[name] ?? {}) !== undefined);
  }
  return back.fields.length > 0 ? back : undefined;
}
