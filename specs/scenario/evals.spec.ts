import { callProblems } from '../../harness/scenario/called-tools.js';
import { loadScenarios } from '../../harness/scenario/load.js';
import { fillOpenIds } from '../../harness/scenario/open-ids.js';
import { sampleMatching } from '../../harness/schema/match-sample.js';
import { mismatches } from '../../harness/schema/match.js';
import { expect, test } from '../support/test.js';

const said = (role, content) => ({ role, type: 'message', content });

test('a single case loads, with the role "assistant"', ({ folder }) => {
  const messages = [said('user', 'A walk'), said('assistant', 'How long?'), said('user', 'Short')];
  folder.write({ 'evals.json': JSON.stringify({ messages, expectedCall: null }) });
  expect(loadScenarios(folder.file('evals.json'))).toMatchObject([
    { steps: [{ prompt: 'Short', history: [{ role: 'user' }, { role: 'assistant' }] }] },
  ]);
});

test('$contains on a list is membership, and a pattern may start with (?iu)', () => {
  expect(mismatches({ $contains: 'm-7' }, ['m-1', 'm-7'])).toEqual([]);
  expect(mismatches({ $contains: 'm-7' }, ['m-77'])).toHaveLength(1);
  expect(mismatches({ $contains: { id: 1 } }, [{ id: 1, name: 'a' }])).toEqual([]);
  expect(mismatches({ $contains: 1 }, 'a1')).toHaveLength(1);
  expect(sampleMatching({ $contains: { n: { $gt: 2 } } })).toEqual([{ n: 3 }]);
  expect(mismatches({ $pattern: '(?iu)^é' }, 'École')).toEqual([]);
});

test("a result matches the first block's text, or the value", ({ folder }) => {
  const fits = (result, envelope, outcome = 'ok') => {
    const expectedCall = [{ unordered: [{ functionName: 'find', result }] }];
    folder.write({ 'evals.json': JSON.stringify([{ messages: [said('user', 'Go')], expectedCall }]) });
    const [{ steps }] = loadScenarios(folder.file('evals.json'));
    const call = { outcome, raw: JSON.stringify(envelope), value: { id: 'moor' } };
    return callProblems(steps[0].expect.calls, [{ tool: 'find', input: {}, call }]).length === 0;
  };
  const content = [{ type: 'text', text: '{"id":"moor"}' }];
  expect(fits({ $contains: 'moor' }, { content })).toBe(true);
  expect(fits({ id: 'moor' }, { content })).toBe(true);
  expect(fits({ $contains: 'fen' }, { content })).toBe(false);
  expect(fits({ error: { $contains: 'moor' } }, { content, isError: true }, 'refused')).toBe(true);
  expect(fits({ $contains: 'moor' }, { content, isError: true }, 'refused')).toBe(false);
});

test('with no model, an open id comes from an earlier result and is never made up', () => {
  const inputSchema = { type: 'object', properties: { orderId: { type: 'string' } }, required: ['orderId'] };
  const call = (tool, value) => ({ tool, outcome: 'ok', value });
  const fill = (expected, earlier, prompt = '') => {
    const {
      input: filled,
      open,
      guessed,
    } = fillOpenIds(expected, { name: 'cancel', inputSchema }, earlier, prompt);
    return open.length > 0 ? 'open' : `${sampleMatching(filled).orderId}${guessed.length > 0 ? '?' : ''}`;
  };
  const [orders, products] = [
    call('list', { orders: [{ id: 'o-1' }] }),
    call('searchProducts', [{ id: 'mug-1' }]),
  ];
  const any = { orderId: { $any: true } };

  expect(fill(any, [orders, products])).toBe('o-1');
  expect(fill({}, [orders])).toBe('o-1');
  expect(fill(any, [products])).toBe('mug-1?');
  expect(fill(any, [])).toBe('open');
  expect(fill({ orderId: { $pattern: '^o-\\d+$' } }, [products])).toBe('open');
  expect(fill({ orderId: { $pattern: '^o-\\d+$' } }, [], 'Cancel o-42')).toBe('o-42?');
  expect(fill({ orderId: { $pattern: '^o-7$' } }, [])).toBe('o-7?');
  expect(fill({ orderId: 'o-9' }, [orders])).toBe('o-9');
});
