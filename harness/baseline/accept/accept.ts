import { HarnessError } from '../../util/errors.js';
import { unique } from '../../util/lists.js';
import { whileLocked } from '../../util/lock.js';
import { didYouMean, listed, show } from '../../util/text.js';
import { writeBaseline } from '../format/file.js';
import type { PendingChange } from './pending-changes.js';
import { acceptedBaseline, type Pending, readPending, writePending } from './pending-file.js';

export function openChanges({ changes, accepted }: Pending): PendingChange[] {
  return changes.filter(({ id }) => !accepted.includes(id));
}

function withAccepted(pending: Pending, changes: PendingChange[]): Pending {
  const ids = changes.flatMap(({ id, settles }) => [id, ...settles]);
  return { ...pending, accepted: unique([...pending.accepted, ...ids]) };
}

/** Accepts the changes with these ids, or throws and accepts none. */
export function acceptNamed(pending: Pending, ids: string[]): Pending {
  const named = ids.map((given) => {
    const change = pending.changes.find(({ id }) => id === given.trim().toLowerCase());
    const open = openChanges(pending).map(({ id }) => id);
    const hint =
      open.length > 0
        ? didYouMean(given, open) || ` Its changes are ${listed(open, 200)}.`
        : ' It has none left.';
    if (!change) throw new HarnessError(`The last check has no change ${show(given, 40)}.${hint}`);
    if (!change.edits)
      throw new HarnessError(
        `${change.id} (${change.kind}) cannot be accepted on its own. Fix or accept the other changes and check again, or record again.`,
      );
    return change;
  });
  return withAccepted(pending, named);
}

/** Accepts every change but the calls that now fail, and what may follow from them. */
export function acceptAll(pending: Pending): Pending {
  const isFailing = (id: string) =>
    pending.changes.some((other) => other.id === id && other.held === 'now fails');
  return withAccepted(
    pending,
    openChanges(pending).filter(({ held, edits, settles }) => !held && edits && !settles.some(isFailing)),
  );
}

/** Writes the baseline with what `choose` accepts of the last check's results, and keeps the rest of them for later. */
export function saveAccepted(
  file: string,
  choose: (pending: Pending) => Pending,
): Promise<{ before: Pending; after: Pending }> {
  return whileLocked(file, () => {
    const before = readPending(file);
    const after = choose(before);
    if (after.accepted.length === before.accepted.length) return { before, after };
    const baseline = acceptedBaseline(after);
    if (Object.keys(baseline.tools).length === 0)
      throw new HarnessError(
        'Nothing was accepted: the baseline would have no tool left, and would pass any page.',
      );
    writeBaseline(file, baseline);
    writePending(file, after);
    return { before, after };
  });
}
