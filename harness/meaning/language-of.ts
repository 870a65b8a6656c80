import type { Language } from './language.js';
import { LANGUAGES } from './languages/index.js';
import { phrasesIn } from './lexicon.js';

const TELLING = ['fillers', 'negations', 'setbacks'] as const;
/** Enough to tell. */
const LONGEST_SAMPLE = 400;

/**
 * The language whose lists match the most words, if any does. It matters, as "no" is a negation in English and not in
 * Portuguese.
 */
export function languageOf(text: string): Language | undefined {
  const sample = text.slice(0, LONGEST_SAMPLE);
  const scores = LANGUAGES.map(
    (language) => TELLING.flatMap((topic) => phrasesIn(sample, topic, 'anywhere', language)).length,
  );
  return LANGUAGES[scores.indexOf(Math.max(1, ...scores))];
}
