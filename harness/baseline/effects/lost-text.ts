// What the person no longer reads.
import type { Difference } from '../../records/change.js';
import type { Tool } from '../../records/tool.js';
import type { JsonPath } from '../../util/json.js';
import { groupBy, subtract, unique } from '../../util/lists.js';
import { clip, show, wordsOfName } from '../../util/text.js';
import type { Seen } from '../format/baseline.js';
import type { Detected } from '../rules/sighting.js';
import { Passage } from '../text/passage.js';
import { type Fact, factsAt, factsOf } from './facts.js';
import { isLabel, showsRival, suggestsFact } from './labels.js';
import { lineOf, type View } from './view.js';
import { listed } from './wording.js';

const FEWEST_BACKGROUND = 3;

/** Wording may change freely. The same wording, still in the page and out of sight, is no rewording. */
export function linesHidden({ lines = [] }: Seen, { sight }: View, said: Passage): Difference[] {
  const [hidden, visible] = [sight.hidden, [...said.texts, ...sight.unchanged]].map(
    (texts) => new Set(texts.map(lineOf)),
  );
  // A page may keep the old wording for screen readers, or for another screen size.
  const isRetold = (line: string) => {
    // A line that was cut may end in half a word.
    const words = wordsOfName(line.replace(/\S*…$/, ''));
    return said.texts.some((text) => subtract(words, wordsOfName(text)).length === 0);
  };
  const lost = lines.filter((line) => hidden?.has(line) && !visible?.has(line) && !isRetold(line));
  if (lost.length <= lines.length / 2) return [];
  return [
    { kind: 'not-seen', message: `The page still holds ${listed(lost)}, but the person cannot see it.` },
  ];
}

/** A small number stands somewhere on most pages, so only its appearing counts. */
function isDistinctive(value: string | number): boolean {
  return !/^\d{1,2}$/.test(String(value));
}

export function factsLost(
  seen: Seen,
  view: View,
  said: Passage,
  tool: Tool,
  ignores: (path: JsonPath) => boolean,
): Detected[] {
  const all = factsOf(view.call, ignores);
  const appears = ({ value }: Fact) => suggestsFact(said, value) || view.repeats(value);
  const stands = ({ value }: Fact) => isDistinctive(value) && view.unchanged.count(value) > 0;
  const expected = factsAt([...(seen.facts ?? []), ...(seen.again ?? [])], all);
  const lost = [
    ...factsAt(seen.facts, all).filter((fact) => !appears(fact) && !stands(fact)),
    ...factsAt(seen.again, all).filter((fact) => !appears(fact)),
  ];
  const isTranslated = Boolean(seen.language && view.language && seen.language !== view.language);
  const showsOtherWords = isTranslated || view.sight.overwritten.length > 0 || expected.some(appears);
  const isWord = ({ path, value }: Fact) => path.startsWith('value') && /^\p{L}+$/u.test(String(value));
  const isReworded = (fact: Fact) =>
    (isLabel(fact, tool) || (isTranslated && isWord(fact))) &&
    showsOtherWords &&
    !showsRival(fact, tool, view, all);
  return [...groupBy(lost, (fact) => (isReworded(fact) ? 'seen-differently' : 'fact-not-seen'))].map(
    ([kind, facts]) => {
      const paths = clip(unique(facts.map(({ family }) => family)).join(', '), 120);
      const missing = facts.map(({ value }) => value);
      return {
        kind,
        message: `The person no longer sees ${listed(missing)} appear (${paths}).`,
        before: listed(missing),
        missing,
      };
    },
  );
}

/** With live data, a page may show only some rows, and a value may stand there from before. */
export function answersLost(
  { somewhere = [] }: Seen,
  view: View,
  said: Passage,
  tool: Tool,
  ignores: (path: JsonPath) => boolean,
): Detected[] {
  const facts = factsAt(somewhere, factsOf(view.call, ignores)).filter(
    (fact) => isDistinctive(fact.value) && !isLabel(fact, tool),
  );
  const isShown = ({ value }: Fact) => suggestsFact(said, value) || suggestsFact(view.unchanged, value);
  return [...groupBy(facts, ({ family }) => family)]
    .filter(([, all]) => !all.some(isShown))
    .map(([family, all]) => {
      const missing = all.slice(0, 3).map(({ value }) => value);
      return {
        kind: 'fact-not-seen',
        message: `The person no longer sees ${listed(missing)} (${family}).`,
        missing,
      };
    });
}

/** A name or a code among the figures comes from the result, and so is never the page's copy. */
const isName = (figure: string) => !/^\d/.test(figure);

export function figuresLost({ figures = [], background = [] }: Seen, view: View, said: Passage): Detected[] {
  const isLost = (figure: string) => {
    const holds = (passage: Passage) =>
      isName(figure) ? passage.suggests(figure) : passage.suggestsFigure(figure);
    return !holds(said) && !(isDistinctive(figure) && holds(view.unchanged));
  };
  const [lost, lostBehind] = [figures.filter(isLost), background.filter(isLost)];
  const describe = (kind: Difference['kind'], values: string[]): Detected[] => [
    {
      kind,
      missing: values,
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
    isReplaced || lost.some(isName) || lost.length >= figures.length / 2
      ? 'fact-not-seen'
      : 'seen-differently',
    lost,
  );
}

export function momentsWrong({ paired = [] }: Seen, { companions }: View): Difference[] {
  const agreeing = companions.filter(({ isOwn }) => isOwn).map(({ path }) => path);
  const lacking = subtract(paired, agreeing);
  const wrong = companions.find(({ path, isOwn }) => !isOwn && lacking.includes(path));
  return wrong
    ? [
        {
          kind: 'fact-not-seen',
          message: `The person now sees ${show(wrong.line, 100)}, which does not agree with ${wrong.path}.`,
        },
      ]
    : [];
}
