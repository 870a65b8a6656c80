import { says, wordsOfSentence } from '../../meaning/lexicon.js';
import { relativeDatesIn } from '../../meaning/relative-dates.js';
import type { Call } from '../../records/call.js';
import { anyRow, formatPath, type JsonObject, type JsonPath, leaves } from '../../util/json.js';

/** A value of a call that a page might show. */
export interface Fact {
  /** Such as `value.items[0].name`. */
  path: string;
  /** The same field in any row, such as `value.items[*].name`. */
  family: string;
  value: string | number;
}

const MOST_FACTS = 2000;
const MOST_WORDS = 6;

export function isSentence(text: string): boolean {
  const words = wordsOfSentence(text);
  return words.length > MOST_WORDS || (words.length > 2 && /[\p{Ll}\p{Lo}][.!?。]$/u.test(text.trim()));
}

function isFact(path: JsonPath, value: unknown): value is string | number {
  if (typeof value !== 'string') return typeof value === 'number';
  if (value.trim() === '') return false;
  const key = String(path.at(-1));
  if (path[0] !== 'value') return value.length <= 200 && !says(key, 'instructions', 'whole');
  if (path.length === 1 || key.startsWith('@') || isSentence(value)) return false;
  // "3 minutes ago" may have aged by the time that the page shows it.
  if (relativeDatesIn(value)[0]?.written === value) return false;
  // These say how the call went, which a page says in words of its own.
  return !says(key, 'aboutTheCall', 'whole') || /^\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+)*$/u.test(value);
}

/** `typed` is what a person typed before the call. */
export function factsOf(
  { input, typed = {}, value }: Call & { typed?: JsonObject },
  ignores: (path: JsonPath) => boolean,
): Fact[] {
  const facts: Fact[] = [];
  for (const leaf of leaves({ input, typed, value })) {
    const { path } = leaf;
    if (facts.length >= MOST_FACTS) break;
    if (!isFact(path, leaf.value) || (path[0] === 'value' && ignores(path.slice(1)))) continue;
    const text = formatPath(path);
    facts.push({ path: text, family: anyRow(text), value: leaf.value });
  }
  return facts;
}

/** The paths of `chosen`. Where all of a family are chosen, the family stands for them. */
export function pathsOf(chosen: Fact[], all: Fact[]): string[] {
  const picked = new Set(chosen);
  const partial = new Set(all.filter((fact) => !picked.has(fact)).map(({ family }) => family));
  return [...new Set(chosen.map(({ path, family }) => (partial.has(family) ? path : family)))].sort();
}

export function factsAt(paths: string[] = [], all: Fact[]): Fact[] {
  const wanted = new Set(paths);
  return all.filter(({ path, family }) => wanted.has(path) || wanted.has(family));
}
