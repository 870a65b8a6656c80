import type { CDPSession, Frame, Page } from 'playwright';
import { LATE, within } from '../core/deadline.js';
import { Navigations } from '../effects/navigations.js';
import { BRIDGE, type Bridge } from '../injected/protocol.js';

/** The document went away, or has no observer, before it answered. */
export const GONE = Symbol('gone');

type Answer<Method extends keyof Bridge> = Awaited<ReturnType<Bridge[Method]>>;

/** How long a page that is not spinning may take to answer a trivial message. */
const GRACE_MS = 1000;

/** The line to the harness's code inside one page. */
export class Line {
  readonly navigations: Navigations;
  crashed = false;
  /** A spinning page can only be freed over a connection that was opened before it began. */
  readonly #cdp: Promise<CDPSession | null>;

  constructor(readonly page: Page) {
    this.navigations = new Navigations(page);
    page.on('crash', () => {
      this.crashed = true;
    });
    // Only Chromium has CDP.
    this.#cdp = page
      .context()
      .newCDPSession(page)
      .catch(() => null);
  }

  get isDead(): boolean {
    return this.crashed || this.page.isClosed();
  }

  async ready(): Promise<void> {
    await this.#cdp;
  }

  async ask<Method extends keyof Bridge>(
    frame: Frame,
    method: Method,
    ...[argument]: Parameters<Bridge[Method]>
  ): Promise<Answer<Method> | typeof GONE> {
    const message = JSON.stringify([method, argument]);
    try {
      const answer = await frame.evaluate<string | undefined>(
        `window.${BRIDGE}?.(${JSON.stringify(message)})`,
      );
      return answer === undefined ? GONE : (JSON.parse(answer) as Answer<Method>);
    } catch (error) {
      if (
        this.isDead ||
        frame.isDetached() ||
        /destroyed|navigat|closed|crashed|detached|terminated|collected/i.test(String(error))
      )
        return GONE;
      throw error;
    }
  }

  /** Waits a little longer for an answer that is due, and stops the script that may be keeping it back. */
  async insist<Value>(answer: Promise<Value>): Promise<Value | typeof LATE> {
    const unforced = await within(answer, GRACE_MS);
    if (unforced !== LATE) return unforced;
    (await this.#cdp)?.send('Runtime.terminateExecution').catch(() => {});
    return await within(answer, GRACE_MS);
  }
}
