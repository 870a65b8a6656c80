import { isObject, type Json, type JsonObject, jsonType, valueAt } from '../../util/json.js';
import { isDeepStrictEqual } from 'node:util';
import { unique } from '../../util/lists.js';
import { maskText } from '../text/mask-differences.js';
import { matchesText } from '../text/match.js';
import { hasMask, MASK } from '../text/tokens.js';
import { ANY, ANY_ORDER, BOOLEAN, ITEMS_VARY, NUMBER, OTHER_KEYS, typeRecorded } from '../value/marks.js';
import { cellOf, keyColumnOf } from '../value/rows.js';

// A check sees each call once, so it cannot tell what is unstable. The recording could.
const WITH_DIGITS = /[\p{L}\p{N}_-]*\d[\p{L}\p{N}_-]*/gu;
/** Finding each item's old self takes quadratic time. */
const MOST_TO_ALIGN = 200;

/** In a text that had masks and has lost them, the codes and numbers that the old text lacks are the masked ones. */
function keepTextMasks(old: string, fresh: string, input: JsonObject): string {
  if (matchesText(old, fresh, input)) return old;
  if (!hasMask(old) || hasMask(fresh)) return fresh;
  const known = new Set<string>(`${old} ${JSON.stringify(input)}`.match(WITH_DIGITS));
  const varied = fresh.replace(WITH_DIGITS, (word) =>
    known.has(word) ? word : word.replace(/\d(?=\D*$)/, (digit) => (digit === '1' ? '2' : '1')),
  );
  return maskText(fresh, varied, { input, byShape: true });
}

/** What the items of a list that varies have in common, with the old shape wherever that still fits. */
function keepShape(old: Json | undefined, items: Json[], input: JsonObject): Json {
  const [first, ...others] = items;
  if (first === undefined) return old ?? ANY;
  if (old === ANY || first === null || others.some((item) => jsonType(item) !== jsonType(first))) return ANY;
  if (Array.isArray(first)) {
    const inner = (items as Json[][]).flat().filter((item) => item !== ITEMS_VARY && item !== ANY_ORDER);
    return [ITEMS_VARY, keepShape(valueAt(old, [1]), inner, input)];
  }
  if (isObject(first)) {
    const keys = Object.keys(first).filter((key) =>
      others.every((item) => valueAt(item, [key]) !== undefined),
    );
    const shapeAt = (key: string) =>
      keepShape(
        valueAt(old, [key]),
        items.map((item) => valueAt(item, [key]) ?? null),
        input,
      );
    const rest = valueAt(old, [OTHER_KEYS]);
    return {
      ...Object.fromEntries(keys.map((key) => [key, shapeAt(key)])),
      ...(rest !== undefined && { [OTHER_KEYS]: rest }),
    };
  }
  if (old !== undefined && items.every((item) => keepMasks(old, item, input) === old)) return old;
  return typeof first === 'number' ? NUMBER : typeof first === 'boolean' ? BOOLEAN : MASK.text;
}

/** Of the rows that a growing list always held, those that it still holds. */
function keepLastingRows(rows: Json[], items: Json[], input: JsonObject): Json[] {
  const key = keyColumnOf(rows);
  return rows.flatMap((row) => {
    const twin = key && items.find((item) => cellOf(item, key) === cellOf(row, key));
    return twin === undefined ? [] : [keepMasks(row, twin, input)];
  });
}

function keepListMasks(old: Json[], fresh: Json[], input: JsonObject): Json[] {
  const items = fresh.filter((item) => item !== ANY_ORDER);
  if (fresh[0] === ITEMS_VARY) return fresh;
  if (old[0] === ITEMS_VARY)
    return items.length > 0 && old.length > 1
      ? [ITEMS_VARY, keepShape(old[1], items, input), ...keepLastingRows(old.slice(2), items, input)]
      : [ITEMS_VARY];
  const olds = old.filter((item) => item !== ANY_ORDER);
  const masked = items.map((item, index) => {
    const fits = (one: Json | undefined) => isDeepStrictEqual(keepMasks(one, item, input), one);
    const others = olds.length > MOST_TO_ALIGN ? [] : olds;
    return [olds[index], ...others].find(fits) ?? keepMasks(olds[index] ?? olds.at(-1), item, input);
  });
  return old[0] === ANY_ORDER ? [ANY_ORDER, ...masked] : masked;
}

function keepFieldMasks(old: JsonObject, fresh: JsonObject, input: JsonObject): JsonObject {
  const varying = old[OTHER_KEYS];
  const keys = unique([...Object.keys(old), ...Object.keys(fresh)]).filter(
    (key) => Object.hasOwn(fresh, key) && (varying === undefined || Object.hasOwn(old, key)),
  );
  const fields = Object.fromEntries(
    keys.map((key) => [key, keepMasks(valueAt(old, [key]), fresh[key] as Json, input)]),
  );
  if (varying === undefined) return fields;
  const others = Object.entries(fresh).flatMap(([key, value]) => (keys.includes(key) ? [] : [value]));
  return { ...fields, [OTHER_KEYS]: keepShape(varying, others, input) };
}

/** What one run recorded, with the masks of the old recording in their places. */
export function keepMasks(old: Json | undefined, fresh: Json, input: JsonObject): Json {
  if (old === ANY) return old;
  if (old === NUMBER || old === BOOLEAN) return typeRecorded(fresh) === typeRecorded(old) ? old : fresh;
  if (typeof old === 'string' && typeof fresh === 'string') return keepTextMasks(old, fresh, input);
  if (Array.isArray(old) && Array.isArray(fresh)) return keepListMasks(old, fresh, input);
  return isObject(old) && isObject(fresh) ? keepFieldMasks(old, fresh, input) : fresh;
}
