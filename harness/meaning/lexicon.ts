// Looks words up in the lists of every language. A word is a guess: it may order or label, and never clears a loss.
import { wordsOfName } from '../util/text.js';
import type { Language, Topic } from './language.js';
import { LANGUAGES } from './languages/index.js';

/** Chinese, Japanese and Thai have no spaces, and Korean joins its endings to a word. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
export const isUnspaced = (text: string) => UNSPACED.test(text);
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const patterns = new Map<string, RegExp>();

type Position = 'anywhere' | 'start' | 'end' | 'whole';

function sourceOf(phrase: string, position: Position): string {
  const [before, after] = UNSPACED.test(phrase) ? ['', ''] : ['(?<![^ ])', '(?![^ ])'];
  const [from, to] = [['start', 'whole'].includes(position), ['end', 'whole'].includes(position)];
  const words = phrase.split(/\s+/).map((word) => (word === '*' ? '[^ ]+' : word.replaceAll('*', '[^ ]*')));
  return (from ? '^' : before) + words.join(' ') + (to ? '$' : after);
}

function patternOf(topic: Topic, position: Position, only?: Language): RegExp {
  const key = `${topic} ${position} ${only?.code}`;
  let pattern = patterns.get(key);
  if (!pattern) {
    const phrases = (only ? [only] : LANGUAGES).flatMap(({ words }) => words[topic]?.split(/,\s*/) ?? []);
    pattern = new RegExp(phrases.map((phrase) => sourceOf(phrase, position)).join('|') || '(?!)', 'gu');
    patterns.set(key, pattern);
  }
  return pattern;
}

/** The topic's phrases that stand in the text or the name, whatever its case, style and punctuation. */
export function phrasesIn(
  text: string,
  topic: Topic,
  position: Position = 'anywhere',
  language?: Language,
): string[] {
  return (
    wordsOfName(text)
      .join(' ')
      .match(patternOf(topic, position, language)) ?? []
  );
}

export function says(text: string, topic: Topic, position?: Position, language?: Language): boolean {
  return phrasesIn(text, topic, position, language).length > 0;
}

/** The lower-case words of a sentence, in any script. */
export function wordsOfSentence(text: string): string[] {
  const words = wordsOfName(text);
  if (!UNSPACED.test(text)) return words;
  return words.flatMap((word) => [...segmenter.segment(word)].map(({ segment }) => segment));
}
