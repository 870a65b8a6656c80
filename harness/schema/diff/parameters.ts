import type { Difference } from '../../records/change.js';
import { formatPath, type Json, type JsonPath } from '../../util/json.js';
import { show } from '../../util/text.js';
import { annotationsOf } from './annotations.js';
import {
  areDisjoint,
  declaredKeys,
  itemPositions,
  itemSlot,
  propertySlot,
  requiredKeys,
} from './children.js';
import { textOf } from './fingerprint.js';
import { kindOfSlot } from './messages.js';
import { findRenames } from './renames.js';
import { isRevisited, type Pairs, type Shape, type Slot } from './slot.js';

/** A difference in what is declared, whether or not it changes what validates. */
export interface ParameterChange extends Difference {
  /** The parameters that it accounts for. */
  covers: JsonPath[];
}

export function parameterChanges(
  before: Slot,
  after: Slot,
  path: JsonPath = [],
  trail: Pairs = [],
): ParameterChange[] {
  if (isRevisited(trail, before, after)) return [];
  before.tree.spend();
  if (path.length > 0 && takesAnything(after) && !takesAnything(before) && before.shapes.length > 0) {
    const message = `${formatPath(path)} no longer says what it takes. It had to be ${kindOfSlot(before)}.`;
    return [{ kind: 'parameter-untyped', message, path: formatPath(path), covers: [path] }];
  }
  const descend = (a: Slot, b: Slot, key: string | number) =>
    a.schemas.length > 0 ? parameterChanges(a, b, [...path, key], [...trail, [before, after]]) : [];

  const inside = before.shapes.flatMap((shape) => {
    if (shape.type !== 'array' && shape.type !== 'object') return [];
    const counterparts = successors(shape, after);
    const [counterpart] = counterparts;
    if (!counterpart) return [];
    if (shape.type === 'array') {
      return itemPositions(shape).flatMap((index) =>
        descend(itemSlot(shape, index), itemSlot(counterpart, index), index),
      );
    }
    const kept = declaredKeys(shape).flatMap((key) => {
      const holder = counterparts.find((each) => declaredKeys(each).includes(key));
      return holder ? descend(propertySlot(shape, key), propertySlot(holder, key), key) : [];
    });
    return [...keyChanges(shape, counterpart, counterparts, before, path), ...kept];
  });
  return path.length === 0
    ? inside
    : [...defaultChanges(before, after, path), ...wordingChanges(before, after, path), ...inside];
}

/** Such a schema rejects nothing, and leaves an agent to guess what the tool insists on. */
function takesAnything({ shapes }: Slot): boolean {
  const isOpen = (shape: Shape) =>
    (shape.type === 'boolean' || shape.type === 'null' || !shape.values) && declaredKeys(shape).length === 0;
  return new Set(shapes.filter(isOpen).map(({ type }) => type)).size === 6;
}

/** The alternatives that may have taken a shape's place, the likeliest first. */
function successors(shape: Shape, after: Slot): Shape[] {
  const counterparts = after.shapes.filter(({ type }) => type === shape.type);
  const isUnion = counterparts.length > 1 || shape.parts.some((part) => part.anyOf ?? part.oneOf);
  const keys = declaredKeys(shape);
  const likeness = (counterpart: Shape) => {
    const theirs = declaredKeys(counterpart);
    const sameItems =
      shape.type === 'array' && itemSlot(shape, 0).fingerprint === itemSlot(counterpart, 0).fingerprint;
    return 2 * theirs.filter((key) => keys.includes(key)).length - theirs.length + Number(sameItems);
  };
  return counterparts
    .filter((counterpart) => !isUnion || !areDisjoint(shape, counterpart))
    .sort((a, b) => likeness(b) - likeness(a));
}

function keyChanges(
  shape: Shape,
  counterpart: Shape,
  counterparts: Shape[],
  before: Slot,
  parent: JsonPath,
): ParameterChange[] {
  const [oldKeys, newKeys] = [
    new Set(before.shapes.flatMap(declaredKeys)),
    new Set(counterparts.flatMap(declaredKeys)),
  ];
  const gone = declaredKeys(shape).filter((key) => !newKeys.has(key));
  const fresh = declaredKeys(counterpart).filter((key) => !oldKeys.has(key));
  const renames = findRenames(shape, gone, counterpart, fresh);
  const name = (key: string) => formatPath([...parent, key]);

  const removals = gone.map((key): ParameterChange => {
    const to = renames.get(key);
    const about = { path: name(key), covers: [[...parent, key]] };
    if (to === undefined)
      return { kind: 'parameter-removed', message: `The parameter ${name(key)} is gone.`, ...about };
    about.covers.push([...parent, to]);
    const message = `The parameter ${name(key)} is now called ${name(to)}.`;
    return { kind: 'parameter-renamed', message, before: key, after: to, ...about };
  });
  // A new parameter that is required narrows the input, and is reported as that.
  const additions = fresh
    .filter((key) => ![...renames.values(), ...requiredKeys(counterpart)].includes(key))
    .map((key): ParameterChange => {
      const message = `There is a new optional parameter, ${name(key)}.`;
      return { kind: 'parameter-added', message, path: name(key), covers: [[...parent, key]] };
    });
  return [...removals, ...additions];
}

function defaultChanges(old: Slot, now: Slot, at: JsonPath): ParameterChange[] {
  const [before, after] = [old, now].map((slot) => {
    const defaults = annotationsOf(slot, 'default');
    return defaults.length > 1 ? defaults : defaults[0];
  });
  // Defaults of "" and null say no more than having none.
  const meaning = (value: Json | undefined) => (value === '' ? 'null' : textOf(value ?? null));
  if (meaning(before) === meaning(after)) return [];
  const path = formatPath(at);
  const about = { path, before, after, covers: [] };
  if (before === undefined) {
    const message = `${path} now has the default ${show(after)}. The schema does not say what was used before.`;
    return [{ kind: 'schema-undecided', message, ...about }];
  }
  const message =
    after === undefined
      ? `${path} no longer has the default ${show(before)}.`
      : `The default of ${path} changed from ${show(before)} to ${show(after)}.`;
  return [{ kind: 'default-changed', message, ...about }];
}

function wordingChanges(old: Slot, now: Slot, at: JsonPath): ParameterChange[] {
  return ['description', 'title'].flatMap((keyword) => {
    const words = (slot: Slot) =>
      annotationsOf(slot, keyword)
        .filter((text) => typeof text === 'string')
        .join(' ')
        .replace(/\s+/g, ' ')
        .trim();
    const [before, after] = [words(old), words(now)];
    if (before === after) return [];
    const path = formatPath(at);
    const verb = before && after ? 'changed' : before ? 'was removed' : 'was added';
    return [
      {
        kind: 'description-changed',
        message: `The ${keyword} of ${path} ${verb}.`,
        path,
        before,
        after,
        covers: [],
      },
    ];
  });
}
