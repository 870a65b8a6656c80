import { queryAll } from '../roots.js';
import { atRest, isInSight, isPerceivable } from './visibility.js';

// What a person can press.

// oxlint-disable-next-line typescript/unbound-method -- the original, so that this scrolling is not taken for the page's
const { scrollIntoView } = Element.prototype;
const SPOTS = [0.5, 0.15, 0.85];

function isHit(button: Element): boolean {
  const { left, top, width, height } = button.getBoundingClientRect();
  const root = button.getRootNode() as Document | ShadowRoot;
  return SPOTS.some((share) => {
    const hit = root.elementFromPoint(left + width * share, top + height * share);
    // What is slotted into a button is hit as its host's child.
    return button.contains(hit) || (root instanceof ShadowRoot && root.host.contains(hit));
  });
}

/** Whether a click would land on it, and not on a layer over it. A person scrolls it into view if need be. */
export function canBeClicked(button: Element): boolean {
  return atRest(
    () =>
      isHit(button) ||
      (['center', 'start', 'end'] as const).some((block) => {
        scrollIntoView.call(button, { block, behavior: 'instant' });
        return isHit(button);
      }),
  );
}

let standing = new WeakSet<Element>();

/** Notes the buttons that are there before a call, which are no confirmation of it. */
export function noteExistingButtons(): void {
  const buttons = queryAll('button, input[type=button], input[type=submit], [role=button]');
  standing = atRest(() => new WeakSet(buttons.filter(isInSight)));
}

export function isFreshButton(button: Element): boolean {
  return !standing.has(button) && isPerceivable(button);
}
