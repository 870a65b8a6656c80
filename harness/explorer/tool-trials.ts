import { ROLES } from '../meaning/tool-roles.js';
import { ANY_AGREEING } from '../meaning/confirm-buttons.js';
import { shareNoun } from '../meaning/fields.js';
import type { Call } from '../records/call.js';
import { type AuthoredCall, isCall, type Step } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { Budget } from './budget.js';
import type { CandidateValues } from './candidate-values.js';
import type { ExploreOptions } from './explorer.js';
import { parametersOf } from './inputs.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenCall } from './journey-draft.js';
import type { KnownTools } from './known-tools.js';
import { Readings } from './readings.js';
import { declining, type Route, routeOf } from './routes.js';
import { isTelling, isWritingCall, roleOfCall } from './telling.js';
import type { ToolProgress } from './tool-progress.js';

/** A read without parameters may tell of what the page shows, and a search has changed that since it was called. */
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

/** Tries the tools that a page offers, for as long as one has something left to show. */
export class ToolTrials {
  readonly #readings = new Readings();
  /** Each gets one more chance after a write, one after the view changed, and one after it hung. */
  readonly #retried = {
    afterWriting: new Set<ToolProgress>(),
    afterFiltering: new Set<ToolProgress>(),
    afterHanging: new Set<ToolProgress>(),
  };

  constructor(
    private readonly known: KnownTools,
    private readonly budget: Budget,
    private readonly options: ExploreOptions,
  ) {}

  /** Those that may be called now, the most pressing first. */
  open(some: ToolProgress[], candidates: CandidateValues): ToolProgress[] {
    const open = this.budget.affordable(this.known.permitted(some.filter(({ isOpen }) => isOpen)));
    const ranks = new Map(open.map((one) => [one, one.rank(candidates)]));
    return open.sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
  }

  /** Takes steps that are known to work. */
  async play(draft: JourneyDraft, steps: Step[]): Promise<void> {
    for (const step of steps) {
      if (isCall(step)) await draft.awaitTool(step.call);
      await (isCall(step) ? this.#call(draft, { ...step }) : draft.act(step));
    }
  }

  /** Says no to a tool's question, and reads what that left. False when no way to say so was found. */
  async decline(draft: JourneyDraft, question: Route): Promise<boolean> {
    await this.play(draft, declining(question));
    const taken = draft.calls.at(-1);
    if (!taken || taken.call.outcome === 'timed-out' || !taken.call.effects?.dialogs.length) return false;
    await this.#readAfter(taken, draft);
    return true;
  }

  /** False when the page is spent: a call hung and may still be waiting, or a form's write was blocked. */
  async tryAll(draft: JourneyDraft): Promise<boolean> {
    while (this.budget.left > 0) {
      const offered = this.known.meet(draft).filter(({ tool }) => !draft.hasSubmitted(tool));
      const [next] = this.open(offered, draft.candidates);
      // Before anything is taken away or left, the others get their second chance.
      const isLast = !next || ROLES.indexOf(next.role) >= ROLES.indexOf('leaves');
      if (isLast && this.#reopen(this.known.permitted(offered), draft)) continue;
      if (!next) break;
      if (next.role === 'undoes' || next.role === 'commits') await this.#makeAgain(draft, next);
      if ((await this.#try(draft, next))?.outcome === 'timed-out') {
        this.#noteHang(draft, next);
        return false;
      }
      if (this.known.triedToWrite(next.tool.name, draft)) return false;
    }
    return true;
  }

  async #try(draft: JourneyDraft, progress: ToolProgress): Promise<Call | undefined> {
    const tool = draft.tools.find(({ name }) => name === progress.tool.name);
    if (!tool) return undefined;
    const input = this.known.permits(tool) ? progress.nextInput(tool, draft.candidates) : null;
    const made = draft.standingMakes;
    for (const { call } of made) progress.triedAfter.add(call.tool);
    const call =
      input &&
      (await this.#call(draft, draft.stepFor(tool, input, progress.hung ? { click: ANY_AGREEING } : {})));
    if (!input || !call) return void (progress.exhausted = true);

    const taken = draft.calls.at(-1) as TakenCall;
    const hasWorked = isWritingCall(call) && progress.role !== 'reads' && isTelling(call);
    if (hasWorked && progress.role === 'makes' && !tool.consequential && progress.hits < 2)
      progress.supply = routeOf(
        draft,
        draft.standingMakes.filter((made) => made.call.tool === call.tool),
      );
    if (hasWorked && call.effects?.dialogs.some(({ type }) => type === 'button' || type === 'confirm'))
      progress.question ??= routeOf(draft, [...made.slice(-1), taken]);

    let changedReadings = false;
    try {
      changedReadings = hasWorked && progress.role !== 'leaves' && (await this.#readAfter(taken, draft));
    } finally {
      progress.note(taken, input, changedReadings);
    }
    return call;
  }

  #readAfter(write: TakenCall, draft: JourneyDraft): Promise<boolean> {
    // A tool that is not marked as a read may filter the page or leave it, and is not used if it was seen to.
    const staysPut = ({ name, readOnly }: Tool) =>
      readOnly ||
      (!this.options.sparing &&
        !draft.webmcp.calls.some(
          (call) => call.tool === name && (call.navigation || call.effects?.seen.changed),
        ));
    const offered = this.known.permitted(this.known.meet(draft));
    const readers = offered.filter(
      ({ role, tool, leadsAway }) =>
        role === 'reads' && !leadsAway && staysPut(tool) && !draft.hasSubmitted(tool),
    );
    return this.#readings.takeAfter(write, draft, readers, async (step) =>
      this.budget.spare > 1 ? await this.#call(draft, step) : undefined,
    );
  }

  /** A tool that takes something away or orders it needs something to be there. */
  async #makeAgain(draft: JourneyDraft, next: ToolProgress): Promise<void> {
    const last = draft.calls.findLast(({ call }) => isWritingCall(call) && roleOfCall(call) !== 'reads');
    if (this.options.sparing || draft.standingMakes.length > 0 || last?.call.tool === next.tool.name) return;
    for (const { tool, role } of this.known.meet(draft)) {
      if (role !== 'makes' || tool.consequential || draft.hasSubmitted(tool)) continue;
      const made = draft.calls.filter(
        ({ call }) => call.tool === tool.name && isTelling(call) && !call.navigation?.status,
      );
      for (const { step } of made.slice(0, next.role === 'undoes' ? 3 : 2))
        if (draft.offers(step.call) && this.budget.spare > 0)
          await this.#call(draft, { ...step, as: undefined });
    }
  }

  /** Goes back to the tools that have shown little, now that more is known or more has happened. */
  #reopen(offered: ToolProgress[], draft: JourneyDraft): boolean {
    if (offered.filter((one) => one.returnForValues(draft.candidates)).length > 0) return true;
    const writes = draft.calls.map(({ call }) => isWritingCall(call) && isTelling(call));
    const hasWaited = ({ tool }: ToolProgress) =>
      writes.lastIndexOf(true) > draft.calls.findIndex(({ call }) => call.tool === tool.name);
    const hasFailed = ({ tries, hits, hung, worked, tool }: ToolProgress) =>
      tries > 0 && hits === 0 && !hung && !(worked && !tool.readOnly);
    const failed = offered.filter(
      (one) => hasFailed(one) && hasWaited(one) && !this.#retried.afterWriting.has(one),
    );
    const viewers = offered.filter(
      (one) => followsView(one, draft) && !this.#retried.afterFiltering.has(one),
    );
    for (const progress of failed) this.#retried.afterWriting.add(progress);
    for (const progress of viewers) this.#retried.afterFiltering.add(progress);
    for (const progress of [...failed, ...viewers]) progress.reopen();
    return failed.length + viewers.length > 0;
  }

  /** On a fresh page, and with what had been made, it is called again and its question answered. */
  #noteHang(draft: JourneyDraft, progress: ToolProgress): void {
    if (this.options.allow !== 'all' || this.options.sparing || this.#retried.afterHanging.has(progress))
      return;
    this.#retried.afterHanging.add(progress);
    progress.route = routeOf(draft, draft.standingMakes.slice(-1));
    progress.reopen();
  }

  async #call(draft: JourneyDraft, step: AuthoredCall): Promise<Call | undefined> {
    if (!this.budget.spend()) return undefined;
    const call = await draft.call(step);
    this.options.onCall?.(call);
    return call;
  }
}
