import { once } from 'node:events';
import { findBrowser } from '../../harness/browser/find.js';
import { startNode } from '../support/cli.js';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

/** As docs/browsers.md shows it. */
const SERVER = `import { chromium } from 'playwright';
  const [executablePath, ...args] = process.argv.slice(2);
  const server = await chromium.launchServer({ executablePath, args, host: '127.0.0.1' });
  console.log(server.wsEndpoint());
  process.on('SIGTERM', () => server.close());`;

test('--connect drives the browser of a Playwright server', async ({ cli, folder, childEnv }) => {
  folder.write({
    'server.mjs': SERVER,
    'site/index.html': pageWith(`tool('leave', () => { location.search = 'on'; return 'left'; })`),
  });
  for (const [runtime, ...args] of [['native', '--enable-blink-features=WebMCP'], ['polyfill']]) {
    const { child, done } = startNode(['server.mjs', findBrowser().path, ...args], {
      cwd: folder.path,
      env: childEnv,
    });
    const endpoint = String(await once(child.stdout, 'data')).trim();
    const call = () => cli(['call', 'site', 'leave', '--connect', endpoint, '--json']);
    try {
      expect((await call()).json).toMatchObject({ runtime, value: 'left', navigation: { status: 200 } });
    } finally {
      child.kill();
      await done;
    }
    const refused = await call();
    expect(refused).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Cannot connect to 127.0.0.1'),
    });
    expect(refused.stderr + refused.stdout).not.toContain(new URL(endpoint).pathname);
  }
});

test('scenarios and baselines split with --shard, and merge with merge-reports', async ({
  cli,
  folder,
  runner,
  serve,
}) => {
  const site = (two) => pageWith(`tool('one', () => ({ n: 1 })); tool('two', () => ({ n: ${two} }));`);
  const { url, routes } = await serve({ '/': site(2) });
  const scenarios = ['one', 'two'].map((name, n) => ({
    name,
    steps: [{ call: name, expect: { value: { n: n + 1 } } }],
  }));
  install(folder, 'commonjs');
  folder.write({
    'scenarios.json': JSON.stringify({ scenarios }),
    'playwright.config.js': `export default { fullyParallel: true, workers: 1, use: { baseURL: '${url}' } };`,
    'webmcp.config.yaml': 'overlap: true\ntimeout: 5000',
    'declared.spec.js': `import { defineBaselineTests, defineScenarioTests, test } from 'webmcp-harness';
      test.describe('scenario', () => defineScenarioTests('scenarios.json'));
      test.describe('journey', () => defineBaselineTests());`,
  });
  expect((await cli(['record', url, '--scenarios', 'scenarios.json', '--no-explore'])).code).toBe(0);
  routes['/'] = site(3);

  for (const shard of [1, 2]) {
    const env = { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` };
    const { stdout } = await runner(['test', `--shard=${shard}/2`, '--reporter=blob,line'], env);
    expect(stdout).toMatch(/Running \S*2\S* tests/);
  }
  const merged = JSON.parse((await runner(['merge-reports', '--reporter=json', 'blobs'])).stdout);
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  expect(specsOf(merged).map(({ title, ok }) => [title, ok])).toEqual([
    ['one', true],
    ['two', false],
    ['one', true],
    ['two', false],
  ]);
});
