import { acceptAll, acceptNamed, openChanges, saveAccepted } from '../baseline/accept/accept.js';
import { asChange } from '../baseline/accept/pending-changes.js';
import type { Pending } from '../baseline/accept/pending-file.js';
import { DEFAULT_BASELINE } from '../baseline/format/file.js';
import type { Change } from '../records/change.js';
import { describeAccepting } from '../report/accept.js';
import type { Outlet } from '../safety/outlet.js';
import { HarnessError } from '../util/errors.js';
import { acceptLine } from './rerun-command.js';
import { type Answer, answerOf, execute } from './execute.js';
import type { AcceptCommandOptions, CommandOptions } from './options.js';

/** What `accept` and `review` resolve to. */
export interface AcceptResult {
  /** False when `all` had to leave a change that keeps the check red. */
  ok: boolean;
  file: string;
  accepted: Change[];
  /** The last check's changes that were not accepted, including those that it merged into another change. */
  remaining: Change[];
}

/** @internal What became of the last check's changes between `before` and `after`. */
export function acceptAnswer(
  { file, before, after, ok }: { file: string; before: Pending; after: Pending; ok: boolean },
  options: CommandOptions,
  outlet: Outlet,
): Answer<AcceptResult> {
  const accepted = openChanges(before).filter(({ id }) => after.accepted.includes(id));
  const remaining = openChanges(after).map((change) => ({
    ...change,
    accept: change.edits ? acceptLine([change.id], options) : undefined,
  }));
  const result = { ok, file, accepted: accepted.map(asChange), remaining: remaining.map(asChange) };
  return answerOf(outlet, result, () => describeAccepting(outlet.release({ file, accepted, remaining })), ok);
}

/** @internal */
export function acceptCommand(ids: string[], options: AcceptCommandOptions): Promise<Answer<AcceptResult>> {
  return execute([], options, async (settings, outlet) => {
    if (ids.length === 0 && !options.all)
      throw new HarnessError('Name the changes to accept by their ids, or give --all.');
    const file = settings.baseline ?? DEFAULT_BASELINE;
    const { before, after } = await saveAccepted(file, (pending) => {
      const named = acceptNamed(pending, ids);
      return options.all ? acceptAll(named) : named;
    });
    const ok = !options.all || !openChanges(after).some(({ fails }) => fails);
    return acceptAnswer({ file, before, after, ok }, options, outlet);
  });
}
