import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { formatPath, leaves, mapLeaves } from '../../harness/util/json.js';
import { differences, kinds, mask } from './support.js';

const RUNS = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 40) };

/** Evenly spread, as a server's are. */
const bytes = (length) =>
  fc.noBias(fc.uint8Array({ minLength: length, maxLength: length })).map((all) => Buffer.from(all));
const spelledIn = (alphabet, length) =>
  bytes(length).map((all) => [...all].map((byte) => alphabet[byte % alphabet.length]).join(''));
const LOWER = 'abcdefghijklmnopqrstuvwxyz';

const TOKENS = {
  base64: bytes(22).map((all) => all.toString('base64')),
  'base64 of any length': fc
    .integer({ min: 12, max: 40 })
    .chain(bytes)
    .map((all) => all.toString('base64')),
  base64url: bytes(16).map((all) => all.toString('base64url')),
  'base64 in a URL': bytes(20).map((all) => encodeURIComponent(all.toString('base64'))),
  base58: spelledIn('123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz', 11),
  base36: spelledIn(`${LOWER}0123456789`, 6),
  hex: bytes(4).map((all) => all.toString('hex')),
  letters: spelledIn(LOWER, 12),
  capitals: spelledIn(LOWER.toUpperCase(), 6),
  cyrillic: spelledIn('абвгдежзиклмнопрстуфхцчшэюя', 10),
  kana: spelledIn('アイウエオカキクケコサシスセソタチツテト', 8),
  'arabic digits': spelledIn('٠١٢٣٤٥٦٧٨٩', 7),
  password: spelledIn(`${LOWER}${LOWER.toUpperCase()}0123456789!#&*?@^()`, 20),
  jwt: fc
    .tuple(bytes(30), bytes(32))
    .map((parts) => ['eyJhbGciOiJIUzI1NiJ9', ...parts.map((all) => all.toString('base64url'))].join('.')),
};
const PLACES = [
  (token) => ({ cursor: token, total: 25 }),
  (token) => `Your code is ${token}. The total is $25.`,
  (token) => `https://cdn.test/25/mug.jpg?sig=${token}&w=80`,
];
const withOtherTotal = (value) =>
  JSON.parse(JSON.stringify(value).replace(/(?<=: ?|\$|test\/)25(?=[}./])/, '26'));

for (const [name, token] of Object.entries(TOKENS)) {
  test(`a random token in ${name} is masked whole, and alone`, () => {
    const threeRuns = fc.uniqueArray(token, { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(threeRuns, fc.constantFrom(...PLACES), (tokens, place) => {
        const [a, b, c] = tokens.map(place);
        const recorded = mask(a, b);
        expect(kinds(recorded, c), JSON.stringify(recorded)).toEqual([]);
        expect(kinds(recorded, withOtherTotal(c)), JSON.stringify(recorded)).toEqual(['result-changed']);
      }),
      { ...RUNS, endOnFailure: true },
    );
  });
}

test('with one run, a token that looks random is masked whole', () => {
  const byShape = (text) => mask(text, text, { byShape: true });
  expect(byShape('next=q3/Zk+9XbT0aL/mV7sYw2g==')).toBe('next=‹id›');
  expect(byShape('Use +Jd8x/0aQ2mZp7Lk-R4t now.')).toBe('Use ‹id› now.');
  expect(byShape('/api/orders/x7Kq2mZp9Lk4R8tB/items')).toBe('/api/orders/‹id›/items');
  expect(byShape('/docs/getting-started/installation')).toBe('/docs/getting-started/installation');
});

test('the words around what varies stay, unless they agree by luck', () => {
  expect(mask('/orders/17/items/4', '/orders/18/items/5')).toBe('/orders/‹id›/items/‹id›');
  expect(kinds('/orders/‹id›', '/orders/12345/cancel')).toEqual(['result-changed']);
  expect(mask('Hi Ada, you owe $5. Bye for now, Ada!', 'Hi Bo, you owe $5. Bye for now, Bo!')).toBe(
    'Hi ‹text›, you owe $5. Bye for now, ‹text›!',
  );
  expect(mask('Tip: The early bird gets the worm.', 'Tip: Look before the big leap.')).toBe('Tip: ‹text›');
  expect(mask('The early bird is fed.', 'The pen is mightier than a sword.')).toBe('‹text›');
  const report = (id) => `Report ${id}\n${'A line that stays.\n'.repeat(400)}Total: 25`;
  expect(kinds(mask(report(1), report(2)), report(3).replace('25', '26'))).toEqual(['result-changed']);
});

test('what was long ago is masked, but not a key or an option that names it', () => {
  expect(mask({ seen: '3 minutes ago', note: 'Zuletzt gestern geändert', due: 'in 3 days' })).toEqual({
    seen: '‹ago›',
    note: 'Zuletzt ‹ago› geändert',
    due: 'in 3 days',
  });
  expect(mask({ yesterday: 4 })).toEqual({ yesterday: 4 });
  expect(mask('Sales of yesterday', undefined, { input: { period: 'yesterday' } })).toBe(
    'Sales of yesterday',
  );
});

test('a row is paired by its key, whatever its place', () => {
  const row = (name, price, views) => ({ name, price, views });
  const recorded = mask(
    [row('Mug', 5, 1), row('Pot', 9, 2), row('Tea', 7, 3)],
    [row('Tea', 7, 3), row('Mug', 5, 8), row('Pot', 9, 4)],
  );
  expect(recorded).toEqual([
    '‹any order›',
    row('Mug', 5, '‹number›'),
    row('Pot', 9, '‹number›'),
    row('Tea', 7, '‹number›'),
  ]);
  expect(differences(recorded, [row('Pot', 9, 0), row('Tea', 0, 0), row('Mug', 5, 0)])).toMatchObject([
    { path: '[1].price', before: 7, after: 0 },
  ]);
});

test('a list that grows keeps the rows that stayed, and a random pick keeps only its shape', () => {
  const notes = (count, size = 3) => Array.from({ length: count }, (_, id) => ({ id, size }));
  const recorded = mask(notes(2), notes(3));
  expect([notes(5), notes(1)].map((live) => kinds(recorded, live))).toEqual([[], []]);
  expect(kinds(recorded, notes(4, 0))).toEqual(['result-changed', 'result-changed']);
  const picks = (...names) => names.map((name, index) => ({ rank: index + 1, name, kind: 'tea' }));
  expect(mask(picks('Assam', 'Sencha', 'Oolong'), picks('Mate', 'Sencha', 'Chai'))).toEqual([
    '‹items vary›',
    { rank: '‹number›', name: '‹text›', kind: '‹text›' },
  ]);
});

const stableLeaf = fc.oneof(
  fc.integer({ min: -999, max: 999 }),
  fc.boolean(),
  fc.constantFrom(
    null,
    'Enamel Mug',
    'open',
    '12,50 €',
    'Added 2 mugs to the cart.',
    '注文が確定しました',
    'mug-1',
    '1998-09-04',
  ),
);
const stableObject = fc.dictionary(
  fc.constantFrom('price', 'state', 'note', 'size'),
  fc.oneof(stableLeaf, fc.array(stableLeaf, { maxLength: 2 })),
  { noNullPrototype: true },
);
const anyToken = fc.oneof(
  ...Object.values(TOKENS).map((token) => fc.uniqueArray(token, { minLength: 3, maxLength: 3 })),
);

function changed(value) {
  if (typeof value === 'string') return `${value} 7`;
  return typeof value === 'number' ? value + 1 : !value;
}

test('changing any stable leaf is reported, whatever varies beside it', () => {
  const answers = fc.record({
    head: stableObject,
    rows: fc.array(fc.record({ fields: stableObject, tokens: anyToken }), { minLength: 1, maxLength: 5 }),
    turns: fc.tuple(fc.nat(4), fc.nat(4)),
  });
  fc.assert(
    fc.property(answers, ({ head, rows, turns }) => {
      const [a, b, c] = [0, ...turns].map((turn, run) => {
        const all = rows.map(({ fields, tokens }, index) => ({
          name: `Row ${'ABCDE'[index]}`,
          ...fields,
          token: tokens[run],
        }));
        return {
          ...head,
          token: rows[0].tokens[run],
          rows: all.map((_, index) => all[(index + turn) % all.length]),
        };
      });
      const recorded = JSON.parse(JSON.stringify(mask(a, b)));
      const reported = (live) => kinds(recorded, live).filter((kind) => kind !== 'result-reordered');
      expect(reported(c), JSON.stringify(recorded)).toEqual([]);
      for (const { path } of [...leaves(c)].filter((leaf) => leaf.path.at(-1) !== 'token')) {
        const live = mapLeaves(c, (leaf) =>
          formatPath(leaf.path) === formatPath(path) ? changed(leaf.value) : leaf.value,
        );
        expect(reported(live), `${formatPath(path)} in ${JSON.stringify(recorded)}`).not.toEqual([]);
      }
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 2, endOnFailure: true },
  );
});

test('a field that varies in several rows is masked in all of them, at any depth', () => {
  const board = (...rocks) =>
    Array.from({ length: 6 }, (_, row) =>
      Array.from({ length: 6 }, (_, column) => ({ row, column, rock: rocks.includes(row * 6 + column) })),
    );
  const recorded = mask(board(1), board(20));
  expect(kinds(recorded, board(7, 35))).toEqual([]);
  expect(kinds(recorded, board().toReversed())).not.toEqual([]);
  const prices = (second) => [
    { name: 'Mug', price: 9 },
    { name: 'Pot', price: second },
  ];
  expect(mask(prices(1), prices(2))).toEqual(prices('‹number›'));
});

test('an opaque id is masked although two runs agree, and a slug is not', () => {
  const ids = {
    nano: '_x7Kq2mZp9Lk4R8tB-q3Z',
    cuid: 'clx3k9q2v0001a8b7c6d5e4f3',
    slug: 'iphone-15-pro-2x4k-256gb',
  };
  expect(mask(ids)).toEqual({ nano: '‹id›', cuid: '‹id›', slug: ids.slug });
});

test('a new year changes nothing that was recorded in the old one', () => {
  const answerIn = (year) => ({
    year,
    invoice: `INV-${year}-0007`,
    note: `Taxes for ${year}`,
    founded: 1998,
  });
  const year = new Date().getUTCFullYear();
  expect(kinds(mask(answerIn(year)), answerIn(year + 1))).toEqual([]);
  expect(mask(answerIn(year)).founded).toBe(1998);
});

test('a change is seen anywhere in a long text, whatever is masked in it', () => {
  const lines = Array.from({ length: 8000 }, (_, index) => `Line ${index % 97} of the terms says little.`);
  const text = (stamp, middle) =>
    [`Made ${stamp}`, ...lines.with(4000, middle), `${stamp} ends it`].join('\n');
  const recorded = mask(text('a1b2c3', 'Refunds are free.'), text('at d4e5f6', 'Refunds are free.'));
  expect(kinds(recorded, text('g7h8i9', 'Refunds are free.'))).toEqual([]);
  expect(kinds(recorded, text('g7h8i9', 'Refunds are over.'))).toEqual(['result-changed']);
});

test('hiding a value that only at times looks secret changes no verdict', () => {
  expect(kinds('hit_‹id›', '<secret>')).toEqual([]);
  expect(kinds('‹id›', '<secret>')).toEqual([]);
  expect(kinds('key <secret> set', 'key hit_4471902a set')).toEqual([]);
  expect(kinds('<secret>', 'undefined')).toEqual(['result-changed']);
  expect(kinds('Old Mill', '<secret>')).toEqual(['result-changed']);
});
