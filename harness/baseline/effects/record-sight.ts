import type { Call } from '../../core/call.js';
import { type JsonPath, leaves } from '../../core/json.js';
import { unique } from '../../core/lists.js';
import { wordsOfName } from '../../core/text.js';
import { looksGenerated } from '../../journey/ids.js';
import type { Seen } from '../format.js';
import { isCalendarWord, isDate, isEpoch, isNear, namesPresent } from '../text/moments.js';
import { figuresIn, Passage } from '../text/passage.js';
import { particularsOf } from '../text/rewording.js';
import { brokenWordsIn, tokensOf } from '../text/tokens.js';
import { type Fact, factsOf, isSentence, pathsOf } from './facts.js';
import { lineOf, type View } from './view.js';

export interface SightRecording {
  ignores: (path: JsonPath) => boolean;
  /** There is no second run to show which figures vary. */
  byShape: boolean;
  /** The names that the journey's calls have sent or returned so far. */
  names: Set<string>;
}

const MOST: Partial<Record<keyof Seen, number>> = { figures: 20, background: 20, gone: 20, lines: 3 };
const MOST_SENTENCES = 20;
/** How long something took, or how long ago it was. */
const PASSING =
  /\d[\d.,]*\s*(?:ms|s|secs?|(?:milli)?seconds?)\b|\d+\s*\p{L}+ (?:ago|left|remaining)|\d\d?:\d\d:\d\d(?:\s?[ap]m)?|#\d+/giu;

function lastingText(text: string, byShape: boolean): string {
  const passes = (token: string) =>
    (isDate(token) && isNear(token)) ||
    namesPresent(token) ||
    isEpoch(Number(token)) ||
    (looksGenerated(token) && (byShape || /\D/.test(token))) ||
    (byShape && /^\d\d?:\d\d/.test(token));
  return tokensOf(text.replace(PASSING, ' '))
    .map((token) => (passes(token) ? ' ' : token))
    .join('');
}

/** With a date near today in play, prices, slots and the calendar's own numbers follow the day. */
function followsCalendar({ input }: Call): boolean {
  return [...leaves(input)].some(({ value }) => typeof value === 'string' && isDate(value) && isNear(value));
}

function figuresOf(texts: string[], view: View, facts: Fact[], byShape: boolean): string[] {
  if (followsCalendar(view.call)) return [];
  const told = new Set(facts.flatMap(({ value }) => figuresIn(String(value))));
  const lasting = new Passage(texts.map((text) => lastingText(text, byShape)));
  return [...lasting.figures]
    .filter(([figure, count]) => !told.has(figure) && count > (view.removed.figures.get(figure) ?? 0))
    .map(([figure]) => figure);
}

/** The codes in a result's sentences, and the names in its short ones, such as the title in "Borrowed Emma." */
function namesInSentences({ value }: Call, byShape: boolean): string[] {
  const texts = [...leaves(value)].flatMap((leaf) =>
    typeof leaf.value === 'string' &&
    leaf.value.length < 500 &&
    (leaf.path.length === 0 || isSentence(leaf.value))
      ? [leaf.value]
      : [],
  );
  return texts.slice(0, MOST_SENTENCES).flatMap((text) => {
    const isShort = wordsOfName(text).length <= 10;
    const isName = (token: string) => isShort && /^\p{Lu}\p{Ll}{2,}$/u.test(token) && !namesPresent(token);
    const isCode = (token: string) =>
      /^[A-Z]+[_-]?\d[A-Z\d]*$/.test(token) && !(byShape && looksGenerated(token));
    return particularsOf(text).filter((token) => isName(token) || isCode(token));
  });
}

function linesOf({ call, shown }: View): string[] {
  if (followsCalendar(call)) return [];
  // Whatever holds a digit may be an id or a date, and is looked after as a figure.
  const lines = shown.texts.filter(
    (text) => /\p{L}{2}/u.test(text) && !/\d/.test(text) && !tokensOf(text).some(isCalendarWord),
  );
  return unique(lines.toSorted((a, b) => b.length - a.length).map(lineOf));
}

/** A name counts as taken away where it stood on its own, as in a row, and not in a passing message. */
function namesGone(view: View, names: Set<string>): string[] {
  const rows = new Passage(view.removed.texts.filter((text) => !isSentence(text)));
  if (rows.texts.length === 0) return [];
  return [...names].filter(
    (name) => rows.count(name) > 0 && view.shown.count(name) === 0 && view.unchanged.count(name) === 0,
  );
}

export function noteNames(call: Call, names: Set<string>): void {
  for (const { value } of factsOf(call, () => false)) {
    const isName =
      typeof value === 'string' &&
      !/^[\d\W]*\d[\d\W]*$/.test(value) &&
      wordsOfName(value).length <= 6 &&
      !isDate(value);
    if (isName && names.size < 500 && !looksGenerated(value)) names.add(value);
  }
}

/** What one run showed. Every field is a list, so that two runs can be cut down to what they share. */
export function sightOf(view: View, { ignores, byShape, names }: SightRecording): Required<Seen> {
  const { call, shown, removed, unchanged, written, sight } = view;
  const all = factsOf(call, ignores);
  const isNew = (value: string | number) => shown.count(value) > removed.count(value);
  const appeared = all.filter(({ value }) => isNew(value) || view.repeats(value));
  const wasThere = ({ value }: Fact) => unchanged.count(value) > 0;
  const everyValue = factsOf(call, () => false);
  const inFacts = new Passage(everyValue.map(({ value }) => String(value)));
  const spoken = namesInSentences(call, byShape).filter((name) => isNew(name) && inFacts.count(name) === 0);
  return {
    signs: view.signs,
    mainly: sight.mainLooks,
    facts: pathsOf(
      appeared.filter((fact) => !wasThere(fact)),
      all,
    ),
    again: pathsOf(appeared.filter(wasThere), all),
    figures: unique([...figuresOf(written.texts, view, everyValue, byShape), ...spoken]),
    background: figuresOf(sight.revealed, view, everyValue, byShape),
    lines: linesOf(view),
    styles: view.echoedStyles,
    gone: namesGone(view, names),
    broken: unique(shown.texts.flatMap(brokenWordsIn)),
  };
}

/** What both runs showed. */
export function sharedSight(a: Required<Seen>, b: Required<Seen>): Seen | undefined {
  const keys = Object.keys(a) as (keyof Seen)[];
  const shared = (key: keyof Seen) => {
    const [here, there] = [a[key], b[key]] as [string[], string[]];
    const items =
      key === 'broken' ? unique([...here, ...there]) : here.filter((item) => there.includes(item));
    return items.slice(0, MOST[key]).sort();
  };
  const lists = keys.map((key) => [key, shared(key)] as const).filter(([, items]) => items.length > 0);
  if (lists.length === 0)
    return a.signs.length > 0 && b.signs.length > 0 ? { signs: ['something'] } : undefined;
  return { signs: [], ...Object.fromEntries(lists) };
}
