import { expect, test } from '../support/test.js';
import { post, told } from './judge.js';
import { runOf } from './sketch.js';

const mutation = (name) => post('/graphql', { query: `mutation { ${name}(text: "Buy milk") { id } }` });
const stored = (key) => ({ storage: [{ area: 'local', key, action: 'set', holds: ['text'] }] });
const READER = { name: 'findNotes', readOnly: true };
const STATUS = {
  tool: { inputSchema: { type: 'object', properties: { status: { enum: ['open', 'pending', 'closed'] } } } },
  input: { status: 'pending' },
  seen: { appeared: ['Pending'], disappeared: ['Open'], overwritten: ['Open'] },
};
const relabelled = (label) => ({ seen: { ...STATUS.seen, appeared: [label] } });
const concurrent = (more) => ({
  concurrent: { requests: [], storage: [], seen: null, activities: [], ...more },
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
  'nor one beside another write': [
    { sends: [post('/notes'), post('/collect', {})] },
    { sends: [post('/notes')] },
    ['write-lost'],
  ],
  "a known third party's analytics may come and go": [
    { sends: [post('/notes'), post('https://www.google-analytics.com/g/collect')] },
    { sends: [post('/notes'), post('https://api.segment.io/v1/t')] },
    [],
  ],
  "a third party that holds the site's data may not": [
    { sends: [post('https://firestore.googleapis.com/v1/notes')] },
    { sends: [] },
    ['write-lost'],
  ],
  'a tracker is no stand-in': [
    { sends: [post('/notes')] },
    { sends: [post('/analytics', { event: 'Buy milk' })] },
    ['write-lost'],
  ],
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
  'a reader may go from POST to GET': [
    { tool: READER, sends: [post('/search')] },
    { sends: ['GET /search?q=Buy+milk 200'] },
    ['safe write-moved'],
  ],
  'a reader may not begin to delete': [
    { tool: READER, sends: ['GET /notes 200'] },
    { sends: ['DELETE /notes 200'] },
    ['read-only-writes'],
  ],
  "a new key in the browser's storage is safe": [
    { tool: READER },
    { effects: stored('recent') },
    ['safe write-added'],
  ],
  'a write that was refused may not go through': [
    { sends: ['POST /users/delete 403 {}'] },
    { sends: ['POST /users/delete 200 {}'] },
    ['write-changed'],
  ],
  'an operation may stand in the query': [
    { sends: [post('/notes?/create')] },
    { sends: [post('/notes?/delete')] },
    ['write-moved'],
  ],
  'or in JSON inside a text': [
    { sends: [post('/rpc', { calls: '[{"method":"draft"}]' })] },
    { sends: [post('/rpc', { calls: '[{"method":"publish"}]' })] },
    ['write-changed'],
  ],
  'a mutation may ask for more in return': [
    { sends: [mutation('addNote')] },
    { sends: [mutation('addNote').replace('{ id }', '{ id title }')] },
    [],
  ],
  'another mutation is another operation': [
    { sends: [mutation('addNote')] },
    { sends: [mutation('shareNote')] },
    ['write-changed'],
  ],
  'a moved write needs a decision': [
    { sends: [post('/posts/draft')] },
    { sends: [post('/posts/publish')] },
    ['write-moved'],
  ],
  'unless the reloaded page shows what it wrote': [
    { sends: [post('/notes')], reloaded: ['Buy milk'] },
    { sends: [post('/v2/memos')] },
    ['safe write-moved'],
  ],
  'which it does not if the browser keeps a copy': [
    { sends: [post('/notes')], effects: stored('notes'), reloaded: ['Buy milk'] },
    { sends: [post('/v2/memos')] },
    ['write-moved'],
  ],
  'the page does not clear a second write that carries no input': [
    { sends: [post('/orders'), post('/payments/capture', { amount: 12 })], reloaded: ['Buy milk'] },
    { sends: [post('/orders'), post('/payments/refund', { amount: 12 })] },
    ['write-moved'],
  ],
  'nor its answer': [
    { sends: [post('/orders'), `${post('/payments')} -> {"status":"paid"}`], reloaded: ['Buy milk'] },
    { sends: [post('/orders'), `${post('/payments')} -> {"status":"declined"}`] },
    ['response-changed'],
  ],
  'nor two writes that became one': [
    { sends: [post('/orders'), post('/emails')], reloaded: ['Buy milk'] },
    { sends: [post('/v2/orders')] },
    ['write-moved', 'safe write-moved'],
  ],
  'nor a new operation in a batch': [
    { sends: [post('/batch', [{ op: 'add', text: 'Buy milk' }])], reloaded: ['Buy milk'] },
    { sends: [post('/batch', [{ op: 'add', text: 'Buy milk' }, { op: 'wipe' }])] },
    ['write-changed'],
  ],
  'the page clears no new write': [
    { sends: [post('/notes')], reloaded: ['Buy milk'] },
    { sends: [post('/notes'), 'DELETE /drafts 200'] },
    ['write-added'],
  ],
  'the state does': [
    { sends: [post('/notes')], state: { notes: ['Buy milk'] } },
    { sends: [post('/notes'), 'DELETE /drafts 200'] },
    ['safe write-added'],
  ],
  'unless it has gained a field': [
    { sends: [post('/notes')], state: { notes: ['Buy milk'] } },
    { sends: [post('/notes'), post('/share')], state: { notes: ['Buy milk'], shared: ['Buy milk'] } },
    ['write-added'],
  ],
  'a write that is sent again is cleared if the page shows it once': [
    { sends: [post('/notes')], reloaded: ['Buy milk'] },
    { sends: [post('/notes').replace('200', '409'), post('/notes')] },
    ['safe write-repeated'],
  ],
  'and not if it shows it twice': [
    { sends: [post('/notes')], reloaded: ['Buy milk'] },
    { sends: [post('/notes').replace('200', '409'), post('/notes')], reloaded: ['Buy milk', 'Buy milk'] },
    ['write-repeated'],
  ],
  'a fixed field is part of the operation': [
    { sends: [post('/notes', { public: false })] },
    { sends: [post('/notes', { public: true })] },
    ['write-changed'],
  ],
  'whatever its name': [
    { sends: [post('/notes', { source: 'sidebar' })] },
    { sends: [post('/notes', { source: 'toolbar' })] },
    ['write-changed'],
  ],
  'also when the write has moved': [
    { sends: [post('/notes', { text: 'Buy milk', public: false })] },
    { sends: [post('/v2/memos', { text: 'Buy milk', public: true })] },
    ['write-changed'],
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
  "an option's label is the page's copy": [STATUS, relabelled('Waiting'), ['safe seen-differently']],
  "another option's label is wrong": [STATUS, relabelled('Closed'), ['fact-not-seen']],
  'what nothing ties to the call raises no alarm': [
    { tool: READER },
    { effects: concurrent({ requests: [heartbeat] }) },
    [],
  ],
  "and the page's polling is no stand-in for a lost write": [
    { sends: [post('/notes')] },
    { sends: [], effects: concurrent({ requests: [heartbeat] }) },
    ['write-lost'],
  ],
  'even on the same path': [
    { sends: [post('/presence')] },
    { sends: [], effects: concurrent({ requests: [heartbeat] }) },
    ['write-lost'],
  ],
  'what happens meanwhile is expected once it has followed the call twice': [
    { effects: concurrent({ requests: [heartbeat] }) },
    { effects: {} },
    ['write-lost'],
  ],
};

test('verdicts rest on evidence', () => {
  for (const [name, [was, now, expected]] of Object.entries(VERDICTS))
    expect.soft(told(was, now), name).toEqual(expected);
});

test('what varied in the recordings excuses no more than itself', () => {
  const unanswered = {
    ...heartbeat,
    url: 'http://notes.test/notes',
    status: null,
    fields: { text: 'Buy milk' },
  };
  const [saved, slow] = [{ sends: [post('/notes')] }, { effects: { requests: [unanswered] } }];
  expect(told(saved, { sends: [] }, {}, slow)).toEqual(['write-lost']);
  expect(told(saved, { sends: [post('/notes').replace('200', '500')] }, {}, slow)).toEqual(['write-failed']);

  const lines = (status, second) => ({
    value: ['Tea', 'Jam'].map((x) => `${x}: ${status}, 2020-01-31T10:41:${second}Z`),
  });
  expect(told(lines('open', 11), lines('open', 33), {}, lines('open', 22))).toEqual([]);
  expect(told(lines('open', 11), lines('gone', 33), {}, lines('open', 22))).toEqual(['result-changed']);

  const keyed = (intent) => ({
    sends: [post('/notes', { intent })],
    state: { [crypto.randomUUID()]: { intent } },
  });
  expect(told(keyed('draft'), keyed('publish'), {}, keyed('draft'))).toEqual(['write-changed']);
});

test('with live data, a refusal inside a 200 still fails', () => {
  const answered = (response) => ({ sends: [`${post('/notes')} -> ${JSON.stringify(response)}`] });
  const live = (was, now) => told(answered(was), answered(now), { data: 'live' });
  expect(live({ status: 'saved' }, { status: 'denied' })).toEqual(['response-changed']);
  expect(live({ saved: true, tags: ['a'] }, { saved: false, tags: ['a'] })).toEqual(['response-changed']);
  expect(live({ id: 1, status: 'open', tags: ['a'] }, { id: 2, status: 'done', tags: [] })).toEqual([]);
});

test('a moved landing is cleared by rows that a late render drew', () => {
  const was = { lands: { path: '/notes?q=milk', status: null }, seen: { appeared: ['Buy milk'] } };
  const late = runOf(was).steps[0].call.effects.seen;
  const now = {
    lands: { path: '/notes?s=milk', status: null },
    seen: {},
    effects: concurrent({ seen: late }),
  };
  expect(told(was, now)).toEqual(['safe landing-changed']);
});
