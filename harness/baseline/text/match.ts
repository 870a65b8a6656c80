import { wordsForNow } from '../../meaning/calendar.js';
import { datesAndTimesIn } from '../../meaning/date-patterns.js';
import { isCalendarWord, isDate, isDayZero, isTime } from '../../meaning/dates.js';
import { brokenWordsIn } from '../../meaning/failure.js';
import { couldBeId } from '../../meaning/ids.js';
import { isRecentPast, relativeDatesIn } from '../../meaning/relative-dates.js';
import { SECRET } from '../../safety/secrets.js';
import type { JsonObject } from '../../util/json.js';
import { subtract, unique } from '../../util/lists.js';
import { inputDates, isSameDay } from './mask-by-shape.js';
import { hasMask, MASK, momentMask, NUMBERED_ID } from './tokens.js';

const MASKS = /(‹(?!origin›)[^‹›]*›)/;
const LONGEST_DATE = 64;
const ID_SIGNS = /[\p{Nd}!-~]*/uy;

/** In a path, an id does not take in the words that follow it. */
export function fitsId(token: string, before: string): boolean {
  return couldBeId(token) && !(before === '/' && /\/(?:[a-z_-]{3,}|\d+)(?:\/|$)|^\d+\//.test(token));
}

/** Whether a mask stands for this part of a live text. */
function fits(mask: string, token: string, input: JsonObject, before = ''): boolean {
  if (mask === token) return true;
  if (mask === MASK.id) return fitsId(token, before);
  const sent = sentFor(mask, input);
  if (sent !== undefined)
    return mask.startsWith('‹day of ') ? isDate(token) && isSameDay(sent, token) : sent === token;
  if (isDayZero(token)) return false;
  if (mask === MASK.time) return isTime(token);
  if (mask !== MASK.date && mask !== MASK.ago) return mask === momentMask(token);
  const [relative] = relativeDatesIn(token).filter(({ written }) => written === token);
  if (mask === MASK.date) return isDate(token) || isCalendarWord(token) || relative !== undefined;
  // With age, "5 minutes ago" becomes a weekday or a date.
  return relative ? isRecentPast(relative) : isDate(token) || isTime(token) || isCalendarWord(token);
}

function sentFor(mask: string, input: JsonObject): string | undefined {
  return mask.includes('input') ? inputDates(input).get(mask.replace(/^‹(day of )?|›$/g, '')) : undefined;
}

const splitsWord = (text: string, at: number) =>
  at > 0 && /^(?:[a-z]{2}|\d\d)$/i.test(text.slice(at - 1, at + 1));

function startsWithDate(text: string): boolean {
  const [word] = /^[\p{L}\p{M}]+|^\p{Nd}+|^‹/u.exec(text) ?? [];
  if (word === undefined) return false;
  return (
    word === '‹' ||
    isCalendarWord(word) ||
    [datesAndTimesIn, relativeDatesIn].some((find) => find(text)[0]?.at === 0)
  );
}

/** Where the mask may end, if it starts at `at` and `next` follows it. */
function endsOf(mask: string, live: string, at: number, next: string, input: JsonObject): number[] {
  if (mask !== MASK.id && !startsWithDate(live.slice(at, at + LONGEST_DATE))) return [];
  ID_SIGNS.lastIndex = at;
  const longest =
    mask === MASK.id ? (ID_SIGNS.exec(live)?.[0].length ?? 0) : Math.min(LONGEST_DATE, live.length - at);
  // An id may be kilobytes long, and few places in it can be its end.
  const mayEndAt = (end: number) => next !== '' || end === at + longest || end - at <= LONGEST_DATE;
  return Array.from({ length: longest }, (_, index) => at + index + 1)
    .filter(mayEndAt)
    .filter(
      (end) =>
        live.startsWith(next, end) &&
        !splitsWord(live, end) &&
        fits(mask, live.slice(at, end), input, live.charAt(at - 1)),
    );
}

/** A random value may look like a secret in one run and not in the next, so either side may be hidden for the other's. */
function matchesHidden(recorded: string, live: string, input: JsonObject): boolean {
  const [masked, hidden] = [recorded.replaceAll(SECRET, MASK.id), live.replaceAll(SECRET, MASK.id)];
  const filled = (text: string) => text.replace(/‹(?:id|text)[^‹›]*›/g, '0a1b2c3d');
  return (
    matchesText(masked, filled(hidden), input) ||
    (hasMask(masked) && hasMask(hidden) && matchesText(hidden, filled(masked), input))
  );
}

/** Whether the live text is the recorded one, apart from its masks. No mask stands for `undefined` or `NaN`. */
export function matchesText(recorded: string, live: string, input: JsonObject = {}): boolean {
  if (recorded === live) return true;
  if (recorded.includes(SECRET) || live.includes(SECRET)) return matchesHidden(recorded, live, input);
  if (!hasMask(recorded)) return false;
  if (live.trim() === '' || subtract(brokenWordsIn(live), brokenWordsIn(recorded)).length > 0) return false;
  if (recorded === MASK.ago && wordsForNow().has(live.toLowerCase())) return true;
  const [lead = '', ...rest] = recorded.replace(NUMBERED_ID, MASK.id).split(MASKS);
  // Every place in the live text at which what has been read of the recorded one may end.
  let places = live.startsWith(lead) ? [lead.length] : [];
  for (let index = 0; index < rest.length && places.length > 0; index += 2) {
    const [mask = '', next = ''] = rest.slice(index, index + 2);
    const first = places.reduce((a, b) => Math.min(a, b));
    const ends =
      mask === MASK.text
        ? Array.from({ length: live.length - first + 1 }, (_, offset) => first + offset).filter((end) =>
            live.startsWith(next, end),
          )
        : places.flatMap((at) => (splitsWord(live, at) ? [] : endsOf(mask, live, at, next, input)));
    places = unique(ends).map((end) => end + next.length);
  }
  return places.includes(live.length);
}
