import { createHash } from 'node:crypto';
import { isObject, type Json, jsonType, leaves } from '../../util/json.js';
import { hasMask, MASK, tokensOf } from '../text/tokens.js';

/** What stands in a baseline for a whole value that does not stay the same. */
export const ANY = '‹any›';
export const NUMBER = '‹number›';
export const BOOLEAN = '‹boolean›';
/** First in a list whose items come and go. The shape of an item follows, if both runs had one. */
export const ITEMS_VARY = '‹items vary›';
/** First in a list whose order varies. */
export const ANY_ORDER = '‹any order›';
/** The key for the shape of those fields of an object whose names vary. */
export const OTHER_KEYS = '‹other keys›';

const LONGEST_TEXT = 5000;

/** Too long to review, a text is stored as its digest. */
export function digested(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  return `«${text.length} characters, sha256 ${createHash('sha256').update(text).digest('hex').slice(0, 16)}»`;
}

/** The type that a recorded value stands for, or null for any. */
export function typeRecorded(value: Json): ReturnType<typeof jsonType> | null {
  if (value === ANY) return null;
  if (value === NUMBER) return 'number';
  return value === BOOLEAN ? 'boolean' : jsonType(value);
}

export function countMasked(value: Json): { masked: number; kept: number } {
  const texts = [...leaves(value)].map((leaf) => String(leaf.value)).filter((text) => text !== ANY_ORDER);
  const isKept = (text: string) =>
    !hasMask(text) || tokensOf(text).some((token) => /^[\p{L}\p{N}]/u.test(token));
  return { masked: texts.filter(hasMask).length, kept: texts.filter(isKept).length };
}

/** A value of the recorded shape. What may be anything is undefined, and left out. */
export function exampleOf(value: Json): Json | undefined {
  if (Array.isArray(value))
    return value
      .filter((item) => item !== ITEMS_VARY && item !== ANY_ORDER)
      .map(exampleOf)
      .filter((item) => item !== undefined);
  if (isObject(value)) {
    const entries = Object.entries(value).map(
      ([key, item]) => [key, key === OTHER_KEYS ? undefined : exampleOf(item)] as const,
    );
    return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
  }
  const examples: Record<string, Json | undefined> = { number: 0, boolean: false, string: MASK.text };
  return typeof value === 'string' ? examples[typeRecorded(value) ?? ''] : value;
}
