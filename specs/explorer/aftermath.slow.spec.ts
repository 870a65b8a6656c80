import { byName, changesOn, edited, journeyOf } from '../baseline/support.js';
import { expect, pageWith, test } from '../support/test.js';
import { linksTo } from './support.js';

// Breaks that no call's own answer shows. Each site keeps its state in the browser, so that it outlasts a reload.

const STORE = `
  const seed = [{ id: 'ann', role: 'admin' }, { id: 'bob', role: 'guest' }, { id: 'cy', role: 'guest' }];
  let users = JSON.parse(localStorage.users ?? 'null') ?? seed;
  const save = (next) => { localStorage.users = JSON.stringify((users = next)); };
  const taking = (properties) => ({ inputSchema: { type: 'object', properties, required: Object.keys(properties) } });
  const READS = { annotations: { readOnlyHint: true } };`;
const LIST = `tool('listUsers', () => users, READS);`;

/** Records the first script's site, and gives each edit's changes. `pagesOf` makes a site's pages of the script. */
async function changesBy(
  serve,
  script,
  edits,
  { journeys = [], pagesOf = (one) => ({ '/': pageWith(STORE + one) }) } = {},
) {
  const scripts = [script, ...Object.values(edits).map((edit) => edited(script, edit))];
  const sites = await Promise.all(scripts.map((one) => serve(pagesOf(one))));
  return byName(Object.keys(edits), await changesOn(sites, journeys));
}

const SET_ROLE = `${LIST}
  tool('setRole', ({ userId, role }) => {
    save(users.map((user) => (user.id === userId ? { ...user, role } : user)));
    out.textContent = users.map((user) => user.id + ' is ' + user.role).join(', ');
    document.body.append(Object.assign(document.createElement('p'), { textContent: 'Saved' }));
    return { saved: true };
  }, taking({ userId: { type: 'string' }, role: { enum: ['admin', 'guest'] } }));
  document.body.insertAdjacentHTML('beforeend', '<p id="out"></p>');
  out.textContent = users.map((user) => user.id + ' is ' + user.role).join(', ');`;

test('the explorer makes no update to the value that is already there', async ({ serve }) => {
  expect(
    await changesBy(serve, SET_ROLE, {
      'changes everyone': ['user.id === userId', 'true'],
      'no notice': ['document.body.append', 'String'],
    }),
  ).toEqual({
    'changes everyone': expect.stringContaining('breaking result-changed'),
    'no notice': expect.not.stringContaining('breaking'),
  });
});

test("a scenario's read before its last write is made again after the reload", async ({ serve }) => {
  const journeys = [
    journeyOf({ call: 'listUsers' }, { call: 'setRole', input: { userId: 'bob', role: 'admin' } }),
  ];
  const edits = {
    'changes everyone': ['user.id === userId', 'true'],
    'loses a field': ['() => users,', '() => users.map(({ id }) => ({ id })),'],
    'gains a field': ['() => users,', '() => users.map((user) => ({ ...user, team: 1 })),'],
    'cannot load what it stored': [LIST, `if (localStorage.users) throw new Error('Unreadable'); ${LIST}`],
  };
  expect(await changesBy(serve, SET_ROLE, edits, { journeys })).toEqual({
    'changes everyone': 'breaking write-not-kept',
    'loses a field': 'breaking result-field-removed',
    'gains a field': expect.not.stringContaining('breaking'),
    'cannot load what it stored': expect.stringContaining('breaking write-not-kept'),
  });
});

test('the explorer reads on another page what it has made on this one', async ({ serve }) => {
  const add = `tool('addUser', ({ role }) => { save([...users, { id: 'u' + users.length, role: role }]); return 'Added'; },
    taking({ role: { enum: ['admin', 'guest'] } }));`;
  const pagesOf = (script) => ({
    '/': pageWith(STORE + LIST, linksTo('/new')),
    '/new': pageWith(STORE + script, linksTo('/')),
  });
  const edits = { 'stores another role': ['role: role', "role: 'admin', asked: role"] };
  expect(await changesBy(serve, add, edits, { pagesOf })).toEqual({
    'stores another role': expect.stringContaining('breaking result-changed'),
  });
});

const ASKING = `${LIST}
  const ask = () => new Promise((answer) => {
    const box = document.body.appendChild(document.createElement('div'));
    for (const [textContent, agrees] of [['Cancel', false], ['Delete', true]])
      box.append(Object.assign(document.createElement('button'), { textContent, onclick: () => { box.remove(); answer(agrees); } }));
  });
  tool('deleteGuests', async () => {
    if (!(await ask())) return 'Nothing was deleted';
    save(users.filter(({ role }) => role !== 'guest'));
    return 'Deleted';
  });`;

for (const [how, script] of Object.entries({
  button: ASKING,
  dialog: edited(ASKING, ['await ask()', "confirm('Sure?')"]),
})) {
  test(`the explorer also says no to a ${how}`, async ({ serve }) => {
    const edits = { 'no means yes': ["return 'Nothing was deleted'", ';'], same: ['', ''] };
    expect(await changesBy(serve, script, edits)).toEqual({
      'no means yes': expect.stringContaining('breaking confirmation-lost'),
      same: '',
    });
  });
}

test('a renamed button is pressed where the question still has a yes and a no', async ({ serve }) => {
  const buttons = "[['Cancel', false], ['Delete', true]]";
  const edits = {
    translated: [buttons, "[['Löschen', true], ['Abbrechen', false]]"],
    'a third choice': [buttons, "[['Cancel', false], ['Remove', true], ['Archive', true]]"],
  };
  const journeys = [journeyOf({ call: 'deleteGuests', click: 'Delete' })];
  expect(await changesBy(serve, ASKING, edits, { journeys })).toEqual({
    translated: 'safe confirmation-reworded',
    'a third choice': 'breaking call-failed',
  });
});

test('a download is compared, also after a search has changed the view', async ({ serve }) => {
  const script = `
    let shown = users;
    tool('exportUsers', () => {
      const href = URL.createObjectURL(new Blob([shown.map(({ id }) => id + ',"one"').join('\\n')]));
      Object.assign(document.createElement('a'), { href, download: 'users.csv' }).click();
      return 'Exported';
    }, READS);
    tool('searchUsers', ({ role }) => {
      shown = users.filter((user) => user.role === role);
      document.body.textContent = shown.map(({ id }) => id).join(', ');
      return shown;
    }, { ...READS, ...taking({ role: { enum: ['admin', 'guest'] } }) });`;
  const edits = {
    'no file': ['.click()', ''],
    'every row': ['new Blob([shown', 'new Blob([users'],
    'another column, of two lines': ['"one"', '"one","two\\nlines"'],
  };
  expect(await changesBy(serve, script, edits)).toEqual({
    'no file': 'breaking download-lost',
    'every row': 'breaking download-changed',
    'another column, of two lines': '',
  });
});

const SET_STATUS = `const LABELS = { open: 'Open', closed: 'Closed', held: 'Held' };
  document.body.insertAdjacentHTML('beforeend', '<p id="out"></p><p id="hint"></p>');
  const draw = () => { out.textContent = LABELS[localStorage.status ?? 'held']; };
  draw();
  if (localStorage.status) hint.textContent = 'Two others are open';
  tool('getStatus', () => ({ status: localStorage.status ?? 'held' }), READS);
  tool('setStatus', ({ status }) => { localStorage.status = status; draw(); return 'Saved'; },
    taking({ status: { enum: Object.keys(LABELS) } }));`;

test('a value that a later update replaced need not be there after the reload', async ({ serve }) => {
  const updates = ['open', 'closed'].map((status) => ({ call: 'setStatus', input: { status } }));
  const edits = {
    'hint reworded': ['Two others are open', 'Two more wait'],
    'forgets the last': [
      'draw();\n  if',
      "if (localStorage.status) localStorage.status = 'open';\n  draw();\n  if",
    ],
  };
  expect(await changesBy(serve, SET_STATUS, edits, { journeys: [journeyOf(...updates)] })).toEqual({
    'hint reworded': '',
    'forgets the last': 'breaking write-not-kept',
  });
});

test('an option that a reloaded page shows less often is kept, if a read still has it', async ({ serve }) => {
  const script = edited(SET_STATUS, [
    "if (localStorage.status) hint.textContent = 'Two others are open'",
    "hint.textContent = 'It was closed in May'",
  ]);
  const journeys = [journeyOf({ call: 'setStatus', input: { status: 'closed' } }, { call: 'getStatus' })];
  const edits = {
    'history folded': ['hint.textContent =', 'if (!localStorage.status) hint.textContent ='],
    forgets: ['const LABELS', 'localStorage.clear(); const LABELS'],
  };
  expect(await changesBy(serve, script, edits, { journeys })).toEqual({
    'history folded': expect.not.stringMatching(/breaking|risky/),
    forgets: expect.stringContaining('breaking write-not-kept'),
  });
});
