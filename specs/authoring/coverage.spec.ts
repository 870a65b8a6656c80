import { readFileSync } from 'node:fs';
import Reporter from 'webmcp-harness/reporter';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

const PAGE = pageWith(`
  const properties = {
    sort: { enum: ['', 'price', 'name', 'date'] },
    page: { type: 'number' },
    filters: { type: 'array', items: { properties: { tag: { anyOf: [{ const: 'new' }, { const: 'sale' }] } } } },
  };
  tool('search', () => [], { inputSchema: { properties } });
  tool('pay', () => 'Paid.');
  tool('help', () => ({ isError: true }));`);

test('coverage adds up over shards, and only the whole has to meet the threshold', async ({
  serve,
  folder,
  runner,
}) => {
  const { url } = await serve({ '/': PAGE });
  const options = "{ threshold: { tools: 60, values: 61 }, outputFile: 'out/coverage.json' }";
  install(folder, 'commonjs');
  folder.write({
    'playwright.config.js': `module.exports = { fullyParallel: true, reporter: [
      ['blob', { outputFile: 'blobs/' + process.env.PART + '.zip' }], ['webmcp-harness/reporter', ${options}]] };`,
    'merge.config.js': `module.exports = { reporter: [['webmcp-harness/reporter', ${options}]] };`,
    'a.spec.js': `const { test } = require('webmcp-harness');
      test.beforeEach(({ page }) => page.goto('${url}'));
      test('one', async ({ webmcp }) => {
        await webmcp.call('search', { sort: 'price', filters: [{ tag: 'new' }] });
        await webmcp.attempt('search', { sort: 'date', page: 'rejected' });
        webmcp.stub('pay', 'Not really.');
        await webmcp.call('pay');
      });
      test('two', async ({ webmcp }) => {
        await webmcp.call('search', { sort: 'name' });
        await webmcp.attempt('help');
      });`,
  });
  for (const PART of ['1', '2']) {
    const { code, stdout } = await runner(['test', `--shard=${PART}/2`], { PART });
    expect(stdout).toContain('This is one shard.');
    expect(code).toBe(0);
  }

  const { code, stdout } = await runner(['merge-reports', 'blobs', '--config', 'merge.config.js']);
  expect(stdout).toContain(`WebMCP coverage

  tools       2 of 3  66.6%
  parameters  3 of 4  75%
  values      3 of 5  60%

  pay     never called
  search  never given page
          filters[].tag never "sale"
          sort never "date"

Coverage of values is 60%, below the threshold of 61%.`);
  expect(code).toBe(1);
  const written = JSON.parse(readFileSync(folder.file('out/coverage.json'), 'utf8'));
  expect(written.tools).toEqual({ used: 2, seen: 3, percent: 66.6 });
});

test('a mistyped option is refused, and seeing no tool meets no threshold', async ({ folder, runner }) => {
  expect(() => new Reporter({ treshold: 80 })).toThrow('Did you mean "threshold"?');
  expect(() => new Reporter({ threshold: 800 })).toThrow('threshold must be from 0 to 100');
  expect(() => new Reporter({ threshold: { tool: 80 } })).toThrow('Did you mean "tools"?');

  install(folder, 'module');
  folder.write({
    'playwright.config.js': "export default { reporter: [['webmcp-harness/reporter', { threshold: 1 }]] };",
    'a.spec.js': "import { test } from '@playwright/test'; test('opens no page', () => {});",
  });
  const { code, stdout } = await runner(['test']);
  expect(stdout).toMatch(/1 passed[^]*No test saw a tool/);
  expect(code).toBe(1);
});
