import type { LaunchOptions } from 'playwright';
import { DISABLED_FEATURES, knowsDisabledFeatures } from './playwright-version.js';

/** For each context, even a headless Chrome loads its address bar's pop-ups and a spare renderer. They cost more than most pages. */
const UNUSED = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'SpareRendererForSitePerProcess'];

/** Leaves out parts of the browser that no page can see. */
export const LEAN_ARGS = [`--disable-features=${[...DISABLED_FEATURES.names, ...UNUSED].join(',')}`];

/** Adds `LEAN_ARGS`, unless that might turn on a feature that Playwright turns off. The user's flags come last, and win. */
export function leanArgsOf(
  { args = [], ignoreDefaultArgs }: LaunchOptions,
  playwrightVersion?: string,
): string[] {
  return knowsDisabledFeatures(playwrightVersion) && !ignoreDefaultArgs ? [...LEAN_ARGS, ...args] : args;
}
