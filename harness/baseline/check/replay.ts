import { DEFAULT_TIMEOUT_MS } from '../../driver/options.js';
import { withCleanUp } from '../../journey/clean-up.js';
import { LinkError } from '../../journey/links.js';
import { isStop, OutOfBounds, outOfBounds, Player } from '../../journey/player.js';
import type { Call } from '../../records/call.js';
import { describeStep, isCall } from '../../records/journey.js';
import type { Tool } from '../../records/tool.js';
import { whyLeftOut } from '../../safety/allow.js';
import { HarnessError } from '../../util/errors.js';
import { stopIfInterrupted } from '../../util/interrupt.js';
import { toolOf } from '../declaration.js';
import { activitiesInDoubt } from '../effects/concurrent.js';
import type { Baseline, RecordedCall, RecordedJourney, RecordedStep } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import { readRecordedAtOnce } from '../observe/claims.js';
import type { JourneyContext } from '../observe/journey-context.js';
import { act } from '../observe/observe-journey.js';
import {
  Normaliser,
  type ObservedCall,
  type ObservedJourney,
  type ObservedStep,
} from '../observe/observed-call.js';
import type { PatientWatch } from '../observe/patient-watch.js';
import type { Detected } from '../rules/sighting.js';
import { AfterJourney } from './after-journey.js';
import { JourneyComparison } from './comparison.js';
import {
  type EffectWaits,
  type GoesOn,
  IDLE_WAIT_MS,
  LONGEST_WAIT_MS,
  LOOK_AGAIN_MS,
} from './effect-waits.js';

export interface Replayed {
  found: Found[];
  /** By step, counted from 1. */
  calls: Map<number, Call>;
  /** The steps that were taken, as a recording would see them. */
  observed: ObservedJourney;
  /** Why the journey was cut short. */
  skipped: string | null;
  /** The calls that its clean-up failed to take back. */
  notUndone?: string[];
}

/** A redesign may load its scripts later. */
const LONGEST_TOOL_WAIT_MS = 6000;

/** What the journeys of one check share. */
export interface ReplayRun {
  policy: Policy;
  watch: PatientWatch;
  waits: EffectWaits;
}

/** Runs a recorded journey on the live page, and finds what differs. */
export function replayJourney(
  journey: RecordedJourney,
  baseline: Baseline,
  context: JourneyContext,
  shared: ReplayRun,
): Promise<Replayed> {
  return new Replay(journey, baseline, context, shared).run();
}

class Replay {
  readonly #result: Replayed;
  readonly #normaliser: Normaliser;
  readonly #player: Player;
  private readonly comparison: JourneyComparison;
  readonly #after: AfterJourney;
  /** A step whose recordings disagreed has run, so another such step may be unable to. */
  #passedUnstableStep = false;

  constructor(
    private readonly journey: RecordedJourney,
    baseline: Baseline,
    private readonly context: JourneyContext,
    private readonly shared: ReplayRun,
  ) {
    const observed = { startTools: [], steps: [] };
    const comparison = new JourneyComparison(baseline, journey, observed, shared.policy);
    this.comparison = comparison;
    this.#result = { found: comparison.found, calls: new Map(), observed, skipped: null };
    this.#normaliser = new Normaliser(context.webmcp.page.url(), context.secrets, context.normalisers);
    this.#player = new Player(context.webmcp, context);
    this.#after = new AfterJourney(comparison, context, this.#player, this.#normaliser, shared.waits);
  }

  async run(): Promise<Replayed> {
    const left = await withCleanUp(this.#player, this.journey, () => this.#takeSteps());
    this.#result.notUndone = left.map((text) => this.#normaliser.copy(text));
    this.comparison.clearWrites();
    return this.#result;
  }

  async #takeSteps(): Promise<void> {
    const { observed } = this.#result;
    observed.startTools = await this.#compareTools();
    let isOver = observed.startTools.length === 0 && this.journey.tools.length > 0;
    if (isOver) await this.#explainEmptiness();
    else if (this.#result.found.length > 0) await this.#explainHiding();
    await this.context.photograph?.(0);
    for (const [index, step] of this.journey.steps.entries()) {
      stopIfInterrupted();
      isOver = await this.#take(step, index + 1).then(
        () => isOver,
        (error: unknown) => this.#noteStop(error, step, index + 1) || isOver,
      );
      if (isOver) return;
    }
    const lastUrl = this.context.webmcp.page.url();
    await this.#after.regradeMovedFacts();
    if (this.comparison.hasDiverged) return;
    const before = this.#result.found.length;
    await this.#after.compareLasting(lastUrl, observed, this.#toolWaitMs);
    if (this.#result.found.length > before) await this.#after.regradeMovedFacts();
  }

  async #take(step: RecordedStep, number: number): Promise<void> {
    const { webmcp } = this.context;
    const { expected } = this.comparison;
    let live: ObservedStep;
    if (isCall(step)) {
      // A form's declaration may let it in as a read, and its blocked write would pass for a change.
      const reason = step.by !== 'person' && step.did?.writes && this.#whyWasLeftOut(step);
      if (reason) throw outOfBounds(step.call, reason);
      const wait = expected.isMissed(step.call) || this.comparison.hasDiverged ? 0 : undefined;
      const readNext = readRecordedAtOnce(this.journey.steps[number]);
      const call = await this.#player.take(step, wait, { clicksAlike: true, readNext });
      this.#result.calls.set(number, call);
      live = await this.#compareCall(step, number, call);
    } else {
      const { did: _, ...action } = step;
      live = this.#normaliser.acted(await act(this.#player, webmcp, action), []);
      this.comparison.note(number, this.comparison.differences(number, live));
    }
    this.#passedUnstableStep ||= step.did === null;
    await this.context.photograph?.(number);
    expected.advance(step.did ?? {});
    const tools = step.did ? await this.#compareTools(step) : this.#normaliser.tools(await webmcp.tools());
    this.#result.observed.steps[number - 1] = { ...live, tools };
  }

  async #compareCall(step: RecordedCall, number: number, call: Call): Promise<ObservedCall> {
    const { webmcp } = this.context;
    const { watch, waits } = this.shared;
    const awaitsTimers = !this.comparison.hasDiverged && call.outcome === 'ok';
    const finishesLate = step.did?.finishesLate;
    // "Processing" can meet what the call is expected to show, while the next step needs "Done".
    if (awaitsTimers && finishesLate) await watch.awaitOwnTimers(webmcp);
    const goesOn = waits.begin();
    let { observed, found } = await this.#awaitExpected(step, number, call, goesOn);
    // Last, so that a toast stays until the rest is drawn, also when its timer is run early.
    if (awaitsTimers && !finishesLate && (await watch.awaitNewTimers(webmcp)))
      ({ observed, found } = await this.#awaitExpected(step, number, call, goesOn));
    const { appeared = [], revealed = [] } = call.effects?.seen ?? {};
    if (appeared.length + revealed.length > 0) this.#after.confirmedAt.set(number, webmcp.page.url());
    this.comparison.note(number, found, observed.call.input);
    return observed;
  }

  /** Waits for what the baseline expects, as an assertion does: a pass is quick, and a slower page is no break. */
  async #awaitExpected(step: RecordedCall, number: number, call: Call, goesOn: GoesOn) {
    const { webmcp, hideCookies } = this.context;
    const { policy, watch } = this.shared;
    for (;;) {
      const doubts = activitiesInDoubt(step.did, call);
      if (doubts.length > 0) await watch.control(webmcp, doubts);
      await hideCookies();
      const observed = this.#normaliser.observed(call, []);
      const found = this.comparison.differences(number, observed);
      // The check has already failed, so a longer wait could not change the verdict.
      const isRed = this.comparison.hasDiverged || call.outcome !== step.did?.outcome;
      const patience = isRed ? LOOK_AGAIN_MS : webmcp.latest?.mayChange ? LONGEST_WAIT_MS : IDLE_WAIT_MS;
      const awaited = found
        .flatMap((one) => (one.mayStillCome ? { ...one, tool: step.call } : []))
        .filter((one) => policy.severityOf(one) !== null);
      if (!goesOn(awaited, patience) || !(await webmcp.latest?.awaitMoreEffects(LOOK_AGAIN_MS)))
        return { observed, found };
    }
  }

  async #compareTools(after?: RecordedStep): Promise<Tool[]> {
    const { webmcp } = this.context;
    const { expected } = this.comparison;
    let tools = await webmcp.tools({ settle: true });
    if (expected.awaitedIn(tools).length > 0 && !this.comparison.hasDiverged) {
      const goesOn = this.shared.waits.begin();
      while (goesOn(expected.awaitedIn(tools), this.#toolWaitMs) && !webmcp.channel.isDead)
        tools = await webmcp.toolsWhen((offered) => expected.awaitedIn(offered).length === 0, LOOK_AGAIN_MS);
      tools = await webmcp.tools({ settle: true });
    }
    const offered = this.#normaliser.tools(tools);
    this.comparison.noteTools(offered, after);
    return offered;
  }

  get #toolWaitMs(): number {
    const { timeout } = this.context.webmcp;
    return timeout === DEFAULT_TIMEOUT_MS ? LONGEST_TOOL_WAIT_MS : timeout;
  }

  async #explainEmptiness(): Promise<void> {
    const why = await this.context.webmcp.whyNoTools();
    if (!this.context.webmcp.hasWebMCP && !this.context.webmcp.isVisitor)
      throw new HarnessError(`No tools at ${this.context.webmcp.page.url()}. ${why}`);
    for (const found of this.#result.found)
      found.after = `The page has no tools. ${this.#normaliser.copy(why)}`;
  }

  /** The browser still lists the forms of a page that keeps its script tools to itself. */
  async #explainHiding(): Promise<void> {
    const why = await this.context.webmcp.whyHidden();
    if (why) for (const found of this.#result.found) if (found.kind === 'tool-removed') found.after = why;
  }

  /** Notes a step that could not be taken, and says whether that ends the journey. */
  #noteStop(error: unknown, step: RecordedStep, number: number): boolean {
    if (!isStop(error)) throw error;
    const { expected } = this.comparison;
    const reason = this.#normaliser.copy(error.message);
    const note = (difference: Detected) =>
      this.comparison.note(
        number,
        [difference],
        isCall(step) ? this.#normaliser.copy(step.input) : undefined,
      );
    // With live data, the row that a link stood for may be gone. A field that is gone is told by its own step.
    if (error instanceof LinkError && step.did?.live) {
      expected.advance(step.did);
      return false;
    }
    if (error instanceof OutOfBounds || (this.#passedUnstableStep && step.did === null)) {
      this.#result.skipped = `cut at step ${number}: ${reason.replace(/\.$/, '')}`;
      if (error instanceof OutOfBounds && isCall(step) && this.#whyWasLeftOut(step) === null)
        note({ kind: 'journey-cut', message: `The rest of the journey was not compared, as ${reason}.` });
      return true;
    }
    const why =
      error instanceof LinkError
        ? 'an earlier answer no longer has the value that its input uses'
        : 'the page does not offer the tool';
    const message = isCall(step)
      ? `The call cannot be made: ${why}.`
      : `The step ${describeStep(step)} cannot be taken.`;
    note({ kind: 'call-failed', message, after: reason });
    expected.advance(step.did ?? {});
    return !isCall(step);
  }

  /** Null when the bounds cover the call as it was recorded, so that only a change can have put it out of them. */
  #whyWasLeftOut(step: RecordedCall): string | null | undefined {
    const { webmcp, bounds } = this.context;
    const declared = this.comparison.expected.declarationOf(step.call);
    const history = { seen: webmcp.seen, formsThatWrite: new Set(step.did?.writes ? [step.call] : []) };
    return declared && whyLeftOut(toolOf(declared), bounds, history, step);
  }
}
