import { createRequire } from 'node:module';
import type { Browser, BrowserType, ConnectOptions, LaunchOptions } from 'playwright';
import { unicodeEscape } from '../util/text.js';

// All that depends on the version of Playwright. specs/packaging/oldest-playwright.slow.spec.ts runs the oldest.

const PLAYWRIGHT_VERSION = (createRequire(import.meta.url)('playwright/package.json') as { version: string })
  .version;

const minorOf = (version: string) => Number(version.split('.')[1]);

/** Chrome obeys only the last `--disable-features`, so ours must repeat Playwright's. A spec compares the two. */
export const DISABLED_FEATURES = {
  minor: 66,
  names: [
    'AvoidUnnecessaryBeforeUnloadCheckSync',
    'DestroyProfileOnBrowserClose',
    'HttpsUpgrades',
    'HttpsFirstBalancedModeAutoEnable',
    'LensOverlay',
    'MediaRouter',
    'PaintHolding',
    'SuppressFullscreenFromUnfocusedView',
    'ThirdPartyStoragePartitioning',
    'AvoidCorsURLLoaderRestartOnRedirect',
    'TcpPortRandomizationWin',
    'OptimizationHints',
    'NetworkTimeServiceQuerying',
    'AimEnabled',
    'PreconnectToSearch',
    'msForceBrowserSignIn',
    'msEdgeUpdateLaunchServicesPreferredVersion',
  ],
};

/** Whether `DISABLED_FEATURES` is the list of that version. */
export function knowsDisabledFeatures(version = PLAYWRIGHT_VERSION): boolean {
  return minorOf(version) === DISABLED_FEATURES.minor;
}

/** Whether a run in this `updateSnapshots` mode fails on the snapshot that it had to write. The default mode was `missing`. */
export function failsOnNewSnapshot(mode: string): boolean {
  return mode === (minorOf(PLAYWRIGHT_VERSION) >= 66 ? 'default' : 'missing');
}

/** Connects to a server, which launches its browser with these options. Before 1.66 they go in a header. */
export function connectWithLaunchOptions(
  type: BrowserType,
  { wsEndpoint, ...options }: ConnectOptions & { wsEndpoint: string },
  launchOptions: LaunchOptions,
): Promise<Browser> {
  if (minorOf(PLAYWRIGHT_VERSION) >= 66) return type.connect(wsEndpoint, { ...options, launchOptions });
  const ascii = JSON.stringify(launchOptions).replace(/[^ -~]/g, unicodeEscape);
  return type.connect(wsEndpoint, {
    ...options,
    headers: { 'x-playwright-launch-options': ascii, ...options.headers },
  });
}
