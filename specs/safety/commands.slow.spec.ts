import { readFileSync, rmSync } from 'node:fs';
import { expect, pageWith, test } from '../support/test.js';

const KEY = 'Zk3v9QpLw82nXr5T';

test("a scenario's token stays out of the baseline, which still replays", async ({ cli, folder, serve }) => {
  const { url } = await serve({
    '/': pageWith(`tool('connect', ({ apiKey }) => ({
      ok: apiKey === '${KEY}' && location.search === '?token=${KEY}',
      text: 'Connected with ' + apiKey,
    }))`),
  });
  const steps = [{ call: 'connect', input: { apiKey: KEY } }];
  folder.write({
    'shop.json': JSON.stringify({ scenarios: [{ name: 'connect', path: `?token=${KEY}`, steps }] }),
  });
  const recorded = await cli(['record', url, '--scenarios', 'shop.json', '--no-explore']);
  expect(recorded.stdout).toContain('or else from WEBMCP_SECRET_SHOP_TOKEN');
  const baseline = readFileSync(folder.file('webmcp.baseline.json'), 'utf8');
  expect(baseline).toContain('"outcome": "ok"');
  expect(baseline + recorded.stdout).not.toContain(KEY);
  expect((await cli(['check', url, '--json'])).json).toMatchObject({ ok: true, changes: [] });

  rmSync(folder.file('shop.json'));
  const lacking = await cli(['check', url]);
  expect(lacking.code).toBe(2);
  expect(lacking.stdout + lacking.stderr).toContain('WEBMCP_SECRET_SHOP_TOKEN} is not set');
});

test('a target keeps its fragment, and a header passes through a service worker', async ({
  cli,
  folder,
  serve,
}) => {
  const page = pageWith(`navigator.serviceWorker.register('/sw.js');
    const ready = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    tool('route', () => location.search + location.hash);
    
    if (location.hash === '#/cellar') tool('cellar', async () => (await ready, (await fetch('/header')).text()));`);
  const { url } = await serve({
    '/': page,
    '/sw.js': `onactivate = (event) => event.waitUntil(clients.claim());
      onfetch = (event) => event.respondWith(fetch(event.request));`,
    '/header': ({ headers }, response) => response.end(headers['x-preview'] ? 'sent' : 'missing'),
  });
  const { json } = await cli(['call', `${url}#/cellar`, 'cellar', '--header', 'X-Preview: on', '--json']);
  expect(json.value).toBe('sent');

  folder.write({ 'site/index.html': page });
  expect((await cli(['call', 'site?a=1#/cellar', 'route', '--json'])).json.value).toBe('?a=1#/cellar');
});

test('an error that nothing catches is printed without its secret', async ({ cli, folder, serve }) => {
  folder.write({
    'webmcp.config.yaml': 'plugins: [./stray.mjs]',
    'stray.mjs': `setTimeout(() => { throw new Error('Lost ${KEY}'); }); export default { normalisers: [] };`,
  });
  const { url } = await serve({ '/': pageWith("tool('ping', () => 1)") });
  const { code, stderr } = await cli(['tools', `${url}?token=${KEY}`]);
  expect(code).toBe(2);
  expect(stderr).toContain('Error: Lost <secret>');
  expect(stderr).not.toContain(KEY);
});
