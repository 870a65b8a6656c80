import { wrap } from './patch.js';

const attached = new WeakMap<Element, ShadowRoot>();
const listeners = new Set<(root: ShadowRoot) => void>();

/** Remembers shadow roots as they are made, since a closed one cannot be found later. */
export function trackShadowRoots(): void {
  wrap(Element.prototype, 'attachShadow', (proceed, args, host) => {
    const root = proceed(...args) as ShadowRoot;
    attached.set(host, root);
    for (const listener of listeners) listener(root);
    return root;
  });
}

export function onShadowRoot(listener: (root: ShadowRoot) => void): void {
  listeners.add(listener);
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  return attached.get(element) ?? element.shadowRoot;
}

export function allRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      const shadow = shadowRootOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

export function queryAll<Found extends Element>(selector: string): Found[] {
  return allRoots().flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
}

/** The node and all that holds it, across shadow boundaries. */
export function* lineage(start: Node): Generator<Node> {
  for (let node: Node | null = start; node; ) {
    yield node;
    node = node instanceof ShadowRoot ? node.host : node.parentNode;
  }
}
