import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { callProblems, sideBySide } from '../../harness/scenario/called-tools.js';

/** `a?` is optional. */
const want = (name, more = {}) => ({
  functionName: name.replace('?', ''),
  optional: name.endsWith('?'),
  ...more,
});
const nodes = (...items) => items.map((item) => (typeof item === 'string' ? want(item) : item));
const unordered = (...items) => ({ unordered: nodes(...items) });
const ordered = (...items) => ({ ordered: nodes(...items) });

/** Tools whose names start with `r` are read-only. */
function attempt(tool, { input = {}, outcome = 'ok', value = null } = {}) {
  const call = { tool, input, outcome, value, text: null, error: null };
  return { tool, input, call, rejection: null, harmless: tool.startsWith('r') };
}
const made = (names) => (names ? names.split(' ').map((name) => attempt(name)) : []);

const CASES = [
  ['nothing expected, nothing made', nodes(), '', true],
  ['nothing expected, a call made', nodes(), 'a', false],
  ['the wrong order', nodes('a', 'b'), 'b a', false],
  ['a call made twice', nodes('a'), 'a a', false],
  ['an optional twin first', nodes('a?', 'a'), 'a', true],
  ['an optional twin in any order', nodes(unordered('a?', 'a')), 'a', true],
  ['an optional member before the next call', nodes(unordered('a', 'b?'), 'c'), 'a c', true],
  ['groups in either order', nodes(unordered(ordered('a', 'b'), ordered('c', 'd'))), 'c d a b', true],
  ['groups that interleave', nodes(unordered(ordered('a', 'b'), ordered('c', 'd'))), 'a c b d', false],
];
for (const [title, expected, calls, passes] of CASES) {
  test(`${title} ${passes ? 'passes' : 'fails'}`, () => {
    expect(callProblems(expected, made(calls), true).length === 0).toBe(passes);
  });
}

test('extra read-only calls pass unless exact, and extra writes never do', () => {
  expect(callProblems(nodes('a'), made('r a r'))).toEqual([]);
  expect(callProblems(nodes('a'), made('r a'), true)).toEqual(['r {} was not expected.']);
  expect(callProblems(nodes('a'), made('a b'))).toEqual(['b {} was not expected.']);
});

test('a loose expectation leaves the call that a strict one needs', () => {
  const expected = [{ unordered: [want('a'), want('a', { arguments: { n: 1 } })] }];
  const calls = [attempt('a', { input: { n: 1 } }), attempt('a', { input: { n: 2 } })];
  expect(callProblems(expected, calls, true)).toEqual([]);
});

test('a call that did not work matches only an expectation that says so', () => {
  const refused = [attempt('a', { outcome: 'refused', value: 'Error: sold out' })];
  expect(callProblems(nodes('a'), refused)).toEqual(['a: expected the outcome ok, got refused']);
  expect(callProblems([want('a', { outcome: 'refused' })], refused)).toEqual([]);
  expect(callProblems([want('a', { result: { $contains: 'sold out' } })], refused)).toEqual([]);
  expect(
    callProblems([want('a', { result: { $any: true } })], [attempt('a', { outcome: 'threw' })]),
  ).toHaveLength(1);
});

test('a call that was turned down matches nothing', () => {
  const blocked = { ...attempt('a'), call: null, rejection: 'it is not allowed' };
  expect(callProblems([want('a', { outcome: 'any' })], [blocked])).toEqual([
    'a: it was not run, because it is not allowed',
  ]);
});

test('a failure names the argument, and shows both sides', () => {
  const expected = [want('r?'), { unordered: [want('a', { arguments: { n: { $gt: 5 } } })] }];
  const calls = [attempt('a', { input: { n: 5 } })];
  expect(callProblems(expected, calls)).toEqual(['a: arguments.n: expected a number above 5, got 5']);
  expect(sideBySide(expected, calls)).toEqual([
    ['r (optional)', 'a {"n":5}'],
    ['in any order:', ''],
    ['· a {"n":{"$gt":5}}', ''],
  ]);
});

test('sixty calls in any order are matched without trying every order', () => {
  const names = Array.from({ length: 60 }, (_, index) => `r${index}`);
  const reversed = made(names.toReversed().join(' '));
  expect(callProblems([unordered(...names)], reversed)).toEqual([]);
  expect(callProblems([unordered(...names, 'a')], reversed)).toEqual(['a was not called.']);
});

test('matching agrees with a listing of every sequence that the expectations allow', () => {
  const leaf = fc.constantFrom('a', 'b', 'r', 'a?', 'r?').map((name) => want(name));
  const groupOf = (member) =>
    fc
      .tuple(fc.constantFrom('ordered', 'unordered'), fc.array(member, { maxLength: 3 }))
      .map(([kind, members]) => ({ [kind]: members }));
  const node = fc.oneof(leaf, groupOf(fc.oneof(leaf, leaf, groupOf(leaf))));
  const calls = fc.array(fc.constantFrom('a', 'b', 'r'), { maxLength: 5 });

  fc.assert(
    fc.property(fc.array(node, { maxLength: 2 }), calls, fc.boolean(), (expected, names, exact) => {
      const patterns = [...allowedBy({ ordered: expected })].map((word) =>
        ['', ...word, ''].join(exact ? '' : 'r*'),
      );
      const allowed = patterns.some((pattern) => new RegExp(`^${pattern}$`).test(names.join('')));
      expect(callProblems(expected, made(names.join(' ')), exact).length === 0).toBe(allowed);
    }),
    { seed: 4, numRuns: 1500 },
  );
});

function allowedBy(node) {
  if (node.functionName) return new Set(node.optional ? ['', node.functionName] : [node.functionName]);
  const members = node.ordered ?? node.unordered;
  if (members.length === 0) return new Set(['']);
  const words = (node.ordered ? members.slice(0, 1) : members).flatMap((first, index) => {
    const rest = [...allowedBy({ [Object.keys(node)[0]]: members.toSpliced(index, 1) })];
    return [...allowedBy(first)].flatMap((head) => rest.map((tail) => head + tail));
  });
  return new Set(words.filter((word) => word.length <= 5));
}
