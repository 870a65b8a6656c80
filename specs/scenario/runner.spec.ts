import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, pageWith, test } from '../agent/test.js';
import { ROOT } from '../support/cli.js';

const SITE = pageWith(`let order;
  tool('order', () => ({ id: order = crypto.randomUUID() }));
  tool('cancel', ({ id }) => id === order ? 'Done' : { error: 'No such order' });
  tool('wipe', () => 'Wiped');`);

const SPEC = `
  import { mergeTests, test as other } from '@playwright/test';
  import { defineScenarioTests, expect, test as harness } from 'webmcp-harness';

  const test = mergeTests(other.extend({ task: 'Order, then cancel' }), harness);
  defineScenarioTests('agent.yaml', { test });
  test('by hand', async ({ page, agent, task }) => {
    await page.goto('/');
    expect(await agent.run(task)).toHaveCalledTools([{ functionName: 'order' }, { functionName: 'cancel' }]);
  });`;

function resultsOf(report) {
  const specsIn = (suite) => [...(suite.specs ?? []), ...(suite.suites ?? []).flatMap(specsIn)];
  return Object.fromEntries(
    specsIn(JSON.parse(report)).map(({ title, tests }) => [title, tests[0].results[0]]),
  );
}

test('scenario tests and the agent fixture record, then replay with no model', async ({
  folder,
  runner,
  serve,
  scripted,
}) => {
  const site = await serve({ '/': SITE, '/reset': 'ok' });
  const model = await scripted([{ call: 'order' }, ({ last }) => ({ call: 'cancel', input: last }), 'Done.']);
  mkdirSync(folder.file('node_modules'));
  symlinkSync(ROOT, folder.file('node_modules/webmcp-harness'));
  symlinkSync(`${ROOT}node_modules/@playwright`, folder.file('node_modules/@playwright'));
  folder.write({
    'package.json': '{ "type": "module" }',
    'playwright.config.js': `export default { workers: 1, reporter: 'json', use: { baseURL: '${site.url}' } };`,
    'webmcp.config.yaml': 'reset: /reset\ndeny: [wipe]',
    'agent.spec.js': SPEC,
    'agent.yaml': `scenarios:
      - name: right
        steps: [{ prompt: Order and cancel, expect: { calls: [{ functionName: order }, { functionName: cancel }] } }]
      - name: wrong
        steps: [{ prompt: Only order, expect: { calls: [{ functionName: order }] } }]`,
  });

  const first = resultsOf((await runner(['test'], { ...model.env, WEBMCP_MODE: 'record' })).stdout);
  expect(first).toMatchObject({
    right: { status: 'passed' },
    wrong: { status: 'failed' },
    'by hand': { status: 'passed' },
  });
  expect(first.wrong.error.message).toMatch(/Step 1, prompt "Only order"[^]*Expected +│ +Actual/);
  expect(first.right.attachments.map(({ name }) => name)).toContain('agent transcript');
  expect(first.right.stderr[0].text).toContain('not a real model');
  expect(site.requests.filter(({ url }) => url === '/reset')).toHaveLength(2);
  expect(JSON.stringify(model.requests)).not.toContain('wipe');
  expect(
    Object.keys(JSON.parse(readFileSync(folder.file('agent.recording.json'), 'utf8')).recordings),
  ).toEqual(['right']);
  expect(readdirSync(folder.file('agent.spec.js-recordings'))).toEqual(['by-hand.recording.json']);

  const second = resultsOf((await runner(['test'], { WEBMCP_MODE: 'replay' })).stdout);
  expect(second).toMatchObject({ right: { status: 'passed' }, 'by hand': { status: 'passed' } });
  expect(second.wrong.error.message).toContain('has no recording of "wrong"');
});
