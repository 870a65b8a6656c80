import { originTrial } from '../../harness/audit/rules/origin.js';
import { trialToken, trustingBrowser } from '../support/origin-trial.js';
import { expect, pageWith, test } from '../support/test.js';
import { guardedPage, summaries } from './pages.js';

const DEPLOYED = 'https://shop.example/';
const token = (days) => trialToken(DEPLOYED, days);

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

test('only an error that WebMCP would have prevented is no-feature-detection', async ({
  serve,
  cli,
  folder,
}) => {
  const env = trustingBrowser(folder);
  const anyway = `<script>throw new Error('Advert ' + Math.random() + ' failed')</script>`;
  const hangs = `tool('hangs', () => new Promise(() => {}), { annotations: { readOnlyHint: true } });`;
  const { url } = await serve({
    '/': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'origin-trial': `${token(-9)}, ${token(-2)}` })
        .end(pageWith(hangs, anyway)),
    '/guarded': `<meta http-equiv="origin-trial" content="${token(90)}">${guardedPage("declares('fine');", anyway)}`,
  });
  const { json } = await cli(['audit', url, '--json', '--timeout', '1000'], env);
  expect(summaries(json)).toEqual([
    'no-answer hangs warning',
    'no-feature-detection null error',
    'origin-trial null warning',
  ]);
  expect(json.findings[0].message).toContain("reading 'registerTool'");
  expect((await cli(['audit', `${url}guarded`, '--json'], env)).json.findings).toEqual([]);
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
  const problem = (url, ...tokens) =>
    [...originTrial.check({ today: { url, tokens }, page: { isStart: true } })][0]?.message ?? null;
  const judged = (status, days, says = {}) => ({
    status,
    says: { trial: 'WebMCP', origin: DEPLOYED, expiresAt: new Date(Date.now() + days * 86_400_000), ...says },
  });
  const local = 'http://localhost:3000/';
  const other = judged('Success', 90, { trial: 'Other' });

  expect(problem(DEPLOYED)).toMatch(/^No origin-trial token/);
  expect(problem(DEPLOYED, judged('WrongOrigin', 90))).toContain('another origin');
  for (const url of [DEPLOYED, local]) {
    expect(problem(url, judged('Expired', -1))).toContain('expired on');
    expect(problem(url, judged('Success', 6.5))).toContain('expires in 7 days');
    expect(problem(url, other)).toContain('another feature: Other');
    expect(problem(url, { status: 'InvalidSignature' })).toContain('bad signature');
    expect(problem(url, judged('Expired', -1), other, judged('Success', 90))).toBeNull();
  }
  expect(problem(local)).toBeNull();
  expect(problem(local, judged('WrongOrigin', 90))).toBeNull();
  expect(problem(local, judged('Success', 90, { trial: 'Adverts', isThirdParty: true }))).toBeNull();
});

test("a store in the browser's place, and a third party's token in the HTML, are named", async ({
  serve,
  cli,
  folder,
}) => {
  const routes = {
    '/wrapped': `<script src="/widget.js"></script>${guardedPage(`
      const native = document.modelContext;
      Object.defineProperty(document, 'modelContext', { value: { registerTool: (...all) => native.registerTool(...all) } });
      declares('search');`)}`,
  };
  const { url } = await serve(routes);
  const text = trialToken(url, 90, { isThirdParty: true });
  routes['/widget.js'] =
    `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content: '${text}' }));`;
  routes['/'] = `<meta http-equiv="origin-trial" content="${text}">${guardedPage(`
    const store = [];
    Object.defineProperty(document, 'modelContext', { value: { registerTool: (tool) => store.push(tool), getTools: () => store } });
    declares('search');`)}`;

  const audit = (path) => cli(['audit', url + path, '--json'], trustingBrowser(folder));
  const [hidden, wrapped] = [await audit(''), await audit('wrapped')];
  expect([hidden.code, summaries(hidden.json)]).toEqual([
    1,
    ['hidden-context null error', 'origin-trial null warning'],
  ]);
  expect([wrapped.code, wrapped.json.findings]).toEqual([0, []]);
});
