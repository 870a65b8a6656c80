import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { ROOT } from '../support/cli.js';
import { install } from '../support/project.js';
import { serve as serveOnce } from '../support/server.js';
import { expect, pageWith, test } from '../support/test.js';
import { runJob, standIns } from './job.js';

const pagePricing = (price) =>
  pageWith(
    `if (document.modelContext) tool('getPrice', () => ({ price: ${price} }), { annotations: { readOnlyHint: true } });`,
  );

const SERVER = `require('node:http')
  .createServer((request, response) => response.setHeader('content-type', 'text/html').end(require('node:fs').readFileSync('page.html')))
  .listen(process.argv[2], '127.0.0.1');`;

const STOCK_CONFIG = `import { defineConfig, devices } from '@playwright/test';
export default defineConfig({
  testDir: './tests',
  outputDir: './test-results',
  projects: [
    { name: 'chromium', use: { ...devices['Desktop Chrome'] } },
    { name: 'firefox', use: { ...devices['Desktop Firefox'] } },
    { name: 'webkit', use: { ...devices['Desktop Safari'] } },
  ],
});`;

test("the workflow starts the site and fails on a change, and its comment's command accepts it", async ({
  cli,
  folder,
  childEnv,
}) => {
  const site = await serveOnce({ '/': pagePricing(20) });
  install(folder, 'commonjs');
  folder.write({ 'playwright.config.ts': STOCK_CONFIG, 'server.js': SERVER, 'page.html': pagePricing(25) });
  const { json } = await cli(['init', site.url, '--json']);
  expect(json.next[1]).toBe(`npx webmcp-harness record ${site.url}`);
  await cli(['record', site.url]);
  site.close();

  standIns(folder, {
    npm: `[ "$1" != start ] || exec node server.js ${new URL(site.url).port}`,
    npx: `[ "$1" = playwright ] && exec node '${ROOT}node_modules/playwright/cli.js' "\${@:2}"
exec node node_modules/webmcp-harness/dist/cli/main.js "\${@:2}"`,
  });
  const { env, jobs } = parse(readFileSync(folder.file('.github/workflows/webmcp.yml'), 'utf8'));
  const red = await runJob(folder, { env, steps: jobs.tools.steps, childEnv });
  expect(red.failed, red.log).toEqual(['Check the tools against the baseline']);
  expect(red.log).toContain('2 passed');
  expect(red.artifacts['webmcp-report']).toEqual(['comment.md', 'report.html', 'report.md', 'report.xml']);
  expect(red.artifacts['webmcp-pending']).toContain('.gitignore');

  const [, accept] = /^npx webmcp-harness (accept .*)$/m.exec(red.comments[0].body);
  expect((await cli(accept.split(' '))).code).toBe(0);
  expect(readFileSync(folder.file('webmcp.baseline.json'), 'utf8')).toMatch(/"price": 25/);
});

for (const type of ['commonjs', 'module'])
  test(`a list of Playwright's servers is started in order, each in its folder with its variables (${type})`, async ({
    cli,
    folder,
    childEnv,
  }) => {
    const [api, site] = [await serveOnce({}), await serveOnce({})];
    const [apiPort, sitePort] = [api, site].map(({ url }) => new URL(url).port);
    for (const server of [api, site]) server.close();
    install(folder, type);
    folder.write({
      'playwright.config.ts': `export default { webServer: [
        { command: 'node ../server.cjs $API_PORT', port: ${apiPort}, cwd: 'api', env: { ...process.env, API_PORT: '${apiPort}' } },
        { command: 'node ../server.cjs $PORT', url: '${site.url}', cwd: 'web',
          env: { PORT: '${sitePort}', MAIL: process.env.MAIL_LOGIN, API_KEY: 'Zk3v9QpLw82nXr5T' } },
      ] };`,
      'server.cjs': SERVER,
      'api/page.html': 'the api',
      'web/page.html': 'the site',
      // With a test in place, init does not open the site.
      'webmcp.spec.ts': '',
    });
    const { json } = await cli(['init', site.url, '--json'], { MAIL_LOGIN: 'of this machine' });
    expect(json.notes).toContain('The workflow needs these secrets in the repository: MAIL_LOGIN, API_KEY.');
    const text = readFileSync(folder.file('.github/workflows/webmcp.yml'), 'utf8');
    expect(text).not.toMatch(/of this machine|Zk3v9|HOME/);
    const { env, jobs } = parse(text);
    const named = jobs.tools.steps.filter(({ name }) => name).slice(0, 3);
    // Playwright starts its servers itself, and needs their ports free.
    expect(named.map(({ name }) => name)).toEqual(['Run the tests', 'Start server 1', 'Start server 2']);
    const steps = [
      { id: 'ready', run: ':' },
      ...named.slice(1),
      { run: `curl --silent ${api.url} ${site.url}` },
    ];
    standIns(folder, {});
    expect(await runJob(folder, { env, steps, childEnv })).toMatchObject({
      failed: [],
      log: 'the apithe site',
    });
  });
