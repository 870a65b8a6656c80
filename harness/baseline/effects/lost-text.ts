// What the person no longer reads.
import type { Difference } from '../../records/change.js';
import type { Tool } from '../../records/tool.js';
import type { JsonPath } from '../../util/json.js';
import { groupBy, subtract, unique } from '../../util/lists.js';
import { listed, show, wordsOfName } from '../../util/text.js';
import type { Seen } from '../format/baseline.js';
import type { Detected } from '../rules/sighting.js';
import { Passage } from '../text/passage.js';
import { type Fact, factsAt, factsOf } from './facts.js';
import { isLabel, showsOtherOption, suggestsFact } from './labels.js';
import { lineOf, type View } from './view.js';
import { quoted } from './wording.js';

const FEWEST_BACKGROUND = 3;

/** Wording may change freely, so a recorded line counts as lost only if it is still in the page and hidden. */
export function linesHidden({ lines = [] }: Seen, { sight }: View, said: Passage): Difference[] {
  const [hidden, visible] = [sight.hidden, [...said.texts, ...sight.unchanged]].map(
    (texts) => new Set(texts.map(lineOf)),
  );
  // A page may keep the old wording for screen readers, or for another screen size.
  const isShownElsewhere = (line: string) => {
    // A line that was cut may end in half a word.
    const words = wordsOfName(line.replace(/\S*…$/, ''));
    return said.texts.some((text) => subtract(words, wordsOfName(text)).length === 0);
  };
  const lost = lines.filter((line) => hidden?.has(line) && !visible?.has(line) && !isShownElsewhere(line));
  if (lost.length <= lines.length / 2) return [];
  return [
    { kind: 'not-seen', message: `${quoted(lost)} is still in the page, but is now hidden or covered.` },
  ];
}

/** Most pages show a small number somewhere, so one counts only if the call made it appear. */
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
    !showsOtherOption(fact, tool, view, all);
  return [...groupBy(lost, (fact) => (isReworded(fact) ? 'seen-differently' : 'fact-not-seen'))].map(
    ([kind, facts]) => {
      const paths = listed(unique(facts.map(({ family }) => family)), 120);
      const missing = facts.map(({ value }) => value);
      return {
        kind,
        message: `The person no longer sees ${quoted(missing)} appear. The call used to show its ${paths}.`,
        before: quoted(missing),
        missing,
      };
    },
  );
}

/** With live data, a page may show only some rows, and a value may have been on screen before the call. */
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
        message: `The person no longer sees ${quoted(missing)}. The call used to show its ${family}.`,
        missing,
      };
    });
}

/** A name or a code among the figures comes from the result, so a redesign cannot reword it. */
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
      message: `The call used to show ${listed(values.map(String), 120)} on screen, and no longer does.`,
      before: listed([...figures, ...background], 200),
    },
  ];
  if (background.length >= FEWEST_BACKGROUND && lostBehind.length > background.length / 2)
    return describe('fact-not-seen', lostBehind);
  if (lost.length === 0) return [];
  // One lost number among many may be from the page's static text, unless a new number has replaced it.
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

/** A line that shows the call's input now has another date or time than was sent. */
export function wrongDatesShown({ paired = [] }: Seen, { datedLines }: View): Difference[] {
  const agreeing = datedLines.filter(({ isOwn }) => isOwn).map(({ path }) => path);
  const lacking = subtract(paired, agreeing);
  const wrong = datedLines.find(({ path, isOwn }) => !isOwn && lacking.includes(path));
  return wrong
    ? [
        {
          kind: 'fact-not-seen',
          message: `The person now sees ${show(wrong.line, 100)}, whose date or time is not the one in ${wrong.path}.`,
        },
      ]
    : [];
}
