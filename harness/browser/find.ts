import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { HarnessError } from '../util/errors.js';
import { didYouMean } from '../util/text.js';
import { chromium } from './chromium.js';
import { installAdvice } from './install.js';

export interface FoundBrowser {
  channel: string;
  path: string;
}

/** Where a browser is installed: its macOS app, its file under Windows' program folders, or its Linux commands. */
function places(app: string, windows: string, linux: string[]): string[] {
  const { LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': x86 } = process.env;
  if (process.platform === 'darwin') {
    return ['/', homedir()].map((root) => join(root, `Applications/${app}.app/Contents/MacOS/${app}`));
  }
  if (process.platform === 'win32') {
    const roots = [LOCALAPPDATA, PROGRAMFILES, x86].filter((root) => root !== undefined);
    return roots.map((root) => join(root, windows));
  }
  return linux;
}

function chrome(suffix: string, linux: string, windows = suffix): string[] {
  return places(`Google Chrome${suffix}`, `Google/Chrome${windows}/Application/chrome.exe`, [
    `google-chrome${linux || '-stable'}`,
    `/opt/google/chrome${linux}/chrome`,
  ]);
}

function edge(suffix: string, linux: string, windows = suffix): string[] {
  return places(`Microsoft Edge${suffix}`, `Microsoft/Edge${windows}/Application/msedge.exe`, [
    `microsoft-edge${linux || '-stable'}`,
    `/opt/microsoft/msedge${linux}/msedge`,
  ]);
}

/** In order of preference: the newer the browser, the closer its WebMCP is to what will ship. Edge comes with Windows, so it is last. */
function channels(): Record<string, string[]> {
  return {
    'chrome-canary': chrome(' Canary', '-canary', ' SxS'),
    'chrome-dev': chrome(' Dev', '-unstable'),
    'chrome-beta': chrome(' Beta', '-beta'),
    chrome: [...chrome('', ''), 'google-chrome'],
    chromium: ['chromium', 'chromium-browser', ...places('Chromium', 'Chromium/Application/chrome.exe', [])],
    playwright: [chromium.executablePath()],
    'msedge-canary': edge(' Canary', '-canary', ' SxS'),
    'msedge-dev': edge(' Dev', '-dev'),
    'msedge-beta': edge(' Beta', '-beta'),
    msedge: [...edge('', ''), 'microsoft-edge'],
  };
}

function locate(command: string): string | null {
  return which.sync(command, { nothrow: true });
}

export function installedBrowsers(): FoundBrowser[] {
  return Object.entries(channels()).flatMap(([channel, commands]) => {
    const path = commands.map(locate).find(Boolean);
    return path ? [{ channel, path }] : [];
  });
}

/** `choice` is a path, a command or a channel. Without one, the first installed channel is taken. */
export function findBrowser(choice = process.env.WEBMCP_BROWSER): FoundBrowser {
  const names = Object.keys(channels());
  if (choice && !names.includes(choice)) {
    const path = locate(choice);
    if (path) return { channel: 'custom', path };
    throw new HarnessError(
      `The browser "${choice}" is neither an executable file nor a channel (${names.join(', ')}).${didYouMean(choice, names)}`,
    );
  }
  const installed = installedBrowsers();
  const found = installed.find(({ channel }) => !choice || channel === choice);
  if (found) return found;
  if (installed.length === 0) throw new HarnessError(`No Chrome or Chromium was found. ${installAdvice()}`);
  const others = installed.map(({ channel }) => channel).join(', ');
  throw new HarnessError(`The browser "${choice}" is not installed. This machine has: ${others}.`);
}
