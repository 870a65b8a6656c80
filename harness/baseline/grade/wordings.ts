import { groupBy } from '../../util/lists.js';
import { idOfChange } from './change-id.js';
import type { Found } from './grade.js';
import type { Policy } from './policy.js';

const OF_WORDING = ['result-changed', 'result-reworded', 'description-changed'];

/**
 * The same text may change in many tools, and should need only one decision for each profile. Maps the id of each
 * change that only repeats the text changes of a `listed` one to that one's id.
 */
export function repeatedWordings(found: Found[], listed: string[], policy: Policy): Map<string, string> {
  const wordingOf = ({ kind, profile, before, after }: Found) =>
    OF_WORDING.includes(kind) &&
    typeof before === 'string' &&
    typeof after === 'string' &&
    /\p{L}/u.test(before)
      ? JSON.stringify([kind, profile, before, after])
      : null;
  const wordings = new Map(
    [...groupBy(found, (one) => idOfChange(one, policy))].map(([id, all]) => [
      id,
      new Set(all.map(wordingOf)),
    ]),
  );
  const firstWith = new Map<string | null, string>();
  for (const id of listed.toReversed())
    for (const wording of wordings.get(id) ?? []) firstWith.set(wording, id);
  const repeats = new Map<string, string>();
  for (const [id, own] of wordings) {
    const [first, ...others] = [...own].map((wording) => (wording === null ? id : firstWith.get(wording)));
    if (first !== undefined && first !== id && others.every((other) => other === first))
      repeats.set(id, first);
  }
  return repeats;
}
