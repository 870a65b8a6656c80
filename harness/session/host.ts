import { availableParallelism } from 'node:os';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright';
import { connect, launch } from '../browser/launch.js';
import { leanArgsOf } from '../browser/lean.js';
import { RuntimeChooser } from '../browser/native-support.js';
import type { Settings } from '../config/settings.js';
import { DEFAULT_TIMEOUT_MS } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import { Secrets } from '../safety/secrets.js';
import { HarnessError, summaryOf } from '../util/errors.js';
import { merged } from '../util/lists.js';
import { chosenProfiles, hideConfigSecrets, type Identity, readIdentity } from './profiles.js';
import { WriteQueue } from './write-queue.js';

const MOST_DEFAULT_WORKERS = 8;

/** What Playwright Test brings, in the place of what a host would start. */
export interface TestRunner {
  browser: Browser;
  chooser?: RuntimeChooser;
  /** For new contexts, which Playwright gives the project's options too. */
  context?: BrowserContextOptions;
  /** The test's own page, on which the first visit takes place. */
  webmcp?: WebMCP;
  /** Runs work whose steps the runner must not report, since their titles quote what was typed. */
  unreported?: <Result>(work: () => Result) => Result;
}

/** Fixed, so that a baseline from one machine holds on another. */
export const DEFAULT_CONTEXT = { locale: 'en-US', timezoneId: 'UTC' };

/** What the sessions of one command share: one browser, started when first needed and again if it dies. */
export class Host {
  /** The names of the chosen profiles. */
  readonly profiles: (string | undefined)[];
  readonly secrets: Secrets;
  readonly queue: WriteQueue;
  readonly #identities = new Map<string | undefined, Identity>();
  #browser: Promise<Browser> | undefined;
  #chooser: RuntimeChooser | undefined;

  #unvisited: WebMCP | undefined;

  constructor(
    readonly settings: Settings,
    readonly runner?: TestRunner,
  ) {
    this.#browser = runner && Promise.resolve(runner.browser);
    this.#chooser = runner?.chooser;
    this.#unvisited = runner?.webmcp;
    this.secrets = settings.secrets ?? new Secrets();
    this.secrets.add(process.env.OPENAI_API_KEY);
    this.profiles = chosenProfiles(settings);
    hideConfigSecrets(settings, this.secrets);
    // A mistake in it shows before anything is started.
    if (!runner) this.identityOf(this.profiles[0]);
    this.queue = new WriteQueue(
      settings.workers ?? Math.min(2 * availableParallelism(), MOST_DEFAULT_WORKERS),
    );
  }

  identityOf(profile: string | undefined): Identity {
    const identity = this.#identities.get(profile) ?? readIdentity(this.settings, profile, this.secrets);
    this.#identities.set(profile, identity);
    return identity;
  }

  browser(): Promise<Browser> {
    this.#browser ??= this.#start();
    return this.#browser;
  }

  async chooser(): Promise<RuntimeChooser> {
    const browser = await this.browser();
    this.#chooser ??= new RuntimeChooser(browser);
    return this.#chooser;
  }

  /** The runner's page, once. */
  takeOwnPage(): WebMCP | undefined {
    const webmcp = this.#unvisited;
    this.#unvisited = undefined;
    return webmcp;
  }

  async newContext(options: BrowserContextOptions): Promise<BrowserContext> {
    const browser = await this.browser();
    const defaults = this.runner ? (this.runner.context ?? {}) : DEFAULT_CONTEXT;
    const { ignoreHTTPSErrors } = this.settings;
    return await browser
      .newContext(merged(defaults, { ignoreHTTPSErrors, ...options }))
      .catch((error: unknown) => {
        throw new HarnessError(`Cannot open a browser context: ${summaryOf(error)}.`);
      });
  }

  async close(): Promise<void> {
    await (await this.#browser?.catch(() => undefined))?.close();
  }

  async #start(): Promise<Browser> {
    const { browser: choice, headed, connect: endpoint, timeout = DEFAULT_TIMEOUT_MS } = this.settings;
    // On a signal Playwright would close the browser. The command line cleans up in it, and then exits.
    const browser = await (endpoint
      ? connect(endpoint, timeout)
      : launch({
          browser: choice,
          visitor: this.settings.runtime === 'visitor',
          headless: !headed,
          args: leanArgsOf({}),
          handleSIGINT: false,
          handleSIGTERM: false,
          handleSIGHUP: false,
        }));
    browser.once('disconnected', () => {
      this.#browser = undefined;
      this.#chooser = undefined;
    });
    return browser;
  }
}
