import type { Json, JsonObject } from '../../util/json.js';
import { boundOf, limitsOf } from './bounds.js';
import { declaredKeys, itemSlot, propertySlot, requiredKeys } from './children.js';
import { textOf } from './fingerprint.js';
import { numbersOf, stringsOf } from './scalar-values.js';
import type { Shape, Slot } from './slot.js';

const MOST_ITEMS = 2000;
const VALUES_PER_CHILD = 6;

/** Slots whose value is being built. A recursive schema must not enter one again. */
type Trail = Slot[];

/** Values of the shape, the smallest and most natural first. They may not all be valid. */
export function valuesOf(shape: Shape, trail: Trail = []): Iterable<Json> {
  shape.tree.spend();
  if (shape.values) return shape.values.toSorted((a, b) => Number(a === '') - Number(b === ''));
  if (shape.type === 'number') return numbersOf(shape);
  if (shape.type === 'string') return stringsOf(shape);
  return shape.type === 'array' ? arraysOf(shape, trail) : objectsOf(shape, trail);
}

/** Up to `count` different valid values. */
function validValues(slot: Slot, count: number, trail: Trail): Json[] {
  const found = new Map<string, Json>();
  if (count === 0 || trail.includes(slot)) return [];
  for (const shape of slot.shapes) {
    for (const value of valuesOf(shape, [...trail, slot])) {
      if (slot.accepts(value)) found.set(textOf(value), value);
      if (found.size === count) return [...found.values()];
    }
  }
  return [...found.values()];
}

/** The shape's required keys. Where it can, it picks values that the counterpart takes too. */
export function smallestObject(shape: Shape, counterpart: Shape | null, trail: Trail = []): JsonObject {
  const entries = requiredKeys(shape).flatMap((key) => {
    const slot = propertySlot(shape, key);
    const [first] = validValues(slot, 1, trail);
    if (first === undefined) return [];
    const theirs = counterpart && propertySlot(counterpart, key);
    if (!theirs || theirs.accepts(first)) return [[key, first] as const];
    const shared = validValues(slot, VALUES_PER_CHILD, trail).find((value) => theirs.accepts(value));
    return [[key, shared ?? first] as const];
  });
  return Object.fromEntries(entries);
}

export function unusedKey(...shapes: Shape[]): string {
  const used = shapes.flatMap((shape) => [...declaredKeys(shape), ...requiredKeys(shape)]);
  let key = 'extra';
  while (used.includes(key)) key += '_';
  return key;
}

/** Keys may depend on each other, so after the smallest object come those with more keys. */
export function* objectsOf(
  shape: Shape,
  trail: Trail = [],
  smallest = smallestObject(shape, null, trail),
): Generator<JsonObject> {
  yield smallest;
  const spare = Array.from(
    { length: Math.min(boundOf(shape, 'low')?.reach ?? 1, 100) },
    (_, index) => unusedKey(shape) + (index || ''),
  );
  let growing = smallest;
  for (const key of [...declaredKeys(shape), ...spare]) {
    const values = validValues(propertySlot(shape, key), VALUES_PER_CHILD, trail);
    for (const value of values) yield { ...smallest, [key]: value };
    if (values[0] === undefined) continue;
    growing = { [key]: values[0], ...growing };
    yield growing;
  }
}

/** An array of the given length, with items that differ where they must. */
export function arrayOfLength(shape: Shape, length: number, trail: Trail = []): Json[] {
  const isUnique = limitsOf(shape, 'uniqueItems').some(({ value }) => value === true);
  const pools = new Map<Slot, Json[]>();
  const items: Json[] = [];
  for (let index = 0; index < Math.min(length, MOST_ITEMS); index++) {
    const slot = itemSlot(shape, index);
    const pool = pools.get(slot) ?? validValues(slot, isUnique ? length : 1, trail);
    pools.set(slot, pool);
    const item = isUnique ? pool.shift() : pool[0];
    if (item === undefined) break;
    items.push(item);
  }
  return items;
}

function* arraysOf(shape: Shape, trail: Trail): Generator<Json[]> {
  const shortest = boundOf(shape, 'low')?.reach ?? 0;
  const usual = arrayOfLength(shape, Math.max(shortest, 1), trail);
  yield usual;
  yield [];
  yield arrayOfLength(shape, usual.length + 1, trail);
  for (const item of validValues(itemSlot(shape, 0), VALUES_PER_CHILD, trail))
    yield [item, ...usual.slice(1)];
}
