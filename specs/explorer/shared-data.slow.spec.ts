import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { exploreTarget } from '../../harness/explorer/survey.js';
import { withSession } from '../../harness/session/session.js';
import { startCli } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

// A server that is never reset, with other people's rows on it. As SQLite does, it gives out a removed row's id again.

const HELPERS = `
  const api = (op) => (input) =>
    fetch('/api?op=' + op, { method: 'POST', body: JSON.stringify({ ...input, ...window.here }) }).then((answer) => answer.json());
  const get = (op) => (input) =>
    fetch('/api?' + new URLSearchParams({ op, ...input, ...window.here })).then((answer) => answer.json());
  const taking = (properties, required = Object.keys(properties)) => ({ inputSchema: { type: 'object', properties, required } });
  const READS = { annotations: { readOnlyHint: true } };
  const [id, text, size] = [{ type: 'integer' }, { type: 'string' }, { enum: ['S', 'M', 'L'] }];`;

const seed = () => ({
  notes: [
    { id: 1, title: 'Rota', size: 'S' },
    { id: 2, title: 'Menu', size: 'M' },
  ],
  rooms: [
    { id: 3, name: 'Attic', size: 'S' },
    { id: 4, name: 'Cellar', size: 'M' },
  ],
  theme: 'dark',
  posts: [] as string[],
});

async function board(serve, pages: Record<string, [script: string, body?: string]>) {
  const state = { data: seed(), last: 2, log: [] as string[], onWrite: (_op: string): unknown => null };
  const find = (rows, id) => rows.find((row) => row.id === Number(id));
  const without = (rows, id) =>
    find(rows, id) && rows.splice(rows.indexOf(find(rows, id)), 1) && { ok: true };
  const change = (rows, { id, ...fields }) =>
    find(rows, id) && Object.assign(find(rows, id), fields) && { ok: true };
  const operations = {
    notes: () => state.data.notes,
    note: ({ id }) => find(state.data.notes, id),
    add: ({ title }) =>
      state.data.notes.push({
        id: (state.last = Math.max(...state.data.notes.map(({ id }) => id)) + 1),
        title,
        size: 'S',
      }) && { ok: true },
    create: (input) => operations.add(input) && { id: state.last },
    edit: (input) => change(state.data.notes, input),
    remove: ({ id }) => without(state.data.notes, id),
    rooms: () => ({ rooms: state.data.rooms }),
    resize: (input) => change(state.data.rooms, input),
    demolish: ({ id }) => without(state.data.rooms, id),
    settings: () => ({ look: { theme: state.data.theme } }),
    theme: ({ value }) => (state.data.theme = value) && { ok: true },
    post: ({ text }) => state.data.posts.push(text) && { ok: true },
  };
  const api = async (request, response) => {
    const { op, ...query } = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
    const input = request.method === 'POST' ? await json(request) : query;
    const answer = operations[op](input) ?? { error: 'No such row.' };
    if (request.method === 'POST') {
      state.log.push(`${op} ${input.id}`);
      await state.onWrite(op);
    }
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
  };
  const routes = Object.entries(pages).flatMap(([path, [script, body]]) =>
    Array.from({ length: path.includes('*') ? 60 : 1 }, (_, id) => [
      path.replace('*', `${id}`),
      pageWith(HELPERS + script, body),
    ]),
  );
  return Object.assign(state, await serve({ ...Object.fromEntries(routes), '/api': api }));
}

const NOTES = `
  tool('listNotes', get('notes'), READS);
  tool('addNote', api('add'), taking({ title: text }));
  tool('deleteNote', api('remove'), taking({ id }));`;

test("it removes what it made and puts back the day's values, and names what it cannot", async ({
  serve,
  cli,
  folder,
}) => {
  const site = await board(serve, {
    '/': [
      `${NOTES}
      tool('listRooms', get('rooms'), READS);
      tool('updateRoom', api('resize'), taking({ id, size }));
      tool('deleteRoom', api('demolish'), taking({ id }));
      tool('getSettings', get('settings'), READS);
      tool('setTheme', api('theme'), taking({ value: { enum: ['light', 'dark', 'sepia'] } }));
      tool('postShout', api('post'), taking({ text }));`,
    ],
  });
  const { json: recorded } = await cli(['record', site.url, '--allow', 'write', '--json']);
  expect({ ...site.data, posts: [] }).toEqual(seed());
  expect(site.log.join()).toMatch(/resize 3.*theme|theme.*resize 3/);
  expect(Object.keys(recorded.notUndone)).toEqual(['postShout']);
  expect(recorded.notes.join('\n')).toMatch(/Not undone.*postShout.*Each check will add the same again/);
  expect(recorded.unexercised).toEqual([
    { tool: 'deleteRoom', reason: expect.stringContaining('no row of its own') },
  ]);
  expect(readFileSync(folder.file('webmcp.starter.yaml'), 'utf8')).toContain('call: deleteRoom');

  // Colleagues have been at work, so the check is red. It must still leave their data as it is now.
  site.data.notes.unshift({ id: 3, title: 'Sample text', size: 'L' });
  site.data.rooms.reverse()[1].size = 'L';
  site.data.theme = 'sepia';
  const today = structuredClone({ ...site.data, posts: [] });
  await cli(['check', site.url, '--allow', 'write']);
  expect({ ...site.data, posts: [] }).toEqual(today);
});

test("it tries a row's page on a row of its own", async ({ serve, cli }) => {
  const site = await board(serve, {
    '/': [
      `tool('listNotes', get('notes'), READS); tool('createNote', api('create'), taking({ title: text }));`,
      '<a href="/notes/1">Rota</a>',
    ],
    '/notes/*': [
      `window.here = { id: Number(location.pathname.split('/')[2]) };
      tool('getNote', get('note'), READS);
      tool('updateNote', api('edit'), taking({ size }));
      tool('deleteNote', api('remove'));`,
    ],
  });
  const { json: recorded } = await cli(['record', site.url, '--allow', 'write', '--json']);
  expect(recorded).toMatchObject({ unexercised: [] });
  expect(recorded.notUndone).toEqual({});
  expect(await cli(['check', site.url, '--allow', 'write'])).toMatchObject({ code: 0 });
  expect(site.log.filter((line) => / [12]$/.test(line))).toEqual([]);
  expect(site.data).toEqual(seed());
});

test('the audit removes what its calls made, also with a forbidden input', async ({ serve, cli, folder }) => {
  // A call that is cancelled answers nothing by which its row could be known.
  folder.write({ 'webmcp.config.yaml': "rules: { ignores-cancel: 'off' }" });
  const other = await board(serve, { '/': [NOTES] });
  await cli(['audit', other.url, '--allow', 'write']);
  expect(other.log).toContain('remove 3');
  expect(other.data).toEqual(seed());
});

test('Ctrl-C in the middle of a write leaves no row behind', async ({ serve, cli, folder, childEnv }) => {
  const site = await board(serve, { '/': [NOTES] });
  const interrupt = async (command: string) => {
    const { child, done } = startCli([command, site.url, '--allow', 'write'], {
      cwd: folder.path,
      env: childEnv,
    });
    site.onWrite = (op) => op === 'add' && !child.killed && child.kill('SIGINT');
    const { code } = await done;
    return [code, site.data];
  };
  expect(await interrupt('record')).toEqual([130, seed()]);
  await cli(['record', site.url, '--allow', 'write']);
  expect(await interrupt('check')).toEqual([130, seed()]);
});

test("on live data an input links to the day's answer, and a link leads to any row", async ({ serve }) => {
  const site = await board(serve, {
    '/': [`tool('listNotes', get('notes'), READS);`, '<a href="/notes/1">Rota</a>'],
    '/notes/*': [`tool('getNote', get('note'), { ...taking({ id }), ...READS });`],
  });
  const { journeys } = await withSession(site.url, {}, (session) => exploreTarget(session, { isLive: true }));
  expect(journeys.at(-1)?.journey.steps.slice(0, 3)).toMatchObject([
    { call: 'listNotes', as: 'listNotes' },
    { follow: '/notes/*' },
    { call: 'getNote', input: { id: '${listNotes[0].id}' } },
  ]);
});
