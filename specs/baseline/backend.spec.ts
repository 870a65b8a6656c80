import { readFileSync, writeFileSync } from 'node:fs';
import { findBrowser } from '../../harness/browser/find.js';
import { checkBaseline } from '../../harness/baseline/check/check.js';
import { withSession } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { journeyOf, record } from './support.js';

/** A counter that all visitors share. */
async function counterSite(serve) {
  const log = [];
  let count = 0;
  const site = await serve({
    '/': pageWith(`tool('order', async () => (await fetch('/order', { method: 'POST' })).json());`),
    '/order': (_, response) =>
      response.end(JSON.stringify({ orderId: 5000 + log.push('order'), count: ++count })),
    '/reset': (_, response) => {
      log.push('reset');
      count = 0;
      response.end();
    },
  });
  return { ...site, log };
}

const TWO_ORDERS = ['a', 'b'].map((name) => ({ ...journeyOf({ call: 'order' }, { call: 'order' }), name }));
const valuesOf = ({ baseline }) =>
  baseline.journeys.map(({ steps }) => steps.map(({ did }) => did.value.count));

test('a reset runs before each journey, and journeys that write take turns', async ({ serve }) => {
  const site = await counterSite(serve);
  await withSession(site.url, { reset: '/reset', workers: 4 }, async (session) => {
    const recorded = await record(session, TWO_ORDERS);
    expect(valuesOf(recorded)).toEqual([
      [1, 2],
      [1, 2],
    ]);
    expect(await checkBaseline(session, recorded.baseline, recorded.baseline.journeys)).toMatchObject({
      ok: true,
      changes: [],
    });
  });
  expect(site.log.join(' ')).toBe(Array(6).fill('reset order order').join(' '));
});

test('without a reset, record says which values it dropped', async ({ serve, cli, folder }) => {
  folder.write({ 's.yaml': 'scenarios: [{ name: a, steps: [{ call: order }] }]' });
  const { code, stdout } = await cli([
    'record',
    (await counterSite(serve)).url,
    '--scenarios',
    's.yaml',
    '--no-explore',
  ]);
  expect(code).toBe(0);
  expect(stdout).toContain(
    'Dropped as unstable: order (value.count, value.orderId). These differed between two runs, so no check compares them. If that is state left on the server, set "reset".',
  );
});

test('off loopback and without a reset, recording orders once', async ({ serve, cli, folder }) => {
  const site = await counterSite(serve);
  const origin = `http://shop.test:${new URL(site.url).port}`;
  const flags = `--host-resolver-rules='MAP shop.test 127.0.0.1' --no-proxy-server --unsafely-treat-insecure-origin-as-secure=${origin}`;
  writeFileSync(folder.file('browser'), `#!/bin/sh\nexec '${findBrowser().path}' ${flags} "$@"\n`, {
    mode: 0o755,
  });

  const { code, stdout } = await cli([
    'record',
    origin,
    '--allow',
    'write',
    '--browser',
    folder.file('browser'),
  ]);
  expect([code, site.log]).toEqual([0, ['order']]);
  expect(stdout).toContain('Recorded once and not twice');
  const [step] = JSON.parse(readFileSync(folder.file('webmcp.baseline.json'), 'utf8')).journeys[0].steps;
  expect(step.did.value.orderId).toBe('‹number›');
});

test('an API that cannot be reached is a fault, not a change', async ({ serve }) => {
  const api = await serve({
    '/stock': (_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end('7'),
  });
  const site = await serve({
    '/': pageWith(`tool('stock', async () => (await fetch('${api.url}stock')).text());`),
  });
  await withSession(site.url, {}, async (session) => {
    const { baseline } = await record(session, [journeyOf({ call: 'stock' })]);
    api.close();
    await expect(checkBaseline(session, baseline, baseline.journeys)).rejects.toThrow(
      /^Cannot reach http.*which stock needs/,
    );
  });
});

test('no header, cookie or ${env} value reaches the baseline or a report', async ({ serve, cli, folder }) => {
  const secrets = ['header-secret-1', 'cookie-secret-2', 'env-secret-3', 'fresh-secret-4'];
  const page = (extra) =>
    pageWith(
      `tool('whoami', async ({ key }) => ({ key, said: await (await fetch('/me')).text() ${extra} }));`,
    );
  const site = await serve({
    '/': page(''),
    '/me': ({ headers }, response) =>
      response
        .writeHead(200, { 'set-cookie': `sid=${secrets[3]}; HttpOnly` })
        .end(`${headers.authorization} ${headers.cookie} ${secrets[3]}`),
  });
  folder.write({
    's.yaml': 'scenarios: [{ name: a, steps: [{ call: whoami, input: { key: "${env.KEY}" } }] }]',
    'state.json': JSON.stringify({
      cookies: [{ name: 'user', value: secrets[1], domain: '127.0.0.1', path: '/' }],
      origins: [],
    }),
  });
  const signedIn = [
    site.url,
    '--header',
    `Authorization: Bearer ${secrets[0]}`,
    '--storage-state',
    'state.json',
  ];
  const env = { KEY: secrets[2] };
  const recorded = await cli(['record', ...signedIn, '--scenarios', 's.yaml', '--no-explore'], env);
  site.routes['/'] = page(', said: key + (await (await fetch("/me")).text())');
  const checked = await cli(
    ['check', ...signedIn, '--json', '--html', 'r.html', '--junit', 'r.xml', '--markdown', 'r.md'],
    env,
  );

  expect([recorded.code, checked.code]).toEqual([0, 1]);
  const files = ['webmcp.baseline.json', 'r.html', 'r.xml', 'r.md'].map((name) =>
    readFileSync(folder.file(name), 'utf8'),
  );
  expect(files[0]).toContain('"key": "${env.KEY}"');
  const written = [...files, recorded.stdout, checked.stdout, checked.stderr].join('\n');
  expect(secrets.filter((secret) => written.includes(secret))).toEqual([]);
});
