import { shareNoun } from '../meaning/fields.js';
import { isWritingCall, roleOfCall, showsWork } from './call-results.js';
import type { JourneyDraft } from './journey-draft.js';
import type { ExploreOptions } from './options.js';
import { parametersOf } from './parameters.js';
import { routeOf } from './routes.js';
import type { TakenCall } from './taken-step.js';
import type { ToolProgress } from './tool-progress.js';

/** Whether it is a read without parameters whose answer may follow the screen, which a search has changed since. */
function followsView({ tool, hits }: ToolProgress, { calls }: JourneyDraft): boolean {
  const since = calls.findLastIndex(({ call }) => call.tool === tool.name);
  const filters = ({ call }: TakenCall) =>
    roleOfCall(call) === 'reads' && call.effects?.seen.changed && shareNoun(call.tool, tool.name);
  return (
    tool.readOnly &&
    hits > 0 &&
    parametersOf(tool).length === 0 &&
    since >= 0 &&
    calls.slice(since + 1).some(filters)
  );
}

/** Gives each tool one more chance after a write, one after the view changed, and one after it hung. */
export class SecondChances {
  readonly #afterWriting = new Set<ToolProgress>();
  readonly #afterFiltering = new Set<ToolProgress>();
  readonly #afterHanging = new Set<ToolProgress>();

  constructor(private readonly options: ExploreOptions) {}

  /** Goes back to the tools that have shown little, now that more is known or more has happened. */
  reopen(offered: ToolProgress[], draft: JourneyDraft): boolean {
    if (offered.filter((one) => one.reopenForNewValues(draft.candidates)).length > 0) return true;
    const writes = draft.calls.map(({ call }) => isWritingCall(call) && showsWork(call));
    const hasWaited = ({ tool }: ToolProgress) =>
      writes.lastIndexOf(true) > draft.calls.findIndex(({ call }) => call.tool === tool.name);
    const hasFailed = ({ tries, hits, hung, worked, tool }: ToolProgress) =>
      tries > 0 && hits === 0 && !hung && !(worked && !tool.readOnly);
    const failed = offered.filter((one) => hasFailed(one) && hasWaited(one) && !this.#afterWriting.has(one));
    const viewers = offered.filter((one) => followsView(one, draft) && !this.#afterFiltering.has(one));
    for (const progress of failed) this.#afterWriting.add(progress);
    for (const progress of viewers) this.#afterFiltering.add(progress);
    for (const progress of [...failed, ...viewers]) progress.reopen();
    return failed.length + viewers.length > 0;
  }

  /** A tool that hung may wait for a confirmation. It gets one more call on a fresh page, which agrees to that. */
  noteHang(draft: JourneyDraft, progress: ToolProgress): void {
    if (this.options.allow !== 'all' || this.options.writesArePermanent || this.#afterHanging.has(progress))
      return;
    this.#afterHanging.add(progress);
    progress.route = routeOf(draft, draft.unspentMakes.slice(-1));
    progress.reopen();
  }
}
