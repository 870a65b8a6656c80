// Masks for what differs between two runs of a text.
import { isCalendarWord, isDate, isTime } from '../../meaning/dates.js';
import { looksRandom } from '../../meaning/ids.js';
import { isUnspaced, says, wordsOfSentence } from '../../meaning/lexicon.js';
import { align, type Stretch } from '../../util/align.js';
import { fitsId } from './match.js';
import { type Masking, type Piece, piecesOf } from './mask-by-shape.js';
import { MASK, momentMask } from './tokens.js';

/** Pieces that both runs have, or that they differ in. */
type Part = Stretch<Piece, Piece>;

/** What random tokens are made of, beside letters and digits. */
const IN_TOKEN = /^(?:[\p{L}\p{N}][^]*|%..+|[_+/=%~.$-]|‹id›)$/u;
const ID = /^[\w\p{Nd}+/=%~.,$-]+$/u;
/** A shorter run of such signs is a counter, a price or a fraction. */
const SHORTEST_TOKEN = 8;

const writtenOf = (pieces: Piece[]) => pieces.map(({ written }) => written).join('');
const storedOf = (pieces: Piece[]) => pieces.map(({ stored }) => stored).join('');

function maskOf({ a, b }: Part, before: string): string {
  const both = [writtenOf(a), writtenOf(b)];
  const [moment, other] = both.map(momentMask);
  if (moment && other && both.every(isDate)) return moment === other ? moment : MASK.date;
  if (moment && other && both.every(isTime)) return moment === other ? moment : MASK.time;
  if (both.every(isCalendarWord)) return MASK.date;
  const isCode = (token: string) =>
    /\p{Nd}/u.test(token) || /^[A-Z_-]{4,}$/.test(token) || /[a-z][A-Z].*[a-z][A-Z]|^.{16}/.test(token);
  // Among three random letters and digits, the next three may well spell "not".
  const isShort = (token: string) => token.length <= 3 && /[a-z]/.test(token);
  return both.every((token) => ID.test(token) && fitsId(token, before) && !isShort(token)) &&
    both.some(isCode)
    ? MASK.id
    : MASK.text;
}

/** Joins neighbours that are both shared, or both not. */
function merge(parts: Part[]): Part[] {
  const merged: Part[] = [];
  for (const { isShared, a, b } of parts) {
    const last = merged.at(-1);
    if (last?.isShared !== isShared) merged.push({ isShared, a: [...a], b: [...b] });
    else
      for (const [all, more] of [
        [last.a, a],
        [last.b, b],
      ] as const)
        for (const piece of more) all.push(piece);
  }
  return merged;
}

/** How many pieces at one end of a shared part match only by chance, as part of the random token beside it. */
function spillOf(edge: Piece[], token: Part | undefined, follows: boolean): number {
  if (!token) return 0;
  const end = edge.findIndex(({ written }) => !IN_TOKEN.test(written) || isUnspaced(written));
  const run = edge.slice(0, end < 0 ? undefined : end);
  // A full stop ends the sentence, and not the token.
  if (follows && run.at(-1)?.written === '.' && run.length === 1) return 0;
  const text = writtenOf(follows ? run : run.toReversed());
  const own = [writtenOf(token.a), writtenOf(token.b)];
  const isLong = own.some((one) => one.length + text.length >= SHORTEST_TOKEN && /\p{L}/u.test(one));
  if (!isLong || own.some((one) => /\s/.test(one))) return 0;
  const isPlain = text.length >= 3 && !looksRandom(text) && !(follows && text.endsWith('='));
  const isNamed = !follows && /\w=\W*$/.test(text) && end >= 0;
  const signs = run.findIndex(({ written }) => /[\p{L}\p{N}]/u.test(written));
  // One sign parts a word from the token, and any more are the token's.
  return (isPlain || isNamed) && signs >= 0 ? Math.max(0, signs - 1) : run.length;
}

/** Two random tokens share a slash or their padding by luck, and a third would not. */
function withWholeTokens(parts: Part[]): Part[] {
  return merge(
    parts.flatMap((part, index) => {
      if (!part.isShared) return part;
      const from = spillOf(part.a, parts[index - 1], true);
      const to = Math.max(from, part.a.length - spillOf(part.a.toReversed(), parts[index + 1], false));
      const slice = (isShared: boolean, start: number, end?: number) => ({
        isShared,
        a: part.a.slice(start, end),
        b: part.b.slice(start, end),
      });
      return [slice(false, 0, from), slice(true, from, to), slice(false, to)].filter(({ a }) => a.length > 0);
    }),
  );
}

/** Two unrelated sentences share a space or a "the" by luck. A label, a figure or a phrase is no luck. */
function withoutLuck(parts: Part[]): Part[] {
  const isLuck = (part: Part, index: number) => {
    const texts = [parts[index - 1], parts[index + 1]].flatMap((other) =>
      other && maskOf(other, '') === MASK.text ? [other] : [],
    );
    if (texts.length === 0) return false;
    const shared = storedOf(part.a);
    const isInner = index > 0 && index < parts.length - 1;
    if (isInner && !/[\p{L}\p{N}‹]{2}|\p{Lo}|\s\p{N}|\n/u.test(shared)) return true;
    const isTelling =
      /‹|:(\s|$)|\p{N}.*\s|\s.*\p{N}/u.test(shared) ||
      wordsOfSentence(shared).filter((word) => !says(word, 'fillers', 'whole')).length > 1;
    return !isTelling && texts.some(({ a, b }) => Math.max(a.length, b.length) > 2);
  };
  return merge(
    parts.map((part, index) => (part.isShared && isLuck(part, index) ? { ...part, isShared: false } : part)),
  );
}

/** The text with masks for what differs between two runs, or looks as if it will. The rest of it stays. */
export function maskText(first: string, second: string, masking: Masking): string {
  const a = piecesOf(first, masking);
  if (first === second) return storedOf(a);
  // Words and spaces outweigh the signs inside a token.
  const weigh = (x: Piece, y: Piece) =>
    x.stored !== y.stored ? 0 : x.stored.length > 1 || x.stored === ' ' ? 10 : 1;
  let parts = merge(align(a, piecesOf(second, masking), weigh));
  for (let count = Infinity; parts.length < count; parts = withoutLuck(withWholeTokens(parts)))
    count = parts.length;
  return parts.reduce(
    (text, part) => text + (part.isShared ? storedOf(part.a) : maskOf(part, text.slice(-1))),
    '',
  );
}
