// What clears a difference, and what does not, against a server that keeps data.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { accept, check, record } from 'webmcp-harness';
import { expect, pageWith, test } from '../support/test.js';
import { edited } from './support.js';

const PAGE = pageWith(
  `const get = () => fetch('/api/notes').then((answer) => answer.json());
  const post = (path, body) => fetch(path, { method: 'POST', body: JSON.stringify(body) });
  const draw = ({ notes, rhythm }) => { list.textContent = notes.map(({ text }) => text).join(', '); out.textContent = 'Reminders: ' + rhythm; };
  get().then(draw);
  tool('listNotes', get, { annotations: { readOnlyHint: true } });
  tool('addNote', async ({ text }) => { await post('/api/notes', { text, title: heading.value }); draw(await get()); return 'Done.'; });
  tool('remind', async ({ rhythm }) => { out.textContent = 'Reminders: ' + rhythm; await post('/api/rhythm', { rhythm }); return 'Done.'; });`,
  '<label>Title <input id="heading"></label><p id="list"></p><p id="out"></p>',
);
const ADD = { call: 'addNote', input: { text: 'Buy oat milk' } };
const LIST = { call: 'listNotes' };

/** Each reset seeds it anew, with other ids. */
async function notesSite(serve, edits = [], fault = '') {
  const newId = () => `n_${randomBytes(12).toString('hex')}`;
  let data;
  const reset = () => {
    const owner = newId();
    data = {
      owner,
      rhythm: 'off',
      notes: [{ id: newId(), text: 'Soup', owner: fault === 'other owner' ? newId() : owner }],
    };
  };
  const add = async (request, response) => {
    if (request.method === 'GET') return response.end(JSON.stringify(data));
    const { text: note, title } = JSON.parse(await text(request));
    if (fault !== 'forgets') data.notes.push({ id: newId(), text: note, owner: data.owner });
    Object.assign(site, { folder: fault === 'trash' ? 'trash' : 'inbox', title });
    response.end('{}');
  };
  const site = await serve({
    '/': edited(PAGE, ...edits),
    '/reset': (_, response) => response.end(reset()),
    '/dump': (_, response) =>
      response.end(JSON.stringify({ ...data, folder: site.folder, password: 'Tq7vN2xLp9Rz' })),
    '/api/notes': add,
    '/api/v2': add,
    '/api/ping': '',
    '/api/rhythm': async (request, response) => {
      if (fault !== 'forgets') data.rhythm = JSON.parse(await text(request)).rhythm;
      response.end('{}');
    },
  });
  return site;
}

const notesTest = test.extend({
  /** Records the steps, and gives a function that checks a redesign. */
  recorded: async ({ serve, folder }, use) => {
    await use(async (steps, config = {}) => {
      folder.write({
        's.yaml': JSON.stringify({ scenarios: [{ name: 'notes', steps }] }),
        'c.yaml': JSON.stringify({ reset: '/reset', ...config }),
      });
      const options = { config: folder.file('c.yaml'), baseline: folder.file('b.json') };
      await record((await notesSite(serve)).url, {
        ...options,
        scenarios: [folder.file('s.yaml')],
        explore: false,
      });
      const changesOn = async (...redesign) =>
        (await check((await notesSite(serve, ...redesign)).url, options)).changes;
      const verdict = async (...redesign) =>
        (await changesOn(...redesign)).map(({ severity, kind }) => `${severity} ${kind}`);
      return { options, changesOn, verdict, text: readFileSync(options.baseline, 'utf8') };
    });
  },
});

const MOVED = ["post('/api/notes'", "post('/api/v2'"];

notesTest(
  'a reading tool clears a moved write, and holds new ids to their old relations',
  async ({ recorded }) => {
    const { verdict, options } = await recorded([LIST, ADD, LIST]);
    expect(await verdict([MOVED])).toEqual(['safe write-moved']);
    expect(await verdict([MOVED], 'forgets')).toContain('risky write-moved');
    const drawer = ['get().then(draw);', 'get().then(({ rhythm }) => draw({ notes: [], rhythm }));'];
    expect(await verdict([drawer])).toEqual(['safe fact-moved']);
    expect(await verdict([], 'other owner')).toEqual(['breaking result-changed']);
    expect((await accept({ ...options, all: true })).ok).toBe(true);
    expect(await verdict([], 'other owner')).toEqual([]);
  },
);

notesTest(
  "the server's state shows what no tool does, clears a new write, and holds no secret",
  async ({ recorded }) => {
    const { verdict, options, text: file } = await recorded([ADD], { state: '/dump' });
    expect(file).toContain('"folder": "inbox"');
    expect(file).not.toContain('Tq7vN2xLp9Rz');
    expect(await verdict([['draw(await', "await post('/api/ping', {}); draw(await"]])).toEqual([
      'safe write-added',
    ]);
    expect(await verdict([], 'trash')).toEqual(['breaking state-changed']);
    await accept({ ...options, all: true });
    expect(await verdict([], 'trash')).toEqual([]);
  },
);

notesTest('what a person typed is traced, and an option must outlast a reload', async ({ recorded }) => {
  const remind = { call: 'remind', input: { rhythm: 'monthly' } };
  const { verdict, text: file } = await recorded([{ fill: { Title: 'Shopping' } }, ADD, remind]);
  expect(file).toContain('"title": "‹typed.Title›"');
  expect(await verdict([['heading.value', "''"]])).toEqual(['breaking write-changed']);
  const notKept = await recorded([remind]);
  expect(await notKept.verdict([], 'forgets')).toEqual(['breaking write-not-kept']);
});

notesTest('one wording in several tools is one change, and one accept', async ({ recorded }) => {
  const { changesOn, options } = await recorded([ADD, { call: 'remind', input: { rhythm: 'monthly' } }, ADD]);
  const reworded = [["'Done.'", "'All set.'"]];
  const changes = await changesOn(reworded);
  expect(changes).toMatchObject([{ kind: 'result-changed', tool: 'addNote' }]);
  await accept([changes[0].id], options);
  expect(await changesOn(reworded)).toEqual([]);
});

test('a state that is too large, or is a page, is refused', async ({ serve, cli, folder }) => {
  const site = await notesSite(serve);
  folder.write({ 's.yaml': JSON.stringify({ scenarios: [{ name: 'notes', steps: [ADD] }] }) });
  site.routes['/large'] = 'x'.repeat(5 * 2 ** 20 + 1);
  for (const [state, cause] of [
    ['/large', 'limit of 5 MB'],
    [site.url, 'or an HTML page'],
  ]) {
    folder.write({ 'webmcp.config.yaml': JSON.stringify({ reset: '/reset', state }) });
    const { code, stderr } = await cli(['record', site.url, '--scenarios', 's.yaml', '--no-explore']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
});
