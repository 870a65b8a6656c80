import { failureOf } from '../driver/errors.js';
import { type Role, roleOf, roleOfName, ROLES } from '../meaning/tool-roles.js';
import { contextOf } from '../records/call.js';
import type { AuthoredCall } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { JsonObject } from '../util/json.js';
import { clip, show } from '../util/text.js';
import type { CandidateValues } from './candidate-values.js';
import { InputEvidence } from './input-evidence.js';
import { type Admits, type DataOptions, InputPlan } from './input-plan.js';
import type { Input } from './inputs.js';
import type { ExploreOptions } from './options.js';
import { requiredOf } from './parameters.js';
import type { TakenCall } from './taken-step.js';
import { kindOfUrl, plainStepOf, type Route } from './routes.js';
import { cameUpEmpty, showsWork } from './call-results.js';

/** How many successful calls to aim for, by role. A read is cheap, and each write shows less than the one before. */
const WANTED: Record<Role, number> = { reads: 4, makes: 3, changes: 4, undoes: 3, commits: 1, leaves: 2 };

/** Beyond those, up to this many, to send each option once or to find an input that makes a difference. */
const MOST_HITS = 8;
const MOST_MISSES = 6;

/** How often a tool is gone back to for values that came later. */
const MOST_REOPENINGS = 3;

/** What the explorer has tried with one tool, and what came of it. */
export class ToolProgress {
  readonly role: Role;
  readonly evidence = new InputEvidence();
  /** The calls with an input of the explorer's choosing, as opposed to repeats. */
  tries = 0;
  /** The calls that succeeded and showed what it does. */
  hits = 0;
  /** Whether any call was `ok`, even with an empty answer. */
  worked = false;
  /** Whether any call succeeded with an answer that was not empty. */
  hasAnswered = false;
  /** Why it has not worked so far. */
  reason = 'the budget of calls ran out (--budget)';
  /** Nothing more can be tried, unless the page changes. */
  exhausted = false;
  /** It hung, as a tool does that waits for the page's own confirmation. */
  hung: boolean;
  /** A call of it has led to another page. */
  leadsAway = false;
  lastInput: JsonObject | undefined;
  /** The first step of it that worked. */
  example: AuthoredCall | undefined;
  /** For a tool that makes things: the steps that make some, for the tools that need them. */
  supply: Route | undefined;
  /** A reading tool has answered otherwise after a call of it. */
  isReadBack = false;
  /** For a tool that asks the person: the steps up to a call of it whose question was answered with yes. */
  question: Route | undefined;
  /** A call of it has made a row that can be told from the others. */
  makesRows = false;
  /** That row has a page of its own. */
  hasRowPage = false;
  /** Set once that page has been read. */
  toolsOfRowPage: ToolProgress[] | undefined;
  reachesServer = false;
  /** Something that it wrote could not be undone. */
  leavesData = false;
  /** On shared data it had no row of the explorer's own to work on. `maker` could make one. */
  held: { at: string; maker?: ToolProgress } | undefined;
  /** The tools that had made something before this one was tried. */
  readonly triedAfter = new Set<string>();
  readonly #plan: InputPlan;
  readonly #tally = { idle: 0, misses: 0, failures: 0, judged: 0, reopenings: 0 };
  readonly #accepted = { madeUpText: false, realIds: false };
  #wanted: number;
  /** After this many hits it is left alone, whatever options have not been sent. */
  #enough = Infinity;

  /** `route` leads to `url`, where the tool was first offered. `once`: one call that works is enough. */
  constructor(
    readonly tool: Tool,
    public route: Route,
    readonly url: string,
    private once: boolean,
    data: DataOptions & Pick<ExploreOptions, 'guarded' | 'guardedForOthers' | 'asking'>,
  ) {
    this.role = roleOf(tool);
    this.hung = Boolean(data.asking?.includes(tool.name));
    // A read's first call has no input, and so shows no filter at work.
    const fewest = this.role === 'reads' ? 2 : 1;
    const isSetting = roleOfName(tool.name) === 'changes';
    this.#wanted = this.role === 'commits' && isSetting ? 2 : WANTED[this.role];
    if (data.guardedForOthers?.includes(tool.name)) this.#wanted = fewest;
    if (data.guarded?.includes(tool.name)) this.#enough = fewest;
    this.#plan = new InputPlan(tool, this.role, data);
  }

  get #hasEnough(): boolean {
    return (this.once && this.worked) || this.hits >= this.#enough;
  }

  get isOpen(): boolean {
    const { idle, misses } = this.#tally;
    if (this.#hasEnough || this.exhausted || misses >= MOST_MISSES) return false;
    if (this.#plan.isSpent || this.hits + idle >= Math.max(MOST_HITS, this.#wanted)) return false;
    return this.hits < this.#wanted || this.#plan.hasUnsentOptions;
  }

  /** The page of a row that it makes has yet to be read, or has a tool that may need such a row. */
  get awaitsOpening(): boolean {
    return this.hasRowPage && Boolean(this.supply) && !this.toolsOfRowPage?.every(({ hits }) => hits > 0);
  }

  /** Why no call counts, or null when one does. */
  get whyUnexercised(): string | null {
    if (!this.worked) return this.reason;
    return this.evidence.isIndifferent && this.#accepted.madeUpText
      ? 'no input changed its answer or the page, not even a made-up one'
      : null;
  }

  /** What is weak about the calls of a tool that worked. */
  get doubts(): string[] {
    const { failures, judged } = this.#tally;
    const idle = this.evidence.idleParameters;
    return [
      failures >= 3 && failures * 2 > judged && `it failed in ${failures} of ${judged} calls`,
      !this.hasAnswered && this.hits === 0 && 'no call found anything',
      !this.#accepted.realIds && 'it worked only with made-up ids, as the site showed none',
      idle.length > 0 &&
        `no value of ${idle.map((name) => show(name)).join(' or ')} changed its answer or the page`,
    ].filter((doubt) => doubt !== false);
  }

  /** Lower goes first. A tool goes late if it lacks an id, or has had three calls already. */
  rank(candidates: CandidateValues): number {
    // A read that needs no input may name what the others need.
    const usual = 2 * ROLES.indexOf(this.role) + (requiredOf(this.tool).length > 0 ? 1 : 0);
    const late = 2 * ROLES.indexOf('undoes');
    if (this.#plan.lacksIds(candidates)) return Math.max(usual, late - 0.6);
    return this.tries >= 3 ? Math.max(usual, late - 0.3) : usual;
  }

  /** An input not yet tried. `tool` is the live declaration. */
  nextInput(tool: Tool, candidates: CandidateValues, admits: Admits): Input | null {
    const input =
      (this.hits < this.#wanted ? this.#plan.fresh(tool, candidates, admits) : null) ??
      this.#plan.withUnsentOptions(tool, candidates, admits) ??
      (this.worked && this.evidence.isUnproven ? this.#plan.control(tool, candidates, admits) : null);
    if (input) return input;
    this.exhausted = true;
    if (this.tries === 0) this.reason = 'no input that fits its schema was found';
    return null;
  }

  /** `changedReadings`: a reading tool answered otherwise afterwards. */
  note(taken: TakenCall, input: Input, changedReadings: boolean): void {
    const { call } = taken;
    const failure = failureOf(call);
    const counts = this.evidence.note(call, changedReadings);
    this.tries++;
    this.lastInput = call.input;
    this.held = undefined;
    this.isReadBack ||= changedReadings;
    this.leadsAway ||= kindOfUrl(taken.url) !== kindOfUrl(contextOf(call).url);
    if (!showsWork(call)) this.#tally.misses++;
    else if (counts) this.hits++;
    else this.#tally.idle++;
    if (showsWork(call)) this.example ??= plainStepOf(taken);
    this.#plan.note(call, this.hits > 0);
    // Refusing a made-up id or text does not count as a failure.
    if (!input.madeUp?.id && !input.isControl && call.outcome !== 'timed-out') {
      this.#tally.judged++;
      if (failure !== null) this.#tally.failures++;
    }
    if (failure === null) {
      this.worked = true;
      this.hasAnswered ||= !cameUpEmpty(call);
      this.#accepted.madeUpText ||= input.madeUp !== undefined;
      this.#accepted.realIds ||= !input.madeUp?.id || this.role === 'makes';
    } else this.reason = `no call succeeded; the last ended as ${call.outcome}: ${clip(failure, 120)}`;
    if (call.outcome !== 'timed-out') return;
    this.hung = true;
    this.exhausted = true;
  }

  /** Opens it again if its calls have shown little, and the site has since shown a value for it. */
  reopenForNewValues(candidates: CandidateValues): boolean {
    const hasShownLittle = this.hits === 0 || this.evidence.isUnproven || !this.#accepted.realIds;
    if (this.tries === 0 || this.isOpen || this.hung || !hasShownLittle || this.#hasEnough) return false;
    if (this.#tally.reopenings >= MOST_REOPENINGS || !this.#plan.hasUnsentValues(candidates)) return false;
    this.#tally.reopenings++;
    this.#resume();
    this.#plan.rewind();
    return true;
  }

  /** After a write, what failed may work: there is now an order to look up. */
  reopen(): void {
    this.#resume();
    this.#plan.forget();
  }

  /** Gives it one more call that works, in a state that other pages have made. */
  reopenElsewhere(): void {
    if (this.#hasEnough || this.hits >= this.#wanted) this.#enough = this.hits + 1;
    this.once = false;
    this.reopen();
  }

  #resume(): void {
    this.exhausted = false;
    this.#wanted = Math.max(this.#wanted, this.hits + 1);
    Object.assign(this.#tally, {
      idle: 0,
      failures: 0,
      judged: 0,
      misses: Math.min(this.#tally.misses, MOST_MISSES - 3),
    });
  }
}
