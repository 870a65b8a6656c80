import { expect, test } from '../support/test.js';
import { serveNotes } from './notes-app.js';
import { byName, changesOn, journeyOf } from './support.js';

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
