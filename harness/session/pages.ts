import type { BrowserContext, Page } from 'playwright';
import { sendHeaders } from '../browser/headers.js';
import type { Target } from '../browser/target.js';
import type { Settings } from '../config/settings.js';
import { type AttachOptions, runtimeChoice } from '../driver/options.js';
import { attach, type WebMCP } from '../driver/webmcp.js';
import { within } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import { hideCookies } from './credentials.js';
import type { Host } from './host.js';
import type { Identity } from './profiles.js';
import type { SetupModule, Setups } from './setup.js';
import { restoreSessionStorage, type SignedIn, signIn } from './sign-in.js';
import { SignIns } from './sign-ins.js';

/** Chrome may drop a request to close a page that is between documents. It goes with the browser then. */
const CLOSE_MS = 5000;

export type PageChoices = Pick<AttachOptions, 'runtime' | 'legacy' | 'effects' | 'variation'>;

/** Readies blank pages for one target, each as a profile: its context, sign-in, headers and set-ups. */
export class Pages {
  readonly signIns = new SignIns();

  constructor(
    private readonly target: Target,
    private readonly host: Host,
    private readonly settings: Settings,
  ) {}

  /** The test runner's page, or else one in a fresh context. Work that `disturbs` the server shares no sign-in. */
  async open<Result>(
    identity: Identity,
    { disturbs, ...choices }: PageChoices & { disturbs: boolean },
    work: (webmcp: WebMCP) => Promise<Result>,
  ): Promise<Result> {
    const own = this.host.takeOwnPage();
    if (own) {
      try {
        await this.enter(own.page, identity);
        return await work(own);
      } finally {
        await hideCookies(own.page.context(), this.host.secrets);
      }
    }
    const signedIn = await this.#signInInOwnContext(identity, disturbs);
    return await this.#withContext(identity, signedIn, async (context) =>
      work(await this.#newPage(context, identity, signedIn, choices)),
    );
  }

  /** For a page that a test runner made. */
  async enter(page: Page, identity: Identity): Promise<void> {
    const signedIn = identity.signIn.length > 0 ? await this.#signIn(page.context(), identity) : undefined;
    await this.#applyCredentials(page, identity, signedIn);
  }

  setUp(page: Page, { name, headers }: Identity, modules: SetupModule[], setups: Setups): Promise<void> {
    const given = { page, context: page.context(), target: this.target.url, profile: name, headers };
    return this.#unreported(() => setups.run(modules, given, this.host.secrets));
  }

  #unreported<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.host.runner?.unreported?.(work) ?? work();
  }

  async #signIn(context: BrowserContext, identity: Identity): Promise<SignedIn> {
    const { settings, target, host } = this;
    const runtime = await (await host.chooser()).runtimeFor(runtimeChoice(settings.runtime));
    const options = { ...settings, secrets: host.secrets, runtime };
    return await this.#unreported(() => signIn(context, identity, target.url, options));
  }

  async #signInInOwnContext(identity: Identity, disturbs: boolean): Promise<SignedIn | undefined> {
    if (identity.signIn.length === 0) return undefined;
    const run = () => this.#withContext(identity, undefined, (context) => this.#signIn(context, identity));
    return await (disturbs ? this.signIns.fresh(identity, run) : this.signIns.shared(identity, run));
  }

  async #applyCredentials(page: Page, { headers }: Identity, signedIn: SignedIn | undefined): Promise<void> {
    const { origin } = new URL(this.target.url);
    await restoreSessionStorage(page, origin, signedIn?.sessionStorage ?? []);
    await sendHeaders(page, origin, headers, this.settings);
  }

  async #withContext<Result>(
    identity: Identity,
    signedIn: SignedIn | undefined,
    work: (context: BrowserContext) => Promise<Result>,
  ): Promise<Result> {
    const { storageState } = signedIn ?? identity;
    const context = await this.host.newContext({ ...identity.emulation, storageState });
    try {
      return await work(context);
    } catch (error) {
      throw context.browser()?.isConnected() ? error : new HarnessError('The browser crashed or was closed.');
    } finally {
      await hideCookies(context, this.host.secrets);
      await within(
        context.close().catch(() => {}),
        CLOSE_MS,
      );
    }
  }

  async #newPage(
    context: BrowserContext,
    identity: Identity,
    signedIn: SignedIn | undefined,
    choices: PageChoices,
  ): Promise<WebMCP> {
    const { settings } = this;
    const { runtime: choice = runtimeChoice(settings.runtime), legacy = settings.legacy } = choices;
    const { effects, variation } = choices;
    const chooser = await this.host.chooser();
    const [page, runtime] = await Promise.all([context.newPage(), chooser.runtimeFor(choice)]);
    await this.#applyCredentials(page, identity, signedIn);
    return await attach(page, { runtime, legacy, effects, variation, timeout: settings.timeout });
  }
}
