import { subtract, unique } from '../../util/lists.js';
import { clip } from '../../util/text.js';
import type { Words } from './skim.js';
import type { ScreenSnapshot } from './snapshot.js';
import { atRest, isInSight } from './visibility.js';

const MOST_TEXTS = 1000;

export const textOfWords = ({ text }: Words) => text;

export function textsOf(words: Words[]): string[] {
  return words.slice(0, MOST_TEXTS).map(({ text }) => clip(text, 1000));
}

/** The words of `one` that `other` lacks. Where a text stands twice, the element that changed is the one named. */
export function wordsOnlyIn(one: Words[], other: Words[]): Words[] {
  const moved = (from: Words[], to: Words[]) => {
    const kept = new Map(to.map(({ element, text }) => [element, text]));
    return from.filter(({ element, text }) => kept.get(element) !== text);
  };
  return subtract(moved(one, other), moved(other, one), textOfWords);
}

/** Judged by the texts that stand once in each, since others cannot be told apart. */
export function isReordered(before: Words[], after: Words[]): boolean {
  const [old = [], now = []] = [before, after].map((words) => {
    const texts = words.map(textOfWords);
    const repeated = new Set(subtract(texts, unique(texts)));
    return texts.filter((text) => !repeated.has(text));
  });
  const kept = (texts: string[], others: string[]) => subtract(texts, subtract(texts, others)).join();
  return kept(old, now) !== kept(now, old);
}

/** A snapshot's words, without the skimmed parts that are the same in the other. */
export function wordsToCompare({ words, skims }: ScreenSnapshot, other: ScreenSnapshot): Words[] {
  const changed: Words[][] = [];
  for (const [root, skimmed] of skims) if (other.skims.get(root) !== skimmed) changed.push(skimmed);
  return words.concat(changed.flat());
}

/** Of the skimmed parts that did not change, the words that hold one of the values. */
export function unchangedWith(values: RegExp, { skims }: ScreenSnapshot, other: ScreenSnapshot): Words[] {
  const found: Words[] = [];
  for (const [root, skimmed] of skims) {
    if (found.length >= MOST_TEXTS || other.skims.get(root) !== skimmed) continue;
    for (const words of skimmed) if (words.text.search(values) >= 0) found.push(words);
  }
  return found;
}

/** Skimming does not fully check visibility, so check it for the skimmed words that turn out to be new. */
export function visibleAmong(added: Words[]): Words[] {
  if (added.every(({ region }) => region)) return added;
  return atRest(() =>
    added.filter(({ element, region }, index) => region || index >= MOST_TEXTS || isInSight(element)),
  );
}
