import { stringify } from 'safe-stable-stringify';
import { isDeepStrictEqual } from 'node:util';
import { formatPath, isObject, type Json, type JsonPath, valueAt } from '../../util/json.js';
import { groupBy, subtract, unique } from '../../util/lists.js';

/** One change to a JSON value. Making it twice is the same as making it once. */
export type Edit =
  /** Sets a value, or removes it when there is none. */
  | { path: JsonPath; value?: Json }
  /** Makes a list hold an item so many times. */
  | { path: JsonPath; item: Json; count: number }
  /** Puts a list's rows in this order. It is made last, so all paths count rows in the old order. */
  | { path: JsonPath; order: number[] };

function withCount(list: Json[], item: Json, count: number): Json[] {
  let left = count;
  const kept = list.filter((one) => !isDeepStrictEqual(one, item) || left-- > 0);
  return [...kept, ...Array.from({ length: Math.max(0, left) }, () => item)];
}

/** Each list or object is copied once, however many edits it takes. `copies` may be changed in place. */
function edited(value: Json | undefined, edit: Edit, depth: number, copies: Set<Json>): Json | undefined {
  const key = edit.path[depth];
  if (key === undefined) {
    if ('order' in edit) return Array.isArray(value) ? edit.order.map((row) => value[row] ?? null) : value;
    if (!('item' in edit)) return edit.value;
    return Array.isArray(value) ? withCount(value, edit.item, edit.count) : value;
  }
  // Another edit may have replaced what this one was about.
  if (typeof value !== 'object' || value === null) return value;
  const inner = edited(valueAt(value, [key]), edit, depth + 1, copies);
  const copy = copies.has(value) ? value : Array.isArray(value) ? [...value] : { ...value };
  copies.add(copy);
  if (Array.isArray(copy)) {
    if (typeof key === 'number' && key < copy.length) copy[key] = inner ?? null;
  } else if (inner === undefined) delete copy[key];
  // An assignment would take a field named `__proto__` for the prototype.
  else
    Object.defineProperty(copy, key, { value: inner, enumerable: true, writable: true, configurable: true });
  return copy;
}

/** A copy with the edits made. It shares what they leave alone. */
export function withEdits<Value>(value: Value, edits: Edit[]): Value {
  const orders = new Map(
    edits.filter((edit) => 'order' in edit).map((edit) => [formatPath(edit.path), edit]),
  );
  const innerFirst = [...orders.values()].sort((a, b) => b.path.length - a.path.length);
  const copies = new Set<Json>();
  return [...edits.filter((edit) => !('order' in edit)), ...innerFirst].reduce<Json | undefined>(
    (rest, edit) => edited(rest, edit, 0, copies),
    value as Json,
  ) as Value;
}

function itemEdits(old: Json[], fresh: Json[], path: JsonPath): Edit[] {
  const textOf = (item: Json) => stringify(item) ?? '';
  const differing = groupBy([...subtract(old, fresh, textOf), ...subtract(fresh, old, textOf)], textOf);
  const alike = groupBy(fresh, textOf);
  return [...differing].map(([text, [item = null]]) => ({
    path,
    item,
    count: alike.get(text)?.length ?? 0,
  }));
}

/** The smallest steps from one value to another. The order of a list counts only under the `ordered` keys. */
export function editsBetween(
  old: Json | undefined,
  fresh: Json | undefined,
  ordered: string[],
  path: JsonPath = [],
): Edit[] {
  if (isDeepStrictEqual(old, fresh)) return [];
  const within = (keys: JsonPath) =>
    keys.flatMap((key) => editsBetween(valueAt(old, [key]), valueAt(fresh, [key]), ordered, [...path, key]));
  if (isObject(old) && isObject(fresh)) return within(unique([...Object.keys(old), ...Object.keys(fresh)]));
  if (!Array.isArray(old) || !Array.isArray(fresh)) return [{ path, value: fresh }];
  const isOrdered = ordered.includes(String(path[0]));
  if (old.length === fresh.length && (isOrdered || old.every(isObject))) return within([...old.keys()]);
  return isOrdered ? [{ path, value: fresh }] : itemEdits(old, fresh, path);
}

/** The edits that cannot be left out if `suffices` is to stay true. One field of all the rows of a list is one edit. */
export function fewestEdits(edits: Edit[], suffices: (edits: Edit[]) => boolean): Edit[] {
  const unitOf = (edit: Edit) =>
    stringify([
      edit.path.map((key) => (typeof key === 'number' ? null : key)),
      'item' in edit && [edit.item],
    ]);
  let kept = [...groupBy(edits, unitOf).values()];
  const leaveOut = (units: Edit[][]) => {
    const rest = kept.filter((unit) => !units.includes(unit));
    if (suffices(rest.flat())) kept = rest;
    else if (units.length > 1) {
      leaveOut(units.slice(0, units.length >> 1));
      leaveOut(units.slice(units.length >> 1));
    }
  };
  leaveOut(kept);
  return kept.flat();
}

export function editsUnder(path: JsonPath, edits: Edit[]): Edit[] {
  return edits.map((edit) => ({ ...edit, path: [...path, ...edit.path] }));
}
