import type { Page } from '@playwright/test';
import { targetOfUrl } from '../browser/target.js';
import type { Settings } from '../config/settings.js';
import type { AttachOptions } from '../driver/options.js';
import { WebMCP } from '../driver/webmcp.js';
import { linkNames } from '../journey/links.js';
import { Outlet } from '../safety/outlet.js';
import { Host, type TestRunner } from '../session/host.js';
import { Session } from '../session/session.js';
import { Setups } from '../session/setup.js';
import { HarnessError } from '../util/errors.js';
import type { Json } from '../util/json.js';

type RunnerParts = Omit<TestRunner, 'browser'>;

/** What a test's fixtures know, for the matchers and functions that are handed only `webmcp`. */
export class TestSetting {
  readonly outlet: Outlet;
  /** The origins that the test's page has been readied for. */
  readonly #entered = new Set<string>();

  constructor(
    /** The config, with the test's options laid over it. */
    readonly settings: Settings = {},
    private readonly runner: RunnerParts = {},
  ) {
    this.outlet = new Outlet(settings.secrets);
  }

  get profile(): string | undefined {
    return this.settings.profile?.[0];
  }

  /** A session in the browser of the test's page. */
  sessionAt(url: string, page: Page, settings: Settings = {}, runner: RunnerParts = {}): Session {
    const { secrets } = this.outlet;
    secrets.addFromUrl(url);
    const browser = page.context().browser();
    if (!browser) throw new HarnessError("The page's context has no browser in which to open others.");
    const host = new Host({ ...this.settings, ...settings, secrets }, { ...this.runner, ...runner, browser });
    return new Session(targetOfUrl(url), host);
  }

  /**
   * Runs work that takes these steps. Secrets stay out of its errors, and out of the step titles in which Playwright
   * quotes typed text.
   */
  playing<Result>(steps: object[], work: () => Promise<Result>): Promise<Result> {
    const typesSecret = steps.some((step) => 'fill' in step && linkNames(step.fill as Json).includes('env'));
    const guarded = () => this.outlet.guarding(work);
    return (typesSecret && this.runner.unreported?.(guarded)) || guarded();
  }

  /** Gives the test's page its profile's sign-in and headers, once for each origin. */
  async enter(url: string, page: Page): Promise<void> {
    const { origin } = new URL(url);
    if (this.#entered.has(origin)) return;
    this.#entered.add(origin);
    await this.outlet.guarding(() => this.sessionAt(url, page).enter(page, this.profile));
  }

  /** Runs the set-ups on the test's page, once, and cleans up after the test. With no URL, its first `goto` names the target. */
  async withSetups(url: string | undefined, page: Page, test: () => Promise<void>): Promise<void> {
    const { setup, profiles } = this.settings;
    if (!setup && !(this.profile && profiles?.[this.profile]?.setup)) return await test();
    const setups = new Setups();
    const setUp = (target: string) =>
      this.outlet.guarding(() => this.sessionAt(target, page).setUp(page, this.profile, setups));
    const goto = page.goto.bind(page);
    if (!url)
      page.goto = async (to, options) => {
        if (!/^https?:/i.test(to)) return await goto(to, options);
        page.goto = goto;
        await setUp(to);
        return await goto(to, options);
      };
    await this.outlet.guarding(() =>
      setups.around(async () => {
        if (url) await setUp(url);
        await test();
      }),
    );
  }
}

/** The `webmcp` fixture. */
export class TestWebMCP extends WebMCP {
  readonly #setting: TestSetting;

  constructor(page: Page, options: AttachOptions, setting: TestSetting) {
    super(page, options);
    this.#setting = setting;
  }

  get setting(): TestSetting {
    return this.#setting;
  }
}

/** The test's setting, or an empty one for a `WebMCP` that was made with `attach`. */
export function settingOf(webmcp: WebMCP): TestSetting {
  return webmcp instanceof TestWebMCP ? webmcp.setting : new TestSetting();
}
