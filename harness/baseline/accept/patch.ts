import { unique } from '../../util/lists.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import type { Policy } from '../grade/policy.js';
import type { ObservedJourney } from '../observe/observed-call.js';
import { type Edit, fewestEdits } from './edits.js';

/** What accepting a change does to one journey. */
export interface Patch {
  /** Paths start at the unshared journey. */
  edits: Edit[];
  /** The ids of other changes in the same place that cannot be told apart from this one, and go with it. */
  settles: string[];
  /** The steps that it takes out of the journey or renames, counted from 1. */
  steps?: number[];
}

/** A journey beside what one check saw of it. */
export interface Replay {
  baseline: Baseline;
  journey: RecordedJourney;
  observed: ObservedJourney;
  policy: Policy;
}

/**
 * The fewest edits that make the wanted changes go away and cause no new one. Each try is checked with the rules
 * themselves, so what they do not compare, such as a masked value, stays as it was.
 */
export function leastPatch(
  wanted: string[],
  candidates: Edit[][],
  changesWith: (edits: Edit[]) => string[],
): Patch | null {
  const present = changesWith([]);
  const suffices = (edits: Edit[]) =>
    changesWith(edits).every((id) => present.includes(id) && !wanted.includes(id));
  const enough = candidates.find(suffices);
  if (!enough) return null;
  const edits = fewestEdits(enough, suffices);
  const left = changesWith(edits);
  return { edits, settles: unique(present.filter((id) => !left.includes(id) && !wanted.includes(id))) };
}
