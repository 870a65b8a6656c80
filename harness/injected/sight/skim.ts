import { groupBy } from '../../util/lists.js';
import { lineage } from '../roots.js';
import type { Region } from './visibility.js';

// Reading an element's style and box is slow. On a large page only the frame of it is inspected, with its dialogs
// and notices. The rows of its long lists are skimmed for their text, and not again until they change.

const LARGE_PAGE = 3000;
/** How many elements of a large page are inspected. */
const BUDGET = 200;
const NOT_TEXT = new Set(['script', 'style', 'noscript', 'option', 'textarea']);
const VISIBLE = { opacityProperty: true, visibilityProperty: true };

export interface Words {
  element: Element;
  text: string;
  field: boolean;
  /** Where the text is drawn. Skimmed words have none. */
  region?: Region;
}

let skims = new WeakMap<Node, Words[]>();
const holdsSkims = new WeakSet<Node>();

const sizeOf = (element: Element) =>
  (element.firstElementChild ? element.getElementsByTagName('*').length : 0) + 1;

export const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Small children first, so that a notice is inspected wherever it stands among thousands of rows. */
function share(parent: Element, budget: number, skimmed: Set<Element>): void {
  holdsSkims.add(parent);
  const sized = [...parent.children].map((child) => ({ child, size: sizeOf(child) }));
  const isAlike = groupBy(sized, ({ child }) => child.localName + child.getAttribute('class'));
  const groups = [...isAlike.values()].map((rows) => ({
    rows,
    size: rows.reduce((sum, row) => sum + row.size, 0),
  }));
  let left = budget;
  for (const [index, { rows }] of groups.sort((a, b) => a.size - b.size).entries()) {
    let room = left / (groups.length - index);
    left -= room;
    for (const { child, size } of rows) {
      if (size > room && room >= 10 && size > 50) share(child, room - 1, skimmed);
      else if (size > room) skimmed.add(child);
      room = Math.max(0, room - size);
    }
    left += room;
  }
}

/** The roots of the parts to skim. A page of ordinary size has none. */
export function planSkims(): Set<Element> {
  const skimmed = new Set<Element>();
  const { body } = document;
  if (!body || sizeOf(body) <= LARGE_PAGE) return skimmed;
  holdsSkims.add(document.documentElement);
  share(body, BUDGET, skimmed);
  return skimmed;
}

export function forgetSkims(changed: Element, mayHideAll: boolean): void {
  if (mayHideAll && holdsSkims.has(changed)) skims = new WeakMap();
  for (const node of lineage(changed)) skims.delete(node);
}

/** Each element's own text under the root, in order, for the elements that `counts`. */
export function textsUnder(root: Element, counts: (element: Element) => boolean, most = Infinity): Words[] {
  const texts = new Map<Element, string>();
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && texts.size < most; node = walker.nextNode()) {
    const [element, text] = [node.parentElement, node.nodeValue ?? ''];
    if (!element || text.trim() === '') continue;
    const earlier = texts.get(element);
    // Frameworks split one phrase over neighbouring text nodes. An element between them parts words.
    const gap = node.previousSibling?.nodeType === Node.ELEMENT_NODE ? ' ' : '';
    if (earlier !== undefined) texts.set(element, earlier + gap + text);
    else if (!NOT_TEXT.has(element.localName) && counts(element)) texts.set(element, text);
  }
  return Array.from(texts, ([element, text]) => ({ element, text: squeezed(text), field: false }));
}

/** The same list comes back for as long as nothing in the root changes. `remembers` needs a watch on the document. */
export function skim(root: Element, remembers: boolean): Words[] {
  const words =
    (remembers && skims.get(root)) || textsUnder(root, (element) => element.checkVisibility(VISIBLE));
  if (remembers) skims.set(root, words);
  return words;
}
