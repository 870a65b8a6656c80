import { isObject, type Json, type JsonObject, valueAt } from '../../util/json.js';
import { unique } from '../../util/lists.js';
import { withinDeadline } from '../guard.js';
import { regexOf } from '../regex.js';
import { textOf } from './fingerprint.js';
import type { Shape, Slot } from './slot.js';

export function declaredKeys({ parts }: Shape): string[] {
  return unique(parts.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : [])));
}

export function requiredKeys({ parts }: Shape): string[] {
  return unique(parts.flatMap(({ required }) => required ?? [])).filter((key) => typeof key === 'string');
}

export function propertySlot({ tree, parts }: Shape, key: string): Slot {
  return tree.slot(parts.flatMap((part) => schemasOfKey(part, key)));
}

function schemasOfKey(part: JsonObject, key: string): (Json | undefined)[] {
  const byPattern = Object.entries(isObject(part.patternProperties) ? part.patternProperties : {})
    .filter(([source]) => withinDeadline('Matching a key', () => regexOf(source).test(key)))
    .map(([, schema]) => schema);
  const own = [valueAt(part, ['properties', key]), ...byPattern].filter((schema) => schema !== undefined);
  return own.length > 0 ? own : [part.additionalProperties];
}

/** What applies to every key that is not declared. */
export function otherKeysSlot({ tree, parts }: Shape): Slot {
  return tree.slot(parts.map((part) => (part.patternProperties ? undefined : part.additionalProperties)));
}

export function itemSlot({ tree, parts }: Shape, index: number): Slot {
  return tree.slot(parts.map((part) => valueAt(part, ['prefixItems', index]) ?? part.items));
}

/** The positions at which items can differ: those of a tuple, and the first one after it. */
export function itemPositions(...shapes: Shape[]): number[] {
  const tuples = shapes.flatMap(({ parts }) => parts.map(({ prefixItems }) => prefixItems));
  const longest = Math.max(0, ...tuples.map((tuple) => (Array.isArray(tuple) ? tuple.length : 0)));
  return Array.from({ length: longest + 1 }, (_, index) => index);
}

/** A key, such as `kind`, whose values tell two objects apart. */
export function tagBetween(a: Shape, b: Shape): string | undefined {
  return [...requiredKeys(a), ...requiredKeys(b)].find((key) => {
    const [ours, theirs] = [propertySlot(a, key).shapes, propertySlot(b, key).shapes];
    const isListed = [...ours, ...theirs].every(({ values }) => values);
    return isListed && ours.every((one) => theirs.every((other) => shareNoValue(one, other)));
  });
}

/** True only when it is certain that no value fits both. */
export function areDisjoint(a: Shape, b: Shape): boolean {
  return shareNoValue(a, b) || (a.type === 'object' && tagBetween(a, b) !== undefined);
}

function shareNoValue(a: Shape, b: Shape): boolean {
  if (a.type !== b.type) return true;
  if (!a.values || !b.values) return false;
  const ours = new Set(a.values.map(textOf));
  return !b.values.some((value) => ours.has(textOf(value)));
}
