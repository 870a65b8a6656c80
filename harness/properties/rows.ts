// An answer as tables of rows, and fields beside them. Both are found by their shape.
import { isDate, isEpoch } from '../meaning/dates.js';
import { idsIn, namesAnId } from '../meaning/ids.js';
import { relativeDatesIn } from '../meaning/relative-dates.js';
import type { Call } from '../records/call.js';
import { formatPath, isObject, type Json, type JsonPath, type Leaf, leaves } from '../util/json.js';
import { unique } from '../util/lists.js';
import { wordsOfName } from '../util/text.js';

export type Cell = Leaf['value'];
/** By path, such as `owner.name`. A row that is a plain value has it under the empty path. */
export type Row = Record<string, Cell>;

export interface Table {
  /** Such as `items[*]`. */
  at: string;
  rows: Row[];
}

function* partsOf(value: Json, path: JsonPath = []): Generator<[string, Cell | Json[]]> {
  if (!isObject(value)) yield [formatPath(path), value];
  else for (const [key, part] of Object.entries(value)) yield* partsOf(part, [...path, key]);
}

/** The values that stand in no list. */
export function fieldsOf(value: Json): Row {
  return Object.fromEntries(
    [...partsOf(value)].filter((part): part is [string, Cell] => !Array.isArray(part[1])),
  );
}

const tables = new WeakMap<object, Table[]>();

export function tablesOf(value: Json | undefined): Table[] {
  if (typeof value !== 'object' || value === null) return [];
  const found =
    tables.get(value) ??
    [...partsOf(value)].flatMap(([path, part]) =>
      Array.isArray(part) ? { at: `${path}[*]`, rows: part.map(fieldsOf) } : [],
    );
  tables.set(value, found);
  return found;
}

export const tableAt = (value: Json | undefined, at: string) =>
  tablesOf(value).find((table) => table.at === at);

export const columnsOf = (rows: Row[]) => unique(rows.slice(0, 50).flatMap((row) => Object.keys(row)));

/** Such as `items[*].price`. */
export const placeOf = (at: string, column: string) => [at, column].filter(Boolean).join('.') || 'the answer';

const nameOf = (path: string) => wordsOfName(path.split('.').at(-1) ?? '').join(' ');

/** `taskId` names the `id` of a task, and `due_date` is `dueDate`. */
export function namesColumn(parameter: string, column: string): boolean {
  const [a, b] = [nameOf(parameter), nameOf(column)];
  return a === b || (b === 'id' && a.endsWith(' id'));
}

/** The column that tells the rows apart in each of the tables. An id is preferred. */
export function keyOf(...some: (Table | undefined)[]): string | undefined {
  const all = some.filter((table) => table !== undefined);
  const keys = columnsOf(all.flatMap(({ rows }) => rows)).filter((column) =>
    all.every(({ rows }) => {
      const cells = rows.map((row) => row[column]);
      return new Set(cells).size === rows.length && cells.every((cell) => /string|number/.test(typeof cell));
    }),
  );
  const isText = (column: string) =>
    all.every(({ rows }) =>
      rows.every((row) => typeof row[column] === 'string' && !followsClock(row[column])),
    );
  return (
    keys.find((key) => nameOf(key) === 'id' && !key.includes('.')) ??
    keys.find((key) => namesAnId([key])) ??
    keys.find(isText)
  );
}

/** A date or an age may change with no write, and with any. */
export function followsClock(cell: Cell | undefined): boolean {
  if (typeof cell === 'number') return isEpoch(cell);
  return typeof cell === 'string' && cell.length < 64 && (isDate(cell) || relativeDatesIn(cell).length > 0);
}

/** A list of a round length may be one page of a longer one. */
export const mayBeCutOff = ({ rows }: Table) => rows.length >= 10 && rows.length % 5 === 0;

/** The ids in a call's answer that it was not sent, also those in a sentence or at the end of an address. */
export function idsAnsweredBy({ input, value }: Call): string[] {
  const sent = [...leaves(input)].map((leaf) => String(leaf.value));
  const ids = [...leaves(value)].flatMap(({ path, value: cell }) => {
    if (namesAnId(path)) return [String(cell)];
    if (typeof cell !== 'string' || followsClock(cell)) return [];
    return /^\S*\/[^\s/]+$/.test(cell)
      ? cell.split('/').slice(-1)
      : idsIn(cell).filter((id) => /\D/.test(id) || /[#№]/.test(cell));
  });
  return unique(ids.filter((id) => !sent.includes(id)));
}
