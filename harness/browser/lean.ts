import type { LaunchOptions } from 'playwright';

const COPIED_FROM = '1.66.';

/** Playwright's own list, which a later flag replaces. A spec holds this copy against it. */
const OFF_IN_PLAYWRIGHT = [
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
];

/** For each context, even a headless Chrome loads its address bar's pop-ups and a spare renderer. They cost more than most pages. */
const UNUSED = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'];

/** Leaves out parts of the browser that no page can see. */
export const LEAN_ARGS = [`--disable-features=${[...OFF_IN_PLAYWRIGHT, ...UNUSED].join(',')}`];

/** A suite's flags, made lean unless that might change what its Playwright turns off. Its own come last, and win. */
export function leanArgsOf(
  { args = [], ignoreDefaultArgs }: LaunchOptions,
  playwrightVersion: string,
): string[] {
  return playwrightVersion.startsWith(COPIED_FROM) && !ignoreDefaultArgs ? [...LEAN_ARGS, ...args] : args;
}
