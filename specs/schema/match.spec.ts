import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { mismatches, patternProblems } from '../../harness/schema/match.js';
import { sampleMatching } from '../../harness/schema/match-sample.js';

// biome-ignore format: a table
const CASES = [
  [{ a: 1 }, { a: 1, b: 2 }, { a: '1' }, 'a: expected 1, got "1"'],
  [{ a: null }, { a: null }, {}, 'a: expected null, got nothing'],
  [{}, { a: 1 }, [], 'value: expected {}, got []'],
  [[1, 2], [1, 2], [1, 2, 3], 'value: expected 2 items, got 3: [1,2,3]'],
  [[{ id: { $gt: 5 } }], [{ id: 6 }], [{ id: 5 }], '[0].id: expected a number above 5, got 5'],
  [{ $gte: 1, $lt: 2 }, 1, 2, 'value: expected a number below 2, got 2'],
  [{ $lte: 20 }, 20, '3', 'value: expected a number of at most 20, got "3"'],
  [{ $pattern: '(?i)^paris' }, 'PARIS, France', 'Rome', 'value: expected text that matches /(?i)^paris/, got "Rome"'],
  [{ $pattern: '^\\d{4}-\\d\\d$' }, '2030-01', 2030, 'value: expected text that matches /^\\d{4}-\\d\\d$/, got 2030'],
  [{ $contains: 'mug' }, 'a mug', 'a Mug', 'value: expected text that contains "mug", got "a Mug"'],
  [{ $type: 'object' }, {}, [], 'value: expected an object, got []'],
  [{ $eq: { a: 1 } }, { a: 1 }, { a: 1, b: 2 }, 'value: expected exactly {"a":1}, got {"a":1,"b":2}'],
  [{ toString: { $any: true } }, { toString: null }, {}, 'toString: expected any value, got nothing'],
];

test('each kind of expected value matches, explains a miss and has a sample', () => {
  for (const [expected, hit, miss, message] of CASES) {
    expect.soft(patternProblems(expected)).toEqual([]);
    expect.soft(mismatches(expected, hit)).toEqual([]);
    expect.soft(mismatches(expected, miss)).toEqual([message]);
    expect.soft(mismatches(expected, sampleMatching(expected))).toEqual([]);
  }
});

test('a constraint that makes no sense is a problem, and never passes', () => {
  const faults = [
    [{ $contain: 'a' }, 'q.$contain is not an operator. Did you mean "$contains"?'],
    [{ $pattern: '(' }, 'q.$pattern must be a regular expression (Unterminated group)'],
    [{ $gt: '5' }, 'q.$gt must be a number, but is "5".'],
    [{ $type: 'text' }, 'q.$type must be one of "string"'],
    [{ $gt: 1, unit: 'kg' }, 'q.$gt is an operator, so it cannot stand beside plain keys.'],
  ];
  for (const [q, message] of faults) {
    expect
      .soft(patternProblems({ q }))
      .toEqual([{ path: ['q', Object.keys(q)[0]], message: expect.stringContaining(message) }]);
    expect.soft(mismatches({ q }, { q: 'a' })).toHaveLength(1);
  }
});

test('a catastrophic pattern is refused', () => {
  expect(() => mismatches({ $pattern: '^(a+)+$' }, `${'a'.repeat(50)}!`)).toThrow(/backtracks/);
});

test('a sample reads naturally, and fits the schema when there is one', () => {
  expect(sampleMatching({ city: { $pattern: '(?i)^(new york|nyc)' }, n: { $gt: 5 } })).toEqual({
    city: 'new york',
    n: 6,
  });
  const schema = { properties: { size: { enum: ['', 'small', 'large'] }, top: { enum: ['Ham', 'Olives'] } } };
  expect(sampleMatching({ size: { $any: true }, top: { $pattern: '(?i)olive' } }, schema)).toEqual({
    size: 'small',
    top: 'Olives',
  });
  expect(() => sampleMatching({ $gt: 2, $lt: 1 })).toThrow(
    'Found no value that satisfies {"$gt":2,"$lt":1}.',
  );
});

test('any value matches itself, and any range has a sample', () => {
  const value = fc.jsonValue({ maxDepth: 3 }).filter((each) => !JSON.stringify(each).includes('"$'));
  const range = fc
    .tuple(fc.integer(), fc.integer({ min: 1 }))
    .map(([low, width]) => ({ $gt: low / 8, $lt: (low + width) / 8 }));
  fc.assert(
    fc.property(value, range, (any, constraints) => {
      expect(mismatches(any, structuredClone(any))).toEqual([]);
      expect(mismatches([any], [[any]])).not.toEqual([]);
      expect(mismatches(constraints, sampleMatching(constraints))).toEqual([]);
    }),
    { seed: 7 },
  );
});
