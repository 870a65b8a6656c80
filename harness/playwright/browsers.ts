import type { Browser } from '@playwright/test';
import { RuntimeChooser } from '../browser/native-support.js';

/** A worker's browser has the WebMCP flag or is a visitor's, as its project says. A test may ask for the other kind. */
export class WorkerBrowsers {
  readonly #started = new Map<boolean, Promise<Browser>>();
  readonly #choosers = new Map<Browser, RuntimeChooser>();

  constructor(
    private readonly start: (visitor: boolean) => Promise<Browser>,
    private readonly isVisitor: boolean,
  ) {}

  own(): Promise<Browser> {
    return this.#browser(this.isVisitor);
  }

  /** `own` is the `browser` fixture, which the user may have replaced. */
  async chooserFor(visitor: boolean, own: Browser): Promise<RuntimeChooser> {
    const browser = visitor === this.isVisitor ? own : await this.#browser(visitor);
    const chooser = this.#choosers.get(browser) ?? new RuntimeChooser(browser);
    this.#choosers.set(browser, chooser);
    return chooser;
  }

  async close(): Promise<void> {
    for (const started of await Promise.allSettled(this.#started.values()))
      if (started.status === 'fulfilled') await started.value.close({ reason: 'Test ended.' });
  }

  #browser(visitor: boolean): Promise<Browser> {
    const browser = this.#started.get(visitor) ?? this.start(visitor);
    this.#started.set(visitor, browser);
    return browser;
  }
}
