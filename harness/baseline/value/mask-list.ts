// Masks for a list, whose rows may vary in their order, in their number, or in some of their fields.
import { stringify } from 'safe-stable-stringify';
import { type Json, jsonType, leaves } from '../../util/json.js';
import { subtract, unique } from '../../util/lists.js';
import { MASK } from '../text/tokens.js';
import { ANY_ORDER, ITEMS_VARY } from './marks.js';
import { cellOf, keyColumnOf, listSameThings, pairRows } from './rows.js';
import { shapeOf } from './shape.js';

type MaskRow = (a: Json, b: Json, index: number) => Json;

/** Of a list that grows, so many of the rows that stayed are kept. */
const MOST_KEPT = 50;

const textOf = (item: Json) => stringify(item);

const maskRows = (a: Json[], b: Json[], maskRow: MaskRow) =>
  a.map((row, index) => maskRow(row, b[index] as Json, index));

/** The shape of any row, and then the rows that both runs had, if one list only added to the other. */
function maskGrowing(a: Json[], b: Json[], maskRow: MaskRow): Json {
  if (a.length === 0 || b.length === 0) return [ITEMS_VARY];
  const shape = shapeOf([a, b]) as Json[];
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  const key = keyColumnOf(more);
  if (!key || fewer.length < 2) return shape;
  const byKey = new Map(more.map((row) => [cellOf(row, key), row]));
  const twins = fewer.flatMap((row) => byKey.get(cellOf(row, key)) ?? []);
  if (twins.length < fewer.length) return shape;
  const rows = maskRows(fewer.slice(0, MOST_KEPT), twins, maskRow);
  return keyColumnOf(rows) ? [...shape, ...rows] : shape;
}

const hasId = (row: Json) => textOf(row).includes(MASK.id);
/** As a line does in which only a time or a figure varied. */
const keepsWords = (row: Json) =>
  typeof row === 'string' && !row.includes(MASK.text) && /\p{L}{2}/u.test(row.replace(/‹[^‹›]*›/g, ''));

/** Where words differ and nothing tells the rows apart, these are other items, and what they share is luck. */
function areOtherItems(a: Json[], b: Json[], rows: Json[]): boolean {
  if (listSameThings(a, b) || a.every((row, index) => textOf(row) === textOf(b[index] as Json))) return false;
  const isPlain = a.every((item) => typeof item !== 'object');
  // Values of several types are a tuple, in which each place has a meaning of its own.
  if (isPlain) return unique(a.map(jsonType)).length === 1 && !rows.some(hasId) && !rows.every(keepsWords);
  const differs = (row: Json) =>
    [...leaves(row)].some(({ value }) => value === ITEMS_VARY || String(value).includes(MASK.text));
  return a.length > 1 && rows.filter(differs).length >= a.length / 2;
}

export function maskList(a: Json[], b: Json[], maskRow: MaskRow): Json {
  if (a.length !== b.length) return maskGrowing(a, b, maskRow);
  const order = a.length > 1 ? pairRows(a, b) : undefined;
  const twins = order ? order.map((index) => b[index] as Json) : b;
  const rows = maskRows(a, twins, maskRow);
  const isSameSet = order !== undefined && subtract(a, b, textOf).length === 0;
  if (!isSameSet && areOtherItems(a, twins, rows)) return shapeOf([a, b]);
  return order ? [ANY_ORDER, ...rows.toSorted((x, y) => (textOf(x) < textOf(y) ? -1 : 1))] : rows;
}
