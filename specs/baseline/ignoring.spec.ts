import { parse } from 'yaml';
import { expect, test } from '../support/test.js';
import { differences, post, told } from './judge.js';

test('an ignore takes out only what it names', () => {
  const intent = (value) => ({ sends: [post('/notes', { intent: value })] });
  expect(told(intent('draft'), intent('publish'), { ignore: ['body'] })).toEqual(['write-changed']);
  expect(told(intent('draft'), intent('publish'), { ignore: ['body.intent'] })).toEqual([]);
  const both = { sends: [post('/notes?/create'), post('/notes?/track', {})] };
  const config = { ignore: [{ request: 'POST /notes?/track' }] };
  expect(told(both, { sends: [post('/notes?/create')] }, config)).toEqual([]);
  expect(told(both, { sends: [] }, config)).toEqual(['write-lost']);
});

test('ignoring one kind hides no other', () => {
  const [was, now] = [
    { sends: [post('/draft'), post('/live')] },
    { sends: [post('/draft'), post('/draft')] },
  ];
  expect(told(was, now, { ignore: ['write-repeated'] })).toEqual(['write-lost']);
  expect(told(was, { outcome: 'threw', sends: [] }, { ignore: ['call-failed'] })).toEqual([
    'write-lost',
    'write-lost',
  ]);
});

test('a step whose recordings differed fails when it does neither', () => {
  const refused = { outcome: 'refused', value: { error: 'Already there' } };
  const verdicts = [{}, refused, { outcome: 'threw' }].map((now) => told({}, now, {}, refused));
  expect(verdicts).toEqual([[], [], ['call-failed']]);
});

test('a change in what looks like analytics gives the line that ignores it', () => {
  const [was, now] = [
    { sends: [post('/notes')] },
    { sends: [post('/notes'), post('/api/7/track', { event: 'add' })] },
  ];
  const [{ ignore }] = differences(was, now);
  expect(ignore).toBe("ignore: [{ request: 'POST /api/*/track' }]");
  expect(told(was, now, parse(ignore))).toEqual([]);
  expect(told(now, was, { ignore: [{ request: '/api/**' }] })).toEqual([]);
  expect(told(was, now, { ignore: [{ request: 'PUT /api/**' }] })).toEqual(['write-added']);
});
