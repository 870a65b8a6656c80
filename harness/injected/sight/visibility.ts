// What a person can see. `innerText` and `checkVisibility` both count things that nobody does.
import { allRoots, lineage } from '../roots.js';

export interface Region {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** How an element's ancestors fade, clip and scroll it. */
export interface Surroundings {
  opacity: number;
  /** The area that can be seen or scrolled to: for content in flow, and for absolutely placed content. */
  clip: Region;
  absoluteClip: Region;
  /** The colour behind it, or null where a picture or a blend makes that unknown. */
  backdrop: string | null;
  fixed: boolean;
  /** The nearest box that its content can be scrolled in, unless that is the page. */
  scroller: { element: Element; region: Region } | null;
}

const FAINTEST = 0.05;
/** Text for screen readers only is squeezed into one pixel. */
const THINNEST_PX = 1.5;
/** Long enough to read a notice. */
const GLANCE_MS = 1000;
const NOWHERE: Region = { left: 0, top: 0, right: 0, bottom: 0 };

export function alphaOf(colour: string): number {
  return Number(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.slice(1).find(Boolean) ?? 1);
}

export function overlap(a: Region, b: Region): Region {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function shows(rect: Region, clip: Region): boolean {
  const { left, top, right, bottom } = overlap(rect, clip);
  return right - left > THINNEST_PX && bottom - top > THINNEST_PX;
}

export function pageSurroundings(page: Document): Surroundings {
  const { scrollX = 0, scrollY = 0 } = page.defaultView ?? {};
  const { scrollWidth, clientWidth } = page.documentElement;
  const left = (page.dir === 'rtl' ? clientWidth - scrollWidth : 0) - scrollX;
  const cutSideways = [page.documentElement, page.body].some(
    (root) => root && /hidden|clip/.test(getComputedStyle(root).overflowX),
  );
  const clip = { left, top: -scrollY, right: cutSideways ? clientWidth : Infinity, bottom: Infinity };
  return { opacity: 1, clip, absoluteClip: clip, backdrop: null, fixed: false, scroller: null };
}

function isClippedAway(style: CSSStyleDeclaration): boolean {
  return (
    /^(inset\((50|100)%\)|circle\(0(px|%))/.test(style.clipPath) ||
    (style.position === 'absolute' && /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue('clip')))
  );
}

/** The surroundings of the element's own box. */
export function surroundingsAt(
  element: Element,
  style: CSSStyleDeclaration,
  outer: Surroundings,
): Surroundings {
  const view = element.ownerDocument.defaultView ?? window;
  const fixed = style.position === 'fixed';
  let clip = style.position === 'absolute' ? outer.absoluteClip : outer.clip;
  if (fixed) clip = { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };
  if (isClippedAway(style)) clip = NOWHERE;

  const alpha = alphaOf(style.backgroundColor);
  let backdrop = alpha === 1 ? style.backgroundColor : null;
  // Placed content may lie over anything.
  if (alpha === 0 && !fixed && style.position !== 'absolute') backdrop = outer.backdrop;
  if (style.backgroundImage !== 'none') backdrop = null;

  const absoluteClip = style.position === 'static' && clip !== NOWHERE ? outer.absoluteClip : clip;
  return {
    opacity: outer.opacity * Number(style.opacity),
    clip,
    absoluteClip,
    backdrop,
    fixed: fixed || outer.fixed,
    scroller: fixed ? null : outer.scroller,
  };
}

/** The surroundings of the element's content, which its overflow may cut. */
export function surroundingsInside(
  element: Element,
  style: CSSStyleDeclaration,
  rect: Region,
  own: Surroundings,
) {
  const isRoot = element.localName === 'html' || element.localName === 'body';
  if (isRoot || style.overflow === 'visible' || ['inline', 'contents'].includes(style.display)) return own;

  const clip = shows(rect, own.clip) ? overlap(rect, own.clip) : { ...NOWHERE };
  if (shows(rect, own.clip)) {
    if (!/hidden|clip/.test(style.overflowX)) Object.assign(clip, { left: -Infinity, right: Infinity });
    if (!/hidden|clip/.test(style.overflowY)) Object.assign(clip, { top: -Infinity, bottom: Infinity });
  }
  const scrolls =
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  const scroller = scrolls && /auto|scroll/.test(style.overflow) ? { element, region: rect } : own.scroller;
  return { ...own, scroller, clip, absoluteClip: style.position === 'static' ? own.absoluteClip : clip };
}

export function isFaded({ opacity }: Surroundings): boolean {
  return opacity < FAINTEST;
}

export function isLegible(style: CSSStyleDeclaration, { backdrop }: Surroundings): boolean {
  if (style.backgroundClip === 'text' || style.textShadow !== 'none') return true;
  if (alphaOf(style.color) < FAINTEST) return false;
  if (backdrop === null || !style.color.startsWith('rgb') || !backdrop.startsWith('rgb')) return true;
  const channels = (colour: string) => (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  const behind = channels(backdrop);
  return channels(style.color).some((channel, index) => Math.abs(channel - (behind[index] ?? 0)) > 12);
}

/** Seeks a running animation to the state that a person would see. Returns a function that undoes that. */
function settle(animation: Animation): (() => void) | undefined {
  const { effect, currentTime, playState } = animation;
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return undefined;
  const { endTime, duration, delay = 0, fill } = effect.getComputedTiming();
  if (typeof endTime !== 'number' || typeof duration !== 'number') return undefined;
  const keyframes = effect.getKeyframes();
  const opacities = keyframes.flatMap(({ opacity }) => (opacity == null ? [] : [Number(opacity)]));
  // A toast that fades in and out again is seen half-way.
  const passes = endTime === Infinity || (opacities.length > 2 && opacities.at(-1) === 0);
  // So is one that waits a while before it leaves.
  const leavesLater =
    delay >= GLANCE_MS && (opacities.at(-1) === 0 || keyframes.at(-1)?.visibility === 'hidden');
  const lasts = fill === 'forwards' || fill === 'both';
  const backwards = !passes && !leavesLater && fill === 'backwards';
  if (backwards) effect.updateTiming({ fill: 'none' });
  // Reaching the end would fire the page's handlers. One that leaves nothing behind looks the same before its start.
  const end = lasts && !leavesLater ? endTime - 0.01 : Math.min(delay, 0) - 1;
  animation.currentTime = passes ? delay + duration / 2 : end;
  return () => {
    animation.currentTime = currentTime;
    if (backwards) effect.updateTiming({ fill });
  };
}

/** Runs `look` with every animation at rest, so that what it sees does not depend on when it looks. */
export function atRest<Result>(look: () => Result): Result {
  const undoings = allRoots().flatMap((root) => root.getAnimations().map(settle));
  try {
    return look();
  } finally {
    for (const undo of undoings) undo?.();
  }
}

/** For a look that is already `atRest`. */
export function isInSight(element: Element): boolean {
  let around = pageSurroundings(document);
  for (const node of [...lineage(element)].reverse()) {
    if (!(node instanceof Element)) continue;
    const style = getComputedStyle(node);
    around = surroundingsAt(node, style, around);
    if (node !== element) around = surroundingsInside(node, style, node.getBoundingClientRect(), around);
  }
  const rendered = element.checkVisibility({ visibilityProperty: true });
  return rendered && !isFaded(around) && shows(element.getBoundingClientRect(), around.clip);
}

export function isPerceivable(element: Element): boolean {
  return atRest(() => isInSight(element));
}
