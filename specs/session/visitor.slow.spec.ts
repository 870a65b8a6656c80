import { generateKeyPairSync } from 'node:crypto';
import { TRUST_FLAG, trialTag, trialToken, trustingBrowser } from '../support/origin-trial.js';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

const TOOLS = `if ('modelContext' in document) {
  tool('look', () => ({ open: 3 }), { annotations: { readOnlyHint: true } });
  tool('fail', () => { throw new Error('Out of stock.'); });
}`;
const FORM = `<form toolname="greet" tooldescription="Greets." toolautosubmit
  onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('Hello, ' + this.who.value))"><input name="who"></form>`;
const SHOP = pageWith(TOOLS, FORM);

const tagged = (token, html = SHOP) => html.replace('<title>', `${trialTag(token)}<title>`);
const sent = (headers) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(SHOP);

test.use({ launchOptions: { args: [TRUST_FLAG] }, webmcpRuntime: 'visitor' });

test("a visitor gets the tools by any kind of token, and else the browser's verdict", async ({
  serve,
  webmcp,
}) => {
  const { url, routes } = await serve({});
  const good = trialToken(url, 90);
  const add = `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content: '${good}' }));`;
  const shim = `const context = { registerTool() {}, getTools: async () => [{ name: 'look', description: '' }] };
    Object.defineProperty(Document.prototype, 'modelContext', { get: () => context });`;
  const working = {
    '/header': sent({ 'origin-trial': good }),
    '/tag': tagged(good),
    '/script':
      pageWith(`if ('modelContext' in document) throw new Error('Too early.'); ${add}${TOOLS}`) + FORM,
  };
  const refused = {
    '/none': [SHOP, 'No origin-trial token for WebMCP'],
    '/shim': [pageWith(shim + TOOLS), 'No origin-trial token for WebMCP'],
    '/expired': [tagged(trialToken(url, -90)), 'expired on'],
    '/elsewhere': [tagged(trialToken('https://shop.example', 90)), 'another origin, https://shop.example'],
    '/forged': [tagged(trialToken(url, 90, {}, generateKeyPairSync('ed25519').privateKey)), 'bad signature'],
    '/garbled': [tagged('nonsense'), 'cannot be read'],
    '/policy': [sent({ 'origin-trial': good, 'permissions-policy': 'tools=()' }), 'Permissions-Policy'],
  };
  Object.assign(routes, working, { '/form': tagged(good, `<title>Form</title>${FORM}`) });

  const toolsAt = async (path) => {
    await webmcp.page.goto(new URL(path, url).href);
    return (await webmcp.tools({ settle: true })).map(({ name }) => name);
  };
  for (const path of Object.keys(working)) {
    expect(await toolsAt(path), path).toEqual(['fail', 'greet', 'look']);
    // Only the observer knows the real exception, so it was there before the page registered.
    expect((await webmcp.attempt('fail')).error?.message, path).toBe('Out of stock.');
  }
  expect(await toolsAt('/form')).toEqual(['greet']);
  expect((await webmcp.call('greet', { who: 'Ada' })).value).toBe('Hello, Ada');
  for (const [path, [page, verdict]] of Object.entries(refused)) {
    routes[path] = page;
    expect.soft(await toolsAt(path), path).toEqual([]);
    expect.soft(await webmcp.whyNoTools(), path).toContain(verdict);
  }
});

test('a baseline that was recorded with the flag checks as a visitor', async ({ serve, folder, cli }) => {
  const { url, routes } = await serve({ '/': SHOP });
  const env = trustingBrowser(folder);
  const asVisitor = (command) => cli([command, url, '--runtime', 'visitor'], env);
  folder.write({
    'shop.yaml': 'scenarios: [{ name: shop, steps: [{ call: look }, { call: greet, input: { who: Ada } }] }]',
  });
  expect(await cli(['record', url, '--scenarios', 'shop.yaml', '--no-explore'])).toMatchObject({ code: 0 });

  routes['/'] = tagged(trialToken(url, 90));
  expect(await asVisitor('check')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('as a visitor'),
  });
  routes['/'] = tagged(trialToken(url, -90));
  expect(await asVisitor('check')).toMatchObject({ code: 1, stdout: expect.stringContaining('(Expired)') });
  expect(await asVisitor('audit')).toMatchObject({ code: 2, stderr: expect.stringContaining('(Expired)') });

  trustingBrowser(folder, '--enable-blink-features=WebMCP');
  expect(await asVisitor('tools')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('started with WebMCP on'),
  });
});

test('a project or a single test of Playwright Test runs as a visitor', async ({ serve, folder, runner }) => {
  const { url, routes } = await serve({ '/none': SHOP });
  routes['/'] = tagged(trialToken(url, 90));
  install(folder, 'module');
  folder.write({
    'playwright.config.js': `export default { workers: 1, use: { baseURL: '${url}', launchOptions: { args: ['${TRUST_FLAG}'] } },
      projects: [{ name: 'flag' }, { name: 'visitor', use: { webmcpRuntime: 'visitor' } }] };`,
    'one.spec.js': `import { expect, test } from 'webmcp-harness';
      const counts = (expected) => async ({ page, webmcp }, { project }) => {
        const found = [];
        for (const path of ['/', '/none']) found.push(await page.goto(path).then(() => webmcp.tools({ settle: true })));
        expect(found.map(({ length }) => length)).toEqual(expected[project.name]);
      };
      test('as the project', counts({ flag: [3, 3], visitor: [3, 0] }));
      test.describe(() => {
        test.use({ webmcpRuntime: 'visitor' });
        test('as a visitor', counts({ flag: [3, 0], visitor: [3, 0] }));
      });`,
  });
  expect((await runner(['test', '--reporter=line'])).stdout).toContain('4 passed');
});
