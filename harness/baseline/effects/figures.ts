// The numbers, codes and names that a call showed, apart from its facts.
import { DAY_MS } from '../../meaning/calendar.js';
import { isClockReading, isDate, isEpoch, isNear, isTime, namesPresent } from '../../meaning/dates.js';
import { looksGenerated } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import { inAsciiDigits } from '../../meaning/numbers.js';
import { relativeDatesIn } from '../../meaning/relative-dates.js';
import { leaves } from '../../util/json.js';
import { wordsOfName } from '../../util/text.js';
import { figuresIn, Passage } from '../text/passage.js';
import { namesIn } from '../text/rewording.js';
import { tokensOf } from '../text/tokens.js';
import { type Fact, isSentence } from './facts.js';
import type { View } from './view.js';

const MOST_SENTENCES = 20;
/** How long something took, the clock, and a counter. */
const PASSING = /\d[\d.,]*\s*(?:ms|s|secs?|(?:milli)?seconds?)\b|\d\d?:\d\d:\d\d(?:\s?[ap]m)?|#\d+/giu;

const withoutCountdowns = (text: string) =>
  text.replace(/\d+\s*\p{L}+ (\p{L}+)/gu, (span, last: string) =>
    says(last, 'countdowns', 'whole') ? ' ' : span,
  );

function lastingText(text: string, byShape: boolean): string {
  const passes = (token: string) =>
    (isDate(token) && isNear(token)) ||
    namesPresent(token) ||
    isEpoch(Number(token)) ||
    (looksGenerated(token) && (byShape || /\D/.test(token))) ||
    (isTime(token) && (byShape || isClockReading(token)));
  const timeless = relativeDatesIn(text)
    .filter(({ offsetMs, unitMs }) => offsetMs < 0 || unitMs >= DAY_MS)
    .reduce((rest, { written }) => rest.replace(written, ' '), text);
  return tokensOf(withoutCountdowns(inAsciiDigits(timeless)).replace(PASSING, ' '))
    .map((token) => (passes(token) ? ' ' : token))
    .join('');
}

/** With a calendar on screen or a date near today in the input, numbers such as prices and slots change daily. */
export function followsCalendar({ call: { input }, showsCalendar }: View): boolean {
  return (
    showsCalendar ||
    [...leaves(input)].some(({ value }) => typeof value === 'string' && isDate(value) && isNear(value))
  );
}

const figuresOfFacts = (facts: Fact[]) => new Set(facts.flatMap(({ value }) => figuresIn(String(value))));

/**
 * The numbers in the texts that are in neither the call's input nor its answer. An amount of money is kept even if it
 * is, so that its currency is compared, unless it is missing from `compared` because the config ignores it.
 */
export function figuresOf(
  texts: string[],
  view: View,
  facts: Fact[],
  byShape: boolean,
  compared = facts,
): string[] {
  if (followsCalendar(view)) return [];
  const told = figuresOfFacts(facts);
  const kept = figuresOfFacts(compared);
  const lasting = new Passage(texts.map((text) => lastingText(text, byShape)));
  const fresh = [...lasting.figures].filter(
    ([figure, count]) => count > (view.removed.figures.get(figure) ?? 0),
  );
  const sums = new Map(
    lasting.quantities.flatMap(({ readings, currency }) =>
      currency ? [[readings[0], currency.join('/')]] : [],
    ),
  );
  return fresh.flatMap(([figure]) => {
    const currency = sums.get(figure);
    if (currency && (kept.has(figure) || !told.has(figure))) return `${figure} ${currency}`;
    return told.has(figure) ? [] : figure;
  });
}

/**
 * The codes in a result's sentences, and the names in its short ones, such as the title in "Borrowed Emma."
 * A name in a long sentence counts where the page gave it a label of its own.
 */
export function namesInSentences({ call, shown }: View, byShape: boolean): string[] {
  const texts = [...leaves(call.value)].flatMap((leaf) =>
    typeof leaf.value === 'string' &&
    leaf.value.length < 500 &&
    (leaf.path.length === 0 || isSentence(leaf.value))
      ? [leaf.value]
      : [],
  );
  return texts.slice(0, MOST_SENTENCES).flatMap((text) => {
    const isShort = wordsOfName(text).length <= 10;
    const isName = (token: string) =>
      (isShort || shown.texts.includes(token)) && /^\p{Lu}\p{Ll}{2,}$/u.test(token) && !namesPresent(token);
    const isCode = (token: string) =>
      /^[A-Z]+[_-]?\d[A-Z\d]*$/.test(token) && !(byShape && looksGenerated(token));
    return namesIn(text).filter((token) => isName(token) || isCode(token));
  });
}
