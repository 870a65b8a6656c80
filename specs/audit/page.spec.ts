import { originTrial } from '../../harness/audit/rules/origin.js';
import { expect, pageWith, test } from '../support/test.js';
import { guardedPage, summaries } from './pages.js';

const DAY_SECONDS = 86_400;

function token(days, fields = {}) {
  const expiry = Math.round(Date.now() / 1000 + days * DAY_SECONDS);
  const payload = JSON.stringify({
    origin: 'https://shop.example:443',
    feature: 'WebMCP',
    expiry,
    ...fields,
  });
  return Buffer.concat([Buffer.alloc(69), Buffer.from(payload)]).toString('base64');
}

test('a page of the older API gets its findings, though it shows no tools', async ({ serve, cli }) => {
  const provide = (name) =>
    `navigator.modelContext?.provideContext({ tools: [{ name: '${name}', description: 'Finds things.', execute: () => 1 }] });`;
  const { url } = await serve({
    '/': '<script src="/shop.js"></script><script src="/advert.js?key=k3y"></script>',
    '/shop.js': provide('search') + provide('search'),
    '/advert.js': provide('search'),
  });
  const { code, json } = await cli(['audit', url, '--json', '--timeout', '1000']);
  expect(json.findings.map(({ rule, message }) => `${rule}: ${message.replaceAll(url, '/')}`)).toEqual([
    "legacy-api: Today's Chrome does not get search: the page relies on navigator.modelContext, in /shop.js.",
    "legacy-api: /shop.js calls provideContext, which today's Chrome lacks.",
    "legacy-api: /advert.js calls provideContext, which today's Chrome lacks.",
    'tool-replaced: /advert.js replaced it with provideContext. /shop.js had registered it.',
  ]);
  expect(code).toBe(1);
});

test('only an error that WebMCP would have prevented is no-feature-detection', async ({ serve, cli }) => {
  const anyway = `<script>throw new Error('Advert ' + Math.random() + ' failed')</script>`;
  const hangs = `tool('hangs', () => new Promise(() => {}), { annotations: { readOnlyHint: true } });`;
  const { url } = await serve({
    '/': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'origin-trial': `${token(-9)}, ${token(-2)}` })
        .end(pageWith(hangs, anyway)),
    '/guarded': `<meta http-equiv="origin-trial" content="${token(90)}">${guardedPage("declares('fine');", anyway)}`,
  });
  const { json } = await cli(['audit', url, '--json', '--timeout', '1000']);
  expect(summaries(json)).toEqual([
    'no-answer hangs warning',
    'no-feature-detection null error',
    'origin-trial null warning',
  ]);
  expect(json.findings[0].message).toContain("reading 'registerTool'");
  expect((await cli(['audit', `${url}guarded`, '--json'])).json.findings).toEqual([]);
});

test('a page with nothing to audit is never a pass', async ({ serve, cli }) => {
  const signIn = '<form id="sign-in"><input type="password"></form>';
  const { url } = await serve({ '/': `<form id="search"><input name="q"></form>${signIn}` });
  const { code, stderr } = await cli(['audit', url, '--timeout', '1000']);
  expect(stderr).toContain(`No tools to audit at ${url}. Nothing called document.modelContext.registerTool`);
  expect(stderr).toContain('form-without-tool: No tool is declared by <form id="search">.');
  expect(code).toBe(2);
});

test('one good origin-trial token is enough, and any other state is named', () => {
  const problem = (url, ...given) => {
    const tokens = given.map((one) => (one.text ? one : { text: one, script: null }));
    return [...originTrial.check({ today: { url, tokens }, page: { isStart: true } })][0]?.message ?? null;
  };
  const [live, local] = ['https://shop.example/cart', 'http://localhost:3000/'];
  const other = token(90, { feature: 'Other' });

  expect(problem(live)).toMatch(/^No origin-trial token/);
  expect(problem(live, token(90, { origin: 'https://old.example:443' }))).toContain('another origin');
  expect(problem('https://eu.shop.example/', token(90))).toContain('another origin');
  expect(problem('https://myshop.example/', token(90, { isSubdomain: true }))).toContain('another origin');
  for (const url of [live, local]) {
    expect(problem(url, token(-1))).toContain('expired on');
    expect(problem(url, token(6.5))).toContain('expires in 7 days');
    expect(problem(url, other)).toContain('another feature: Other');
    expect(problem(url, 'nonsense')).toContain('cannot be read');
    expect(problem(url, token(-1), other, token(90))).toBeNull();
  }
  expect(problem(local)).toBeNull();
  const text = token(90, { isThirdParty: true });
  expect(problem(live, text)).toContain("is a third party's");
  expect(problem(live, { text, script: 'https://other.example/a.js' })).toContain("is a third party's");
  expect(problem('https://blog.example/', { text, script: 'https://shop.example/a.js' })).toBeNull();
  expect(problem(local, token(90, { feature: 'Adverts', isThirdParty: true }))).toBeNull();
  expect(problem('https://eu.shop.example/', token(90, { isSubdomain: true }))).toBeNull();
});

test("a store in the browser's place, and a third party's token in the HTML, are named", async ({
  serve,
  cli,
}) => {
  const routes = {
    '/wrapped': `<script src="/widget.js"></script>${guardedPage(`
      const native = document.modelContext;
      Object.defineProperty(document, 'modelContext', { value: { registerTool: (...all) => native.registerTool(...all) } });
      declares('search');`)}`,
  };
  const { url } = await serve(routes);
  const text = token(90, { origin: url.slice(0, -1), isThirdParty: true });
  routes['/widget.js'] =
    `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content: '${text}' }));`;
  routes['/'] = `<meta http-equiv="origin-trial" content="${text}">${guardedPage(`
    const store = [];
    Object.defineProperty(document, 'modelContext', { value: { registerTool: (tool) => store.push(tool), getTools: () => store } });
    declares('search');`)}`;

  const audit = (path) => cli(['audit', url + path, '--json']);
  const [hidden, wrapped] = [await audit(''), await audit('wrapped')];
  expect([hidden.code, summaries(hidden.json)]).toEqual([
    1,
    ['hidden-context null error', 'origin-trial null warning'],
  ]);
  expect([wrapped.code, wrapped.json.findings]).toEqual([0, []]);
});
