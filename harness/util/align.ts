import { diffArrays } from 'diff';

/** A part of two aligned lists: one item that both have, or the items between two shared ones. */
export interface Stretch<A, B> {
  isShared: boolean;
  a: A[];
  b: B[];
}

/** The best alignment takes quadratic time. Above this size, a plain diff is used instead. */
const MOST_CELLS = 1_000_000;
const MOST_EDITS = 2000;

function pairsOfLong<A, B>(a: A[], b: B[], isSame: (i: number, j: number) => boolean): [number, number][] {
  const parts = diffArrays([...a.keys()], [...b.keys()], { comparator: isSame, maxEditLength: MOST_EDITS });
  if (!parts)
    return a.length === b.length ? [...a.keys()].flatMap((i) => (isSame(i, i) ? [[i, i]] : [])) : [];
  let [i, j] = [0, 0];
  return parts.flatMap(({ added, removed, count }) => {
    const [x, y] = [i, j];
    [i, j] = [added ? i : i + count, removed ? j : j + count];
    return added || removed ? [] : Array.from({ length: count }, (_, n): [number, number] => [x + n, y + n]);
  });
}

function pairsOf<A, B>(a: A[], b: B[], weigh: (x: A, y: B) => number): [number, number][] {
  const weightAt = (i: number, j: number) => weigh(a[i] as A, b[j] as B);
  if (a.length * b.length > MOST_CELLS) return pairsOfLong(a, b, (i, j) => weightAt(i, j) > 0);
  const table = new Uint32Array((a.length + 1) * (b.length + 1));
  const best = (i: number, j: number) => table[i * (b.length + 1) + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i * (b.length + 1) + j] = Math.max(
        best(i + 1, j),
        best(i, j + 1),
        best(i + 1, j + 1) + weightAt(i, j),
      );
  const pairs: [number, number][] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    const weight = weightAt(i, j);
    if (weight > 0 && best(i, j) === best(i + 1, j + 1) + weight) pairs.push([i++, j++]);
    else if (best(i, j) === best(i + 1, j + 1)) [i, j] = [i + 1, j + 1];
    else if (best(i, j) === best(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

/** Aligns two lists on their common subsequence of the highest weight. `weigh` gives 0 for items that differ. */
export function align<A, B>(a: A[], b: B[], weigh: (x: A, y: B) => number): Stretch<A, B>[] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && weigh(a[head] as A, b[head] as B) > 0) head++;
  while (head + tail < shorter && weigh(a.at(-1 - tail) as A, b.at(-1 - tail) as B) > 0) tail++;
  const run = (length: number, i: number, j: number) =>
    Array.from({ length }, (_, n): [number, number] => [i + n, j + n]);
  const middle = pairsOf(a.slice(head, a.length - tail), b.slice(head, b.length - tail), weigh);
  const pairs = [
    ...run(head, 0, 0),
    ...middle.map(([i, j]) => [i + head, j + head] as const),
    ...run(tail, a.length - tail, b.length - tail),
  ];

  const stretches: Stretch<A, B>[] = [];
  let [i, j] = [0, 0];
  for (const [x, y] of [...pairs, [a.length, b.length] as const]) {
    if (x > i || y > j) stretches.push({ isShared: false, a: a.slice(i, x), b: b.slice(j, y) });
    if (x < a.length) stretches.push({ isShared: true, a: a.slice(x, x + 1), b: b.slice(y, y + 1) });
    [i, j] = [x + 1, y + 1];
  }
  return stretches;
}

/** The items of `these` that have no match in `those`, in any order. Each match is used once. */
export function unmatched<Item>(
  these: Item[],
  those: Item[],
  isSame: (one: Item, other: Item) => boolean,
): Item[] {
  const free = [...those];
  return these.filter((item) => {
    const index = free.findIndex((other) => isSame(item, other));
    if (index >= 0) free.splice(index, 1);
    return index < 0;
  });
}
