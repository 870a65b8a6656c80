import type { CallOptions } from '../driver/options.js';
import { reachedServer } from '../journey/clean-up.js';
import { isStop } from '../journey/player.js';
import { stopIfInterrupted } from '../util/interrupt.js';
import { wayToRow } from './row-pages.js';
import { NOT_ITS_ROW, permissionFor } from './shared-data.js';
import { roleOf, ROLES } from '../meaning/tool-roles.js';
import { ANY_AGREEING } from '../meaning/confirm-buttons.js';
import type { Call } from '../records/call.js';
import { type AuthoredCall, isCall, type Step } from '../records/journey.js';
import type { Budget } from './budget.js';
import type { CandidateValues } from './candidate-values.js';
import type { ExploreOptions } from './options.js';
import type { Input } from './inputs.js';
import { requiredOf } from './parameters.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenCall } from './taken-step.js';
import type { KnownTools } from './known-tools.js';
import { isReader, readingOfRow, Readings, readingsOfRowPage } from './readings.js';
import { declining, type Route, routeOf, toAnyRow } from './routes.js';
import { showsWork, isWritingCall, roleOfCall, mayWrite } from './call-results.js';
import { SecondChances } from './second-chances.js';
import type { ToolProgress } from './tool-progress.js';

/** A tool that had no row of the explorer's own to work on is tried again when this changes. */
const rowsAndPageOf = ({ footprint, webmcp }: JourneyDraft) =>
  JSON.stringify([footprint.rows.map(({ handles }) => handles[0]?.value), webmcp.page.url()]);

/** Tries the tools that a page offers, for as long as one has something left to show. */
export class ToolTrials {
  readonly #readings = new Readings();
  readonly #chances: SecondChances;

  constructor(
    private readonly known: KnownTools,
    private readonly budget: Budget,
    private readonly options: ExploreOptions,
  ) {
    this.#chances = new SecondChances(options);
  }

  /** Those that may be called now, the most pressing first. */
  open(some: ToolProgress[], candidates: CandidateValues): ToolProgress[] {
    const open = this.budget.affordable(this.known.permitted(some.filter(({ isOpen }) => isOpen)));
    const ranks = new Map(open.map((one) => [one, one.rank(candidates)]));
    return open.sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
  }

  /** Takes steps that are known to work. */
  async play(draft: JourneyDraft, steps: Step[]): Promise<void> {
    for (const step of steps) {
      stopIfInterrupted();
      if (isCall(step)) {
        await draft.awaitTool(step.call);
        await this.#repeat(draft, { ...step });
      } else {
        await this.#readLists(draft);
        await draft.act(this.options.isLive ? toAnyRow(step) : step);
      }
    }
  }

  /** On live data, what another journey read may be gone, so each reads anew what its inputs can link to. */
  async #readLists(draft: JourneyDraft): Promise<void> {
    if (!this.options.isLive || draft.place === 'links') return;
    for (const { tool, hasAnswered } of this.#readers(draft)) {
      const isRead = draft.calls.some(({ call }) => call.tool === tool.name);
      if (hasAnswered && !isRead && requiredOf(tool).length === 0)
        await this.#read(draft, draft.stepWith(tool, {}));
    }
  }

  /** These reads are no tries, so each is still made on a row of the site's own. */
  async readRowPage(draft: JourneyDraft, maker: ToolProgress): Promise<void> {
    for (const step of readingsOfRowPage(draft, this.#readers(draft))) {
      maker.toolsOfRowPage ??= this.known.permitted(this.known.meet(draft));
      for (const reader of this.known.named(step.call)) reader.triedAfter.add(maker.tool.name);
      await this.#read(draft, step);
    }
  }

  /** Makes a call that `beforeCleanUp` asks for. */
  async takeOutsideBudget(draft: JourneyDraft, step: AuthoredCall): Promise<Call | null> {
    if (!this.options.sharesData) return await draft.player.take(step, 0);
    return (await this.#write(draft, step, { isFree: true }))?.taken.call ?? null;
  }

  /** Says no to a tool's question, and reads what that left. False when no way to say so was found. */
  async decline(draft: JourneyDraft, question: Route): Promise<boolean> {
    const steps = declining(question);
    const last = steps.pop() as AuthoredCall;
    await this.play(draft, steps);
    await draft.awaitTool(last.call);
    const { call } = (await this.#write(draft, last))?.taken ?? {};
    return call?.outcome !== 'timed-out' && Boolean(call?.effects?.dialogs.length);
  }

  /** False when the page cannot be used again: a call hung and may still be waiting, or a form's write was blocked. */
  async tryAll(draft: JourneyDraft): Promise<boolean> {
    await this.#readLists(draft);
    while (this.budget.left > 0) {
      stopIfInterrupted();
      const offered = this.known.meet(draft).filter(({ tool }) => !draft.hasSubmitted(tool));
      for (const one of offered)
        if (one.held && draft.footprint.rows.length > 0 && one.held.at !== rowsAndPageOf(draft)) one.reopen();
      const [next] = this.open(offered, draft.candidates);
      // Before anything is taken away or left, the others get their second chance.
      const isLast = !next || ROLES.indexOf(next.role) >= ROLES.indexOf('leaves');
      if (isLast && this.#chances.reopen(this.known.permitted(offered), draft)) continue;
      if (!next) break;
      if (next.role === 'undoes' || next.role === 'commits') await this.#makeAgain(draft, next);
      if ((await this.#try(draft, next))?.outcome === 'timed-out') {
        this.#chances.noteHang(draft, next);
        return false;
      }
      if (this.known.triedToWrite(next.tool.name, draft)) return false;
    }
    return true;
  }

  async #try(draft: JourneyDraft, progress: ToolProgress): Promise<Call | undefined> {
    const tool = draft.tools.find(({ name }) => name === progress.tool.name);
    if (!tool) return undefined;
    const permission = ({ value }: Input) =>
      this.options.sharesData ? permissionFor(progress, tool, value, draft, this.known) : 'free';
    const admits = (input: Input) => {
      const given = permission(input);
      if (given === 'free' || given === 'blocked') return true;
      if (!progress.worked) progress.held = { at: rowsAndPageOf(draft), ...(given !== 'never' && given) };
      return false;
    };
    progress.held = undefined;
    const input = this.known.permits(tool) ? progress.nextInput(tool, draft.candidates, admits) : null;
    const made = draft.unspentMakes;
    for (const { call } of made) progress.triedAfter.add(call.tool);
    const step = input && draft.stepFor(tool, input, progress.hung ? { click: ANY_AGREEING } : {});
    const blockWrites = input !== null && permission(input) === 'blocked';
    const done = step && (await this.#write(draft, step, { blockWrites }));
    if (!input || !done) {
      if (progress.held) progress.reason = NOT_ITS_ROW;
      return void (progress.exhausted = true);
    }

    const { taken, row, changedReadings } = done;
    const { call } = taken;
    const hasWorked = isWritingCall(call) && progress.role !== 'reads' && showsWork(call);
    if (hasWorked && (progress.role === 'makes' || row) && !tool.consequential && progress.hits < 2) {
      const same = draft.unspentMakes.filter((made) => made.call.tool === call.tool);
      progress.supply = routeOf(draft, [...same, taken]);
    }
    if (hasWorked && call.effects?.dialogs.some(({ type }) => type === 'button' || type === 'confirm'))
      progress.question ??= routeOf(draft, [...made.slice(-1), taken]);
    progress.note(taken, input, changedReadings);
    if (blockWrites && this.known.triedToWrite(tool.name, draft)) {
      progress.reason = NOT_ITS_ROW;
      progress.exhausted = true;
    }
    if (row && !progress.hasRowPage)
      progress.hasRowPage = Boolean(await wayToRow(row, draft.webmcp.page, this.known.pages));
    return call;
  }

  #readers(draft: JourneyDraft): ToolProgress[] {
    const offered = this.known.permitted(this.known.meet(draft));
    return offered.filter((one) => isReader(one, draft, this.options));
  }

  /** Makes a call. A write gets the same reads before and after it, and a row that it made is read by its id. */
  async #write(
    draft: JourneyDraft,
    step: AuthoredCall,
    { reads = true, isFree = false, blockWrites = false } = {},
  ) {
    const tool = draft.tools.find(({ name }) => name === step.call);
    const isWrite = tool && !['reads', 'leaves'].includes(roleOf(tool));
    const read = (one: AuthoredCall) => this.#read(draft, one);
    const earlier =
      isWrite && reads ? await this.#readings.before(step, draft, this.#readers(draft), read) : [];
    const taken = await (isFree
      ? draft.call(step)
      : this.#call(draft, step, blockWrites ? { blockWrites } : {}));
    if (!taken) return undefined;
    const { call } = taken;
    const [progress] = this.known.named(step.call);
    if (progress && isWrite) progress.reachesServer ||= reachedServer(call);
    if (
      !tool ||
      !mayWrite(tool) ||
      !(reachedServer(call) || (isWrite && (showsWork(call) || call.effects?.dialogs.length)))
    )
      return { taken, changedReadings: false };

    const pairs = call.outcome === 'timed-out' ? [] : await this.#readings.after(taken, earlier, read);
    const row = isWrite ? draft.footprint.note(taken, pairs) : undefined;
    if (row && progress) progress.makesRows = true;
    for (const { value, sentAs } of row?.handles ?? []) if (!sentAs) draft.candidates.madeIds.add(value);
    for (const reader of row && reads ? this.#readers(draft) : []) {
      const reading = row && readingOfRow(draft, reader.tool, row);
      if (reading) await read(reading);
    }
    return {
      taken,
      row,
      changedReadings: pairs.some(({ before, after }) => before.call.raw !== after.call.raw),
    };
  }

  /** Repeats a step that is known to work. It needs reads around it only to find what to undo. */
  #repeat(draft: JourneyDraft, step: AuthoredCall): Promise<unknown> {
    const [progress] = this.known.named(step.call);
    const reads = progress?.makesRows || (this.options.sharesData && progress?.reachesServer);
    return this.#write(draft, step, { reads: Boolean(reads) });
  }

  /** On shared data a read tells what is to be undone, so it is made even when the budget is spent. */
  async #read(draft: JourneyDraft, step: AuthoredCall): Promise<TakenCall | undefined> {
    if (!draft.offers(step.call)) return undefined;
    const isOwed = this.options.sharesData && draft.calls.some(({ call }) => reachedServer(call));
    const taking = this.budget.spare > 1 ? this.#call(draft, step) : isOwed ? draft.call(step) : undefined;
    return await taking?.catch((error: unknown) => {
      if (!isStop(error)) throw error;
      return undefined;
    });
  }

  /** A tool that takes something away or orders it needs something to be there. */
  async #makeAgain(draft: JourneyDraft, next: ToolProgress): Promise<void> {
    const last = draft.calls.findLast(({ call }) => isWritingCall(call) && roleOfCall(call) !== 'reads');
    if (
      this.options.writesArePermanent ||
      draft.unspentMakes.length > 0 ||
      last?.call.tool === next.tool.name
    )
      return;
    for (const { tool, role } of this.known.meet(draft)) {
      if (role !== 'makes' || tool.consequential || draft.hasSubmitted(tool)) continue;
      const made = draft.calls.filter(
        ({ call }) => call.tool === tool.name && showsWork(call) && !call.navigation?.status,
      );
      for (const { step } of made.slice(0, next.role === 'undoes' ? 3 : 2))
        if (draft.offers(step.call) && this.budget.spare > 0)
          await this.#repeat(draft, { ...step, as: undefined });
    }
  }

  async #call(draft: JourneyDraft, step: AuthoredCall, extra?: CallOptions): Promise<TakenCall | undefined> {
    if (!this.budget.spend()) return undefined;
    const taken = await draft.call(step, extra);
    this.options.onCall?.(taken.call);
    return taken;
  }
}
