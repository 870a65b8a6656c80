import { text } from 'node:stream/consumers';
import { expect, pageWith, test } from '../support/test.js';

const PAGE = pageWith(`const READS = { annotations: { readOnlyHint: true } };
  const taking = (properties) => ({ ...READS, inputSchema: { type: 'object', properties } });
  const ask = (input) => fetch('/tasks', { method: 'POST', body: JSON.stringify(input) }).then((one) => one.json());
  tool('listTasks', ask, taking({ status: { enum: ['open', 'done'] } }));
  tool('getTask', async (input) => (await ask(input))[0], taking({ id: { type: 'string' } }));`);

const SCENARIOS = `scenarios:
  - name: read
    steps:
      - { call: listTasks, input: { status: open }, as: open }
      - { call: getTask, input: { id: '\${open[0].id}' } }`;

const task = (number, status) => ({ id: `T-${number}`, title: `Paint room ${number}`, status });

test('with live data, other rows pass and a filter that is ignored fails', async ({ serve, cli, folder }) => {
  let tasks = [task(1, 'open'), task(2, 'done'), task(3, 'open')];
  let filtersOn = ['id', 'status'];
  const site = await serve({
    '/': PAGE,
    async '/tasks'(request, response) {
      const asked = JSON.parse(await text(request));
      const matches = (row) => filtersOn.every((key) => row[key] === (asked[key] ?? row[key]));
      response.end(JSON.stringify(tasks.filter(matches)));
    },
  });
  folder.write({ 'read.yaml': SCENARIOS });
  await cli(['record', site.url, '--no-explore', '--scenarios=read.yaml']);

  tasks = [task(2, 'done'), task(4, 'open'), task(5, 'open'), task(6, 'open')];
  const fixed = await cli(['check', site.url]);
  expect([fixed.code, fixed.stdout]).toEqual([1, expect.stringContaining('data: live')]);

  folder.write({ 'webmcp.config.yaml': 'data: live' });
  const live = await cli(['check', site.url]);
  expect([live.code, live.stdout]).toEqual([0, expect.stringMatching(/2 calls.*with live data/)]);

  filtersOn = ['id'];
  const { json } = await cli(['check', site.url, '--json']);
  expect(json.changes).toMatchObject([
    { tool: 'listTasks', kind: 'property-broken', after: [task(2, 'done')] },
  ]);
});
