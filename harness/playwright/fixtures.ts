import { dirname } from 'node:path';
import { test as base } from '@playwright/test';
import { launch, withWebMCP } from '../browser/launch.js';
import { leanArgsOf } from '../browser/lean.js';
import type { RuntimeChooser } from '../browser/native-support.js';
import { connectWithLaunchOptions } from '../browser/playwright-version.js';
import { prepareSockets } from '../browser/socket-relay.js';
import { asList } from '../commands/options.js';
import { withPlugins } from '../commands/plugins.js';
import type { Config } from '../config/config.js';
import { loadConfig, loadEnv, settingsFrom } from '../config/settings.js';
import { type AttachOptions, pageOptionsOf, runtimeChoice } from '../driver/options.js';
import { pageScript } from '../driver/script.js';
import type { WebMCP } from '../driver/webmcp.js';
import { escapeLinks } from '../journey/links.js';
import type { Allow } from '../records/level.js';
import { describeEnvironment, type RuntimeChoice } from '../records/tool.js';
import { Secrets } from '../safety/secrets.js';
import { credentialsOf, hideHeader } from '../session/credentials.js';
import { hideConfigSecrets, type Identity, readIdentity } from '../session/profiles.js';
import { WorkerBrowsers } from './browsers.js';
import { emulationFixtures } from './emulation.js';
import { TestSetting, TestWebMCP } from './setting.js';
import { callAsStep } from './step.js';
import { unreportedSteps } from './unreported.js';
import { attachUsage } from './usage.js';

/** Each falls back on the environment, and then on `webmcp.config.yaml`. */
export interface WebMCPOptions {
  webmcpRuntime: RuntimeChoice | undefined;
  /** Offers the older API too. */
  webmcpLegacy: boolean | undefined;
  /** Bounds a model's calls. The default is `write` on loopback, and `read` elsewhere. */
  webmcpAllow: Allow | undefined;
  /** Watches what each call does besides returning. */
  webmcpEffects: boolean;
  /** The name of one of the config's `profiles`, whose sign-in, device and headers the test gets. */
  webmcpProfile: string | undefined;
}

export interface TestFixtures {
  webmcp: WebMCP;
  /** The values that must reach no attachment or file. */
  webmcpSecrets: Secrets;
  webmcpAttachOptions: AttachOptions;
  /** @internal The test comes from a scenario file or a baseline, and opens its page as the command line would. */
  webmcpDeclared: boolean;
  /** @internal The profile's sign-in and device. Undefined for a hand-written test with no profile. */
  webmcpIdentity: Identity | undefined;
  /** @internal Chooses the runtime for the browser in which the test runs. */
  webmcpChooser: RuntimeChooser;
  /** @internal */
  webmcpSetting: TestSetting;
}

export interface WorkerFixtures {
  /** `webmcp.config.yaml` and `.env`, from beside the Playwright config. */
  webmcpConfig: Config;
  /** @internal */
  webmcpBrowsers: WorkerBrowsers;
}

export const webmcpTest = base.extend<WebMCPOptions & TestFixtures, WorkerFixtures>({
  webmcpRuntime: [undefined, { option: true }],
  webmcpLegacy: [undefined, { option: true }],
  webmcpAllow: [undefined, { option: true }],
  webmcpEffects: [true, { option: true }],
  webmcpProfile: [undefined, { option: true }],
  webmcpDeclared: [false, { option: true, box: true }],

  webmcpConfig: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use, { config }) => {
      const folder = config.configFile ? dirname(config.configFile) : '.';
      loadEnv(folder);
      await use(await withPlugins(settingsFrom({}, loadConfig(undefined, folder))));
    },
    { scope: 'worker', box: true },
  ],

  // The flag is added here, where a user's `launchOptions` cannot replace it.
  webmcpBrowsers: [
    async (
      { playwright, browserName, connectOptions, launchOptions, channel, headless, webmcpConfig },
      use,
      { project },
    ) => {
      const type = playwright[browserName];
      const { executablePath } = launchOptions;
      const named = { executablePath, channel: channel ?? launchOptions.channel };
      const start = (visitor: boolean) => {
        const args =
          browserName === 'chromium' && !visitor ? withWebMCP(launchOptions.args) : launchOptions.args;
        if (connectOptions)
          return connectWithLaunchOptions(type, connectOptions, {
            ...launchOptions,
            ...named,
            headless,
            args,
          });
        if (browserName !== 'chromium') return type.launch();
        const browser = executablePath || named.channel ? undefined : webmcpConfig.browser;
        return launch({ args: leanArgsOf(launchOptions), ...named, browser, visitor });
      };
      const { webmcpRuntime = webmcpConfig.runtime } = project.use as Partial<WebMCPOptions>;
      const browsers = new WorkerBrowsers(start, webmcpRuntime === 'visitor');
      await use(browsers);
      await browsers.close();
    },
    { scope: 'worker', timeout: 0, box: true },
  ],

  browser: [
    async ({ webmcpBrowsers }, use) => use(await webmcpBrowsers.own()),
    { scope: 'worker', timeout: 0 },
  ],

  webmcpChooser: [
    async ({ browser, webmcpBrowsers, webmcpRuntime, webmcpConfig }, use) =>
      use(await webmcpBrowsers.chooserFor((webmcpRuntime ?? webmcpConfig.runtime) === 'visitor', browser)),
    { box: true },
  ],

  webmcpAttachOptions: [
    async ({ webmcpRuntime, webmcpLegacy, webmcpEffects: effects, webmcpConfig, webmcpChooser }, use) => {
      const { legacy, timeout } = webmcpConfig;
      const runtime = await webmcpChooser.runtimeFor(runtimeChoice(webmcpRuntime ?? webmcpConfig.runtime));
      await use({ runtime, legacy: webmcpLegacy ?? legacy, effects, timeout });
    },
    { box: true },
  ],

  webmcpSecrets: [
    async ({ extraHTTPHeaders, httpCredentials, webmcpConfig }, use) => {
      const secrets = new Secrets();
      secrets.add(process.env.OPENAI_API_KEY);
      for (const login of [httpCredentials].flat()) secrets.add(login?.password);
      for (const [name, value] of Object.entries(extraHTTPHeaders ?? {})) hideHeader(name, value, secrets);
      hideConfigSecrets(webmcpConfig, secrets);
      await use(secrets);
    },
    { box: true },
  ],

  webmcpIdentity: [
    async ({ webmcpConfig, webmcpProfile: name, webmcpSecrets: secrets, webmcpDeclared }, use) => {
      const config = { ...webmcpConfig, storageState: undefined };
      await use(name !== undefined || webmcpDeclared ? readIdentity(config, name, secrets) : undefined);
    },
    { box: true },
  ],

  ...emulationFixtures,

  // The profile's own comes first, then the project's, then the one at the top of the config.
  storageState: [
    async ({ storageState, webmcpIdentity: own, webmcpConfig: config, webmcpSecrets: secrets }, use) => {
      const shared = () => own && credentialsOf({ storageState: config.storageState }, secrets).storageState;
      await use(own?.storageState ?? storageState ?? shared());
    },
    { scope: 'test', box: true },
  ],

  ignoreHTTPSErrors: [
    ({ ignoreHTTPSErrors, webmcpConfig }, use) =>
      use(ignoreHTTPSErrors || Boolean(webmcpConfig.ignoreHTTPSErrors)),
    { scope: 'test', box: true },
  ],

  webmcpSetting: [
    async (
      {
        webmcpConfig: config,
        webmcpAttachOptions,
        webmcpAllow,
        webmcpProfile,
        webmcpSecrets,
        webmcpChooser,
        extraHTTPHeaders,
        ignoreHTTPSErrors,
      },
      use,
    ) => {
      const { runtime, legacy } = webmcpAttachOptions;
      const settings = {
        ...config,
        runtime: runtimeChoice(runtime),
        legacy,
        ignoreHTTPSErrors,
        allow: webmcpAllow ?? config.allow,
        // A reset is sent the project's headers too. New contexts get the test's storage state from Playwright.
        headers: { ...config.headers, ...(escapeLinks(extraHTTPHeaders ?? {}) as typeof extraHTTPHeaders) },
        storageState: undefined,
        profile: asList(webmcpProfile),
        secrets: webmcpSecrets,
      };
      await use(new TestSetting(settings, { chooser: webmcpChooser, unreported: await unreportedSteps() }));
    },
    { box: true },
  ],

  // On the context, so that a hook which asks only for `page` navigates with WebMCP already there.
  context: async (
    { context: given, browser, webmcpChooser, webmcpAttachOptions, webmcpSetting: { settings } },
    use,
  ) => {
    const context = webmcpChooser.browser === browser ? given : await webmcpChooser.browser.newContext();
    const senders = [settings, ...Object.values(settings.profiles ?? {})];
    if (senders.some((one) => Object.keys(one?.headers ?? {}).length > 0)) await prepareSockets(context);
    await context.addInitScript(pageScript(pageOptionsOf(webmcpAttachOptions)));
    await use(context);
    if (context !== given) await context.close();
  },

  // A declared test signs in and is set up later, after its reset. With no `baseURL`, `gotoTarget` does it.
  page: async ({ page, baseURL, webmcpSetting: setting, webmcpDeclared }, use) => {
    if (webmcpDeclared) return await use(page);
    if (setting.profile !== undefined && baseURL) await setting.enter(baseURL, page);
    await setting.withSetups(baseURL, page, () => use(page));
  },

  webmcp: async ({ page, webmcpAttachOptions, webmcpSetting: setting }, use, testInfo) => {
    const { outlet } = setting;
    const webmcp = new TestWebMCP(page, { ...webmcpAttachOptions, around: callAsStep(outlet) }, setting);
    await webmcp.channel.ready();
    await use(webmcp);
    attachUsage(webmcp, outlet, testInfo);
    if (!webmcp.runtime) return;
    const description = describeEnvironment(webmcp.browser, webmcp.runtime, webmcpAttachOptions);
    testInfo.annotations.push({ type: 'webmcp', description });
  },
});
