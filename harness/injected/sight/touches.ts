// Who changed which part of the page: the call, or the page's clocks and carousels.
import { spy } from '../patch.js';
import { allRoots, lineage, onShadowRoot } from '../roots.js';
import { currentTask } from '../work/owner.js';
import type { Task } from '../work/task.js';

const WATCH = { subtree: true, childList: true, attributes: true, characterData: true };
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

let latest: Touches | undefined;

export class Touches {
  readonly drawnOn = new Set<unknown>();
  readonly #byCall = new WeakSet<Node>();
  readonly #byPage = new WeakSet<Node>();
  readonly #written = new WeakSet<Node>();
  readonly observer = new MutationObserver((records) => this.#note(records));

  private constructor(readonly task: Task) {}

  /** Only the latest call is watched. */
  static watch(task: Task): Touches {
    latest?.observer.disconnect();
    latest = new Touches(task);
    for (const root of allRoots()) latest.observer.observe(root, WATCH);
    return latest;
  }

  /** Whether the nearest change around the node was made by something other than the call. */
  isPagesOwn(start: Node): boolean {
    for (const node of lineage(start)) {
      if (this.#byCall.has(node)) return false;
      if (this.#byPage.has(node)) return true;
    }
    return false;
  }

  wasTouched(node: Node): boolean {
    return this.#byCall.has(node) || this.wasWritten(node);
  }

  /** Whether the call put the node or its text there, rather than only showing it. */
  wasWritten(start: Node): boolean {
    return [...lineage(start)].some((node) => this.#written.has(node));
  }

  #note(records: MutationRecord[]): void {
    const own = currentTask() === this.task;
    for (const { type, target, addedNodes, removedNodes } of records) {
      for (const node of type === 'childList' ? [...addedNodes, ...removedNodes] : [target]) {
        const holder = type === 'childList' ? target : node.parentNode;
        const changed = node.nodeType === Node.ELEMENT_NODE ? node : holder;
        // Whitespace comes and goes beside elements, and says nothing about their parent.
        if (!changed || (changed !== node && type === 'childList' && !node.nodeValue?.trim())) continue;
        (own ? this.#byCall : this.#byPage).add(changed);
        if (own && type !== 'attributes') this.#written.add(changed);
      }
    }
    if (own) this.task.progress.notify();
  }
}

export function trackTouches(): void {
  onShadowRoot((root) => latest?.observer.observe(root, WATCH));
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
