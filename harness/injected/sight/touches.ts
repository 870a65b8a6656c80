import { groupBy } from '../../util/lists.js';
import { spy } from '../patch.js';
import { allRoots, lineage, onShadowRoot } from '../roots.js';
import { currentOwner, currentTask, isCallsTimer, type Owner } from '../work/owner.js';
import type { Task } from '../work/task.js';
import { forgetSkims } from './skim.js';

// Who changed which part of the page: the call, or other code, such as a clock, a frame loop or a server's push.

const WATCH = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
  characterDataOldValue: true,
};
const DRAWING = [
  'fill',
  'stroke',
  'fillRect',
  'clearRect',
  'fillText',
  'drawImage',
  'putImageData',
  'drawArrays',
  'drawElements',
];

/** One change of the document. */
export interface Touch {
  /** The element that it was made in. */
  region: Element;
  owner: Owner;
}

let latest: Touches | undefined;
let observer: MutationObserver | undefined;

/** Names a region so that another visit of the same build knows it again. */
export function placeOf(region: Element): string {
  const parts = [...lineage(region)].flatMap((node) => {
    if (!(node instanceof Element)) return [];
    let index = 0;
    for (let other = node.previousElementSibling; other && index < 50; other = other.previousElementSibling)
      if (other.localName === node.localName) index++;
    return `${node.localName}${index || ''}`;
  });
  // A site's layout is the same on each of its pages, so what is learned of it on one holds on all.
  const isLayout = region.closest('nav, header, footer, aside') && !region.closest('main, article, section');
  return `${isLayout && document.querySelector('main') ? '' : location.pathname} ${parts.join('<')}`;
}

/** Text has a key of its own, since a region that gets a "loading" class at each poll has no ticker in it. */
export function activityKeyOf(place: string, ofText: boolean): string {
  return `${ofText ? 'text' : 'screen'} ${place}`;
}

function regionOf({ type, target }: MutationRecord): Element | null {
  const node = type === 'characterData' ? target.parentNode : target;
  return node instanceof ShadowRoot
    ? node.host
    : node?.nodeType === Node.ELEMENT_NODE
      ? (node as Element)
      : null;
}

/** A list that polling draws again as it was has not changed. */
function changesText(records: MutationRecord[]): boolean {
  const textOf = (key: 'addedNodes' | 'removedNodes') =>
    records.flatMap((record) => [...record[key]].map(({ textContent }) => textContent)).join('');
  return (
    textOf('addedNodes') !== textOf('removedNodes') ||
    records.some(({ type, target, oldValue }) => type === 'characterData' && target.nodeValue !== oldValue)
  );
}

function changesAttribute({ type, target, attributeName, oldValue }: MutationRecord): boolean {
  return type === 'attributes' && (target as Element).getAttribute(attributeName ?? '') !== oldValue;
}

export class Touches {
  readonly drawnOn = new Set<unknown>();
  /** The signatures of the call's own slow timers that have changed the page. */
  readonly ownTimers = new Set<string>();
  readonly #latest = new WeakMap<Node, Touch>();
  readonly #written = new WeakSet<Node>();
  readonly #ticked = new WeakSet<Node>();
  /** The regions that have changed since `takeActivities`, while it is being asked, and whether their text has. */
  #active: Map<Element, boolean> | undefined;

  private constructor(readonly task: Task) {}

  /** Only the latest call is watched. */
  static watch(task: Task): Touches {
    observer ??= new MutationObserver((records) => latest?.note(records));
    latest?.note(observer.takeRecords());
    for (const root of allRoots()) observer.observe(root, WATCH);
    latest = new Touches(task);
    return latest;
  }

  /** The nearest change around the node. */
  touchAt(start: Node): Touch | undefined {
    for (const node of lineage(start)) {
      const touch = this.#latest.get(node);
      if (touch) return touch;
    }
    return undefined;
  }

  /** Whether the call's own code changed the node, or wrote what holds it. */
  wasTouched(node: Node): boolean {
    const isCalls = (touch: Touch | undefined) => touch?.owner.task === this.task;
    return isCalls(this.#latest.get(node)) || (this.wasWritten(node) && isCalls(this.touchAt(node)));
  }

  /** Whether the node or its text was put there during the call, rather than only shown. It looks as far up as `top`. */
  wasWritten(start: Node, top?: Node): boolean {
    for (const node of lineage(start)) {
      if (this.#written.has(node)) return true;
      if (node === top) break;
    }
    return false;
  }

  /** Whether the node was last changed by a timer that is not the call's, as "4 seconds ago" is. */
  hasTicked(node: Node): boolean {
    return this.#ticked.has(node);
  }

  /** The keys of the regions that have changed since this was last asked. */
  takeActivities(): string[] {
    const keys = [...(this.#active ?? [])].flatMap(([region, inText]) => {
      const place = placeOf(region);
      return (inText ? [false, true] : [false]).map((ofText) => activityKeyOf(place, ofText));
    });
    this.#active = new Map();
    return keys;
  }

  mark(node: Node, touch: Touch): void {
    if (touch.owner.timer && touch.owner.task !== this.task) this.#ticked.add(node);
    else this.#ticked.delete(node);
    // What the call changed stays the call's.
    if (this.#latest.get(node)?.owner.task !== this.task) this.#latest.set(node, touch);
  }

  note(records: MutationRecord[]): void {
    const owner = currentOwner();
    for (const [region, within] of groupBy(records, regionOf)) {
      if (!region) continue;
      forgetSkims(
        region,
        within.some(({ type }) => type === 'attributes'),
      );
      if (this.#active && !isCallsTimer(owner)) {
        const inText = Boolean(this.#active.get(region)) || changesText(within);
        if (inText || within.some(changesAttribute)) this.#active.set(region, inText);
      }
      for (const record of within) this.#noteNodes(record, { region, owner });
    }
    if (owner.task !== this.task) return;
    if (owner.timer && records.length > 0) this.ownTimers.add(owner.timer.signature);
    this.task.progress.notify();
  }

  #noteNodes({ type, target, addedNodes, removedNodes }: MutationRecord, touch: Touch): void {
    for (const node of type === 'childList' ? [...addedNodes, ...removedNodes] : [target]) {
      const changed = node.nodeType === Node.ELEMENT_NODE ? node : touch.region;
      // Whitespace comes and goes beside elements, and says nothing about their parent.
      if (changed !== node && type === 'childList' && !node.nodeValue?.trim()) continue;
      this.mark(changed, touch);
      if (type !== 'attributes') this.#written.add(changed);
    }
  }
}

export function screenActivities(): string[] {
  return latest?.takeActivities() ?? [];
}

export function trackTouches(): void {
  onShadowRoot((root) => observer?.observe(root, WATCH));
  const painters = [
    window.CanvasRenderingContext2D,
    window.WebGLRenderingContext,
    window.WebGL2RenderingContext,
  ];
  for (const method of DRAWING) {
    for (const painter of painters) {
      spy<{ canvas: unknown }>(painter?.prototype, method, (_, { canvas }) => {
        if (latest?.task === currentTask()) latest.drawnOn.add(canvas);
      });
    }
  }
  // Smooth scrolling takes its time, so the request is noted and not the position.
  for (const method of ['scrollIntoView', 'scrollTo', 'scrollBy']) {
    for (const target of [window, Element.prototype]) {
      spy<object>(target, method, (_, self) => {
        if (!(self instanceof Element) || self.checkVisibility()) currentTask().scrolled = true;
      });
    }
  }
}
