import { expect, pageWith, test } from '../support/test.js';
import { changesOn, edited, journeyOf } from './support.js';

/** Each row is a tool's code, its input, the edit that a redesign makes, and the change that it should give. */
const TOOLS = {
  transfer: [
    `post('/api', { from: i.from, to: i.to })`,
    { from: 'Ada', to: 'Bob' },
    ['from: i.from, to: i.to', 'from: i.to, to: i.from'],
    'write-changed',
  ],
  share: [`post('/api', { open: i.open })`, { open: false }, ['i.open', '!i.open'], 'write-changed'],
  wrap: [
    `post('/api', { name: i.name })`,
    { name: 'Ada' },
    ['{ name: i.name }', `{ form: 'new', data: i }`],
    'write-moved',
  ],
  renew: [`post('/api', { action: 'renew' })`, {}, ['renew', 'cancel'], 'write-changed'],
  extend: [`post('/api', { action: 'extend' })`, {}, ['extend', 'extendV2'], 'write-changed'],
  star: [
    `post('/api', { query: 'mutation { starNote { id } }' })`,
    {},
    ['starNote', 'deleteNote'],
    'write-changed',
  ],
  touch: [`fetch('/api', { method: 'PUT' })`, {}, ['PUT', 'DELETE'], 'write-changed'],
  logWorkout: [`post('/workouts/log', i)`, { sport: 'rowing' }, ['post', 'String'], 'write-lost'],
  beacon: [
    `post('/api', i)`,
    { sport: 'rowing' },
    ['post(', `navigator.sendBeacon('/workouts/log', i.sport), post(`],
    undefined,
  ],
  late: [
    `post('/api', i)`,
    { sport: 'rowing' },
    ['post(', `setTimeout(() => post('/workouts/log', []), 1500), post(`],
    'write-added',
  ],
  asRequest: [
    `post('/api', i)`,
    { name: 'Ada' },
    [`post('/api', i)`, `fetch(new Request('/api', init(i)))`],
    undefined,
  ],
  asBlob: [
    `post('/api', i)`,
    { name: 'Ada' },
    [`post('/api', i)`, `fetch('/api', { method: 'POST', body: new Blob([JSON.stringify(i)]) })`],
    undefined,
  ],
  emptied: [`fetch(new Request('/api', init(i)))`, { name: 'Ada' }, ['init(i)', 'init({})'], 'write-changed'],
  wipe: [`(confirm('Sure?') && post('/api', {}))`, {}, ['&&', ','], 'confirmation-lost'],
};

const pageOf = (codeOf) =>
  pageWith(`const init = (body) => ({ method: 'POST', body: JSON.stringify(body) });
    const post = (path, body) => fetch(path, init(body));
    ${Object.entries(TOOLS)
      .map(([name, row]) => `tool('${name}', async (i) => { await (${codeOf(row)}); return 'Done'; });`)
      .join('\n')}`);

test('a write is judged by what it says, however it is sent', async ({ serve }) => {
  const pages = [pageOf(([code]) => code), pageOf(([code, , edit]) => edited(code, edit))];
  const sites = await Promise.all(pages.map((html) => serve({ '/': html, '/api': '', '/workouts/log': '' })));
  const journeys = Object.entries(TOOLS).map(([call, [, input]]) => ({
    ...journeyOf({ call, input }),
    name: call,
  }));
  const [changes] = await changesOn(sites, journeys);
  expect(Object.fromEntries(changes.map(({ tool, kind }) => [tool, kind]))).toEqual(
    Object.fromEntries(Object.entries(TOOLS).map(([name, row]) => [name, row[3]])),
  );
});
