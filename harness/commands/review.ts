import { acceptNamed, openChanges, saveAccepted } from '../baseline/accept/accept.js';
import { readPending } from '../baseline/accept/pending-file.js';
import { DEFAULT_BASELINE } from '../baseline/format/file.js';
import { describeForReview } from '../report/accept.js';
import { acceptAnswer, type AcceptResult } from './accept.js';
import { type Answer, execute } from './execute.js';
import type { CommandOptions } from './options.js';

/** Shows a change, and gives the person's choice. */
export type Reviewer = (change: string) => Promise<'accept' | 'skip' | 'quit'>;

/** Asks about each change of the last check. What is accepted is saved at once, so that stopping loses nothing. */
export function reviewCommand(reviewer: Reviewer, options: CommandOptions): Promise<Answer<AcceptResult>> {
  return execute([], options, async (settings, outlet) => {
    const file = settings.baseline ?? DEFAULT_BASELINE;
    const before = readPending(file);
    const changes = openChanges(before).filter(({ edits }) => edits);
    let after = before;
    for (const [index, change] of changes.entries()) {
      if (after.accepted.includes(change.id)) continue;
      const choice = await reviewer(
        describeForReview(outlet.release(change), `${index + 1} of ${changes.length}`),
      );
      if (choice === 'quit') break;
      if (choice === 'skip') continue;
      ({ after } = await saveAccepted(file, (pending) => acceptNamed(pending, [change.id])));
    }
    return acceptAnswer({ file, before, after, ok: true }, options, outlet);
  });
}
