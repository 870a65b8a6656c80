import { setTimeout as delay } from 'node:timers/promises';
import {
  type AfterEffects,
  type Ending,
  LONG_TIMERS_MS,
  type NextRead,
  type PageEffects,
  type Patience,
  type Phase,
  type Reply,
} from '../injected/protocol.js';
import type { Call, StepOptions } from '../records/call.js';
import type { DialogEffect } from '../records/effects.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import type { JsonObject } from '../util/json.js';
import type { Conditions } from './conditions.js';
import { confirm } from './confirmation.js';
import { assembleEffects } from './effects/assemble.js';
import { watchHiddenCookies } from './effects/cookies.js';
import { watchDialogs } from './effects/dialogs.js';
import type { DownloadLog } from './effects/downloads.js';
import type { NetworkLog } from './effects/network-log.js';
import { callOf, endingAfter, failed } from './ending.js';
import { NavigationWatch } from './landing.js';
import type { Listing, Located } from './listing.js';
import { GONE, type PageChannel } from './page-channel.js';
import { readResult } from './result.js';
import { settle } from './settle-page.js';
import { timeTool } from './tool-time.js';

export interface InvocationOptions extends StepOptions {
  timeout: number;
  effects: boolean;
  signal?: AbortSignal;
  awaitSubmit?: boolean;
  blockWrites?: boolean;
  clicksAlike?: boolean;
  readNext?: NextRead;
  conditions?: Conditions;
  noise: ReadonlySet<string>;
  /** These two are absent when effects are off. */
  network: NetworkLog | undefined;
  downloads: DownloadLog | undefined;
}

/** How long a write that a worker sent is given for its answer. */
const WORKER_ANSWER_MS = 2000;

const EMPTY_REPORT: AfterEffects = { leaving: false, movedTo: null, effects: null };

let lastId = 0;

/** One run of one tool, from Node's side. It is never repeated. */
export class Invocation {
  readonly #id = ++lastId;
  readonly #origin: string | undefined;
  readonly #url: string;
  readonly #navigationWatch: NavigationWatch;
  readonly #dialogs: DialogEffect[] = [];
  #latest = EMPTY_REPORT;
  #hiddenCookies: Awaited<ReturnType<typeof watchHiddenCookies>> | undefined;
  #ending: Ending = { outcome: 'ok' };

  constructor(
    private readonly channel: PageChannel,
    private readonly listing: Listing,
    private readonly located: Located,
    private readonly input: JsonObject,
    private readonly options: InvocationOptions,
  ) {
    const { frame } = located;
    this.#origin = URL.parse(frame.url().startsWith('http') ? frame.url() : channel.page.url())?.origin;
    this.#url = frame.url();
    this.#navigationWatch = new NavigationWatch(channel, frame);
  }

  /** What the page last reported of the call's effects. */
  get pageEffects(): PageEffects | null {
    return this.#latest.effects;
  }

  /** `stale` means that the tool had changed, and did not run. */
  async run(): Promise<Call | 'stale'> {
    const { timeout, effects, click, clicksAlike = false } = this.options;
    if (effects) this.#hiddenCookies = await watchHiddenCookies(this.channel.page);
    const { navigations } = this.channel;
    const { documents, startedScripts } = navigations;
    this.options.network?.restart(() => navigations.documents === documents);
    this.options.downloads?.restart();
    const started = performance.now();
    const left = countdown(timeout);
    return await this.#answeringDialogs(async () => {
      const replying = this.#reply();
      const { miss, asked } =
        click === undefined
          ? {}
          : await confirm(this.channel, this.located.frame, { name: click, clicksAlike }, replying, timeout);
      const reply = await replying;
      if (reply === 'stale') return reply;
      this.#ending = reply;
      if (asked) this.#dialogs.push(asked);
      // A tool that answered at once does its work when the button is pressed.
      const afterPress = asked && !reply.leaving ? await this.#settleAgain(left) : null;
      const call = await this.#conclude(
        await this.#followScripts(afterPress ?? reply, startedScripts, left),
        left,
      );
      if (miss)
        call.error = {
          message: [call.error?.message, miss].filter(Boolean).join(' '),
          stack: call.error?.stack ?? null,
        };
      if (reply.nextRaw !== undefined) call.nextAtOnce = readResult(reply.nextRaw).value;
      return { ...call, durationMs: Math.round((performance.now() - started) * 10) / 10 };
    });
  }

  /** Waits for the call to do something more, and gives the updated call. Null when nothing more can be learned. */
  async awaitMoreEffects(withinMs: number): Promise<Call | null> {
    const left = countdown(withinMs + this.options.timeout);
    const ask = { withinMs, noise: [...this.options.noise] };
    return await this.#answeringDialogs(async () => {
      const report = await within(this.channel.ask(this.located.frame, 'awaitMoreEffects', ask), left());
      if (report === LATE) return null;
      if (report === GONE || !report.effects) return await this.#concludeLeaving(left);
      return await this.#conclude(report, left);
    });
  }

  /** The same for a call that has led to another document, which may draw itself late. */
  async rereadLanding(afterMs: number): Promise<Call | null> {
    await delay(afterMs);
    return await this.#concludeLeaving(countdown(this.options.timeout));
  }

  /** Waits for all that the call may still do, and gives the signatures of what it waited for. */
  async drain(patience: Patience): Promise<string[]> {
    const drain = () => this.channel.askWithin(4 * LONG_TIMERS_MS, this.located.frame, 'drain', patience);
    return (await this.#answeringDialogs(drain)) ?? [];
  }

  /** The keys of what the page has changed by itself since this was last asked. */
  async activity(): Promise<string[]> {
    const inPage = await this.channel.askWithin(this.options.timeout, this.located.frame, 'activity');
    return [...(inPage ?? []), ...(this.options.network?.takeActivities() ?? [])];
  }

  /** The document went while the call's late effects were awaited, as after a redirect on a timer. */
  async #concludeLeaving(left: () => number): Promise<Call | null> {
    const call = await this.#conclude({ ...this.#latest, leaving: true }, left);
    return call.navigation?.status == null ? null : call;
  }

  #settleAgain(left: () => number): Promise<AfterEffects | null> {
    return this.channel.askWithin(Math.max(left(), WORKER_ANSWER_MS), this.located.frame, 'settleAgain');
  }

  /** A router loads the code of the next view before it draws it. */
  async #followScripts(
    first: AfterEffects,
    startedBefore: number,
    left: () => number,
  ): Promise<AfterEffects> {
    const { navigations } = this.channel;
    const patience = countdown(Math.min(left(), LONG_TIMERS_MS));
    let report = first;
    for (
      let known = startedBefore;
      navigations.startedScripts > known && !report.leaving && !hasRunOut(patience);
    ) {
      known = navigations.startedScripts;
      await navigations.changes.until(() => !navigations.isLoadingScripts, patience());
      if (this.#navigationWatch.hasBegun) break;
      report = (await this.#settleAgain(patience)) ?? report;
    }
    return report;
  }

  async #answeringDialogs<Result>(work: () => Promise<Result>): Promise<Result> {
    const dialogs = watchDialogs(this.channel.page, this.options.dialog === 'accept', this.#dialogs);
    try {
      return await work();
    } finally {
      dialogs.stop();
    }
  }

  async #reply(): Promise<Reply | 'stale'> {
    const { frame, tool, stamp } = this.located;
    const { timeout, signal, submit, awaitSubmit, click, blockWrites = false, noise } = this.options;
    const person = submit ? 'presses' : awaitSubmit || click !== undefined ? 'comes' : 'absent';
    const invoke = () =>
      this.channel.ask(frame, 'invoke', {
        id: this.#id,
        name: tool.name,
        stamp,
        input: this.input,
        person,
        awaitsButton: click !== undefined,
        blocksWrites: blockWrites,
        readNext: this.options.readNext,
        secondArgument: this.options.conditions?.secondArgument ?? true,
        noise: [...noise],
      });
    const reach = (phase: Phase) =>
      this.channel.ask(frame, 'reach', { id: this.#id, phase }).catch(() => 'ended' as const);
    const { asked, timely: waiting } = timeTool(
      invoke,
      this.options.effects ? reach : undefined,
      this.options,
    );
    const timely = await waiting;
    if (timely === GONE) {
      return {
        ...EMPTY_REPORT,
        ...failed('page-gone', 'The page went away before the tool answered.'),
        leaving: true,
      };
    }
    if (timely !== LATE) return timely;

    const stopped = signal?.aborted
      ? failed('cancelled', 'The call was cancelled.')
      : failed('timed-out', `The tool did not answer within ${timeout} ms.`);
    const outcome = signal?.aborted ? 'cancelled' : 'timed-out';
    this.channel.ask(frame, 'stop', { id: this.#id, outcome }).catch(() => {});
    const { terminations } = this.channel;
    const late = await this.channel.awaitOrStop(asked);
    if (late === LATE || late === GONE || late === 'stale') return { ...EMPTY_REPORT, ...stopped };
    if (this.channel.terminations > terminations && !signal?.aborted)
      return {
        ...late,
        ...failed('timed-out', `A script still held the page after ${timeout} ms, and was stopped.`),
      };
    return late.outcome === outcome ? { ...late, ...stopped } : late;
  }

  async #conclude(report: AfterEffects, left: () => number): Promise<Call> {
    const { leaving, movedTo, effects: inside } = report;
    const { effects, timeout, network, noise } = this.options;
    this.#latest = report;

    if (this.#ending.target) this.#navigationWatch.alsoFollow(this.#ending.target);
    // A frame that submits a form into another frame does not unload itself.
    const landing = await this.#navigationWatch.land(
      leaving || Boolean(this.#ending.answersByLanding),
      effects,
      left,
    );
    const ending = endingAfter(this.#ending, landing, movedTo, this.#origin);
    const call = callOf(this.located.tool.name, this.input, ending);
    if (landing && landing.navigation.state !== 'abandoned')
      call.navigation = { url: landing.url, status: landing.navigation.status };
    else if (movedTo) call.navigation = { url: movedTo, status: null };
    if (this.channel.crashed) call.error = { message: 'The page crashed.', stack: null };
    // A view that a router has just drawn registers its tools a moment later.
    if (movedTo && !landing && URL.parse(movedTo)?.pathname !== URL.parse(this.#url)?.pathname)
      await settle(this.channel, left());
    if (!effects) return call;

    const noted = [...(inside?.requests ?? []), ...(inside?.others.requests ?? [])];
    if (!landing) await network?.answers(noted, WORKER_ANSWER_MS);

    const isStuck = landing
      ? landing.navigation.state === 'under-way'
      : !inside && call.outcome === 'timed-out';
    const asksServer = landing !== null || Boolean(inside?.requests.length);
    // A navigation that brings a file ends with no document, but so does one that is answered with 204.
    const mayBeFile = landing?.navigation.state === 'abandoned' && landing.navigation.status === 200;
    const [downloads, hiddenCookies, tools] = await Promise.all([
      this.options.downloads?.files((inside?.downloads ?? 0) + Number(mayBeFile)),
      asksServer ? this.#hiddenCookies?.() : undefined,
      isStuck ? [] : this.listing.read(timeout),
    ]);
    const outside = {
      dialogs: this.#dialogs,
      downloads: downloads ?? [],
      hiddenCookies: hiddenCookies ?? [],
      tools: tools.map(({ tool }) => tool.name),
      landing,
      requests: network?.beyond(noted) ?? [],
      input: this.input,
      origin: this.#origin,
      noise,
    };
    return { ...call, effects: assembleEffects(inside, outside) };
  }
}
