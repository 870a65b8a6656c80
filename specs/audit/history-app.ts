// A task list with a server. Its buggy build has one fault for each rule about histories.
import { text } from 'node:stream/consumers';
import { guardedPage } from './pages.js';

/** Each rule, and the tools that it must name. */
export const HISTORY_FAULTS = [
  ['made-then-found', 'createTask'],
  ['changed-only-that', 'updateTask'],
  ['removed-then-gone', 'deleteTask'],
  ['row-asked-for', 'getProject'],
  ['filter', 'searchProjects'],
  ['order', 'searchProjects'],
  ['count', 'searchProjects'],
  ['limit', 'searchProjects'],
  ['moves-by-same-amount', 'listTasks'],
  ['same-after-reload', 'getTheme'],
  ['done-when-it-answers', 'updateTask'],
  ['one-profiles-own', 'getTask', 'updateTask'],
  ['stale-page', 'createTask'],
  ['unknown-id-accepted', 'updateTask', 'deleteTask'],
  ['dead-link', 'getProject'],
  ['broken-answer', 'getProject'],
];

const script = (buggy) => `
  const buggy = ${buggy};
  const api = (action, input = {}) => fetch('/api?' + new URLSearchParams({ action, ...input })).then((one) => one.json());
  const draw = async () => (list.textContent = (await api('list')).items.map(({ title }) => title).join(', '));
  const write = (action, input) => fetch('/api?action=' + action, { method: 'POST', body: JSON.stringify(input) })
    .then((one) => one.json()).then(async (answer) => (buggy || (await draw()), answer));
  const id = text(), status = text({ enum: ['open', 'done'] }), rank = about({ type: 'integer', minimum: 1, maximum: 3 });
  draw();
  reads('listTasks', () => api('list'));
  reads('getTask', (input) => api('get', input), { ...takes({ id }, { required: ['id'] }), annotations: { readOnlyHint: true } });
  tool('createTask', (input) => write('create', input), takes({ title: text({ maxLength: 40 }) }, { required: ['title'] }));
  tool('updateTask', (input) => (buggy ? (write('update', input), 'Saved.') : write('update', input)), takes({ id, status, rank }, { required: ['id'] }));
  tool('deleteTask', (input) => write('delete', input), takes({ id }, { required: ['id'] }));

  const projects = [['P-1', 'home', 9], ['P-2', 'work', 10], ['P-3', 'home', 2]].map(([id, area, budget]) => ({ id, area, budget }));
  reads('searchProjects', ({ area, sort, limit }) => {
    if (buggy) return { count: 1, items: projects };
    const items = projects.filter((one) => !area || one.area === area).sort((a, b) => (sort ? a.budget - b.budget : 0)).slice(0, limit);
    return { count: items.length, items };
  }, takes({ area: text({ enum: ['home', 'work'] }), sort: text({ enum: ['budget'] }), limit: rank }));
  reads('getProject', ({ projectId }) => {
    if (!projects.some((one) => one.id === projectId)) return { error: 'No such project.' };
    return buggy ? { id: 'P-0', url: '/project', due: 'Due: undefined' } : { id: projectId, url: '/projects', due: 'Due: never' };
  }, takes({ projectId: text({ examples: ['P-2'] }) }, { required: ['projectId'] }));

  const atLoad = (dark.checked = localStorage.dark === 'true');
  dark.onchange = () => (localStorage.dark = dark.checked);
  reads('getTheme', () => ({ dark: buggy ? atLoad : dark.checked }));
  reads('getWeather', () => ({ wind: Math.random() }));`;

export function historyApp(buggy) {
  const seed = () =>
    ['Fix the gate', 'Buy wood'].map((title, at) => ({
      id: `T-${at + 1}`,
      title,
      status: 'open',
      rank: 2,
      owner: 'ann',
    }));
  const app = { tasks: seed(), last: 100 };
  const answer = (action, { id, ...fields }, owner) => {
    const mine = app.tasks.filter((task) => task.owner === owner);
    if (action === 'list') return { total: buggy ? 2 : mine.length, items: mine };
    if (action === 'create') {
      if (typeof fields.title !== 'string') return { error: 'A task needs a title.' };
      const title = buggy ? fields.title.replace(/[^ -~]/g, '?') : fields.title;
      app.tasks.push({ id: `T-${++app.last}`, title, status: 'open', rank: 2, owner });
      return { id: `T-${app.last}` };
    }
    const task = (buggy ? app.tasks : mine).find((one) => one.id === id);
    if (buggy && action === 'delete') return { deleted: true };
    if (!task) return { error: 'No such task.' };
    if (action === 'update') Object.assign(task, buggy ? { rank: 1 } : {}, fields);
    if (action === 'delete') app.tasks.splice(app.tasks.indexOf(task), 1);
    return task;
  };
  const routes = {
    '/': guardedPage(script(buggy), '<p id="list"></p><label><input type="checkbox" id="dark"> Dark</label>'),
    '/projects': 'Projects',
    '/reset': (_, response) => {
      app.tasks = seed();
      response.end();
    },
    '/api': async (request, response) => {
      const { action, ...query } = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
      const input = request.method === 'POST' ? JSON.parse(await text(request)) : query;
      response.end(JSON.stringify(answer(action, input, request.headers['x-user'] ?? 'ann')));
    },
  };
  return { app, routes };
}
