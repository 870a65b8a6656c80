// Masks for what two runs agree on, and that may still differ another day or on another machine.
import {
  daysOf,
  isClockReading,
  isDate,
  isEpoch,
  isNear,
  isThisYear,
  namesPresent,
} from '../../meaning/dates.js';
import { isOpaqueId, isRandomId, looksGenerated, looksRandom } from '../../meaning/ids.js';
import { relativeDatesIn } from '../../meaning/relative-dates.js';
import { formatPath, type JsonObject, leaves } from '../../util/json.js';
import { MASK, momentMask, tokensOf } from './tokens.js';

export interface Masking {
  /** The call's input. What a result merely repeats of it is no accident. */
  input: JsonObject;
  /** There was no second run to show what varies, so whatever looks made up is masked. */
  byShape: boolean;
  /** The text is a key or a declaration, in which "yesterday" is a word that does not age. */
  isTimeless?: boolean;
}

/** A token as it was written, and as a baseline would store it. */
export interface Piece {
  written: string;
  stored: string;
}

/** A long run of the signs of base64, after the plain words of a path or a `name=`. */
const LONG_RUN =
  /(?<![\w+/=%.-])((?:\/+[a-z\d.-]{2,}(?=\/)){1,12}\/|[a-z_]+=(?!=))?([\w+/%-]{16,}(?:\.[\w-]{16,})*=*)/g;

/** The dates in an input, by their paths. */
export function inputDates(input: JsonObject): Map<string, string> {
  const dates = [...leaves(input, ['input'])].filter(
    ({ value }) => typeof value === 'string' && isDate(value),
  );
  return new Map(dates.map(({ path, value }) => [formatPath(path).replace(/[‹›]/g, ''), String(value)]));
}

export function isSameDay(a: string, b: string): boolean {
  return daysOf(a).some((day) => daysOf(b).includes(day));
}

/** `‹input.date›` is that date as it was sent, and `‹day of input.date›` the same day in another form. */
function echoOf(a: string, { input }: Masking): string | undefined {
  const [path, sent] = [...inputDates(input)].find(([, date]) => isDate(a) && isSameDay(date, a)) ?? [];
  return path && `‹${sent === a ? '' : 'day of '}${path}›`;
}

function wasSent(token: string, { input }: Masking): boolean {
  return [...leaves(input)].some(({ value }) => String(value).toLowerCase().includes(token.toLowerCase()));
}

function maskByShape(token: string, masking: Masking): string {
  if (token.length < 3) return token;
  const moment = momentMask(token);
  if (moment && isDate(token)) return isNear(token) ? (echoOf(token, masking) ?? moment) : token;
  if (moment) return isClockReading(token) && !wasSent(token, masking) ? moment : token;
  if (namesPresent(token)) return wasSent(token, masking) ? token : MASK.date;
  // A number such as `INV-2026-0001` starts anew with each year.
  const followsYear = token.split(/[_-]/).some((part) => isThisYear(part) && !wasSent(token, masking));
  const isId =
    isRandomId(token) || isEpoch(Number(token)) || followsYear || (masking.byShape && looksGenerated(token));
  return isId ? MASK.id : token;
}

/** What spans several tokens: a relative date that ages, and a random token with signs in it. */
function spansIn(text: string, masking: Masking): (Piece & { at: number })[] {
  const aging = (masking.isTimeless ? [] : relativeDatesIn(text)).filter(
    ({ offsetMs, written }) => offsetMs < 0 && !wasSent(written, masking),
  );
  const random = [...text.matchAll(LONG_RUN)].flatMap(({ 1: lead = '', 2: written = '', index }) => {
    const hasWords =
      !/[+=]/.test(written) &&
      (lead.startsWith('/') ? /\/[a-z-]{3,}(?:\/|$)/ : /(?:^|\/)[a-z-]{4,}\//).test(written);
    const isMadeUp = masking.byShape ? looksRandom(written) : isOpaqueId(written);
    return isMadeUp && !hasWords ? [{ at: index + lead.length, written, stored: MASK.id }] : [];
  });
  return [...aging.map(({ at, written }) => ({ at, written, stored: MASK.ago })), ...random].sort(
    (a, b) => a.at - b.at,
  );
}

export function piecesOf(text: string, masking: Masking): Piece[] {
  const between = (from: number, to?: number) =>
    tokensOf(text.slice(from, to)).map((written) => ({ written, stored: maskByShape(written, masking) }));
  let done = 0;
  const pieces = spansIn(text, masking).flatMap(({ at, written, stored }) => {
    if (at < done) return [];
    const before = between(done, at);
    done = at + written.length;
    return [...before, { written, stored }];
  });
  return [...pieces, ...between(done)];
}
