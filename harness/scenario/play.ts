import { type Judgement, judgeRun } from '../agent/judge.js';
import { ReplayError } from '../agent/replay.js';
import { type AgentRun, type Attempt, STOP_REASONS } from '../agent/run.js';
import type { Usage } from '../agent/thread.js';
import type { WebMCP } from '../driver/webmcp.js';
import { linkNames } from '../journey/links.js';
import { isStop, Player } from '../journey/player.js';
import { type Event, eventOfAction, eventOfCall } from '../properties/history.js';
import type { Call } from '../records/call.js';
import type { Allow } from '../records/level.js';
import { boundsOf } from '../safety/allow.js';
import type { Secrets } from '../safety/secrets.js';
import { HarnessError } from '../util/errors.js';
import type { Json } from '../util/json.js';
import { show } from '../util/text.js';
import { differences, leavesWaiting, sideBySide } from './called-tools.js';
import { assertionProblems } from './dom-assertions.js';
import {
  callStepProblems,
  forbiddenWarnings,
  propertyProblems,
  runProblems,
  statusProblems,
  urlProblems,
  withheldTools,
} from './expectations.js';
import { type Failure, type StepFinding, titleOf } from './failure.js';
import { lacksWarnings, offerProblems } from './offered-tools.js';
import {
  callsIn,
  type Expectations,
  type ExpectedCall,
  isModelStep,
  isPersonStep,
  type ModelStep,
  requiredCalls,
  type Scenario,
  type ScenarioStep,
  taskOf,
} from './scenario.js';
import { becomesVisible, pageAsSeen } from './see.js';
import { compareState, type ExpectedState } from './state/expected-state.js';
import { type Asking, isOffRoute, type Probe } from './state/probes.js';
import { type StateSnapshot, readState } from './state/snapshot.js';
import { type Answerer, hasBudget, isWithinBudget, talk } from './talk.js';
import { makeExpectedCall } from './without-model.js';

/** What each `sameStateAs` expects, or why its reference failed. */
export type References = Map<ModelStep, ExpectedState | { problems: string[] }>;

export interface ScenarioContext {
  /** On the scenario's start page. */
  webmcp: WebMCP;
  /** Null makes each prompt's reference or required calls in the model's place. */
  conversation: Answerer | null;
  secrets: Secrets;
  /** From `referencesOf`. Needed only with a conversation. */
  references?: References;
  /** These limit the calls that read the state. A conversation has its own limits. */
  allow?: Allow;
  limitsScenarios?: boolean;
  deny?: string[];
  /** How long `see` and `offers` wait. */
  timeout?: number;
}

export interface Played {
  failure: Failure | null;
  /** Why the scenario turned out to need a model. */
  skipped: string | null;
  warnings: string[];
  judgements: Judgement[];
  /** The tokens of the played person and the judge. */
  otherUsage: Usage;
}

const SEE_TIMEOUT_MS = 5000;

/** Takes the steps in order, up to the first that fails. A fault that is not the page's is thrown. */
export async function playScenario(scenario: Scenario, context: ScenarioContext): Promise<Played> {
  const player = new ScenarioPlayer(context);
  let failure: Failure | null = null;
  for (const [index, step] of scenario.steps.entries()) {
    const finding = await player.take(step);
    if (finding.problems.length > 0) failure = { step: index + 1, title: titleOf(step), ...finding };
    if (failure && scenario.format === 'simulations' && 'call' in step)
      throw new HarnessError(
        `The setup of "${scenario.name}" failed at ${step.call}: ${failure.problems.join(' ')}`,
      );
    if (failure || player.skipped) break;
  }
  const { skipped, warnings, judgements, otherUsage } = player;
  return { failure, skipped, warnings, judgements, otherUsage };
}

/** Adds models and expectations to the steps that a journey's `Player` takes. */
export class ScenarioPlayer {
  readonly warnings: string[] = [];
  readonly judgements: Judgement[] = [];
  readonly otherUsage: Usage = { inputTokens: 0, outputTokens: 0 };
  skipped: string | null = null;
  readonly #player: Player;
  readonly #start: string;
  readonly #history: Event[] = [];

  constructor(private readonly context: ScenarioContext) {
    this.#player = new Player(context.webmcp, { bounds: boundsOf(context), secrets: context.secrets });
    this.#start = context.webmcp.page.url();
  }

  async take(step: ScenarioStep): Promise<StepFinding> {
    const { conversation } = this.context;
    if (isModelStep(step)) this.#history.push('person');
    try {
      if (conversation && isModelStep(step)) return await this.#prompt(step, conversation);
      const finding = await this.#act(step);
      return finding.problems.length > 0 || this.skipped
        ? finding
        : { problems: await this.#pageProblems(step) };
    } catch (error) {
      if (isStop(error) || error instanceof ReplayError) return { problems: [error.message] };
      throw error;
    }
  }

  snapshot(probes: Probe[], calls: Call[], asking?: Asking): Promise<StateSnapshot> {
    return readState(probes, calls, this.context.webmcp, this.#player, asking);
  }

  async #act(step: ScenarioStep): Promise<StepFinding> {
    if ('call' in step) {
      const { input = {}, expect: { outcome, value, holds } = {}, ...rest } = step;
      const call = await this.#player.take({ ...rest, input, by: 'person' });
      this.#history.push(eventOfCall(call));
      const problems = callStepProblems({ outcome, value: this.#resolve(value) }, call);
      return { problems: holds && problems.length === 0 ? propertyProblems(holds, this.#history) : problems };
    }
    if (isPersonStep(step)) {
      const { expect = {}, ...action } = step;
      this.#history.push(eventOfAction(action));
      return { problems: statusProblems(expect, await this.#player.act(action)) };
    }
    if ('see' in step) return await this.#see(this.#text(step.see));
    return isModelStep(step) ? await this.#promptWithoutModel(step) : { problems: [] };
  }

  /** What any step can expect of the page. */
  async #pageProblems({ expect: { url, offers, lacks, assertions } = {} }: ScenarioStep): Promise<string[]> {
    const { webmcp, timeout = SEE_TIMEOUT_MS } = this.context;
    const aboutTools = await offerProblems({ offers, lacks }, webmcp, timeout);
    this.warnings.push(...lacksWarnings({ lacks }, webmcp));
    return [
      ...urlProblems(this.#resolve(url), webmcp.page.url(), this.#start),
      ...aboutTools,
      ...(await assertionProblems(this.#resolve(assertions), webmcp)),
    ];
  }

  async #see(text: string): Promise<StepFinding> {
    const { webmcp, secrets, timeout = SEE_TIMEOUT_MS } = this.context;
    if (text.trim() === '') return { problems: ['The text to see is empty.'] };
    if (await becomesVisible(webmcp.channel, text, timeout)) return { problems: [] };
    const problems = [`${show(text)} did not become visible in ${timeout} ms.`];
    const page = await pageAsSeen(webmcp.channel).catch(() => null);
    const shown = secrets
      .redact(page?.text ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    return { problems: shown ? [...problems, `The page shows ${show(shown, 300)}`] : problems };
  }

  /** The cheap checks run first, and the judge is asked only when all others pass. */
  async #prompt(step: ModelStep, conversation: Answerer): Promise<StepFinding> {
    const { webmcp, references } = this.context;
    const { sameStateAs, ...written } = step.expect ?? {};
    const expect: Expectations = this.#resolve(written);
    const reference = references?.get(step);
    if (sameStateAs && !reference) throw new Error('The references of the scenario were not run.');
    if (reference && 'problems' in reference) return reference;
    // A selector that is not CSS throws, before it has cost any tokens.
    await assertionProblems(expect.assertions, webmcp);

    const before = [...webmcp.calls];
    const expected = callsIn(expect.calls ?? []);
    const names = (calls: ExpectedCall[]) => calls.map(({ functionName }) => functionName);
    const options = { leaveWaiting: names(expected.filter(leavesWaiting)), wanted: names(expected) };
    const run = await talk(step, this.#text(taskOf(step)), conversation, options, this.otherUsage);

    const aboutRun = this.#runProblems(step, expect, run);
    if (aboutRun.length > 0)
      return { problems: aboutRun, calls: expect.calls && sideBySide(expect.calls, run.attempts) };
    const problems = await this.#pageProblems(step);
    const isJudged = expect.successCriteria !== undefined && !run.replayed;
    const page = isJudged ? await pageAsSeen(webmcp.channel) : null;
    if (reference) problems.push(...(await this.#stateProblems(reference, run)));
    if (problems.length > 0 || expect.successCriteria === undefined) return { problems };
    if (!page) {
      this.warnings.push('"successCriteria" was not checked, as a replay asks no judge.');
      return { problems };
    }
    const criteria = this.#text(step.expect?.successCriteria ?? '');
    const judgement = await judgeRun(
      criteria,
      { before, run, page },
      { ...conversation.options, secrets: this.context.secrets },
      this.otherUsage,
    );
    this.judgements.push(judgement);
    const { passed, reasoning, evidence } = judgement;
    return {
      problems: passed
        ? []
        : [`The judge found the criteria not met. ${reasoning}`, ...evidence.map((fact) => `· ${fact}`)],
    };
  }

  #runProblems(step: ModelStep, expect: Expectations, run: AgentRun): string[] {
    const isUncheckable = run.replayed && linkNames(step.expect?.reply ?? null).length > 0;
    if (isUncheckable)
      this.warnings.push(
        'The reply was not checked: a recorded reply cannot hold the fresh value of a link.',
      );
    const isSpent = run.stop !== 'done' && hasBudget(step) && isWithinBudget(run.stop);
    if (isSpent) this.warnings.push(`${STOP_REASONS[run.stop]} It was graded on what it had done.`);
    if (this.context.webmcp.seen.length === 0)
      return ['No page that the model saw had any tool, so nothing was tested.'];
    this.warnings.push(...forbiddenWarnings(expect, run));
    return runProblems(
      isUncheckable ? { ...expect, reply: undefined } : expect,
      isSpent ? { ...run, stop: 'done' } : run,
    );
  }

  async #stateProblems(reference: ExpectedState, run: AgentRun): Promise<string[]> {
    const inPlace = await this.snapshot(reference.probes, run.calls);
    let compared = compareState(reference, inPlace, this.context.secrets);
    if (compared.problems.length > 0 && isOffRoute(reference.probes, this.context.webmcp)) {
      const { answers } = await this.snapshot(reference.probes, run.calls, { onRoutes: true });
      const again = compareState(reference, { ...inPlace, answers }, this.context.secrets);
      if (again.problems.length < compared.problems.length) compared = again;
    }
    const { problems, doubts } = compared;
    this.warnings.push(...doubts);
    const needed = reference.snapshot.calls.map(({ tool }) => ({ functionName: tool }));
    return problems.length > 0 ? [...problems, ...withheldTools(needed, run)] : [];
  }

  async #promptWithoutModel(step: ModelStep): Promise<StepFinding> {
    const { reply, successCriteria, sameStateAs } = step.expect ?? {};
    if (reply !== undefined) this.warnings.push('The reply was not checked, as no model ran.');
    if (successCriteria !== undefined)
      this.warnings.push('"successCriteria" was not checked, as no model ran.');
    for (const own of sameStateAs ?? []) {
      const { problems } = await this.take(own);
      if (problems.length > 0) return { problems: problems.map((problem) => `${titleOf(own)}: ${problem}`) };
    }
    const calls = sameStateAs ? [] : this.#resolve(step.expect?.calls ?? []);
    const attempts: Attempt[] = [];
    for (const expected of requiredCalls(calls)) {
      const context = { ...this.context, player: this.#player, leavesForms: step.submit === false };
      const attempt = await makeExpectedCall(expected, this.#text(taskOf(step)), context);
      if ('skipped' in attempt) {
        this.skipped = attempt.skipped;
        break;
      }
      attempts.push(attempt);
      const problems = differences(expected, attempt).map((problem) => `${attempt.tool}: ${problem}`);
      if (problems.length > 0) return { problems, calls: sideBySide(calls, attempts) };
    }
    return { problems: [] };
  }

  #resolve<Value>(value: Value): Value {
    return value === undefined ? value : this.#player.resolve(value);
  }

  /** A string that is only a link keeps its value's type, which here must become text. */
  #text(written: string): string {
    const value = this.#resolve<Json>(written);
    return typeof value === 'string' ? value : JSON.stringify(value);
  }
}
