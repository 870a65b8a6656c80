import { readFileSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { HISTORY_FAULTS, historyApp } from './history-app.js';

const OTHER_PROBES = [
  'false-success',
  'ignores-cancel',
  'not-ready',
  'needs-signal',
  'unmarked-untrusted',
  'late-tool',
  'unchecked-input',
];
const CONFIG = `allow: write
profiles: { ann: { headers: { x-user: ann } }, bo: { headers: { x-user: bo } } }
rules: { ${OTHER_PROBES.map((id) => `${id}: off`).join(', ')} }
`;

test.describe.configure({ timeout: 300_000 });

test('each fault is found, with a scenario that fails until it is fixed', async ({ serve, cli, folder }) => {
  const [buggy, fixed] = [await serve(historyApp(true).routes), await serve(historyApp(false).routes)];
  folder.write({ 'webmcp.config.yaml': `${CONFIG}reset: /reset` });
  const { code, json } = await cli(['audit', buggy.url, '--json', '--html', 'audit.html']);
  expect(json.findings.map(({ rule, tool }) => `${rule} ${tool}`).sort()).toEqual(
    HISTORY_FAULTS.flatMap(([rule, ...tools]) => tools.map((tool) => `${rule} ${tool}`)).sort(),
  );
  expect(code).toBe(1);
  expect(json.findings.find(({ rule }) => rule === 'same-after-reload').scenario).toBe(`scenarios:
  - name: getTheme same-after-reload
    profile: ann
    steps:
      - call: getTheme
      - fill: { Dark: true }
      - call: getTheme
      - reload: true
      - call: getTheme
        expect: { holds: same-after-reload }`);
  expect(readFileSync(folder.file('audit.html'), 'utf8')).toMatch(
    /as ann and bo.*What is wrong.*Tools: 9 of 9 exercised.*nothing to check.*the page has no forms/s,
  );

  const scenarios = json.findings
    .filter(({ rule }) => rule !== 'one-profiles-own')
    .map(({ scenario }) => scenario.replace('scenarios:\n', ''));
  folder.write({ 'found.yaml': `scenarios:\n${scenarios.join('\n')}` });
  const statuses = async ({ url }) =>
    (await cli(['run', url, 'found.yaml', '--json'])).json.scenarios.map(({ status }) => status);
  expect(await statuses(buggy)).toEqual(scenarios.map(() => 'failed'));
  expect(await statuses(fixed)).toEqual(scenarios.map(() => 'passed'));
});

test('the fixed app has no finding, and with no reset its data is left as it was', async ({
  serve,
  cli,
  folder,
}) => {
  const { app, routes } = historyApp(false);
  const before = structuredClone(app.tasks);
  const { url } = await serve(routes);
  folder.write({ 'webmcp.config.yaml': CONFIG });
  const { code, json } = await cli(['audit', url, '--json']);
  expect([code, json.findings]).toEqual([0, []]);
  expect(json.unchecked.filter(({ rule }) => HISTORY_FAULTS.some(([id]) => id === rule))).toEqual([]);
  expect(app.tasks).toEqual(before);

  folder.write({
    'idle.yaml': 'scenarios: [{ name: idle, steps: [{ call: listTasks, expect: { holds: limit } }] }]',
  });
  const idle = await cli(['run', url, 'idle.yaml']);
  expect([idle.code, idle.stdout]).toEqual([1, expect.stringContaining('give limit nothing to check')]);
});
