import type { CDPSession, Frame, Page } from 'playwright';
import { RequestFilters } from '../browser/request-filter.js';
import { type Bridge, BRIDGE } from '../injected/protocol.js';
import { LATE, within } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import { holdNavigations } from './navigation-hold.js';
import { Navigations } from './navigations.js';

/** The document went away, or has no observer, before it answered. */
export const GONE = Symbol('gone');

type Answer<Method extends keyof Bridge> = Awaited<ReturnType<Bridge[Method]>>;

/** How long a page that is not spinning may take to answer a trivial message. */
const GRACE_MS = 1000;
/** The callers of these methods set no deadline, so they get `UNTIMED_MS`. */
const UNTIMED: (keyof Bridge)[] = ['diagnostics', 'values'];
const UNTIMED_MS = 5000;
const LOST = /destroyed|navigat|closed|crashed|detached|terminated|collected|cannot find .*context/i;

/** The channel to the harness's code inside one page. */
export class PageChannel {
  readonly navigations: Navigations;
  readonly filters: RequestFilters;
  crashed = false;
  /** How often a spinning script had to be stopped. */
  terminations = 0;
  /** A spinning page can only be freed over a connection that was opened before it began. */
  readonly #cdp: Promise<CDPSession | null>;
  readonly #dueReplies = new Set<Promise<unknown>>();
  readonly #onCrash = new Set<(error: Error) => void>();

  constructor(readonly page: Page) {
    this.navigations = new Navigations(page);
    this.filters = new RequestFilters(page);
    page.on('crash', () => {
      this.crashed = true;
      for (const reject of this.#onCrash) reject(new Error('The page crashed.'));
    });
    // Only Chromium has CDP.
    this.#cdp = this.#connect().catch(() => null);
  }

  get isDead(): boolean {
    return this.crashed || this.page.isClosed();
  }

  /** The frames that have a document. */
  get frames(): Frame[] {
    return this.page.frames().filter((frame) => frame.url() !== '');
  }

  async ready(): Promise<void> {
    await Promise.all([this.#cdp, this.filters.browserSession]);
  }

  async ask<Method extends keyof Bridge>(
    frame: Frame,
    method: Method,
    ...[argument]: Parameters<Bridge[Method]>
  ): Promise<Answer<Method> | typeof GONE> {
    if (this.isDead) return GONE;
    const message = JSON.stringify([method, argument]);
    const asked = this.#evaluate(frame, `window.${BRIDGE}?.(${JSON.stringify(message)})`);
    if (method === 'invoke') this.#dueReplies.add(asked);
    try {
      const answer = await (UNTIMED.includes(method) ? this.#inTime(asked, frame) : asked);
      return answer === undefined ? GONE : (JSON.parse(answer) as Answer<Method>);
    } catch (error) {
      if (this.isDead || frame.isDetached() || LOST.test(String(error))) return GONE;
      throw error;
    } finally {
      this.#dueReplies.delete(asked);
    }
  }

  /** Null when the answer is late, or the document has gone. */
  async askWithin<Method extends keyof Bridge>(
    ms: number,
    frame: Frame,
    method: Method,
    ...argument: Parameters<Bridge[Method]>
  ): Promise<Answer<Method> | null> {
    const answer = await within(this.ask(frame, method, ...argument), ms);
    return answer === LATE || answer === GONE ? null : answer;
  }

  /** Waits a little longer for an answer that is due, and stops the script that may be keeping it back. */
  async awaitOrStop<Value>(answer: Promise<Value>): Promise<Value | typeof LATE> {
    const unforced = await within(answer, GRACE_MS);
    if (unforced !== LATE) return unforced;
    this.terminations++;
    (await this.#cdp)?.send('Runtime.terminateExecution').catch(() => {});
    return await within(answer, GRACE_MS);
  }

  async #inTime(asked: Promise<string | undefined>, frame: Frame): Promise<string | undefined> {
    const timely = await within(asked, UNTIMED_MS);
    // A busy advert must not stop the run.
    if (timely === LATE && frame.parentFrame()) return undefined;
    const answer = timely === LATE ? await this.awaitOrStop(asked) : timely;
    if (answer === LATE) throw new HarnessError(`The page ${frame.url()} does not answer.`);
    return answer;
  }

  async #connect(): Promise<CDPSession> {
    const cdp = await this.page.context().newCDPSession(this.page);
    await holdNavigations(cdp, this.#dueReplies);
    return cdp;
  }

  /** Unlike Playwright's `evaluate`, CDP grants no user activation, and needs nothing of the page's globals. */
  async #evaluate(frame: Frame, expression: string): Promise<string | undefined> {
    const cdp = frame.parentFrame() || frame.isDetached() ? null : await this.#cdp;
    if (!cdp) return await frame.evaluate<string | undefined>(expression);
    const { result, exceptionDetails } = await this.#unlessItCrashes(
      cdp.send('Runtime.evaluate', { expression, awaitPromise: true }),
    );
    if (exceptionDetails) throw new Error(result.description ?? exceptionDetails.text);
    return result.value as string | undefined;
  }

  /** CDP never answers for a crashed page. */
  #unlessItCrashes<Value>(answer: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#onCrash.add(reject);
      void answer.then(resolve, reject).finally(() => this.#onCrash.delete(reject));
    });
  }
}
