import { readFileSync } from 'node:fs';
import { withSession } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';

const PAGE = pageWith(
  `tool('ping', () => 'pong'); tool('ask', () => fetch('/api').then(() => 'ok', () => 'offline'));`,
);
const ping = async ({ webmcp }) => (await webmcp.call('ping')).value;

test('a fault ends its own visit, and later visits still run', async ({ serve }) => {
  const server = await serve({ '/': PAGE, '/api': (request) => request.socket.destroy() });
  await withSession(server.url, {}, async (session) => {
    const crash = async ({ webmcp: { page } }) => {
      (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
      await page.waitForEvent('crash');
    };
    const kill = async ({ webmcp }) => {
      const cdp = await webmcp.page.context().browser().newBrowserCDPSession();
      const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
      process.kill(processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
      return await webmcp.attempt('ping');
    };
    const faults = [
      [crash, 'renderer crashed'],
      [kill, 'The browser crashed or was closed.'],
      [({ webmcp }) => webmcp.call('ask'), 'The server stopped answering'],
    ];
    for (const [fault, message] of faults) {
      await expect(session.visit({}, fault)).rejects.toThrow(message);
      expect(await session.visit({}, ping)).toBe('pong');
    }
    server.close();
    await expect(session.visit({}, ping)).rejects.toThrow('Cannot reach');
  });
});

test('a reset runs before each visit, which then runs alone', async ({ serve, folder }) => {
  const log = [];
  const { url } = await serve({
    '/': PAGE,
    '/reset': ({ method, headers }, response) =>
      response.end(String(log.push(`${method} ${headers['x-key']}`))),
  });
  await withSession(url, { reset: '/reset', headers: { 'X-Key': 'k' }, workers: 2 }, (session) =>
    Promise.all([1, 2].map(() => session.visit({}, async (visit) => log.push(await ping(visit))))),
  );
  expect(log).toEqual(['POST k', 'pong', 'POST k', 'pong']);

  const visitAfter = (reset) => withSession(url, { reset }, (session) => session.visit({}, ping));
  await expect(visitAfter('/lost')).rejects.toThrow(/reset failed: POST .*HTTP 404/);
  const command = `echo $WEBMCP_TARGET > '${folder.file('target')}'; echo No database >&2; exit 1`;
  await expect(visitAfter(command)).rejects.toThrow(/reset failed: [^]*\nNo database/);
  expect(readFileSync(folder.file('target'), 'utf8').trim()).toBe(url);
});

test('more tools than the limit are refused', async ({ serve }) => {
  const { url } = await serve({
    '/': pageWith(`Object.defineProperty(document, 'modelContext', { value: {
      getTools: async () => Array.from({ length: 10001 }, (_, n) => ({ name: 't' + n, description: 'One of many.' })),
    } })`),
  });
  const listing = withSession(url, { runtime: 'polyfill' }, (session) =>
    session.visit({}, ({ webmcp }) => webmcp.tools()),
  );
  await expect(listing).rejects.toThrow('10001 tools, over the limit of 10000');
});
