// What lies under something opaque is not seen, however visible its own style says it is.
import { lineage } from '../roots.js';
import type { Box } from './box.js';
import type { Region } from './visibility.js';

const MOST_COVERS = 200;

function holds(outer: Region, inner: Region): boolean {
  return (
    outer.left <= inner.left &&
    outer.top <= inner.top &&
    outer.right >= inner.right &&
    outer.bottom >= inner.bottom
  );
}

/** Hit tests pass through whatever ignores the pointer, and the eye does not. */
function withEverythingSolid<Result>(look: () => Result): Result {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { pointer-events: auto !important }');
  document.adoptedStyleSheets.push(sheet);
  try {
    return look();
  } finally {
    document.adoptedStyleSheets.pop();
  }
}

/** The elements that an opaque, placed element hides whole. */
export function coveredAmong(boxes: Map<Element, Box>): Set<Element> {
  const viewport = { left: 0, top: 0, right: document.documentElement.clientWidth, bottom: innerHeight };
  const own = [...boxes].filter(([element]) => element.ownerDocument === document);
  // A person scrolls out from under a fixed banner, but not from under a fixed sheet over the whole window.
  const covers = own
    .filter(([, box]) => box.covers && (!box.fixed || holds(box.region, viewport)))
    .slice(0, MOST_COVERS);
  const suspects = own.flatMap(([element, box]) => {
    const over = covers
      .filter(([, cover]) => cover.fixed || holds(cover.region, box.region))
      .map(([cover]) => cover);
    if (over.length === 0) return [];
    const holders = new Set(lineage(element));
    const others = over.filter((cover) => !holders.has(cover) && !element.contains(cover));
    return others.length > 0 ? [{ element, region: box.region, others }] : [];
  });
  if (suspects.length === 0) return new Set();

  return withEverythingSolid(() => {
    const isOver = (element: Element, { left, top, right, bottom }: Region, others: Element[]) => {
      const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
      return stack.slice(0, Math.max(0, stack.indexOf(element))).some((above) => others.includes(above));
    };
    const covered = new Set(
      suspects
        .filter(({ element, region, others }) => isOver(element, region, others))
        .map(({ element }) => element),
    );
    // What is scrolled away cannot be hit. It lies under a sheet that hides the rest of the page.
    const sheeted = (others: Element[]) => others.some((cover) => boxes.get(cover)?.fixed);
    const inView = suspects.filter(({ region, others }) => sheeted(others) && holds(viewport, region));
    const isAllHidden =
      inView.length > 0 && inView.filter(({ element }) => covered.has(element)).length > inView.length / 2;
    if (isAllHidden)
      for (const { element, region } of suspects) if (!holds(viewport, region)) covered.add(element);
    return covered;
  });
}
