import type { BrowserContext, Page, WebSocketRoute } from 'playwright';
import { dispatcherFor, type Trust } from './dispatcher.js';

// CDP cannot intercept a WebSocket's handshake, and Playwright's extra headers would go to every origin.
// So Node makes the connection, and passes the messages on.

const httpUrlOf = (url: string) => url.replace(/^ws/, 'http');

async function relay(
  route: WebSocketRoute,
  page: Page,
  headers: Record<string, string>,
  trust: Trust,
): Promise<void> {
  const url = httpUrlOf(route.url());
  const ending = new AbortController();
  const end = () => ending.abort();
  page.once('close', end);
  const [{ WebSocket }, dispatcher, cookies] = await Promise.all([
    import('undici'),
    dispatcherFor(url, trust, ending.signal),
    page.context().cookies(url),
  ]);
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  const server = new WebSocket(route.url(), {
    protocols: route.protocols(),
    headers: { origin: new URL(page.url()).origin, ...(cookie && { cookie }), ...headers },
    dispatcher,
  });
  server.binaryType = 'arraybuffer';
  server.addEventListener('message', ({ data }) =>
    route.send(typeof data === 'string' ? data : Buffer.from(data as ArrayBuffer)),
  );
  const settled = new Promise((resolve) => {
    server.addEventListener('open', resolve);
    server.addEventListener('close', ({ code, reason }) => {
      page.off('close', end);
      resolve(route.close({ code, reason }));
    });
  });
  route.onMessage((message) => server.send(message));
  // A script may not send the codes that a browser closes with.
  route.onClose((code = 0, reason) => server.close(code >= 3000 ? code : 1000, reason));
  // The page's socket opens when this returns.
  await settled;
}

/** Adds headers to the handshake of each WebSocket that the page opens to the origin. It follows no redirect. */
export async function relaySockets(
  page: Page,
  origin: string,
  headers: () => Record<string, string>,
  trust: Trust,
): Promise<void> {
  await page.routeWebSocket(
    ({ href }) => new URL(httpUrlOf(href)).origin === origin,
    async (route) => {
      // An older Playwright does not tell the subprotocols, without which a server may refuse the socket.
      if (typeof route.protocols !== 'function') return void route.connectToServer();
      await relay(route, page, headers(), trust).catch(() => route.close({ code: 1006 }));
    },
  );
}

/**
 * Playwright routes sockets by replacing the page's `WebSocket`. Where the observer's script is added before the
 * headers are, call this first, or the observer would watch the class that was replaced.
 */
export async function prepareSockets(context: BrowserContext): Promise<void> {
  await context.routeWebSocket(/(?!)/, () => {});
}
