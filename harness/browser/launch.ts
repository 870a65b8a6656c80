import type { Browser, LaunchOptions } from 'playwright';
import { HarnessError, summaryOf } from '../util/errors.js';
import { chromium } from './chromium.js';
import { findBrowser } from './find.js';

export interface BrowserOptions extends LaunchOptions {
  /** A path, a command or a channel. The default is `WEBMCP_BROWSER`, or else the best one at hand. */
  browser?: string;
  /** Leaves WebMCP off, as a visitor's browser has it. Attach with the runtime `visitor`. */
  visitor?: boolean;
}

const BLINK_FEATURES = '--enable-blink-features=';

/** Chromium 158 has form tools behind the second. Browsers pass over a feature that they do not know. */
const WEBMCP_FEATURES = ['WebMCP', 'DeclarativeWebMCP', 'WebMCPWaitForToolsUntil'];

/** Chrome obeys only the last use of a flag, so the user's features join ours. */
export function withWebMCP(args: string[] = []): string[] {
  const given = args.filter((arg) => arg.startsWith(BLINK_FEATURES));
  const features = [...given.map((arg) => arg.slice(BLINK_FEATURES.length)), ...WEBMCP_FEATURES];
  return [...args.filter((arg) => !given.includes(arg)), BLINK_FEATURES + features.join(',')];
}

/** Starts Chrome or Chromium with WebMCP on. */
export async function launch({ browser, visitor, ...options }: BrowserOptions = {}): Promise<Browser> {
  const namedByPlaywright = !browser && (options.executablePath ?? options.channel);
  // Playwright's `chromium` channel is its own build, which few machines have.
  const finds = !namedByPlaywright || namedByPlaywright === 'chromium';
  const place = finds ? { executablePath: findBrowser(browser).path, channel: undefined } : {};
  try {
    return await chromium.launch({
      ...options,
      ...place,
      args: visitor ? options.args : withWebMCP(options.args),
    });
  } catch (error) {
    const headed = options.headless === false && !process.env.DISPLAY && process.platform === 'linux';
    const cause = headed ? 'a headed browser needs a display' : summaryOf(error);
    throw new HarnessError(`Cannot start ${place.executablePath ?? namedByPlaywright}: ${cause}.`);
  }
}

/** Drives a browser that a Playwright server holds. */
export async function connect(endpoint: string, timeout: number): Promise<Browser> {
  try {
    return await chromium.connect(endpoint, { timeout, exposeNetwork: '<loopback>' });
  } catch (error) {
    // The endpoint's path or query is its password.
    const host = URL.parse(endpoint)?.host || 'the endpoint';
    throw new HarnessError(`Cannot connect to ${host}: ${summaryOf(error).replaceAll(endpoint, host)}.`);
  }
}

export function browserName(browser: Browser | null): string {
  const type = browser?.browserType().name() ?? 'browser';
  return `${type.charAt(0).toUpperCase()}${type.slice(1)} ${browser?.version() ?? ''}`.trim();
}
