import { type Event, readAt } from './history.js';
import { changedOnlyThat, removedThenGone } from './of-changing.js';
import { madeThenFound, movesBySameAmount } from './of-making.js';
import { count, filter, limit, order, rowAskedFor } from './of-one-read.js';
import { filled } from './filled.js';
import { doneWhenItAnswers, oneProfilesOwn, sameAfterReload } from './of-time.js';
import type { Claim, Property } from './property.js';

export const PROPERTIES: readonly Property[] = [
  madeThenFound,
  changedOnlyThat,
  removedThenGone,
  rowAskedFor,
  filter,
  order,
  count,
  limit,
  filled,
  movesBySameAmount,
  sameAfterReload,
  doneWhenItAnswers,
  oneProfilesOwn,
];

export interface NamedClaim extends Claim {
  property: string;
  /** Such as `filter: items[*].status, status`. */
  name: string;
}

/** Every claim about the read at this place of the history. None if no read is there. */
export function claimsAt(history: Event[], index: number): NamedClaim[] {
  const read = readAt(history, index);
  if (!read) return [];
  return PROPERTIES.flatMap((property) =>
    [...property.claims(read)].map((claim) => ({
      ...claim,
      property: property.id,
      name: `${property.id}: ${claim.about.join(', ')}`,
    })),
  );
}

/** It should hold and does not, which is a bug even with no baseline. */
export const isContradicted = ({ holds, isExpected }: Claim) => holds === false && Boolean(isExpected);

/** It holds, and not by luck. */
export const isBorneOut = ({ holds, isExpected, witness }: Claim) =>
  holds === true && (Boolean(isExpected) || witness === true);

export const describeContradiction = ({ says, instead }: Claim) => `Expected that ${says}, but ${instead}.`;
