import { datesAndTimesIn } from '../../meaning/date-patterns.js';
import { isDate, isTime } from '../../meaning/dates.js';

/** What stands in a baseline for a part of a text that does not stay the same. */
export const MASK = {
  id: '‹id›',
  text: '‹text›',
  date: '‹date›',
  time: '‹time›',
  ago: '‹ago›',
  // Programs read these, so their form is part of the answer.
  isoDate: '‹YYYY-MM-DD›',
  isoDateTime: '‹YYYY-MM-DDThh:mm›',
  isoTime: '‹hh:mm›',
} as const;
/** An opaque id, with a number that it shares with its other places in the journey. */
export const NUMBERED_ID = /‹id \d+›/g;
export const ORIGIN = '‹origin›';

const LETTERS = String.raw`(?:[\p{sc=Latin}\p{N}]|%[\dA-F]{2})+`;
const WORD = String.raw`${LETTERS}(?:(?:[_-]|(?<=\p{Nd})[.,٫٬](?=\p{Nd}))${LETTERS})*`;
const TOKEN = new RegExp(String.raw`‹[^‹›]*›|${WORD}|(?:(?!\p{sc=Latin})[\p{L}\p{M}])+|\s+|[^]`, 'uy');

/** Words, dates, times, masks, spaces and single signs. Joined, they are the text again. */
export function tokensOf(text: string): string[] {
  const dates = new Map(datesAndTimesIn(text).map(({ at, written }) => [at, written]));
  const tokens: string[] = [];
  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at;
    const token = dates.get(at) ?? TOKEN.exec(text)?.[0] ?? text.slice(at);
    tokens.push(token);
    at += token.length;
  }
  return tokens;
}

/** The mask for a date or a time, in the form that it has. */
export function momentMask(token: string): string | undefined {
  if (isTime(token)) return /^[\d:.]+$/.test(token) ? MASK.isoTime : MASK.time;
  if (!isDate(token)) return undefined;
  return /^\d{4}-[\d:.TZ+-]+$/.test(token)
    ? token.includes('T')
      ? MASK.isoDateTime
      : MASK.isoDate
    : MASK.date;
}

export function isMask(token: string): boolean {
  return token.startsWith('‹') && token !== ORIGIN;
}

export function hasMask(text: string): boolean {
  return text.replaceAll(ORIGIN, '').includes('‹');
}

/** A portable URL, or any other, without its origin. */
export function pathOf(url: string): string {
  return url.replace(ORIGIN, '').replace(/^\w+:\/\/[^/]*/, '') || '/';
}

export function placeOf(url: string): string {
  return (url.startsWith(ORIGIN) ? '' : '(another site) ') + pathOf(url);
}

/** A page's text without what would pass for a mask, and without the host and port, which are never compared. */
export function portable(text: string, origin: string): string {
  const forms = [origin, encodeURIComponent(origin), origin.replace(/^\w+:\/\/(?=.*:\d+$)/, '')];
  return forms.reduce((rest, form) => rest.replaceAll(form, ORIGIN), text.replaceAll('‹', '<'));
}
