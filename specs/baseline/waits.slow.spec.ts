import { expect, test } from '../support/test.js';
import { serveNotes } from './notes-app.js';
import { byName, changesOn, edited, journeyOf } from './support.js';

const adding = (...texts) => journeyOf(...texts.map((text) => ({ call: 'addNote', input: { text } })));

/** The changes from the first script to each of the others. */
async function changesBetween(original, redesigns, journey) {
  const sites = await Promise.all(
    [original, ...Object.values(redesigns)].map((script) => serveNotes({ '/': script })),
  );
  try {
    return await changesOn(sites, [journey]);
  } finally {
    for (const site of sites) site.close();
  }
}

test('a time limit that a late reply cancels is not run', async () => {
  const script = `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 900, 1)'])));
    adds(({ text }) => {
      draw([text]);
      const limit = setTimeout(() => { draw([]); post('/api/notes', { text: 'Timed out' }); }, 4000);
      worker.onmessage = () => clearTimeout(limit);
      worker.postMessage(text);
    });`;
  expect(await changesBetween(script, { same: script }, adding('Water the ferns'))).toEqual([[]]);
});

test("a new write is seen after a late timer's read, and after many reads", async () => {
  const script = (extra) => `adds(async (note) => {
    draw([note.text]);
    setTimeout(() => setTimeout(() => {}, 50), 1100);
    if (note.text === 'Roses') { ${extra} }
  });`;
  const redesigns = {
    late: script(`setTimeout(() => load().then(load).then(() => post('/api/notes', note)), 1300);`),
    many: script(`await Promise.all(Array.from({ length: 250 }, load)); await post('/api/notes', note);`),
  };
  const changes = await changesBetween(script(''), redesigns, adding('Ferns', 'Roses'));
  expect(byName(Object.keys(redesigns), changes)).toEqual({
    late: 'risky write-added',
    many: 'risky write-added',
  });
});

test('an effect that one call has lost is still awaited in the next', async () => {
  const script = (
    shows,
  ) => `new EventSource('/events').onmessage = ({ data }) => draw(JSON.parse(data).filter(${shows}));
    adds((note) => post('/api/notes', note));`;
  const [changes] = await changesBetween(
    script('() => true'),
    { hidesOne: script(`(note) => note !== 'Ferns'`) },
    adding('Ferns', 'Roses', 'Tulips'),
  );
  expect(changes).toMatchObject([{ severity: 'breaking', step: 1 }]);
  expect(changes[0].occurrences ?? 1).toBe(1);
});

const TWO_TOOLS = journeyOf(...['addNote', 'pinNote'].map((call) => ({ call, input: { text: 'Ferns' } })));

test("a write that a second tool's toast has gained is seen", async () => {
  const script = (
    whenGone,
  ) => `const toast = (words, then) => { say(words); setTimeout(() => { say(''); then?.(); }, 3000); };
    adds(() => toast('Added'));
    tool('pinNote', (note) => { toast('Pinned', ${whenGone}); return 'Pinned'; });`;
  const redesigns = { same: script('null'), writes: script(`() => post('/api/notes', note)`) };
  const changes = await changesBetween(script('null'), redesigns, TWO_TOOLS);
  expect(changes).toMatchObject([[], [{ kind: 'write-added', tool: 'pinNote' }]]);
});

test('a time limit that has once run out harmlessly is not run early for another tool', async () => {
  const script = `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 900, 1)'])));
    const ask = () => new Promise((resolve, reject) => {
      setTimeout(reject, 3000);
      worker.onmessage = resolve;
      worker.postMessage(1);
    });
    adds(() => ask().then(() => say('Added')));
    tool('pinNote', () => { say('Pinned'); ask().catch(() => post('/api/notes', { text: 'Timed out' })); return 'Pinned'; });`;
  expect(await changesBetween(script, { same: script }, TWO_TOOLS)).toEqual([[]]);
});

test('a clock that shows the same number does not stand in for a pushed count', async () => {
  const script = (
    count,
  ) => `document.body.insertAdjacentHTML('beforeend', '<nav><b id="open">0 open</b></nav><main><time id="age">1 second ago</time></main>');
    let ticks = 0;
    setInterval(() => { age.textContent = ticks++ % 2 ? '1 second ago' : '7 seconds ago'; }, 300);
    new EventSource('/events').onmessage = () => { ${count} };
    adds((note) => post('/api/notes', note).then(() => draw([note.text])));`;
  const counts = script(`document.querySelector('#open').textContent = '7 open';`);
  const changes = await changesBetween(counts, { same: counts, still: script('') }, adding('Ferns'));
  expect(changes).toMatchObject([[], [{ tool: 'addNote', message: expect.stringContaining('7') }]]);
});

test("a debounced save that lands during the next tool's read is not that tool's write", async () => {
  const script = (save) => `const notes = [];
    const save = () => localStorage.setItem('notes', JSON.stringify(notes));
    adds(({ text }) => { notes.push(text); draw(notes); ${save}; });
    reads('listNotes', () => new Promise((resolve) => setTimeout(resolve, 600, [...notes])));`;
  const steps = [{ call: 'listNotes' }, { call: 'addNote', input: { text: 'Ferns' } }, { call: 'listNotes' }];
  const redesigns = {
    debounced: script('setTimeout(save, 400)'),
    writingRead: edited(script('save()'), [
      '[...notes])))',
      "[...notes])).finally(() => notes.length && localStorage.setItem('notes', JSON.stringify([...notes, 'Seen']))))",
    ]),
  };
  const changes = await changesBetween(script('save()'), redesigns, journeyOf(...steps));
  expect(byName(Object.keys(redesigns), changes)).toEqual({
    debounced: '',
    writingRead: expect.stringContaining('breaking read-only-writes'),
  });
});
