import type { Page } from 'playwright';
import type { Trust } from './dispatcher.js';
import { filterRequests } from './request-filter.js';
import { relaySockets } from './socket-relay.js';

/** Adds headers to the requests and WebSockets to one origin, and not to wherever that origin redirects. */
export async function sendHeaders(
  page: Page,
  origin: string,
  headers: Record<string, string>,
  trust: Trust,
): Promise<void> {
  const entries = Object.entries(headers).map(([name, value]) => ({ name: name.toLowerCase(), value }));
  const added = entries.filter(({ name }) => name !== 'cookie');
  // The browser writes the Cookie header itself.
  const cookies = entries.filter(({ name }) => name === 'cookie').flatMap(({ value }) => cookiesIn(value));
  if (cookies.length > 0)
    await page.context().addCookies(cookies.map((cookie) => ({ ...cookie, url: origin })));
  if (added.length === 0) return;

  const given = Object.fromEntries(added.map(({ name, value }) => [name, value]));
  let userAgent: Record<string, string> = {};
  await Promise.all([
    filterRequests(page, `${origin}/`, ({ headers: sent }) => {
      const own = Object.entries(sent).map(([name, value]) => [name.toLowerCase(), value] as const);
      userAgent = Object.fromEntries(own.filter(([name]) => name === 'user-agent'));
      return { headers: { ...Object.fromEntries(own), ...given } };
    }),
    relaySockets(page, origin, () => ({ ...userAgent, ...given }), trust),
  ]);
}

export function cookiesIn(header: string): { name: string; value: string }[] {
  return [...header.matchAll(/([^=;\s]+)=([^;]*)/g)].map(([, name = '', value = '']) => ({ name, value }));
}
