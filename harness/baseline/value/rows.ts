// Which row of one list is which row of another?
import { stringify } from 'safe-stable-stringify';
import { namesAnId } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import { isObject, type Json, type JsonPath, valueAt } from '../../util/json.js';
import { groupBy, subtract, uniqueBy } from '../../util/lists.js';
import { hasMask } from '../text/tokens.js';

/** The paths of a row's values, through its objects. A row that is no object is its own one column. */
function columnsOf(row: Json, path: JsonPath = []): JsonPath[] {
  return isObject(row)
    ? Object.entries(row).flatMap(([key, value]) => columnsOf(value, [...path, key]))
    : [path];
}

/** Those of the first rows, since the rows of a list are alike. */
function columnsOfList(rows: Json[]): JsonPath[] {
  const columns = rows.slice(0, 20).flatMap((row) => columnsOf(row));
  return uniqueBy(columns, (path) => stringify(path));
}

export const cellOf = (row: Json | undefined, column: JsonPath) => stringify(valueAt(row, column)) ?? '';

const isUnique = (cells: string[]) => new Set(cells).size === cells.length;

/**
 * For each row of `a`, the index of its like in `b`, which is as long. The key is whichever column, or all columns
 * together, holds the same values in both and makes the rows agree most. Undefined when no key beats their order.
 */
export function pairRows(a: Json[], b: Json[]): number[] | undefined {
  const table = columnsOfList(a).map(
    (column) => [a, b].map((rows) => rows.map((row) => cellOf(row, column))) as [string[], string[]],
  );
  const agreement = (order: number[]) =>
    table.reduce(
      (sum, [here, there]) => sum + order.filter((to, from) => here[from] === there[to]).length,
      0,
    );
  const stable = table.filter(([here, there]) => subtract(here, there).length === 0);
  const orderBy = (key: typeof table) => {
    const places = groupBy(b.keys(), (index) => key.map(([, there]) => there[index]).join());
    const order = a.map((_, index) => places.get(key.map(([here]) => here[index]).join())?.shift() ?? -1);
    return order.includes(-1) ? [] : [{ order, score: agreement(order) }];
  };
  const keys = [
    stable,
    ...stable
      .filter(([here]) => isUnique(here))
      .slice(0, 5)
      .map((column) => [column]),
  ];
  const [best] = keys.flatMap(orderBy).sort((x, y) => y.score - x.score);
  return best && best.score > agreement([...a.keys()]) ? best.order : undefined;
}

/** Whether a column tells most rows apart and has most of them in the same places, so that both list the same things. */
export function listSameThings(a: Json[], b: Json[]): boolean {
  return columnsOfList(a).some((column) => {
    const agreeing = a
      .map((row) => cellOf(row, column))
      .filter((cell, index) => cell === cellOf(b[index], column));
    // A rank agrees whatever stands there.
    const isRank =
      agreeing.every((cell, index) => Number(cell) - Number(agreeing[0]) === index) && !namesAnId(column);
    return new Set(agreeing).size > a.length / 2 && !isRank;
  });
}

/** The column of ids, or else of names, that has another unmasked value in each row. */
export function keyColumnOf(rows: Json[]): JsonPath | undefined {
  const keys = columnsOfList(rows).filter((column) => {
    const cells = rows.map((row) => cellOf(row, column));
    return (
      column.length === 1 && isUnique(cells) && cells.every((cell) => /^["\d]/.test(cell) && !hasMask(cell))
    );
  });
  return keys.find(namesAnId) ?? keys.find(([key]) => says(String(key), 'labels', 'end'));
}
