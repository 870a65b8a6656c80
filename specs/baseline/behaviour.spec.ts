import { expect, pageWith, test } from '../support/test.js';
import { byName, changesOn, edited, journeyOf } from './support.js';

const PAGE = pageWith(`
  const post = (path, body) => fetch(path, { method: 'POST', body: JSON.stringify(body) });
  setInterval(() => post('/poll', {}), 400);
  let notes = [];
  tool('list', () => notes, { annotations: { readOnlyHint: true } });
  tool('add', async ({ text }) => {
    await post('/notes', { text });
    notes.push(text);
    return { id: crypto.randomUUID(), at: new Date() };
  }, { inputSchema: { type: 'object', properties: { text: { type: 'string', maxLength: 50 } } } });
  tool('pin', ({ id }) => { localStorage.setItem('pinned', id); return 'Pinned'; });
  tool('wipe', () => { if (confirm('Sure?')) notes = []; return 'Wiped'; });
  tool('help', () => { location.href = '/help'; return 'Opening'; });`);

const JOURNEY = journeyOf(
  { call: 'add', input: { text: 'Buy tea' }, as: 'note' },
  { call: 'list' },
  { call: 'pin', input: { id: '${note.id}' } },
  { call: 'wipe', dialog: 'accept' },
  { call: 'help' },
);

async function changesFor(serve, redesigns, settings) {
  const pages = [PAGE, ...Object.values(redesigns).map((edits) => edited(PAGE, ...edits))];
  const others = {
    '/notes': '',
    '/v2/notes': '',
    '/poll': '',
    '/help': '<h1>Help</h1>',
    '/guide': '<h1>Guide</h1>',
  };
  const sites = await Promise.all(pages.map((html) => serve({ '/': html, ...others })));
  return await changesOn(sites, [JOURNEY], { timeout: 3000, ...settings });
}

const CASES = {
  unchanged: [[], ''],
  'storage key and area changed': [
    [["localStorage.setItem('pinned'", "sessionStorage.setItem('v2:pin'"]],
    '',
  ],
  'beacon added': [[['notes.push(text)', "notes.push(text); navigator.sendBeacon('/b')"]], ''],
  'request added': [[['notes.push(text)', "notes.push(text); post('/collect', {})"]], 'risky write-added'],
  'tools registered late': [[["tool('help'", "setTimeout(tool, 2200, 'help'"]], ''],
  'request lost': [[["await post('/notes', { text })", '']], 'breaking write-lost'],
  'request refused': [[["'/notes'", "'/gone'"]], 'breaking write-failed'],
  'request emptied': [[["'/notes', { text }", "'/notes', {}"]], 'breaking write-changed'],
  'request doubled': [
    [['notes.push(text)', "notes.push(text); await post('/notes', { text })"]],
    'breaking write-repeated',
  ],
  'request moved': [[["'/notes'", "'/v2/notes'"]], 'risky write-moved'],
  'storage lost': [[["localStorage.setItem('pinned', id)", '']], 'breaking write-lost'],
  'a read stores a new key': [
    [['() => notes,', '() => (localStorage.seen = 1, notes),']],
    'safe write-added',
  ],
  'a read deletes': [
    [['() => notes,', "async () => (await fetch('/notes', { method: 'DELETE' }), notes),"]],
    'breaking read-only-writes',
  ],
  'confirmation lost': [[["confirm('Sure?')", 'true']], 'breaking confirmation-lost'],
  'page error': [
    [["return 'Pinned'", "setTimeout(() => missing()); return 'Pinned'"]],
    'breaking page-error',
  ],
  'error page': [[["'/help'", "'/nowhere'"]], 'breaking error-page'],
  'landing moved': [[["'/help'", "'/guide'"]], 'risky landing-changed'],
  'input narrowed': [[['maxLength: 50', 'maxLength: 5']], 'breaking input-narrowed'],
  'tool renamed': [[["tool('pin'", "tool('Pin'"]], 'breaking tool-renamed'],
  'tool added': [[['let notes', "tool('count', () => 0); let notes"]], 'safe tool-added'],
};

test('each kind of effect is graded, and one cause gives one change', async ({ serve }) => {
  const column = (index) =>
    Object.fromEntries(Object.entries(CASES).map(([name, row]) => [name, row[index]]));
  expect(byName(Object.keys(CASES), await changesFor(serve, column(0)))).toEqual(column(1));
});

test('the calls that a failed one upsets are named with it', async ({ serve }) => {
  const [changes] = await changesFor(serve, { throws: [['notes.push(text)', 'notes.append(text)']] });
  expect(changes).toMatchObject([
    {
      kind: 'call-failed',
      tool: 'add',
      step: 1,
      input: { text: 'Buy tea' },
      after: 'threw: notes.append is not a function',
      followedBy: ['list', 'pin'],
    },
  ]);
});

test('a change that the config drops hides no other', async ({ serve }) => {
  const edits = [
    ["await post('/notes', { text })", ''],
    ["confirm('Sure?')", 'true'],
    ["'/help'", "'/guide'"],
  ];
  const settings = { ignore: [{ tool: 'add', kind: 'write-lost' }], severity: { 'landing-changed': 'safe' } };
  expect(byName(['all'], await changesFor(serve, { edits }, settings))).toEqual({
    all: 'breaking confirmation-lost, safe landing-changed',
  });
});

test('what follows the clock raises no alarm a month later', async ({ serve }) => {
  const page = (daysLater) =>
    pageWith(
      `const at = (days) => new Date(Date.now() + (days + ${daysLater}) * 864e5);
    const days = [1, 2].map((n) => at(n).toISOString().slice(0, 10));
    tool('slots', () => {
      out.textContent = 'Next: ' + at(1).toDateString() + ' at ' + at(0).toLocaleTimeString();
      return { weekday: at(0).toLocaleDateString('en', { weekday: 'long' }), year: String(at(0).getFullYear()), free: Object.fromEntries(days.map((day) => [day, 3])), url: location.href };
    }, { description: 'Slots from ' + days[0], inputSchema: { type: 'object', properties: { day: { enum: days } } } });`,
      '<p id="out"></p>',
    );
  const sites = await Promise.all([0, 33].map((days) => serve({ '/': page(days) })));
  expect(await changesOn(sites, [journeyOf({ call: 'slots' })])).toEqual([[]]);
});

test('the text and the blocks beside an MCP value are compared too', async ({ serve }) => {
  const page = pageWith(`const reads = { annotations: { readOnlyHint: true } };
    const beside = (text) => ({ structuredContent: { count: 2 }, content: [{ type: 'text', text }] });
    tool('prose', () => beside('The cart holds 2 mugs.'), reads);
    tool('copy', () => beside('{"count":2}'), reads);
    tool('chart', () => ({ content: [{ type: 'text', text: 'Sales' }, { type: 'image', data: 'AA' }] }), reads);`);
  const broken = edited(
    page,
    ['2 mugs', '0 mugs'],
    [`'{"count":2}'`, 'String({})'],
    [", { type: 'image', data: 'AA' }", ''],
  );
  const sites = await Promise.all([page, broken].map((html) => serve({ '/': html })));
  const [changes] = await changesOn(sites, [
    journeyOf({ call: 'prose' }, { call: 'copy' }, { call: 'chart' }),
  ]);
  expect(changes.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
    "breaking: The result's text changed.",
    `breaking: The result's text now holds "[object Object]".`,
    "breaking: The result's image block is gone.",
  ]);
});
