import { stringify } from 'safe-stable-stringify';
import { brokenWordsIn } from '../../meaning/failure.js';
import type { ChangeKind, Difference } from '../../records/change.js';
import {
  formatPath,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  jsonType,
} from '../../util/json.js';
import { groupBy, subtract } from '../../util/lists.js';
import { plural } from '../../util/text.js';
import { matchesText } from '../text/match.js';
import { isReworded } from '../text/rewording.js';
import { hasMask } from '../text/tokens.js';
import { ANY_ORDER, BOOLEAN, digested, ITEMS_VARY, NUMBER, OTHER_KEYS, typeRecorded } from './marks.js';
import { cellOf, keyColumnOf, pairRows } from './rows.js';

export interface Comparing {
  input: JsonObject;
  /** The caller asked for an order, so the order is part of the answer. */
  ordered: boolean;
  ignores: (path: JsonPath) => boolean;
  /** Only a shape is known, so any value of it will do, also an empty one. */
  loosely?: boolean;
  /** No text counts as reworded, which is quick to tell. */
  exactly?: boolean;
}

/** Finding each item's match among many changed ones takes quadratic time. */
const MOST_TO_PAIR = 200;
/** After these, a row is still the same row. */
const SAME_ROW: ChangeKind[] = ['result-field-added', 'result-reordered', 'result-reworded'];

function differ(kind: ChangeKind, path: JsonPath, what: string, before?: Json, after?: Json): Difference[] {
  const message = `${path.length > 0 ? formatPath(['value', ...path]) : 'The result'} ${what}.`;
  return [{ kind, message, ...(path.length > 0 && { path: formatPath(path) }), before, after }];
}

/** How a live result differs from the recorded one. */
export function compareValue(
  recorded: Json,
  live: Json,
  comparing: Comparing,
  path: JsonPath = [],
): Difference[] {
  const type = typeRecorded(recorded);
  if (type === null || (path.length > 0 && comparing.ignores(path))) return [];
  if (type !== jsonType(live)) {
    if (live === null || live === 'undefined')
      return differ('result-changed', path, `is now ${live}`, recorded, live);
    const wasNothing = recorded === null || recorded === 'undefined';
    if (wasNothing && path.length === 0)
      return differ('result-field-added', path, 'is new: the tool used to return nothing', recorded, live);
    return differ('result-field-retyped', path, `changed from ${type} to ${jsonType(live)}`, recorded, live);
  }
  if (Array.isArray(recorded)) return compareList(recorded, live as Json[], comparing, path);
  if (isObject(recorded)) return compareObject(recorded, live as JsonObject, comparing, path);
  if (recorded === live || recorded === NUMBER || recorded === BOOLEAN) return [];
  if (typeof recorded === 'string') return compareText(recorded, live as string, comparing, path);
  return differ('result-changed', path, 'changed', recorded, live);
}

function compareText(recorded: string, live: string, comparing: Comparing, path: JsonPath): Difference[] {
  if (matchesText(recorded, hasMask(recorded) ? live : digested(live), comparing.input)) return [];

  if (comparing.loosely && live === '') return [];
  const [broken] = subtract(brokenWordsIn(live), brokenWordsIn(recorded));
  if (broken || live.trim() === '')
    return differ('result-changed', path, broken ? `now holds "${broken}"` : 'is now empty', recorded, live);

  return !comparing.exactly && isReworded(recorded, live, comparing.input)
    ? differ('result-reworded', path, 'is reworded', recorded, live)
    : differ('result-changed', path, 'changed', recorded, live);
}

function compareObject(
  recorded: JsonObject,
  live: JsonObject,
  comparing: Comparing,
  path: JsonPath,
): Difference[] {
  const { [OTHER_KEYS]: otherShape, ...fields } = recorded;
  const counts = (key: string) => !comparing.ignores([...path, key]);
  const known = Object.entries(fields)
    .filter(([key]) => counts(key))
    .flatMap(([key, value]) =>
      Object.hasOwn(live, key)
        ? compareValue(value, live[key] as Json, comparing, [...path, key])
        : differ('result-field-removed', [...path, key], 'is gone', value),
    );
  const others = Object.entries(live).filter(([key]) => !Object.hasOwn(fields, key) && counts(key));
  if (otherShape === undefined) {
    return [
      ...known,
      ...others.flatMap(([key, value]) =>
        differ('result-field-added', [...path, key], 'is new', undefined, value),
      ),
    ];
  }
  return [...known, ...(typeRecorded(otherShape) ? compareShapes(otherShape, others, comparing, path) : [])];
}

/** Of items that come and go, only what is wrong with all of them counts. */
function compareShapes(
  shape: Json,
  items: [string | number, Json][],
  comparing: Comparing,
  path: JsonPath,
): Difference[] {
  if (items.length === 0)
    return comparing.loosely ? [] : differ('result-changed', path, 'is now empty', [shape], []);
  const each = items.map(([key, item]) =>
    compareValue(shape, item, { ...comparing, loosely: true }, [...path, key]),
  );
  return each.every((found) => found.length > 0) ? (each[0] ?? []) : [];
}

/** A row that both recordings had may have gone since. While it is there, it is compared. */
function compareVaryingList(
  [shape, ...rows]: Json[],
  live: Json[],
  comparing: Comparing,
  path: JsonPath,
): Difference[] {
  const inShape = shape === undefined ? [] : compareShapes(shape, [...live.entries()], comparing, path);
  const key = keyColumnOf(rows);
  if (!key || inShape.some(({ kind }) => !SAME_ROW.includes(kind))) return inShape;
  const places = groupBy(live.keys(), (index) => cellOf(live[index], key));
  const inRows = rows.flatMap((row) => {
    const [index, other] = places.get(cellOf(row, key)) ?? [];
    return index === undefined || other !== undefined
      ? []
      : compareValue(row, live[index] as Json, comparing, [...path, index]);
  });
  return [...inShape, ...inRows.filter(({ kind }) => kind !== 'result-field-added')];
}

function compareList(recorded: Json[], live: Json[], comparing: Comparing, path: JsonPath): Difference[] {
  if (recorded[0] === ITEMS_VARY) return compareVaryingList(recorded.slice(1), live, comparing, path);
  const shuffles = recorded[0] === ANY_ORDER;
  const items = shuffles ? recorded.slice(1) : recorded;
  const compareAt = (item: Json, index: number) =>
    compareValue(item, live[index] as Json, comparing, [...path, index]);
  if (items.length !== live.length) return compareLengths(items, live, comparing, path);

  const order = items.length > 1 ? pairRows(items, live) : undefined;
  const byKey = order?.flatMap((index, row) => compareAt(items[row] as Json, index));
  const found = byKey ?? items.flatMap(compareAt);
  const areSameRows = found.every(({ kind }) => SAME_ROW.includes(kind));
  // Rows whose keys are masked are still known by what the masks leave of them.
  const paired = byKey ?? (areSameRows ? null : pairUp(items, live, { ...comparing, exactly: true }, path));
  if (!paired || shuffles) return paired ?? found;
  // Two numbers that trade places, such as a latitude and a longitude, are other values.
  const matters = comparing.ordered || items.every((item) => typeof item === 'number');
  return [
    ...differ(matters ? 'result-changed' : 'result-reordered', path, 'is in another order', items, live),
    ...paired,
  ];
}

function compareLengths(items: Json[], live: Json[], comparing: Comparing, path: JsonPath): Difference[] {
  const typeOf = (item: Json) => (isObject(item) ? item['@type'] : undefined);
  const known = live.filter(
    (item) => typeOf(item) === undefined || items.some((old) => typeOf(old) === typeOf(item)),
  );
  // A landing page's JSON-LD has gained a block of another type, which is a new field in all but name.
  if (path.length === 0 && known.length === items.length) {
    return [
      ...compareList(items, known, comparing, path),
      ...differ('result-field-added', path, 'has a new JSON-LD block'),
    ];
  }
  const what =
    live.length === 0
      ? `is now empty; it had ${plural(items.length, 'item')}`
      : `has ${plural(live.length, 'item')}; it had ${items.length}`;
  return differ('result-changed', path, what, items, live);
}

/** The differences that remain when each item is matched with its like. Null when one has none. */
function pairUp(items: Json[], live: Json[], comparing: Comparing, path: JsonPath): Difference[] | null {
  const textOf = (item: Json) => stringify(item);
  const [lost, free] = [subtract(items, live, textOf), subtract(live, items, textOf)];
  if (lost.length > MOST_TO_PAIR) return null;
  const found: Difference[] = [];
  for (const item of lost) {
    const options = free.map((other) => compareValue(item, other, comparing, [...path, live.indexOf(other)]));
    const [best] = options
      .filter((each) => each.every(({ kind }) => SAME_ROW.includes(kind)))
      .sort((a, b) => a.length - b.length);
    if (!best) return null;
    free.splice(options.indexOf(best), 1);
    found.push(...best);
  }
  return found;
}
