import { lazily } from '../util/lazily.js';
import { groupBy } from '../util/lists.js';
import { DAY_MS, relativeWordings } from './calendar.js';
import { plainFormOf } from './date-patterns.js';
import { instantsOf } from './dates.js';
import { languageOf } from './language-of.js';
import { isUnspaced, phrasesIn, says } from './lexicon.js';

// Relative dates: "3 days ago", "vor 3 Tagen", "tomorrow".

const LONGEST_WORDING = 32;

export interface RelativeDate {
  written: string;
  at: number;
  /** From now. It is negative for the past. */
  offsetMs: number;
  unitMs: number;
}

const isBoundary = (text: string, at: number) => {
  const pair = text.slice(Math.max(0, at - 1), at + 1);
  return !/^[\p{L}\p{M}\d_/=-]{2}$/u.test(pair) || isUnspaced(pair);
};

/** The wordings by their first two characters, the longest first. A pattern of all of them would be slow to compile. */
const byStart = lazily(() =>
  groupBy(
    [...relativeWordings()].sort(([a], [b]) => b.length - a.length),
    ([wording]) => wording.slice(0, 2),
  ),
);

/** The length of "about " or "less than " where the text ends with it. */
function hedgeLengthOf(text: string): number {
  const [hedge] = /\p{L} $/u.test(text) ? phrasesIn(text, 'roughly', 'end') : [];
  return hedge && text.endsWith(`${hedge} `) ? hedge.length + 1 : 0;
}

export function relativeDatesIn(text: string): RelativeDate[] {
  const found: RelativeDate[] = [];
  const plain = plainFormOf(text).replace(/\s/g, ' ');
  for (let at = 0; at < plain.length; at++) {
    const options = byStart().get(
      /\d/.test(plain.charAt(at))
        ? plain
            .slice(at, at + 6)
            .replace(/\d+/, '#')
            .slice(0, 2)
        : plain.slice(at, at + 2),
    );
    if (!options || !isBoundary(plain, at)) continue;
    const ahead = plain.slice(at, at + LONGEST_WORDING);
    const [digits = ''] = /\d+/.exec(ahead) ?? [];
    const spell = (wording: string) => wording.replace('#', digits || '#');
    const [wording, meaning] =
      options.find(([one]) => ahead.startsWith(spell(one)) && isBoundary(plain, at + spell(one).length)) ??
      [];
    if (!wording || !meaning) continue;
    // "Hier" is yesterday in French, and here in German.
    const language =
      says(wording, 'fillers', 'whole') && languageOf(text.slice(0, at) + text.slice(at + wording.length));
    if (language && says(wording, 'fillers', 'whole', language)) continue;
    const start = at - hedgeLengthOf(plain.slice(Math.max(0, at - 20), at));
    at += spell(wording).length - 1;
    const offsetMs =
      meaning.count * (wording.includes('#') ? Math.max(Number(digits), 0.5) : 1) * meaning.unitMs;
    found.push({ written: text.slice(start, at + 1), at: start, offsetMs, unitMs: meaning.unitMs });
  }
  return found;
}

/** Whether it is in the past, but not 50 years or more, which is what a date made from `null` gives. */
export function isRecentPast({ offsetMs }: RelativeDate): boolean {
  return offsetMs <= 0 && offsetMs > -50 * 365 * DAY_MS;
}

/** Whether the absolute date may be the same day as the relative one, in any time zone. */
export function mayBeOn({ offsetMs, unitMs }: RelativeDate, date: string): boolean {
  return instantsOf(date).some(
    (instant) => Math.abs(instant - Date.now() - offsetMs) <= Math.max(unitMs, DAY_MS),
  );
}
