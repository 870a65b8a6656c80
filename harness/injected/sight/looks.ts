import type { Look } from '../../records/effects.js';
import { subtract } from '../../util/lists.js';
import { lineage } from '../roots.js';
import { type Box, PROPERTIES } from './box.js';
import type { ScreenSnapshot } from './snapshot.js';

const SMALLEST_PX = 12;
const SMALLEST_MAIN_PX = 40;
const RESIZED = 1.05;

export interface LookChange {
  element: Element;
  look: Look;
  box: Box;
  styles: string[];
  /** It came or went with text, as a card's frame does. */
  withText?: boolean;
}

function sizeLook(before: Box, after: Box): Look {
  // A turned box covers more ground without being larger.
  const turned = [before, after].some(({ style }) => /^matrix\([^,]+, (?!0,)/.test(style.transform ?? ''));
  const ratio = turned ? 1 : (after.width * after.height) / (before.width * before.height);
  if (ratio > RESIZED) return 'larger';
  return ratio < 1 / RESIZED ? 'smaller' : 'shape';
}

function* restyled(element: Element, before: Box, box: Box, drawnOn: boolean): Generator<LookChange> {
  const changed = (properties: string[]) =>
    properties
      .filter((name) => before.style[name] !== box.style[name])
      .map((name) => `${name}: ${box.style[name]}`);
  // A box that draws nothing and holds nothing only inherits its colours.
  const colours = box.painted || box.hasText ? changed(PROPERTIES.colour) : [];
  const shapes = changed(PROPERTIES.shape);
  if (colours.length > 0) yield { element, box, look: 'colour', styles: colours };
  if (shapes.length > 0) yield { element, box, look: sizeLook(before, box), styles: shapes };
  if (before.picture !== box.picture || drawnOn) yield { element, box, look: 'picture', styles: [] };
  if (before.motion !== box.motion && box.motion !== 'none')
    yield { element, box, look: 'motion', styles: [] };
}

/** Painted boxes that only one snapshot has. One that was merely drawn again is not among them. */
function onlyIn(one: ScreenSnapshot, other: ScreenSnapshot, look: Look): LookChange[] {
  const lone = (from: ScreenSnapshot, absent: ScreenSnapshot) =>
    [...from.boxes].filter(([element, box]) => box.painted && !absent.boxes.has(element));
  const key = ([, box]: [Element, Box]) => JSON.stringify([box.style, box.picture]);
  return subtract(lone(one, other), lone(other, one), key).map(([element, box]) => ({
    element,
    box,
    look,
    styles: look === 'picture-added' ? Object.entries(box.style).map((pair) => pair.join(': ')) : [],
    withText: [...lineage(element)].some(
      (node) => one.boxes.get(node as Element)?.hasText && !other.boxes.has(node as Element),
    ),
  }));
}

export function lookChanges(
  before: ScreenSnapshot,
  after: ScreenSnapshot,
  drawnOn: Set<unknown>,
): LookChange[] {
  const kept = [...after.boxes].flatMap(([element, box]) => {
    const old = before.boxes.get(element);
    return old ? [...restyled(element, old, box, drawnOn.has(element))] : [];
  });
  return [...kept, ...onlyIn(after, before, 'picture-added'), ...onlyIn(before, after, 'picture-removed')];
}

export function isNoticeable({ box }: LookChange): boolean {
  return !box.control && Math.min(box.width, box.height) >= SMALLEST_PX;
}

/**
 * Whether the change is itself the call's feedback, and not the styling of a text, which a redesign may drop.
 * `reworded` holds the elements in which text changed.
 */
export function isMainChange({ element, box, look, withText }: LookChange, reworded: Set<Node>): boolean {
  if (box.control || withText || Math.min(box.width, box.height) < SMALLEST_MAIN_PX) return false;
  // A dialog's backdrop.
  if (box.fixed && look.startsWith('picture-')) return false;
  return (element === document.body && look === 'colour') || !reworded.has(element);
}
