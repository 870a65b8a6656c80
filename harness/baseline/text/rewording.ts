// Tells a text that is written anew around the same facts from any other change. It goes by shapes, and knows no word.
import { wordsOfSentence } from '../../meaning/lexicon.js';
import { isSameQuantity, quantitiesIn, type Quantity } from '../../meaning/quantities.js';
import { align, unmatched } from '../../util/align.js';
import { type JsonObject, leaves } from '../../util/json.js';
import { matchesText } from './match.js';
import { Passage } from './passage.js';
import { isMask, MASK, tokensOf } from './tokens.js';

/** Aligning takes quadratic time, and so long a text is a document. */
const LONGEST_MESSAGE = 2000;
const MOST_SWAPPED = 2;
const PUNCTUATION = /^[\s.,;:!?'"‘’“”„«»()*|。、！？]+$/u;

interface Term {
  text: string;
  quantity?: Quantity;
  /** A figure, a code, a mask, or a word with a capital inside a sentence. */
  isFact: boolean;
}

function termsOf(text: string): Term[] {
  const plain = (from: number, to?: number): Term[] => {
    let at = from;
    return tokensOf(text.slice(from, to)).flatMap((token): Term[] => {
      const opensSentence = /(?:^|[.!?:|\n])[^\p{L}\p{N}]*$/u.test(text.slice(Math.max(0, at - 8), at));
      at += token.length;
      if (PUNCTUATION.test(token)) return [];
      if (/[‹\p{N}_]/u.test(token) || (/^\p{Lu}./u.test(token) && !opensSentence))
        return [{ text: token, isFact: true }];
      const words = wordsOfSentence(token);
      return (words.length > 0 ? words : [token]).map((word) => ({ text: word, isFact: false }));
    });
  };
  let done = 0;
  const terms = quantitiesIn(text.replace(/‹[^‹›]*›/g, (mask) => '_'.repeat(mask.length))).flatMap(
    (quantity) => {
      const before = plain(done, quantity.at);
      done = quantity.at + quantity.written.length;
      return [...before, { text: quantity.written, quantity, isFact: true }];
    },
  );
  return [...terms, ...plain(done)];
}

/** The names and codes of a text. */
export function namesIn(text: string): string[] {
  return termsOf(text).flatMap(({ text: name, isFact, quantity }) => (isFact && !quantity ? name : []));
}

function isSameTerm(old: Term, now: Term, input: JsonObject): boolean {
  if (old.quantity && now.quantity) return isSameQuantity(old.quantity, now.quantity);
  if (isMask(old.text)) return old.text !== MASK.text && now.isFact && matchesText(old.text, now.text, input);
  return old.text.toLowerCase() === now.text.toLowerCase();
}

/** Every fact stands, figures and names each in their old order, and no figure has come. */
function keepsFacts(old: Term[], now: Term[], isSame: (a: Term, b: Term) => boolean): boolean {
  const isFigure = ({ text }: Term) => /[‹\p{N}]/u.test(text);
  const facts = old.filter(({ isFact }) => isFact);
  const [figures, names] = [facts.filter(isFigure), facts.filter((fact) => !isFigure(fact))];
  const standInOrder = (some: Term[]) =>
    align(some, now, (a, b) => Number(isSame(a, b))).every(({ isShared, a }) => isShared || a.length === 0);
  // In "3 days", the word is part of the fact.
  const counted = old.filter((term, index) => old[index - 1]?.quantity?.kind === 'number' && !term.isFact);
  const isFollowedByWord = now.some((term, index) => now[index - 1]?.quantity && !term.isFact);
  return (
    standInOrder(figures) &&
    standInOrder(names) &&
    now.filter(isFigure).length <= figures.length &&
    (!isFollowedByWord || unmatched(counted, now, isSame).length === 0)
  );
}

/** Most of the words are others, and not in one short stretch. Less than that is an edit, which may say anything. */
function isWrittenAnew(old: Term[], now: Term[], isSame: (a: Term, b: Term) => boolean): boolean {
  const stretches = align(old, now, (a, b) => (isSame(a, b) ? (a.isFact ? 2 : 1) : 0));
  const edits = stretches.filter(({ isShared }) => !isShared);
  if (edits.length === 0) return true;
  const wordsIn = (terms: Term[]) => terms.filter(({ isFact }) => !isFact).length;
  const kept = wordsIn(stretches.flatMap(({ isShared, a }) => (isShared ? a : [])));
  const isSwap = edits.length === 1 && (kept > 0 || Math.min(wordsIn(old), wordsIn(now)) <= MOST_SWAPPED);
  return !isSwap && edits.some(({ a }) => a.length > 0) && kept < Math.max(wordsIn(old), wordsIn(now)) / 2;
}

/** A text with no space is a value that programs compare, unless its script has no spaces. */
export function isReworded(recorded: string, live: string, input: JsonObject): boolean {
  if (!/[\s\p{Lo}]/u.test(recorded) || Math.max(recorded.length, live.length) > LONGEST_MESSAGE) return false;
  const [old, now] = [termsOf(recorded), termsOf(live)];
  const isSame = (a: Term, b: Term) => isSameTerm(a, b, input);
  const [before, after] = [new Passage([recorded]), new Passage([live])];
  const echoes = [...leaves(input)].flatMap(({ value }) =>
    typeof value === 'string' && before.count(value) > 0 ? value : [],
  );
  return (
    (echoes.length > 0 || old.some(({ isFact }) => isFact)) &&
    echoes.every((value) => after.count(value) > 0) &&
    keepsFacts(old, now, isSame) &&
    isWrittenAnew(old, now, isSame)
  );
}
