import type { Frame } from 'playwright';
import type { OutgoingRequest, Ruling } from '../browser/request-filter.js';
import { BLOCKED_BY_LEVEL } from '../injected/protocol.js';
import { asksToChange, labelRequest } from '../meaning/writes.js';
import type { Call } from '../records/call.js';
import type { RawRequest, RequestEffect } from '../records/effects.js';
import type { JsonObject } from '../util/json.js';
import { failed } from './ending.js';
import type { Navigation } from './navigations.js';
import type { PageChannel } from './page-channel.js';
import { carriesInput, methodAndUrlOf } from './requests.js';

/** A page that does not answer in this time, as during a synchronous request, has allowed no write. */
const ANSWER_MS = 2000;

interface Guarded {
  tool: string;
  input: JsonObject;
}

/** A write that a link's click set off, and that did not leave. */
export interface BlockedWrite {
  url: string;
  /** It was a form's submission. */
  isForm: boolean;
}

interface Click {
  /** What had loaded the link's document. */
  from: Navigation | undefined;
  writes: BlockedWrite[];
}

/**
 * Keeps what the harness does by itself from writing: a link's click, and a form that was allowed as a read. From a
 * form's first call on, a write leaves the page only if the page can show that a trusted call or a person sent it.
 * During a click none leaves the link's document, and afterwards none that the click set off.
 */
export class WriteGuard {
  /** The first write that each form tried to send. */
  readonly blocked = new Map<string, RequestEffect>();
  readonly #guarded: Guarded[] = [];
  readonly #running = new Set<Guarded & { isGuarded: boolean }>();
  #filtering: Promise<void> | undefined;
  #click: Click | undefined;
  #isLinkAtWork = false;
  /** For each request of a link, how many more the page has reported than have come by here. */
  readonly #due = new Map<string, number>();

  constructor(private readonly channel: PageChannel) {}

  /** A form whose write was blocked is refused, whatever it answered. */
  async during(
    call: Guarded,
    isGuarded: boolean,
    work: () => Promise<Call | 'stale'>,
  ): Promise<Call | 'stale'> {
    if (isGuarded) {
      this.#guarded.push(call);
      await this.#filter();
    }
    const running = { ...call, isGuarded };
    this.#running.add(running);
    const ended = await work().finally(() => this.#running.delete(running));
    await this.#collect();
    const write = isGuarded && this.blocked.get(call.tool);
    if (!write || ended === 'stale') return ended;
    const request = `${write.method} ${URL.parse(write.url)?.pathname}`;
    return {
      ...ended,
      ...failed('refused', `The harness blocked its ${request}, so it needs --allow write.`),
    } as Call;
  }

  /** `work` can ask which of the click's writes were blocked. Those of trackers and of the page's loops do not count. */
  async duringClick<Result>(
    work: (blockedWrites: () => Promise<BlockedWrite[]>) => Promise<Result>,
  ): Promise<Result> {
    await this.#filter();
    const { page, navigations } = this.channel;
    const click: Click = { from: navigations.latest(page.mainFrame()), writes: [] };
    this.#click = click;
    try {
      return await work(() => this.#collect().then(() => click.writes));
    } finally {
      if (this.#isOnLinksDocument()) await this.#collect();
      else {
        this.#due.clear();
        this.#isLinkAtWork = false;
      }
      for (const [key, count] of this.#due) if (count <= 0) this.#due.delete(key);
      this.#click = undefined;
    }
  }

  #filter(): Promise<void> {
    this.#filtering ??= this.channel.filters.add((request) => this.#rule(request));
    return this.#filtering;
  }

  /** Asks the page what guarded code has sent, or what it has held back itself. */
  async #collect(): Promise<void> {
    if (this.#guarded.length === 0 && !this.#click && !this.#isLinkAtWork) return;
    const ask = (frame: Frame) => this.channel.askWithin(ANSWER_MS, frame, 'heldBack');
    const answers = (await Promise.all(this.channel.frames.map(ask))).filter((answer) => answer !== null);
    for (const { byLink, ...request } of answers.flatMap(({ requests }) => requests)) {
      if (byLink) this.#noteFromLink(request);
      else this.#note(request);
    }
    if (answers.length > 0) this.#isLinkAtWork = answers.some(({ isLinkAtWork }) => isLinkAtWork);
  }

  #noteFromLink(request: RawRequest): void {
    const wasHeldInPage = request.error === BLOCKED_BY_LEVEL;
    if (!wasHeldInPage) this.#countDue(request, 1);
    if (labelRequest(request, {}, URL.parse(this.channel.page.url())?.origin).writes)
      this.#click?.writes.push({ url: request.url, isForm: wasHeldInPage && request.method !== 'SOCKET' });
  }

  #countDue(request: RawRequest, change: number): void {
    this.#due.set(methodAndUrlOf(request), (this.#due.get(methodAndUrlOf(request)) ?? 0) + change);
  }

  /** The next document may send what it does on any visit. */
  #isOnLinksDocument(): boolean {
    const { page, navigations } = this.channel;
    const latest = navigations.latest(page.mainFrame());
    const hasLeft = latest !== this.#click?.from && latest?.status !== null && latest?.state !== 'abandoned';
    return this.#click !== undefined && !hasLeft;
  }

  async #isFromLink(request: RawRequest, isNavigation: boolean): Promise<boolean> {
    if (this.#click) {
      if (!this.#isOnLinksDocument()) return false;
      if (isNavigation) this.#click.writes.push({ url: request.url, isForm: true });
    } else {
      if (this.#isLinkAtWork && !isNavigation) await this.#collect();
      if ((this.#due.get(methodAndUrlOf(request)) ?? 0) <= 0) return false;
    }
    this.#countDue(request, -1);
    return true;
  }

  async #rule({ method, url, body, isNavigation }: OutgoingRequest): Promise<Ruling> {
    if (method === 'GET') return undefined;
    const request = { method, url, body, status: null };
    const isFromLink = await this.#isFromLink(request, isNavigation);
    if (!asksToChange(request)) return undefined;
    if (isFromLink) return 'block';
    if (this.#guarded.length === 0) return undefined;
    const running = [...this.#running];
    const isFormRunning = running.some(({ isGuarded }) => isGuarded);
    const sendsInputOf = (call: Guarded) => carriesInput(request, call.input);
    const isFromForm = isFormRunning || (this.#guarded.some(sendsInputOf) && !running.some(sendsInputOf));
    // A page cannot be asked while it navigates. It holds back a form's late submission itself.
    // Otherwise it is always asked, since asking uses up its one permission for the request.
    const allows = (frame: Frame) => this.channel.askWithin(ANSWER_MS, frame, 'allowsWrite', { method, url });
    const isAllowedByPage =
      isNavigation || (await Promise.all(this.channel.frames.map(allows))).includes(true);
    // A worker's request has no owner in the page, but it may hold the input of the trusted call that is running.
    const isFromTrustedCall = running.some(sendsInputOf) && !this.#guarded.some(sendsInputOf);
    if (!isFromForm && (isFromTrustedCall || isAllowedByPage)) return undefined;
    if (isNavigation || this.#guarded.some(sendsInputOf)) this.#note(request);
    else await this.#collect();
    return 'block';
  }

  /** A tracker's request, or the page's own heartbeat, is blocked too, but does not make the form a writer. */
  #note(request: RawRequest): void {
    const carrier = this.#guarded.findLast(({ input }) => carriesInput(request, input));
    const { tool, input } = (carrier ?? this.#guarded.at(-1)) as Guarded;
    const effect = labelRequest(
      { ...request, error: BLOCKED_BY_LEVEL, routine: false, beacon: carrier ? undefined : request.beacon },
      input,
      URL.parse(this.channel.page.url())?.origin,
    );
    if (effect.writes && !effect.tracker && !this.blocked.has(tool)) this.blocked.set(tool, effect);
  }
}
