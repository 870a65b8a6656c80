import { withSessions } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { serveNotes } from './notes-app.js';
import { journeyOf, record } from './support.js';

const AGE = `let seconds = 1; const tick = () => say(++seconds + ' seconds ago'); setInterval(tick, 300);`;
const TOAST = `draw(['All done']); setTimeout(() => draw([]), 1500);`;
const SCHEDULER = `const { port1, port2 } = new MessageChannel(); const jobs = [];
  port1.onmessage = () => jobs.splice(0).forEach((job) => job());
  const schedule = (job) => jobs.push(job) === 1 && port2.postMessage(0);`;

/** Each page gives its call something that the page's own timing could add to a recording, or take from it. */
const PAGES = {
  'toast-beside-age': `${AGE} adds(() => { tick(); ${TOAST} });`,
  'now-drawn-with-the-call': `adds(() => { draw(['All done']); say('now'); });`,
  'timer-that-draws-nothing': `${AGE} adds(() => { draw(['All done']); tick(); setTimeout(() => {}, 2000); });`,
  'age-of-what-it-drew': `adds(() => { draw(['All done']); say('now'); setTimeout(() => say('2 seconds ago'), 2000); });`,
  'ticker-drawn-as-the-toast-goes': `let count = 0; const tick = () => say(++count + ' online'); setInterval(tick, 700);
    adds(() => { draw(['All done']); setTimeout(() => { draw([]); tick(); }, 1500); });`,
  // A push wakes the scheduler, which draws for the call after a pause of its own.
  'throttled-scheduler': `${SCHEDULER} let answer; let due = [];
    new EventSource('/events').onmessage = () => { schedule(() => setTimeout(() => draw(due), 300)); answer(); };
    adds((note) => new Promise((resolve) => { answer = resolve; due = ['All done']; post('/api/notes', note); }));`,
};

test('a poll that has drawn for a tool is waited for at each of its calls', async () => {
  const site = await serveNotes({
    '/': `let count = 0; adds((note) => post('/api/notes', note));
      setInterval(async () => { const { length } = await load(); if (length > count) say((count = length) + ' in all'); }, 400);`,
  });
  const steps = ['Ferns', 'Roses', 'Tulips', 'Lilies'].map((text) => ({ call: 'addNote', input: { text } }));
  const { baseline } = await withSessions([site.url], { allow: 'all' }, (session) =>
    record(session, [journeyOf(...steps)]),
  ).finally(() => site.close());
  expect(baseline.journeys[0].steps.map(({ did }) => did.seen?.signs)).toEqual(steps.map(() => ['text']));
});

test("a call is looked at once an earlier call's animation loop has faded its text in", async ({
  page,
  webmcp,
  serve,
}) => {
  const site = await serve({
    '/': pageWith(
      `let hiddenFor = 0, framesLeft = 0;
       const frame = () => { if (--hiddenFor === 0) out.style.opacity = 1; if (--framesLeft > 0) requestAnimationFrame(frame); };
       tool('spin', () => { framesLeft = 500; requestAnimationFrame(frame); });
       tool('show', () => { out.textContent = 'All done'; out.style.opacity = 0; hiddenFor = framesLeft = 6; });`,
      '<p id="out"></p>',
    ),
  });
  await page.goto(site.url);
  await webmcp.call('spin');
  expect((await webmcp.call('show')).effects.seen.appeared).toEqual(['All done']);
});

test("a recording holds what the call showed, whatever the page's own timers did meanwhile", async () => {
  const names = Object.keys(PAGES);
  const site = await serveNotes(Object.fromEntries(names.map((name) => [`/${name}`, PAGES[name]])));
  const journeys = names.map((name) => ({
    ...journeyOf({ call: 'addNote', input: { text: 'Water the ferns' } }),
    name,
    path: name,
  }));
  const { baseline } = await withSessions(
    [site.url],
    { allow: 'all', overlap: true, workers: names.length },
    (session) => record(session, journeys),
  ).finally(() => site.close());

  expect(baseline.journeys.map(({ name }) => name)).toEqual(names);
  for (const { name, steps } of baseline.journeys) {
    const { seen, finishesLate } = steps[0].did;
    expect.soft({ lines: seen?.lines, finishesLate }, name).toEqual({ lines: ['All done'] });
  }
});
