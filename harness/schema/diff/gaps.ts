import type { Json } from '../../util/json.js';
import { annotationsOf } from './annotations.js';
import { boundOf, isWhole } from './bounds.js';
import {
  declaredKeys,
  itemPositions,
  itemSlot,
  otherKeysSlot,
  propertySlot,
  requiredKeys,
  tagBetween,
} from './children.js';
import { filter, type Gap } from './gap.js';
import { limitGaps } from './limit-gaps.js';
import { isRevisited, type Pairs, type Shape, type Slot } from './slot.js';
import { arrayOfLength, objectsOf, smallestObject, unusedKey, valuesOf } from './values.js';

const MOST_INTEGERS_LISTED = 500;

/** Why a value of `from` may not fit `to`. None is a proof that every value does. */
export function gapsBetween(from: Slot, to: Slot, trail: Pairs = []): Gap[] {
  from.tree.spend(5);
  if (from.fingerprint === to.fingerprint || isRevisited(trail, from, to)) return [];
  const isWitness = (value: Json) => from.accepts(value) && !to.accepts(value);

  const listed: Json[] = [];
  const unmatched: Shape[] = [];
  const gaps: Gap[] = [];
  for (const shape of from.shapes) {
    const counterparts = to.shapes.filter(({ type }) => type === shape.type);
    const open = counterparts.filter(({ values }) => !values);
    const values =
      shape.values ?? (counterparts.length > Math.min(open.length, 1) ? integersOf(shape) : null);
    const losesType = counterparts.length === 0 && shape.type === 'boolean' && shape.values?.length === 2;
    if (values && !losesType) listed.push(...values);
    else if (open.length === 0) unmatched.push(shape);
    else gaps.push(...closestGaps(shape, open, [...trail, [from, to]]));
  }

  // An empty option among others is a select's placeholder, which nobody loses.
  const options = listed.some((value) => value !== '' && typeof value === 'string')
    ? listed.filter((value) => value !== '')
    : listed;
  const lost = [...new Set(options)].filter(isWitness);
  if (lost.length > 0) gaps.unshift({ rule: 'values', values: lost, path: [], counterexamples: () => lost });
  if (unmatched.length > 0) gaps.unshift(kindGap(unmatched, from, to));
  return gaps.map((gap) => ({ ...gap, counterexamples: () => filter(gap.counterexamples(), isWitness) }));
}

function kindGap(shapes: Shape[], from: Slot, to: Slot): Gap {
  function* counterexamples() {
    for (const shape of shapes) yield* valuesOf(shape);
  }
  return { rule: 'kind', from, to, path: [], counterexamples };
}

/** A short range of integers is a list of options in another form. */
function integersOf(shape: Shape): number[] | null {
  const [low, high] = [boundOf(shape, 'low')?.reach, boundOf(shape, 'high')?.reach];
  if (shape.type !== 'number' || !isWhole(shape) || low === undefined || high === undefined) return null;
  return high - low < MOST_INTEGERS_LISTED
    ? Array.from({ length: high - low + 1 }, (_, index) => low + index)
    : null;
}

/** Of several alternatives, the one that most likely took the shape's place. */
function closestGaps(shape: Shape, counterparts: Shape[], trail: Pairs): Gap[] {
  const tagOf = (counterpart: Shape) =>
    shape.type === 'object' ? tagBetween(shape, counterpart) : undefined;
  const alike = counterparts.filter((counterpart) => tagOf(counterpart) === undefined);
  const isUnion = counterparts.length > 1 || shape.parts.some((part) => part.anyOf ?? part.oneOf);

  const attempts = (alike.length > 0 ? alike : counterparts).map((counterpart) => {
    const gaps = shapeGaps(shape, counterpart, trail);
    // When a whole branch of a tagged union is gone, its tag says it all.
    const tag = isUnion ? tagOf(counterpart) : undefined;
    const ofTag = gaps.filter(({ path }) => tag !== undefined && path[0] === tag);
    return ofTag.length > 0 ? ofTag : gaps;
  });
  return attempts.sort((a, b) => a.length - b.length)[0] ?? [];
}

function shapeGaps(shape: Shape, counterpart: Shape, trail: Pairs): Gap[] {
  const own = limitGaps(shape, counterpart);
  if (shape.type === 'array') return [...own, ...itemGaps(shape, counterpart, trail)];
  if (shape.type !== 'object') return own;
  return [
    ...requiredGaps(shape, counterpart),
    ...propertyGaps(shape, counterpart, trail),
    ...otherKeyGaps(shape, counterpart, trail),
    ...own,
  ];
}

function itemGaps(shape: Shape, counterpart: Shape, trail: Pairs): Gap[] {
  const [shortest, longest] = [boundOf(shape, 'low')?.reach ?? 0, boundOf(shape, 'high')?.reach ?? Infinity];
  return itemPositions(shape, counterpart)
    .filter((index) => index < longest)
    .flatMap((index) =>
      gapsBetween(itemSlot(shape, index), itemSlot(counterpart, index), trail).map((gap) => ({
        ...gap,
        path: [index, ...gap.path],
        *counterexamples() {
          const items = arrayOfLength(shape, Math.max(shortest, index + 1));
          for (const item of gap.counterexamples()) yield items.toSpliced(index, 1, item);
        },
      })),
    );
}

function requiredGaps(shape: Shape, counterpart: Shape): Gap[] {
  const ours = requiredKeys(shape);
  return requiredKeys(counterpart)
    .filter((key) => !ours.includes(key))
    .map((key) => ({
      rule: 'required',
      isNew: !declaredKeys(shape).includes(key),
      keepsDefault: [shape, counterpart].every(
        (one) => annotationsOf(propertySlot(one, key), 'default').length > 0,
      ),
      path: [key],
      counterexamples: () =>
        filter(
          objectsOf(shape, [], smallestObject(shape, counterpart)),
          (object) => !Object.hasOwn(object, key),
        ),
    }));
}

function propertyGaps(shape: Shape, counterpart: Shape, trail: Pairs): Gap[] {
  const known = new Set([...declaredKeys(shape), ...requiredKeys(shape)]);
  const anything = shape.tree.slot([]);
  return [...new Set([...known, ...declaredKeys(counterpart)])].flatMap((key) => {
    const ours = propertySlot(shape, key);
    // Nobody was sending a key that the schema did not mention, so a new parameter may be of any type.
    if (!known.has(key) && gapsBetween(anything, ours, trail).length === 0) return [];
    return gapsBetween(ours, propertySlot(counterpart, key), trail).map((gap) => ({
      ...gap,
      path: [key, ...gap.path],
      counterexamples: () => objectsWith(shape, counterpart, key, gap),
    }));
  });
}

function otherKeyGaps(shape: Shape, counterpart: Shape, trail: Pairs): Gap[] {
  const theirs = otherKeysSlot(counterpart);
  const gaps = gapsBetween(otherKeysSlot(shape), theirs, trail).map((gap) => ({
    ...gap,
    path: ['*', ...gap.path],
    counterexamples: () => objectsWith(shape, counterpart, unusedKey(shape, counterpart), gap),
  }));
  if (theirs.shapes.length > 0) return gaps;
  const isFreeForm = declaredKeys(shape).length === 0 && trail.length > 1;
  const wasInvited =
    isFreeForm || shape.parts.some((part) => part.additionalProperties ?? part.patternProperties);
  return gaps
    .slice(0, 1)
    .map(({ counterexamples }) => ({ rule: 'closed', wasInvited, path: [], counterexamples }));
}

function* objectsWith(shape: Shape, counterpart: Shape, key: string, gap: Gap): Generator<Json> {
  const [first, ...others] = firstFew(gap.counterexamples());
  if (first === undefined) return;
  for (const object of objectsOf(shape, [], smallestObject(shape, counterpart))) {
    for (const value of [first, ...others]) yield { ...object, [key]: value };
  }
}

function firstFew([first, second, third]: Iterable<Json>): Json[] {
  return [first, second, third].filter((value) => value !== undefined);
}
