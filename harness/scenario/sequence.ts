import { callsIn, type Expected, type ExpectedCall, requiredCalls } from './scenario.js';

/** Such a group is matched by trying its members in every order. */
export const MOST_IN_NESTED_GROUP = 12;

/** The calls that were made, as far as their order is concerned. */
export interface Sequence {
  length: number;
  matches(expected: ExpectedCall, index: number): boolean;
  /** The call needs no expectation of its own. */
  tolerated(index: number): boolean;
}

/** Whether any reading of the expectations fits. No greedy choice is made, so `[a?, a]` fits `a`. */
export function fits(expected: Expected[], sequence: Sequence): boolean {
  const ends = endsOf({ ordered: expected }, 0, sequence);
  return ends.some((end) => range(end, sequence.length).every((index) => sequence.tolerated(index)));
}

/** Every place at which the node can end, if it starts at `start`. */
function endsOf(node: Expected, start: number, sequence: Sequence): number[] {
  if ('functionName' in node) return endsOfCall(node, start, sequence);
  if ('ordered' in node) {
    const advance = (places: number[], child: Expected) => [
      ...new Set(places.flatMap((place) => endsOf(child, place, sequence))),
    ];
    return node.ordered.reduce(advance, [start]);
  }
  if (node.unordered.some((child) => !('functionName' in child))) {
    return endsInAnyOrder(node.unordered, start, sequence);
  }
  const calls = callsIn(node.unordered);
  return range(start, sequence.length + 1).filter((end) => pairsUp(calls, range(start, end), sequence));
}

function endsOfCall(call: ExpectedCall, start: number, sequence: Sequence): number[] {
  const ends = call.optional ? [start] : [];
  for (const index of range(start, sequence.length)) {
    if (sequence.matches(call, index)) ends.push(index + 1);
    if (!sequence.tolerated(index)) break;
  }
  return ends;
}

/** Members do not interleave. A state is the members used so far, as bits, and the place reached. */
function endsInAnyOrder(members: Expected[], start: number, sequence: Sequence): number[] {
  const placesByUsed = new Map([[0, new Set([start])]]);
  const all = 2 ** members.length - 1;
  const known = new Map<string, number[]>();
  for (let used = 0; used < all; used++) {
    for (const place of placesByUsed.get(used) ?? []) {
      for (const [index, member] of members.entries()) {
        const next = used | (1 << index);
        if (next === used) continue;
        const ends = known.get(`${index} ${place}`) ?? endsOf(member, place, sequence);
        known.set(`${index} ${place}`, ends);
        placesByUsed.set(next, new Set([...(placesByUsed.get(next) ?? []), ...ends]));
      }
    }
  }
  return [...(placesByUsed.get(all) ?? [])];
}

/**
 * Whether each required call can have a call of its own, and each call that is not tolerated an expectation
 * of its own. If either holds alone, one pairing does both (the Mendelsohn-Dulmage theorem).
 */
function pairsUp(calls: ExpectedCall[], indexes: number[], sequence: Sequence): boolean {
  const intolerable = indexes.filter((index) => !sequence.tolerated(index));
  return (
    canMatchAll(requiredCalls(calls), indexes, (call, index) => sequence.matches(call, index)) &&
    canMatchAll(intolerable, calls, (index, call) => sequence.matches(call, index))
  );
}

/** Bipartite matching by augmenting paths. */
function canMatchAll<A, B>(items: A[], places: B[], matches: (item: A, place: B) => boolean): boolean {
  if (items.length > places.length) return false;
  const holders = new Map<number, A>();
  const assign = (item: A, tried: Set<number>): boolean =>
    places.some((place, index) => {
      if (tried.has(index) || !matches(item, place)) return false;
      tried.add(index);
      const holder = holders.get(index);
      if (holder !== undefined && !assign(holder, tried)) return false;
      holders.set(index, item);
      return true;
    });
  return items.every((item) => assign(item, new Set()));
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, offset) => from + offset);
}
