import { checkBaseline } from '../../harness/baseline/check/check.js';
import { withSessions } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { serveNotes } from './notes-app.js';
import { edited, journeyOf, record } from './support.js';

const SAVES = `adds((note) => post('/api/notes', note));`;
const SAVES_AND_DRAWS = `load().then(draw); adds(async (note) => { await post('/api/notes', note); say('Saved'); draw(await load()); });`;
const HOW = (how) => [`post('/api/notes'`, `post('/api/notes?how=${how}'`];
const LINK = `document.body.insertAdjacentHTML('beforeend', '<a href="/all">All notes</a>');`;
const TICKER = `new EventSource('/random').onmessage = ({ data }) => { say(data + ' waiting'); localStorage.ticker = data; };`;

/** Each row is a page's script, an edit that breaks it with the kind that it gives, and a harmless edit. */
const GROUPS = {
  'whoever draws it': {
    loop: [
      `let due; (function frame() { if (due) draw(due); due = null; requestAnimationFrame(frame); })(); adds((note) => { due = [note.text]; });`,
      ['due = [note.text]', '', 'not-seen'],
      ['due = [note.text]', 'draw([note.text])'],
    ],
    polling: [
      `setInterval(() => load().then(draw), 700); ${SAVES}`,
      ['.then(draw)', '', 'not-seen'],
      ['700', '1900'],
    ],
    push: [
      `new EventSource('/events').onmessage = ({ data }) => draw(JSON.parse(data)); ${SAVES}`,
      ['draw(JSON.parse(data))', '0', 'not-seen'],
      [
        `new EventSource('/events').onmessage = ({ data }) => draw(JSON.parse(data))`,
        'setInterval(() => load().then(draw), 900)',
      ],
    ],
    counter: [
      `new EventSource('/events').onmessage = ({ data }) => say(JSON.parse(data).length + ' in all'); ${SAVES}`,
      ['say(', 'String(', 'not-seen'],
      [' in all', ' kept'],
    ],
    // The region also gets a class at each poll, whatever the poll brings.
    flickering: [
      `setInterval(async () => { list.className = 'loading'; const { length } = await load(); list.className = ''; if (length) list.textContent = length + ' in all'; }, 700);
       adds(async (note) => { await post('/api/notes', note); say(note.text); });`,
      ['if (length)', 'if (false)', 'fact-not-seen'],
      ['700', '1900'],
    ],
    // While the check waits for the count, a ticker passes through the same number.
    coinciding: [
      `let ticks = 0; const ticker = document.body.appendChild(document.createElement('p'));
       setInterval(() => { ticker.textContent = 'Step ' + ++ticks % 3; }, 600);
       setInterval(async () => { const { length } = await load(); if (length) list.textContent = length + ' in all'; }, 700);
       adds(async (note) => { await post('/api/notes', note); say(note.text); });`,
      ['if (length)', 'if (false)', 'fact-not-seen'],
      ['700', '2900'],
    ],
    landing: [
      `if (location.search) draw([new URLSearchParams(location.search).get('text')]);
       else adds((note) => { location.search = new URLSearchParams(note); });`,
      ['draw([', 'String([', 'fact-not-seen'],
      ['if (location.search) draw(', 'if (location.search) setTimeout(draw, 2500, '],
    ],
    ticker: [`${TICKER} adds(() => draw(['Done']));`, [`draw(['Done'])`, '0', 'not-seen'], ['Done', 'Saved']],
  },
  'whoever sends it': {
    debounce: [
      `adds((note) => { setTimeout(() => post('/api/notes', note), 2000); });`,
      ['post(', 'String(', 'write-lost'],
      ['2000', '3000'],
    ],
    worker: [
      `const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = ({ data }) => fetch('" + origin + "/api/notes', { method: 'POST', body: JSON.stringify(data) })"])));
       adds((note) => worker.postMessage(note));`,
      ['fetch(', 'String(', 'write-lost'],
      ['worker.postMessage(note)', `post('/api/notes', note)`],
    ],
    socket: [
      `const socket = new WebSocket('/socket'); socket.onopen = () => adds((note) => socket.send(JSON.stringify(note)));`,
      ['socket.send(', 'String(', 'write-lost'],
      ['JSON.stringify(note)', 'JSON.stringify({ note })'],
    ],
    redirected: [SAVES, [...HOW('sign-in'), 'write-failed'], HOW('well')],
    errors: [SAVES, [...HOW('errors'), 'write-failed'], HOW('well')],
  },
  'whether it lasted': {
    forgotten: [
      `load().then(draw); adds(async (note) => { await post('/api/notes', note); draw([note.text]); });`,
      [...HOW('forget'), 'write-not-kept'],
      ['load().then(draw)', 'setTimeout(() => load().then(draw), 2500)'],
    ],
    answered: [
      `const kept = JSON.parse(localStorage.notes ?? '[]'); adds((note) => { kept.push(note.text); localStorage.notes = JSON.stringify(kept); }); reads('listNotes', () => kept);`,
      ['localStorage.notes =', 'localStorage.mine =', 'write-not-kept'],
      ['localStorage.notes', 'localStorage.mine'],
    ],
    switched: [
      `document.body.insertAdjacentHTML('beforeend', '<label><input type="checkbox" id="mail"> Mail me</label>'); mail.checked = Boolean(localStorage.on);
       adds(() => { mail.checked = true; localStorage.on = 1; });`,
      ['Boolean(localStorage.on)', 'false', 'write-not-kept'],
      ['Mail me', 'Send mail'],
    ],
    // Another page shows the same words whatever is stored, as a catalogue does.
    catalogued: [
      `${LINK.replace('/all', '/catalogue')} load().then(draw); adds(async (note) => { await post('/api/notes', note); draw([note.text]); });`,
      [...HOW('forget'), 'write-not-kept'],
      HOW('well'),
    ],
    // The harmless twin moves the list to another page. The break leaves it on this one, and stale.
    moved: [
      `${LINK} ${SAVES_AND_DRAWS}`,
      ['draw(await load());', '', 'fact-not-seen'],
      [SAVES_AND_DRAWS, `adds(async (note) => { await post('/api/notes', note); say('Saved'); });`],
    ],
  },
};

for (const [title, rows] of Object.entries(GROUPS)) {
  test(`a break is caught and its harmless twin is not: ${title}`, async () => {
    const names = Object.keys(rows);
    const siteOf = (scriptOf) =>
      serveNotes({
        '/all': 'load().then(draw);',
        '/catalogue': `draw(['Water the ferns']);`,
        ...Object.fromEntries(names.map((name) => [`/${name}`, scriptOf(rows[name])])),
      });
    const sites = await Promise.all([
      siteOf(([script]) => script),
      siteOf(([script, edit]) => edited(script, edit)),
      siteOf(([script, , edit]) => edited(script, edit)),
    ]);
    const journeys = names.map((name) => ({
      ...journeyOf(
        { call: 'addNote', input: { text: 'Water the ferns' } },
        ...(name === 'answered' ? [{ call: 'listNotes' }] : []),
      ),
      name,
      path: name,
    }));
    const settings = { allow: 'all', overlap: true, workers: names.length };
    const [broken, harmless] = await withSessions(
      sites.map(({ url }) => url),
      settings,
      async (original, ...others) => {
        const { baseline } = await record(original, journeys);
        const verdictOf = async (session, journey) => {
          const { changes } = await checkBaseline(session, baseline, [journey]);
          return [
            journey.name,
            changes.filter(({ severity }) => severity === 'breaking').map(({ kind }) => kind),
          ];
        };
        const verdictsOn = (session) =>
          Promise.all(baseline.journeys.map((journey) => verdictOf(session, journey)));
        return (await Promise.all(others.map(verdictsOn))).map(Object.fromEntries);
      },
    ).finally(() => sites.map((site) => site.close()));

    expect.soft(broken).toEqual(Object.fromEntries(names.map((name) => [name, [rows[name][1][2]]])));
    expect(harmless).toEqual(Object.fromEntries(names.map((name) => [name, []])));
  });
}

test('a check waits for a call whose timer finishes its work, when the next step needs that', async ({
  serve,
}) => {
  const site = await serve({
    '/': pageWith(
      `let isPaid = false;
       tool('pay', () => {
         out.textContent = 'Processing';
         setTimeout(() => { isPaid = true; out.textContent = 'Thank you'; }, 3000);
         return 'Started';
       });
       tool('getOrder', () => ({ isPaid }), { annotations: { readOnlyHint: true } });`,
      '<p id="out"></p>',
    ),
  });
  await withSessions([site.url], {}, async (session) => {
    const { baseline } = await record(session, [journeyOf({ call: 'pay' }, { call: 'getOrder' })]);
    expect(baseline.journeys[0].steps[1].did.value).toEqual({ isPaid: true });
    expect((await checkBaseline(session, baseline, baseline.journeys)).changes).toEqual([]);
  });
});
