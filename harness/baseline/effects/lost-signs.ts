// What the person no longer sees move, change or go away.
import type { Difference } from '../../records/change.js';
import type { Look } from '../../records/effects.js';
import type { JsonPath } from '../../util/json.js';
import { clip } from '../../util/text.js';
import type { Seen, Sign } from '../format/baseline.js';
import type { Passage } from '../text/passage.js';
import { factsAt, factsOf } from './facts.js';
import { lineOf, type View } from './view.js';
import { inWords, quoted } from './wording.js';

const OPPOSITES: Partial<Record<Sign, Sign>> = {
  larger: 'smaller',
  smaller: 'larger',
  'picture-added': 'picture-removed',
  'picture-removed': 'picture-added',
};
/** Changes that carry no meaning, which a redesign may add or drop. */
const DECORATIONS: Sign[] = ['motion', 'scroll', 'something'];

function signsNow(recorded: Sign[], { signs, sight }: View): Sign[] {
  return [...signs, ...sight.fleetingLooks.filter((look) => recorded.includes(look))];
}

export function nothingSeen({ signs }: Seen, view: View, said: Passage): Difference[] {
  if (signs.length === 0 || signsNow(signs, view).length > 0 || said.texts.length > 0) return [];
  const isSlight = signs.every((sign) => sign === 'something' || sign === 'motion');
  return [
    {
      kind: isSlight ? 'seen-differently' : 'not-seen',
      message: 'The call used to change the screen, and now the person sees nothing happen.',
    },
  ];
}

function stillThere(values: unknown[], isBreaking: boolean): Difference[] {
  const message = `The person still sees ${quoted(values)}, which the call used to remove from the screen.`;
  return [{ kind: isBreaking ? 'still-seen' : 'seen-differently', message }];
}

/**
 * Content that the call used to remove or replace, and that is still visible. `clears` says that removing is the
 * tool's purpose, as with a filter or a delete. For other tools, such as a form that now stays open, it is only layout.
 */
export function stillSeen(
  { gone = [], overwritten = [], cleared = [], texts = 0, signs }: Seen,
  view: View,
  clears: boolean,
): Difference[] {
  if (view.landed) return [];
  const [standing, removed] = [view.unchanged, view.removed].map(
    (passage) => new Set(passage.texts.map(lineOf)),
  );
  const stands = (line: string) => standing?.has(line) && !removed?.has(line);
  const stale = overwritten.filter(stands);
  if (stale.length > 0 && view.textCount < texts) return stillThere(stale, true);
  // One remaining copy may be a new button or legend. Several are rows that were not removed.
  const isLeftOver = (name: string) => view.unchanged.texts.filter((text) => text === name).length > 1;
  const names = gone.filter((name) =>
    view.removed.count(name) === 0 ? view.unchanged.count(name) > 0 : isLeftOver(name),
  );
  if (names.length > 0)
    return stillThere(
      names,
      clears || names.some((name) => isLeftOver(name) || Object.values(view.call.input).includes(name)),
    );
  const lines = cleared.filter(stands);
  if (lines.length > cleared.length / 2) return stillThere(lines, clears);

  const takesAway =
    view.removed.texts.length > 0 ||
    view.signs.some((sign) => !DECORATIONS.includes(sign) && sign !== 'text');
  if (!signs.includes('removal') || takesAway) return [];
  return [
    {
      kind: clears ? 'still-seen' : 'seen-differently',
      message: 'The call used to remove content from the screen, and now removes none.',
    },
  ];
}

/** The item that a deleting tool was given used to leave the screen, and is still there. */
export function deletedItemStillSeen(
  { undone }: Seen,
  view: View,
  ignores: (path: JsonPath) => boolean,
): Difference[] {
  const values = factsAt(undone, factsOf(view.call, ignores)).map(({ value }) => value);
  const standing = values.filter(
    (value) => view.removed.count(value) === 0 && view.unchanged.count(value) > 0,
  );
  return standing.length > 0 ? stillThere(standing, true) : [];
}

export function stylesLost({ styles = [] }: Seen, { sight }: View): Difference[] {
  const lost = styles.filter((style) => !sight.styles.includes(style));
  if (lost.length === 0) return [];
  const familyOf = (style: string) => style.replace(/:.*/, '').replace(/-(top|bottom|left|right)/g, '');
  const others = sight.styles.filter((style) => lost.some((one) => familyOf(one) === familyOf(style)));
  const message = `The call no longer applies a value of its input as a style. Expected ${lost.join('; ')}.`;
  // With no such property in use any more, the same look may be made another way.
  return [
    others.length > 0
      ? { kind: 'fact-not-seen', message, before: styles.join('; '), after: clip(others.join('; '), 400) }
      : { kind: 'seen-differently', message },
  ];
}

export function signsLost({ signs, mainly = [] }: Seen, view: View, said: Passage): Difference[] {
  const now = signsNow(signs, view);
  const wordless = (sign: Sign) => !['text', 'page', 'removal', ...DECORATIONS].includes(sign);
  const fresh = now.filter((sign) => wordless(sign) && !signs.includes(sign));
  const lostLooks = mainly.filter(
    (look) => !now.includes(look) && !DECORATIONS.includes(look) && !view.landed,
  );
  const hasReplacement = (look: Look) => fresh.some((sign) => sign !== OPPOSITES[look]);
  const lost = (kind: Difference['kind'], which: Sign[]): Difference[] => [
    { kind, message: `A change on screen is missing. In the recording, ${inWords(which)}.` },
  ];
  if (lostLooks.length > 0)
    return lost(lostLooks.every(hasReplacement) ? 'seen-differently' : 'not-seen', lostLooks);

  const words = signs.filter((sign) => sign === 'text' || sign === 'page');
  if (words.length > 0 && said.texts.length === 0) {
    const isShownOtherwise = view.sight.mainLooks.length > 0 || now.includes('removal');
    return lost(isShownOtherwise ? 'seen-differently' : 'not-seen', words);
  }
  const onlyDecorations = now.every((sign) => DECORATIONS.includes(sign)) && said.texts.length === 0;
  return onlyDecorations && signs.some(wordless) ? lost('not-seen', signs.filter(wordless)) : [];
}
