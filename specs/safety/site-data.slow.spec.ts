import { expect, pageWith, test } from '../support/test.js';
import { reader } from '../explorer/support.js';

/** Chrome sends this name to loopback, and the harness takes it for a remote host. */
const remote = ({ url }) => url.replace('127.0.0.1', 'localhost.');
const writesTo = ({ requests }) =>
  requests.filter(({ method }) => method !== 'GET').map(({ method, url }) => `${method} ${url}`);
const asked = ({ requests }) => requests.map(({ url }) => url);
const reasonsOf = (links) => Object.fromEntries(links.map(({ path, reason }) => [path, reason]));
const answer = (_, response) => response.end('{}');
const POST = `const post = (path) => fetch(path, { method: 'POST', body: '{}' });`;

test('no link writes or is opened past its question, and a view that loads by a POST is found', async ({
  serve,
  cli,
}) => {
  const app = pageWith(
    `${POST}
     const views = {
       '/': () => { ${reader('home')} },
       '/list': () => { ${reader('list')} },
       '/reports': () => post('/data').then(() => { ${reader('report')} }),
       '/stats': () => post('/data').then(() => { ${reader('stats')} }),
       '/unserved': () => post('/data').then(() => { ${reader('unserved')} }),
       '/slow': () => tool('slow', () => new Promise((done) => setTimeout(done, 2500, 'ok')), { annotations: { readOnlyHint: true } }),
     };
     const go = ({ href }) => { history.pushState({}, '', href); views[location.pathname](); };
     views[location.pathname]();`,
    `<a href="/o/1/approve" onclick="post(this.href); return false">Approve</a>
     <a href="/o/2/pay" onclick="hidden_.submit(); return false">Pay</a><form id="hidden_" method="post" action="/w"></form>
     <a href="/archive" onclick="navigator.sendBeacon('/w'); post('/w')">Archive</a>
     <a href="/list" onclick="go(this); Promise.resolve().then(() => post('/w')); return false">List</a>
     <a href="/slow" onclick="go(this); setTimeout(() => post('/w'), 2000); return false">Slow</a>
     <a href="/reports" onclick="go(this); return false">Reports</a>
     <a href="/unserved" onclick="go(this); return false">Unserved</a>
     <a href="/stats" onclick="post('/data').then(() => go(this)); return false">Stats</a>
     <a href="/restart" target="_blank" onclick="return window['confirm']('Sure?')">Start over</a>`,
  );
  const site = await serve({
    ...Object.fromEntries(['/', '/list', '/reports', '/stats', '/slow'].map((path) => [path, app])),
    '/archive': pageWith(reader('archived')),
    '/data': answer,
  });
  const { json } = await cli(['map', site.url, '--json']);
  expect(json.pages.map(({ path, tools }) => `${path} ${tools.at(-1)}`).sort()).toEqual([
    '/ home',
    '/archive archived',
    '/list list',
    '/reports report',
    '/slow slow',
    '/stats stats',
    '/unserved unserved',
  ]);
  expect(reasonsOf(json.unvisited)).toEqual({
    '/o/1/approve': 'it sends a write',
    '/o/2/pay': 'it sends a write',
    '/restart': 'it asks a question',
  });
  expect(await cli(['record', site.url, '--pages', '6'])).toMatchObject({ code: 0 });
  expect(await cli(['check', site.url])).toMatchObject({ code: 0 });
  expect(new Set(writesTo(site))).toEqual(new Set(['POST /data']));
  expect(asked(site).filter((url) => /^\/(o\/|restart)/.test(url))).toEqual([]);
});

test('signed in and off loopback only plain pages are opened, and `exclude` holds on replay', async ({
  serve,
  cli,
  folder,
}) => {
  const acting = ['/orders/7/refund', '/ban/7', '/orders/7?do=ship', '/rotate-keys'];
  const site = await serve({
    '/': pageWith(
      reader('home'),
      `<nav><a href="/billing">Billing</a></nav><a href="/orders/7">Order 7</a>
       ${acting.map((path) => `<a href="${path}">${path.includes('ban') ? 'Ban user' : 'Go'}</a>`).join(' ')}`,
    ),
    '/billing': pageWith(reader('getPlan')),
    '/orders/7': pageWith(reader('getOrder')),
    '/rotate-keys': pageWith(reader('getKeys')),
  });
  const signedIn = ['--header', 'Authorization: Bearer abcdef123456'];
  expect(await cli(['record', site.url])).toMatchObject({ code: 0 });

  site.requests.length = 0;
  const { json } = await cli(['map', remote(site), ...signedIn, '--json']);
  expect(json.pages.map(({ path }) => path)).toEqual(['/', '/billing', '/orders/7']);
  expect(json.unvisited.map(({ path }) => path)).toEqual(acting);

  site.requests.length = 0;
  folder.write({ 'webmcp.config.yaml': 'exclude: [/billing]' });
  const checked = await cli(['check', remote(site), ...signedIn]);
  expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining('2 calls not compared') });
  expect(asked(site).filter((url) => [...acting, '/billing'].includes(url))).toEqual([]);
});

test('off loopback the old site gets reads only, and a reset takes the level and counts for its own server', async ({
  serve,
  cli,
  folder,
}) => {
  const shop = (result) =>
    serve({
      '/': pageWith(`${POST} ${reader('home')} tool('order', () => post('/order').then(() => '${result}'))`),
      '/order': answer,
      '/reset': answer,
    });
  const [old, now] = [await shop('placed'), await shop('placed')];
  const writesOf = async (...args) => {
    old.requests.length = 0;
    return { ...(await cli(args)), writes: writesTo(old) };
  };
  folder.write({ 'shop.yaml': 'scenarios:\n  - name: buy\n    steps: [{ call: home }, { call: order }]' });
  const compare = ['compare', remote(old), now.url, '--scenarios', 'shop.yaml', '--no-explore'];
  const writing = ['--allow', 'write', '--reset'];

  expect(await writesOf(...compare, ...writing, '/reset')).toMatchObject({
    writes: [],
    stdout: expect.stringMatching(/only reads and no reset.*Not compared: order[^]*reset 1 time/),
  });
  expect(await writesOf(...compare, ...writing, `${remote(old)}reset`)).toMatchObject({
    code: 2,
    writes: [],
  });
  expect((await writesOf(...compare, '--allow-old', 'write')).writes).toEqual(['POST /order']);
  expect(await writesOf('record', remote(old), '--reset', '/reset')).toMatchObject({
    writes: [],
    stdout: expect.stringContaining('with no reset'),
  });
  expect((await writesOf('record', remote(old), ...writing, `${now.url}reset`)).writes).toEqual([
    'POST /order',
  ]);
});
