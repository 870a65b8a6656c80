import { text } from 'node:stream/consumers';
import { checkBaseline } from '../../harness/baseline/check/check.js';
import { withSession } from '../../harness/session/session.js';
import { record } from '../baseline/support.js';
import { expect, pageWith, test } from '../support/test.js';
import { linksTo } from './support.js';

const PROFILES = {
  admin: { headers: { 'x-user': 'the-admin' } },
  member: { headers: { 'x-user': 'the-member' } },
  phone: { headers: { 'x-user': 'the-admin' }, viewport: { width: 390, height: 844 } },
};

const NEW_TASK = {
  type: 'object',
  properties: { title: { type: 'string' }, priority: { enum: ['low', 'high', 'urgent'] } },
  required: ['title', 'priority'],
};

/** Tasks on a server, with a list, a form and a page for each. Only an admin may make an urgent one. */
function taskSite(rules) {
  let tasks;
  const pageOf = (script) =>
    pageWith(
      `const api = (path, init) => fetch('/api/' + path, init).then((answer) => answer.json());
      const READS = { annotations: { readOnlyHint: true } };
      ${script}`,
      linksTo('/', '/new', '/tasks/T-101'),
    );
  const json = (work) => async (request, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(await work(request)));
  const ids = Array.from({ length: 10 }, (_, index) => `T-${101 + index}`);
  return {
    '/': pageOf(`tool('listTasks', () => api('tasks'), READS);`),
    '/new':
      pageOf(`tool('createTask', (task) => api('create', { method: 'POST', body: JSON.stringify(task) }),
      { inputSchema: ${JSON.stringify(NEW_TASK)} });`),
    ...Object.fromEntries(
      ids.map((id) => [`/tasks/${id}`, pageOf(`tool('getTask', () => api('task?${id}'), READS);`)]),
    ),
    '/reset': json(() => (tasks = [{ id: ids[0], title: 'Oil the gate', priority: 'low' }])),
    '/api/tasks': json(() => tasks),
    '/api/task': json(({ url }) => tasks.find(({ id }) => url.endsWith(id))),
    '/api/create': json(async (request) => {
      const task = { id: ids[tasks.length], ...JSON.parse(await text(request)) };
      if (rules.limitsUrgent && task.priority === 'urgent' && request.headers['x-user'] !== 'the-admin')
        return { error: 'Only an admin may do that.' };
      tasks.push(task);
      return task;
    }),
  };
}

test('another person gets each option, another screen one call, and a new row is read in the same journey', async ({
  serve,
}) => {
  const rules = { limitsUrgent: true };
  const { url } = await serve(taskSite(rules));
  await withSession(url, { allow: 'write', reset: '/reset', profiles: PROFILES }, async (session) => {
    const { baseline } = await record(session, []);
    const makersOf = (name) =>
      baseline.journeys.filter(
        ({ profile, steps }) => profile === name && steps.some(({ call }) => call === 'createTask'),
      );
    expect(makersOf('phone').map(({ steps }) => steps.flatMap(({ call }) => call ?? []))).toEqual([
      ['createTask', 'getTask', 'listTasks'],
    ]);
    // The site's own row is still read.
    expect(baseline.journeys.map(({ name }) => name)).toContain('explorer /tasks/*');

    rules.limitsUrgent = false;
    const { changes } = await checkBaseline(session, baseline, makersOf('member'));
    expect(changes).toContainEqual(
      expect.objectContaining({ severity: 'breaking', tool: 'createTask', profile: 'member' }),
    );
  });
});
