import type { Page } from 'playwright';
import type { StorageEffect } from '../../records/effects.js';
import { unique } from '../../util/lists.js';

async function hiddenCookies(page: Page): Promise<Map<string, string>> {
  // It fails only when the browser has gone, which the call itself reports.
  const cookies = await page
    .context()
    .cookies()
    .catch(() => []);
  return new Map(cookies.filter(({ httpOnly }) => httpOnly).map(({ name, value }) => [name, value]));
}

/** Starts to watch the cookies that the page's scripts cannot see. The result lists the changes since. */
export async function watchHiddenCookies(page: Page): Promise<() => Promise<StorageEffect[]>> {
  const before = await hiddenCookies(page);
  return async () => {
    const now = await hiddenCookies(page);
    return unique([...before.keys(), ...now.keys()])
      .filter((key) => before.get(key) !== now.get(key))
      .map((key) => ({ area: 'cookie', key, action: now.has(key) ? 'set' : 'remove' }));
  };
}
