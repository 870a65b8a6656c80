import { DAY_MS, longNames, shortNames } from './calendar.js';
import { datesAndTimesIn, isEnglishCalendarWord, type WrittenDate } from './date-patterns.js';
import { inAsciiDigits } from './numbers.js';

// Which day or minute is it, and may it follow the clock?

const NEAR_MS = 400 * DAY_MS;
const LONGEST_DATE = 64;

function kindOfDate(text: string): WrittenDate['kind'] | undefined {
  const [moment] = text.length > LONGEST_DATE ? [] : datesAndTimesIn(text);
  return moment?.written === text ? moment.kind : undefined;
}

export const isDate = (text: string) => kindOfDate(text) === 'date';
export const isTime = (text: string) => kindOfDate(text) === 'time';

/** A month, a weekday or a year on its own. */
export function isCalendarWord(text: string): boolean {
  const word = text.toLowerCase();
  const isNamed = longNames().months.has(word) || longNames().weekdays.has(word);
  return isNamed || isEnglishCalendarWord(word) || /^20\d\d$/.test(word);
}

interface Day {
  year: number | undefined;
  month: number;
  day: number;
}

/** `5/6/2031` has two readings. */
function readings(date: string): Day[] {
  // Thai pages count years from 543 BC.
  const numbers = (inAsciiDigits(date).match(/\d+/g) ?? []).map(
    (digits) => Number(digits) - (/^25\d\d$/.test(digits) ? 543 : 0),
  );
  const [a = 1, b = 1, c = 1] = numbers;
  // A short weekday may be a month elsewhere, as "mar." is, and stands first.
  const month = (date.toLowerCase().match(/\p{L}[\p{L}\p{M}׳॰]*(?:\.\p{Lo}[\p{L}\p{M}]*)?/gu) ?? [])
    .map((word) => word.replace(/^ב|\u0654$/g, ''))
    .map((word) => longNames().months.get(word) ?? shortNames().months.get(word === 'sept' ? 'sep' : word))
    .findLast(Boolean);
  if (month)
    return [
      {
        year: numbers.find((number) => number > 31),
        month,
        day: numbers.find((number) => number <= 31) ?? 1,
      },
    ];
  if (a > 31) return [{ year: a, month: b, day: c }];
  if (numbers.length === 2) return [{ year: undefined, month: a, day: b }];
  const year = c < 100 ? 2000 + c : c;
  return [
    { year, month: a, day: b },
    { year, month: b, day: a },
  ].filter(({ month }, index) => month <= 12 && (index === 1 || b > 12 || !/\d\./.test(date)));
}

/** A year that only one of them names is no difference. */
export function isSameDate(a: string, b: string): boolean {
  const clockOf = (date: string) => /T(\d\d:\d\d)/.exec(date)?.[1];
  if (clockOf(a) && clockOf(b)) return a === b || Date.parse(a) === Date.parse(b);
  const isSameYear = (x: Day, y: Day) => !x.year || !y.year || (x.year - y.year) % 100 === 0;
  return (
    a === b ||
    readings(a).some((x) =>
      readings(b).some((y) => x.month === y.month && x.day === y.day && isSameYear(x, y)),
    )
  );
}

const twoDigits = (number: number) => String(number).padStart(2, '0');

/** The day without its year, which pages often leave out: `05-14`. */
export function daysOf(date: string): string[] {
  return readings(date).map(({ month, day }) => `${twoDigits(month)}-${twoDigits(day)}`);
}

/** `7:30 PM` is `19:30`. */
export function minuteOf(time: string): string {
  const [hour = 0, minute = 0] = (inAsciiDigits(time).match(/\d+/g) ?? []).map(Number);
  const half = /p\.?m|午後|下午|오후/i.test(time)
    ? 'p'
    : /a\.?m|午前|上午|오전/i.test(time)
      ? 'a'
      : undefined;
  return `${twoDigits(half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour)}:${twoDigits(minute)}`;
}

/** Whether the date is near enough to be computed from today. A server's clock cannot be shifted to find out. */
export function isNear(date: string): boolean {
  return readings(date).some(
    ({ year, month, day }) =>
      year === undefined || Math.abs(Date.UTC(year, month - 1, day) - Date.now()) < NEAR_MS,
  );
}

/** What a date made from `null` or `0` reads as, in any time zone. */
export function isDayZero(text: string): boolean {
  return (
    isDate(text) &&
    readings(text).some(({ year, month, day }) => /^(1970-1-1|1969-12-31)$/.test(`${year}-${month}-${day}`))
  );
}

/** Seconds or milliseconds since 1970, near today. */
export function isEpoch(number: number): boolean {
  return [number, number * 1000].some((ms) => Math.abs(ms - Date.now()) < NEAR_MS);
}

/** In any time zone. */
export function isThisYear(word: string): boolean {
  return [-DAY_MS, DAY_MS].some((ms) => word === String(new Date(Date.now() + ms).getUTCFullYear()));
}

/** This year or month, or the next, on its own. */
export function namesPresent(word: string): boolean {
  const now = new Date();
  const month = /^\p{Lu}/u.test(word) ? longNames().months.get(word.toLowerCase()) : undefined;
  return (
    [0, 1].some((ahead) => month === ((now.getUTCMonth() + ahead) % 12) + 1) ||
    [0, 1].some((ahead) => word === String(now.getUTCFullYear() + ahead))
  );
}

/** Whether the time may be the server's current time: it has seconds, or is within two minutes of now. */
export function isClockReading(time: string): boolean {
  const lately = [0, 1, 2].map((minutes) => new Date(Date.now() - minutes * 60_000));
  const readings = lately.flatMap((at) => [at.toISOString().slice(11, 16), at.toTimeString().slice(0, 5)]);
  return /:\d\d:(?!00)/.test(time) || readings.includes(minuteOf(time));
}

/** Noon of each day that a date may be. One with no year is in this year or the next. */
export function instantsOf(date: string): number[] {
  const thisYear = new Date().getUTCFullYear();
  return readings(date).flatMap(({ year, month, day }) =>
    (year ? [year] : [thisYear, thisYear + 1]).map((one) => Date.UTC(one, month - 1, day, 12)),
  );
}
