import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

const pageFinding = (result) =>
  pageWith(`
    const inputSchema = { properties: { q: { type: 'string', examples: ['it\\'s "\${odd}" \\\\ \\u2028'] } }, required: ['q'] };
    tool('find', () => (${result}), { inputSchema, annotations: { readOnlyHint: true } });
    tool('save', () => fetch('/saved', { method: 'POST' }).then(() => 'Saved.'));`);

test('in an empty project, the test of a folder passes at once, and fails when a tool breaks', async ({
  cli,
  runner,
  folder,
}) => {
  install(folder, 'commonjs');
  folder.write({ 'my site/index.html': pageFinding('{ total: 1, at: Date.now() }') });

  const { json } = await cli(['init', folder.file('my site'), '--json']);
  expect(json.written).toEqual([
    'webmcp.config.yaml',
    'playwright.config.ts',
    'tests/webmcp/webmcp.spec.ts',
    '.github/workflows/webmcp.yml',
  ]);
  expect(parse(readFileSync(folder.file(json.written[3]), 'utf8')).env).toEqual({ TARGET: 'my site' });
  const first = await runner(['test']);
  expect(first.stdout).toMatch(/2 passed[^]*save {2}never called/);
  expect(first.code).toBe(0);

  folder.write({ 'my site/index.html': pageFinding('{ at: Date.now() }') });
  expect((await runner(['test', '--grep', 'find answers'])).stdout).toMatch(/total[^]*1 failed/);
});

test("after init with a URL, a test of one's own can go to a path", async ({
  cli,
  runner,
  folder,
  serve,
}) => {
  const { url } = await serve({ '/': pageFinding('[1]') });
  install(folder, 'module');
  await cli(['init', url]);
  folder.write({
    'tests/webmcp/own.spec.ts': `import { expect, test } from 'webmcp-harness';
      test('own', async ({ page, webmcp }) => { await page.goto('/'); await expect(webmcp).toHaveTool('find'); });`,
  });
  expect((await runner(['test', 'own.spec'])).stdout).toContain('1 passed');
});

test('in an existing project it overwrites nothing, writes no secret and calls no writing tool', async ({
  cli,
  runner,
  folder,
  serve,
}) => {
  const { url, requests } = await serve({
    '/': (request, response) =>
      response
        .writeHead(request.headers['x-key'] === 'k3y-secret' ? 200 : 401, { 'content-type': 'text/html' })
        .end(pageFinding('[1]')),
  });
  install(folder, 'module');
  const own = {
    'playwright.config.js':
      "const name = 'checks'; export default { testDir: name, testMatch: '**/*.e2e.ts' };",
    '.github/workflows/webmcp.yml': 'name: Mine',
  };
  folder.write(own);

  const refused = await cli(['init', url]);
  expect([refused.code, readdirSync(folder.path).includes('webmcp.config.yaml')]).toEqual([2, false]);

  const { json } = await cli(['init', url, '--header', 'X-Key: k3y-secret', '--json']);
  expect(json).toMatchObject({
    written: ['webmcp.config.yaml', 'checks/webmcp.e2e.ts'],
    kept: Object.keys(own),
  });
  for (const [file, text] of Object.entries(own)) expect(readFileSync(folder.file(file), 'utf8')).toBe(text);
  for (const file of json.written)
    expect(readFileSync(folder.file(file), 'utf8')).not.toContain('k3y-secret');

  expect((await runner(['test'], { WEBMCP_HEADER_X_KEY: 'k3y-secret' })).stdout).toContain('2 passed');
  expect(requests.map(({ method }) => method)).not.toContain('POST');
});

test('with no target, the test passes on a stand-in page', async ({ cli, runner, folder }) => {
  install(folder, 'module');
  expect((await cli(['init'])).stdout).toContain('stand-in page');
  expect((await runner(['test'])).stdout).toContain('1 passed');
});

test("on a config with three browsers, the test runs in Chromium at the project's baseURL", async ({
  cli,
  runner,
  folder,
  serve,
}) => {
  const [first, moved] = await Promise.all([1, 2].map(() => serve({ '/shop': pageFinding('[1]') })));
  install(folder, 'module');
  const projects = ['firefox', 'chromium', 'webkit'].map((name) => ({ name, use: { browserName: name } }));
  const config = { testDir: 'e2e', use: { baseURL: moved.url }, projects };
  folder.write({ 'playwright.config.js': `export default ${JSON.stringify(config)};`, 'pnpm-lock.yaml': '' });

  await cli(['init', `${first.url}shop`]);
  const workflow = readFileSync(folder.file('.github/workflows/webmcp.yml'), 'utf8');
  expect(workflow).toContain('npx playwright test e2e/webmcp.spec.ts --project=chromium');
  expect(workflow).toContain('pnpm install');
  first.close();
  const { stdout, code } = await runner(['test']);
  expect(stdout).toMatch(/4 skipped.*2 passed/s);
  expect(code).toBe(0);
});

test('a target that holds a token is refused before it is visited', async ({ cli, folder, serve }) => {
  const { url, requests } = await serve({ '/': pageFinding('[1]') });
  const { code, stderr } = await cli(['init', `${url}?access_token=Zk81mQx7Lp02vRt5`]);
  expect([code, requests, readdirSync(folder.path)]).toEqual([2, [], []]);
  expect(stderr).toContain('"access_token"');
  expect(stderr).not.toContain('Zk81mQx7Lp02vRt5');
});
