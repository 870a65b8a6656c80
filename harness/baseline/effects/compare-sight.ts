import type { Difference } from '../../core/change.js';
import type { Look } from '../../core/effects.js';
import type { JsonPath } from '../../core/json.js';
import { surplus, unique } from '../../core/lists.js';
import { clip, show } from '../../core/text.js';
import type { Seen, Sign } from '../format.js';
import { Passage } from '../text/passage.js';
import { brokenWordsIn } from '../text/tokens.js';
import { type Fact, factsAt, factsOf } from './facts.js';
import { lineOf, type View } from './view.js';

const WORDING: Record<Sign, string> = {
  text: 'new text',
  page: 'another page',
  removal: 'something taken away',
  something: 'a small change',
  colour: 'a change of colour',
  shape: 'a change of shape',
  larger: 'something growing',
  smaller: 'something shrinking',
  picture: 'another picture',
  'picture-added': 'a new picture',
  'picture-removed': 'a picture taken away',
  motion: 'an animation',
  order: 'a new order',
  scroll: 'scrolling',
};
const OPPOSITES: Partial<Record<Sign, Sign>> = {
  larger: 'smaller',
  smaller: 'larger',
  'picture-added': 'picture-removed',
  'picture-removed': 'picture-added',
};
/** A redesign adds and drops these freely. */
const TRIMMINGS: Sign[] = ['motion', 'scroll', 'something'];
const FEWEST_BACKGROUND = 3;

const listed = (values: unknown[]) => clip(unique(values.map((value) => show(value, 40))).join(', '), 200);
const inWords = (signs: Sign[]) => signs.map((sign) => WORDING[sign]).join(', ');

function account({ shown, signs }: View): string {
  const others = signs.filter((sign) => sign !== 'text' && sign !== 'page');
  return [clip(shown.texts.join(' · '), 300), inWords(others)].filter(Boolean).join('; ') || 'nothing';
}

/** The page's own wording is not recorded, so the values that it showed stand for it. */
function recordedAccount(
  seen: Seen | undefined,
  { call }: View,
  ignores: (path: JsonPath) => boolean,
): string {
  const { signs = [], facts = [], again = [], figures = [], lines = [] } = seen ?? {};
  const values = [
    ...factsAt([...facts, ...again], factsOf(call, ignores)).map(({ value }) => value),
    ...figures,
    ...lines,
  ];
  return (
    [inWords(signs), values.length > 0 && `with ${listed(values)}`].filter(Boolean).join(' ') || 'nothing'
  );
}

/** How what the person sees now falls short of what was recorded. The gravest shortfall stands for all. */
export function compareSight(
  seen: Seen | undefined,
  view: View,
  ignores: (path: JsonPath) => boolean,
): Difference[] {
  // A toast that the call before left standing, or that has gone again, may be this call's.
  const said = new Passage([...view.shown.texts, ...view.sight.fleeting]);
  const [broken] = surplus(unique(view.shown.texts.flatMap(brokenWordsIn)), seen?.broken ?? []);
  const sent = JSON.stringify([view.call.input, view.call.value]);
  const garbled: Difference[] =
    broken && !view.landed && !sent.includes(`"${broken}"`)
      ? [{ kind: 'fact-not-seen', message: `The person now sees "${broken}".` }]
      : [];
  const found = seen
    ? [
        ...nothingSeen(seen, view, said),
        ...garbled,
        ...linesHidden(seen, view, said),
        ...factsLost(seen, view, said, ignores),
        ...figuresLost(seen, view, said),
        ...stillSeen(seen, view),
        ...stylesLost(seen, view),
        ...signsLost(seen, view, said),
      ]
    : garbled;
  const gravest = found.find(({ kind }) => kind !== 'seen-differently') ?? found[0];
  return gravest ? [{ before: recordedAccount(seen, view, ignores), after: account(view), ...gravest }] : [];
}

function nothingSeen({ signs }: Seen, view: View, said: Passage): Difference[] {
  if (signs.length === 0 || view.signs.length > 0 || said.texts.length > 0) return [];
  const isSlight = signs.every((sign) => sign === 'something' || sign === 'motion');
  return [
    {
      kind: isSlight ? 'seen-differently' : 'not-seen',
      message: 'The person no longer sees anything happen.',
    },
  ];
}

/** Wording may change freely. The same wording, still in the page and out of sight, is no rewording. */
function linesHidden({ lines = [] }: Seen, { sight }: View, said: Passage): Difference[] {
  const [hidden, visible] = [sight.hidden, [...said.texts, ...sight.unchanged]].map(
    (texts) => new Set(texts.map(lineOf)),
  );
  const lost = lines.filter((line) => hidden?.has(line) && !visible?.has(line));
  if (lost.length <= lines.length / 2) return [];
  return [
    { kind: 'not-seen', message: `The page still holds ${listed(lost)}, but the person cannot see it.` },
  ];
}

/** A small number stands somewhere on most pages, so only its appearing counts. */
function isDistinctive(value: string | number): boolean {
  return !/^\d{1,2}$/.test(String(value));
}

function factsLost(
  seen: Seen,
  view: View,
  said: Passage,
  ignores: (path: JsonPath) => boolean,
): Difference[] {
  const all = factsOf(view.call, ignores);
  const appears = ({ value }: Fact) => said.suggests(value) || view.repeats(value);
  const stands = ({ value }: Fact) => isDistinctive(value) && view.unchanged.count(value) > 0;
  const lost = [
    ...factsAt(seen.facts, all).filter((fact) => !appears(fact) && !stands(fact)),
    ...factsAt(seen.again, all).filter((fact) => !appears(fact)),
  ];
  if (lost.length === 0) return [];
  const paths = clip(unique(lost.map(({ family }) => family)).join(', '), 120);
  const values = listed(lost.map(({ value }) => value));
  return [
    {
      kind: 'fact-not-seen',
      message: `The person no longer sees ${values} appear (${paths}).`,
      before: values,
    },
  ];
}

function figuresLost({ figures = [], background = [] }: Seen, view: View, said: Passage): Difference[] {
  const isLost = (figure: string) => {
    const holds = (passage: Passage) =>
      /^\d/.test(figure) ? passage.suggestsFigure(figure) : passage.suggests(figure);
    return !holds(said) && !(isDistinctive(figure) && holds(view.unchanged));
  };
  const [lost, lostBehind] = [figures.filter(isLost), background.filter(isLost)];
  const describe = (kind: Difference['kind'], values: string[]): Difference[] => [
    {
      kind,
      message: `The person no longer sees ${clip(values.join(', '), 120)} appear.`,
      before: clip([...figures, ...background].join(', ')),
    },
  ];
  if (background.length >= FEWEST_BACKGROUND && lostBehind.length > background.length / 2)
    return describe('fact-not-seen', lostBehind);
  if (lost.length === 0) return [];
  // One figure among many may be the page's copy, unless another has taken its place.
  const known = new Passage([
    ...figures,
    ...background,
    ...factsOf(view.call, () => false).map(({ value }) => String(value)),
  ]);
  const isReplaced = [...view.written.figures.keys()].some(
    (figure) => !known.figures.has(figure) && !figures.includes(figure) && !view.removed.figures.has(figure),
  );
  return describe(
    isReplaced || lost.length >= figures.length / 2 ? 'fact-not-seen' : 'seen-differently',
    lost,
  );
}

function stillSeen({ gone = [], signs }: Seen, view: View): Difference[] {
  const standing = gone.filter((name) => view.removed.count(name) === 0 && view.unchanged.count(name) > 0);
  if (standing.length > 0 && !view.landed)
    return [
      {
        kind: 'still-seen',
        message: `The person still sees ${listed(standing)}, which the call used to take away.`,
      },
    ];
  const takesAway =
    view.removed.texts.length > 0 ||
    view.landed ||
    view.signs.some((sign) => !TRIMMINGS.includes(sign) && sign !== 'text');
  return signs.includes('removal') && !takesAway
    ? [{ kind: 'still-seen', message: 'The person no longer sees anything taken away.' }]
    : [];
}

function stylesLost({ styles = [] }: Seen, { sight }: View): Difference[] {
  const lost = styles.filter((style) => !sight.styles.includes(style));
  if (lost.length === 0) return [];
  const familyOf = (style: string) => style.replace(/:.*/, '').replace(/-(top|bottom|left|right)/g, '');
  const others = sight.styles.filter((style) => lost.some((one) => familyOf(one) === familyOf(style)));
  const message = `The page no longer takes the style ${lost.join('; ')}.`;
  // With no such property in use any more, the same look may be made another way.
  return [
    others.length > 0
      ? { kind: 'fact-not-seen', message, before: styles.join('; '), after: clip(others.join('; '), 400) }
      : { kind: 'seen-differently', message },
  ];
}

function signsLost({ signs, mainly = [] }: Seen, view: View, said: Passage): Difference[] {
  const now = view.signs;
  const wordless = (sign: Sign) => !['text', 'page', 'removal', ...TRIMMINGS].includes(sign);
  const fresh = now.filter((sign) => wordless(sign) && !signs.includes(sign));
  const lostLooks = mainly.filter((look) => !now.includes(look) && !TRIMMINGS.includes(look) && !view.landed);
  const hasStandIn = (look: Look) => fresh.some((sign) => sign !== OPPOSITES[look]);
  const lost = (kind: Difference['kind'], which: Sign[]): Difference[] => [
    { kind, message: `The person no longer sees ${inWords(which)}.` },
  ];
  if (lostLooks.length > 0)
    return lost(lostLooks.every(hasStandIn) ? 'seen-differently' : 'not-seen', lostLooks);

  const words = signs.filter((sign) => sign === 'text' || sign === 'page');
  if (words.length > 0 && said.texts.length === 0) {
    const toldOtherwise = view.sight.mainLooks.length > 0 || now.includes('removal');
    return lost(toldOtherwise ? 'seen-differently' : 'not-seen', words);
  }
  const onlyTrimmings = now.every((sign) => TRIMMINGS.includes(sign)) && said.texts.length === 0;
  return onlyTrimmings && signs.some(wordless) ? lost('not-seen', signs.filter(wordless)) : [];
}
