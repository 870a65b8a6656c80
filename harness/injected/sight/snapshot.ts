import { shadowRootOf } from '../roots.js';
import { type Box, describeBox } from './box.js';
import { coveredAmong } from './cover.js';
import { planSkims, skim, squeezed, textsUnder, type Words } from './skim.js';
import {
  atRest,
  isFaded,
  isLegible,
  pageSurroundings,
  type Region,
  shows,
  type Surroundings,
  surroundingsAt,
  surroundingsInside,
} from './visibility.js';

/** Beyond this many new elements, the rest of what a call drew is skimmed. */
const MOST_NEW = 2000;
const MOST_HIDDEN = 1000;
const FIELDS = new Set(['input', 'textarea', 'select']);
const BUTTON_INPUTS = 'input:is([type=button], [type=submit], [type=reset])';
const WORDLESS_INPUTS = new Set(['checkbox', 'radio', 'password', 'file', 'image']);

/** What a person can see of the page at one moment, or by scrolling. */
export interface ScreenSnapshot {
  words: Words[];
  boxes: Map<Element, Box>;
  /** Left out of both, as something opaque lies over them. */
  covered: Set<Element>;
  /** The words of the parts of a large page that were only skimmed, by the root of each. */
  skims: Map<Element, Words[]>;
  /** The text that is in the inspected parts, and that nobody can see. */
  hidden: Words[];
}

interface Inspection extends ScreenSnapshot {
  range: Range;
  skimOf: (element: Element) => Words[] | undefined;
}

function fieldText(element: Element): string {
  if (element.localName === 'select') {
    return [...(element as HTMLSelectElement).selectedOptions].map((option) => option.label).join(', ');
  }
  const { type, value } = element as HTMLInputElement;
  return WORDLESS_INPUTS.has(type) ? '' : value;
}

function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(shadowRootOf(element) ?? element).childNodes];
}

/** Frameworks split one phrase over neighbouring text nodes. An element between them parts words. */
function ownText(children: Node[], isShown: (node: Node) => boolean): string {
  const parts = children.map((node) => {
    if (node.nodeType === Node.ELEMENT_NODE) return ' ';
    if (node.nodeType !== Node.TEXT_NODE) return '';
    return node.nodeValue?.trim() && isShown(node) ? node.nodeValue : ' ';
  });
  return parts.join('');
}

function noteHidden(element: Element, { hidden }: Inspection): void {
  if (element.localName !== 'head' && hidden.length < MOST_HIDDEN)
    hidden.push(...textsUnder(element, () => true, MOST_HIDDEN));
}

function visit(element: Element, outer: Surroundings, inspection: Inspection): void {
  const skimmed = inspection.skimOf(element);
  if (skimmed) return void inspection.skims.set(element, skimmed);
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === 'none' || (display !== 'contents' && !element.checkVisibility()))
    return noteHidden(element, inspection);
  const around = surroundingsAt(element, style, outer);
  if (isFaded(around)) return noteHidden(element, inspection);

  const { words, range } = inspection;
  const rect = element.getBoundingClientRect();
  const inside = surroundingsInside(element, style, rect, around);
  const field = FIELDS.has(element.localName);
  const children = field ? [] : childrenOf(element);
  const wordsBefore = words.length;
  const drawn = style.visibility === 'visible';
  const box = drawn && shows(rect, around.clip) ? describeBox(element, style, rect, around) : undefined;

  let region: Region | undefined;
  const isShown = (node: Node) => {
    range.selectNodeContents(node);
    const place = range.getBoundingClientRect();
    region = region ? rect : place;
    return shows(place, inside.clip);
  };
  const folded = element.localName === 'details' && !element.hasAttribute('open');
  const boxText = box && (field ? fieldText(element) : box.generatedText);
  const shown = drawn && squeezed(`${folded ? '' : ownText(children, isShown)} ${boxText ?? ''}`);
  if (shown && isLegible(style, around)) words.push({ element, text: shown, field, region: region ?? rect });
  else if (region || !drawn || folded) {
    const text = squeezed(ownText(children, () => true));
    if (text) inspection.hidden.push({ element, text, field });
  }
  for (const child of children)
    if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, inside, inspection);
  const framed =
    box && element.localName === 'iframe' ? (element as HTMLIFrameElement).contentDocument : null;
  if (framed) visitPage(framed, inspection);
  if (box) inspection.boxes.set(element, Object.assign(box, { hasText: words.length > wordsBefore }));
}

function visitPage(page: Document, inspection: Inspection): void {
  if (page.documentElement)
    visit(page.documentElement, pageSurroundings(page), { ...inspection, range: page.createRange() });
}

/**
 * With an `earlier` snapshot, the same parts are skimmed, so that the two can be compared. `isWatched` says that
 * changes to the document are being noted, so that what was skimmed need not be read again.
 */
export function takeSnapshot(isWatched = false, earlier?: ScreenSnapshot): ScreenSnapshot {
  const planned = earlier?.skims ?? planSkims();
  let room = earlier ? MOST_NEW : Infinity;
  const skimOf = (element: Element) =>
    planned.has(element) || (!earlier?.boxes.has(element) && room-- <= 0)
      ? skim(element, isWatched)
      : undefined;
  return atRest(() => {
    const found: ScreenSnapshot = {
      words: [],
      boxes: new Map(),
      covered: new Set(),
      skims: new Map(),
      hidden: [],
    };
    visitPage(document, { ...found, range: document.createRange(), skimOf });
    const covered = coveredAmong(found.boxes, found.words);
    for (const element of covered) found.boxes.delete(element);
    const { words, hidden } = found;
    return {
      ...found,
      covered,
      words: words.filter(({ element }) => !covered.has(element)),
      hidden: [...hidden, ...words.filter(({ element, field }) => covered.has(element) && !field)],
    };
  });
}

export function allWordsOf({ words, skims }: ScreenSnapshot): Words[] {
  return [...words, ...[...skims.values()].flat()];
}

/** All the visible text in reading order, with the captions of buttons but not what fields hold. */
export function visibleText(): string {
  const visible = new Set(allWordsOf(takeSnapshot()).map(({ element }) => element));
  const textIn = (element: Element): string => {
    if (element.matches(BUTTON_INPUTS)) return visible.has(element) ? fieldText(element) : '';
    if (FIELDS.has(element.localName)) return '';
    const parts = childrenOf(element).map((node) => {
      if (node instanceof Element) return node.localName === 'br' ? ' ' : textIn(node);
      return node instanceof Text && (visible.has(element) || node.data.trim() === '') ? node.data : '';
    });
    return parts.join('');
  };
  return document.documentElement ? textIn(document.documentElement) : '';
}
