import { didYouMean, wordsOfName } from '../../util/text.js';
import { annotationsOf } from './annotations.js';
import { propertySlot, requiredKeys } from './children.js';
import type { Shape } from './slot.js';

/** One strong sign, or two weak ones. */
const ENOUGH = 2;

/** Pairs keys that are gone with new keys that are plainly the same parameter. */
export function findRenames(
  shape: Shape,
  gone: string[],
  counterpart: Shape,
  fresh: string[],
): Map<string, string> {
  const isOnlyPair = gone.length === 1 && fresh.length === 1;
  const pairs = gone
    .flatMap((from) =>
      fresh.map((to) => ({ from, to, score: likeness(shape, from, counterpart, to, isOnlyPair) })),
    )
    .filter(({ score }) => score >= ENOUGH)
    .sort((a, b) => b.score - a.score);

  const renames = new Map<string, string>();
  for (const { from, to } of pairs) {
    if (!renames.has(from) && ![...renames.values()].includes(to)) renames.set(from, to);
  }
  return renames;
}

function likeness(shape: Shape, from: string, counterpart: Shape, to: string, isOnlyPair: boolean): number {
  const [before, after] = [propertySlot(shape, from), propertySlot(counterpart, to)];
  const [oldWords, newWords] = [wordsOfName(from), wordsOfName(to)];
  const [[oldText], [newText]] = [annotationsOf(before, 'description'), annotationsOf(after, 'description')];
  const sameValues = before.fingerprint === after.fingerprint;
  const bothRequired = requiredKeys(shape).includes(from) && requiredKeys(counterpart).includes(to);

  const signs: [holds: boolean, weight: number][] = [
    [oldWords.join('') === newWords.join(''), 4],
    [Boolean(oldText) && oldText === newText, 2],
    [oldWords.some((word) => newWords.includes(word)) || didYouMean(from, [to]) !== '', 1],
    [sameValues, 1],
    [sameValues && before.shapes.every(({ type, values }) => values && type !== 'boolean'), 1],
    [isOnlyPair && (bothRequired || (!oldText && !newText)), 1],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}
