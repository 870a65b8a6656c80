import { readFileSync, writeFileSync } from 'node:fs';
import { grade } from '../../dist/baseline/grade/grade.js';
import { Policy } from '../../dist/baseline/grade/policy.js';
import { baselineOf } from '../../dist/baseline/record/baseline.js';
import { BASELINE_RULES } from '../../dist/baseline/rules/index.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';
import { compareJourney } from './compare-journey.js';
import { runOf, runsOf } from './sketch.js';

function differences(was, now, config = {}, second = was) {
  const baseline = baselineOf(runsOf(was, second), () => false);
  return compareJourney(baseline, baseline.journeys[0], runOf({ ...was, ...now }), new Policy(config));
}
const kinds = (...pair) => differences(...pair).map(({ kind }) => kind);
const told = (was, now, config = {}, second = was) =>
  grade([differences(was, now, config, second)], new Policy(config)).map(({ kind }) => kind);

test('each rule is tripped by one of its fixtures, and not by the other', () => {
  for (const { id, fixtures } of BASELINE_RULES.filter((rule) => rule.fixtures)) {
    expect.soft(kinds(fixtures.was, {}), `${id}, unchanged`).toEqual([]);
    expect.soft(kinds(fixtures.was, fixtures.trips), `${id} trips`).toContain(id);
    expect.soft(kinds(fixtures.was, fixtures.passes), `${id} passes`).not.toContain(id);
  }
});

test('only the rules that the replay itself raises have no fixtures', () => {
  const raised = BASELINE_RULES.filter(
    (rule) => !(rule.call ?? rule.offer ?? rule.declaration ?? rule.reload),
  );
  expect(BASELINE_RULES.filter(({ fixtures }) => !fixtures)).toEqual(raised);
});

test('docs/changes.md lists the rules as they are', () => {
  const file = `${ROOT}docs/changes.md`;
  const mark =
    '<!-- The rest is generated: npx playwright test specs/baseline/rules --update-snapshots -->\n';
  const rows = BASELINE_RULES.map(
    ({ id, severity, finds, example }) => `| \`${id}\` | ${severity} | ${finds} | ${example} |\n`,
  );
  const [manual] = readFileSync(file, 'utf8').split(mark);
  const current = `${manual}${mark}\n| Kind | Severity | When | For example |\n|---|---|---|---|\n${rows.join('')}`;
  if (['all', 'changed'].includes(test.info().config.updateSnapshots)) writeFileSync(file, current);
  expect(readFileSync(file, 'utf8')).toBe(current);
});

const post = (path, body = { text: 'Buy milk' }) => `POST ${path} 200 ${JSON.stringify(body)}`;
const mutation = (name) => post('/graphql', { query: `mutation { ${name}(text: "Buy milk") { id } }` });
const stored = (key) => ({ storage: [{ area: 'local', key, action: 'set', holds: ['text'] }] });
const READER = { name: 'findNotes', readOnly: true };
const STATUS = {
  tool: { inputSchema: { type: 'object', properties: { status: { enum: ['open', 'pending', 'closed'] } } } },
  input: { status: 'pending' },
  seen: { appeared: ['Pending'], disappeared: ['Open'], overwritten: ['Open'] },
};
const relabelled = (label) => ({ seen: { ...STATUS.seen, appeared: [label] } });
const meanwhile = (more) => ({
  meanwhile: { requests: [], storage: [], seen: null, activities: [], ...more },
});
const heartbeat = { method: 'POST', url: '/presence', status: 200, writes: true, body: null };

/** What was recorded, what happens now, and the changes that are told. */
const VERDICTS = {
  'a name that sounds like a read excuses no lost write': [
    { tool: { name: 'check_in' }, sends: [post('/stays')] },
    { sends: [] },
    ['write-lost'],
  ],
  'nor does a path that sounds like a tracker': [
    { sends: [post('/api/pixel')] },
    { sends: [] },
    ['write-lost'],
  ],
  'nor one without the input, when it is the only write': [
    { sends: [post('/api/log', {})] },
    { sends: [] },
    ['write-lost'],
  ],
  'a tracker beside the write may go': [
    { sends: [post('/notes'), post('/collect', {})] },
    { sends: [post('/notes')] },
    ['write-moved'],
  ],
  'a tracker is no stand-in': [{ sends: [post('/notes')] }, { sends: [post('/analytics')] }, ['write-lost']],
  "the browser's storage is no stand-in for a server": [
    { sends: [post('/notes')] },
    { sends: [], effects: stored('outbox') },
    ['write-lost'],
  ],
  'a server is one for the storage': [
    { effects: stored('notes') },
    { sends: [post('/notes')], effects: {} },
    ['write-moved'],
  ],
  'an unmarked search may go from POST to GET': [
    { tool: { name: 'searchNotes' }, sends: [post('/search')] },
    { sends: ['GET /search?q=Buy+milk 200'] },
    ['write-moved'],
  ],
  'a reader may begin to cache': [{ tool: READER }, { effects: stored('searchCache') }, ['write-added']],
  "a reader's new tracker may keep a counter": [
    { tool: READER },
    {
      sends: [post('/batch', { events: ['call'] })],
      effects: { storage: [{ area: 'session', key: 'count', action: 'set' }] },
    },
    ['write-added'],
  ],
  'a reader may not begin to store data': [
    { tool: READER },
    { effects: stored('cart') },
    ['read-only-writes'],
  ],
  'another mutation is another operation': [
    { sends: [mutation('addNote')] },
    { sends: [mutation('shareNote')] },
    ['write-changed'],
  ],
  'a like name is not': [
    { sends: [mutation('addNote')] },
    { sends: [mutation('createNoteV2')] },
    ['write-moved'],
  ],
  'another verb at the end of the path is': [
    { sends: [post('/posts/draft')] },
    { sends: [post('/posts/publish')] },
    ['write-changed'],
  ],
  'a fixed field is part of the operation': [
    { sends: [post('/notes', { public: false })] },
    { sends: [post('/notes', { public: true })] },
    ['write-changed'],
  ],
  'unless it tells of the client': [
    { sends: [post('/notes', { source: 'sidebar' })] },
    { sends: [post('/notes', { source: 'toolbar' })] },
    ['write-moved'],
  ],
  'also when the write has moved': [
    { sends: [post('/notes', { text: 'Buy milk', public: false })] },
    { sends: [post('/v2/memos', { text: 'Buy milk', public: true })] },
    ['write-changed', 'write-moved'],
  ],
  'one that is left to the server is told': [
    { sends: [post('/notes', { text: 'Buy milk', public: false })] },
    { sends: [post('/notes')] },
    ['write-moved'],
  ],
  'a failed call explains what it did not do': [
    { sends: [post('/notes')], seen: { appeared: ['Buy milk'] } },
    { outcome: 'threw', sends: [], seen: {} },
    ['call-failed'],
  ],
  'a write before the button is pressed is not confirmed': [
    { effects: { dialogs: [{ type: 'button', message: 'Save' }] } },
    { effects: { dialogs: [{ type: 'button', message: 'Save', afterWriting: true }] } },
    ['confirmation-lost'],
  ],
  'nor is one after Cancel': [
    { effects: { dialogs: [{ type: 'button', message: 'Cancel' }] } },
    { sends: [post('/notes')] },
    ['confirmation-lost'],
  ],
  "an option's label is the page's copy": [STATUS, relabelled('Waiting'), ['seen-differently']],
  "another option's label is wrong": [STATUS, relabelled('Closed'), ['fact-not-seen']],
  'what nothing ties to the call raises no alarm': [
    { tool: READER },
    { effects: meanwhile({ requests: [heartbeat] }) },
    [],
  ],
  "and the page's polling is no stand-in for a lost write": [
    { sends: [post('/notes')] },
    { sends: [], effects: meanwhile({ requests: [heartbeat] }) },
    ['write-lost'],
  ],
  'even on the same path': [
    { sends: [post('/presence')] },
    { sends: [], effects: meanwhile({ requests: [heartbeat] }) },
    ['write-lost'],
  ],
  'what happens meanwhile is expected once it has followed the call twice': [
    { effects: meanwhile({ requests: [heartbeat] }) },
    { effects: {} },
    ['write-lost'],
  ],
};

test('verdicts rest on evidence', () => {
  for (const [name, [was, now, expected]] of Object.entries(VERDICTS))
    expect.soft(told(was, now), name).toEqual(expected);
});

test('ignoring one kind hides no other', () => {
  const [was, now] = [
    { sends: [post('/draft'), post('/live')] },
    { sends: [post('/draft'), post('/draft')] },
  ];
  expect(told(was, now, { ignore: ['write-repeated'] })).toEqual(['write-lost']);
  expect(told(was, { outcome: 'threw', sends: [] }, { ignore: ['call-failed'] })).toEqual(['write-lost']);
});

test('a step whose recordings differed fails when it does neither', () => {
  const refused = { outcome: 'refused', value: { error: 'Already there' } };
  const verdicts = [{}, refused, { outcome: 'threw' }].map((now) => told({}, now, {}, refused));
  expect(verdicts).toEqual([[], [], ['call-failed']]);
});
