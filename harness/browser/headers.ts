import type { Page } from 'playwright';

/**
 * Adds headers to the page's requests to one origin. Playwright's own ways would send them on to wherever
 * that origin redirects.
 */
export async function sendHeaders(
  page: Page,
  origin: string,
  headers: Record<string, string>,
): Promise<void> {
  const entries = Object.entries(headers).map(([name, value]) => ({ name: name.toLowerCase(), value }));
  const added = entries.filter(({ name }) => name !== 'cookie');
  // The browser writes the Cookie header itself.
  const cookies = entries.filter(({ name }) => name === 'cookie').flatMap(({ value }) => cookiesIn(value));
  if (cookies.length > 0)
    await page.context().addCookies(cookies.map((cookie) => ({ ...cookie, url: origin })));
  if (added.length === 0) return;

  const cdp = await page.context().newCDPSession(page);
  cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
    const own = Object.entries(request.headers)
      .map(([name, value]) => ({ name, value }))
      .filter(({ name }) => !added.some((header) => header.name === name.toLowerCase()));
    // It fails only when the page has dropped the request.
    cdp.send('Fetch.continueRequest', { requestId, headers: [...own, ...added] }).catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: `${origin}/*` }] });
}

export function cookiesIn(header: string): { name: string; value: string }[] {
  return [...header.matchAll(/([^=;\s]+)=([^;]*)/g)].map(([, name = '', value = '']) => ({ name, value }));
}
