import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { portable } from '../../harness/baseline/text/tokens.js';

import { comparePeriod, sharedPeriod } from '../../harness/baseline/value/period.js';
import { mapLeaves } from '../../harness/util/json.js';
import { dayFromToday as day } from '../../harness/journey/links.js';

import { kinds, mask } from './support.js';

test('only what differs between two runs is masked, token by token', () => {
  expect(mask('Order A-1041 of 2 mugs at 10:15', 'Order A-1042 of 2 mugs at 17:22')).toBe(
    'Order ‹id› of 2 mugs at ‹hh:mm›',
  );
  expect(mask('Good morning, Ada.', 'Good night, Ada.')).toBe('Good ‹text›, Ada.');
  expect(mask({ id: 7, total: 20, seen: true }, { id: 8, total: 20, seen: false })).toEqual({
    id: '‹number›',
    total: 20,
    seen: '‹boolean›',
  });
  expect(mask([{ id: 1 }], [{ id: 1 }, { id: 2 }])).toEqual(['‹items vary›', { id: '‹number›' }]);
  expect(mask(['b', 'a'], ['a', 'b'])).toEqual(['‹any order›', 'a', 'b']);
  expect(mask({ [day(1)]: ['09:00'] }, { [day(2)]: ['10:00'] })).toEqual({
    '‹other keys›': ['‹items vary›', '‹hh:mm›'],
  });
});

test("what follows a server's clock or database is masked although two runs agree", () => {
  const soon = new Date(day(3));
  for (const options of [
    { dateStyle: 'full' },
    { dateStyle: 'medium' },
    { dateStyle: 'short' },
    { month: 'long', day: 'numeric' },
  ]) {
    for (const locale of ['en-US', 'en-GB'])
      expect(mask(`Due ${soon.toLocaleDateString(locale, options)}.`)).toBe('Due ‹date›.');
  }
  expect(
    mask({ at: Date.now(), id: '3f2a9c1e-7b4d-4e8a-9c2f-1a2b3c4d5e6f', founded: '1998-09-04', sku: 'mug-1' }),
  ).toEqual({ at: '‹number›', id: '‹id›', founded: '1998-09-04', sku: 'mug-1' });
});

test('a date that repeats the input must still be that day', () => {
  const recorded = mask(`Booked for ${day(7)}`, undefined, { input: { date: day(7) } });
  expect(recorded).toBe('Booked for ‹input.date›');
  expect(kinds(recorded, `Booked for ${day(40)}`, { input: { date: day(40) } })).toEqual([]);
  expect(kinds(recorded, `Booked for ${day(39)}`, { input: { date: day(40) } })).toEqual(['result-changed']);
});

test('dates that kept to the period asked for must still do so', () => {
  const input = { from: day(1), to: day(7) };
  const call = (last) => ({
    input,
    value: { asOf: day(last), free: { [day(1)]: 3, [day(last)]: 1 }, log: [{ at: day(-9) }] },
  });
  const places = sharedPeriod(call(5), call(7));
  expect(places).toEqual(['free[*]']);
  expect(comparePeriod(places, call(6))).toEqual([]);
  expect(comparePeriod(places, call(8))).toMatchObject([{ kind: 'result-changed', after: day(8) }]);
});

const SENTENCES = [
  ['Added 2 × Enamel Mug to the cart.', 'Your bag now holds Enamel Mug (2).', 'result-reworded'],
  ['Total: $12.50 for your order', 'Your order comes to $12.5', 'result-reworded'],
  ['Order ‹id› was placed.', 'Thanks! We have placed order B-77.', 'result-reworded'],
  ['Saved.', 'Your changes were saved.', 'result-changed'],
  ['Booking saved successfully', 'Your table is reserved.', 'result-changed'],
  ['The kettle keeps water warm.', 'This kettle holds its heat.', 'result-changed'],
  ['The kettle keeps water warm.', 'Ask me anything else.', 'result-changed'],
  ['Added 2 × Enamel Mug to the cart.', 'Added 1 × Enamel Mug to the cart.', 'result-changed'],
  ['Added 2 × Enamel Mug to the cart.', 'Added 2 × Travel Mug to the cart.', 'result-changed'],
  ['Added kettle to the cart.', 'Added  to the cart.', 'result-changed'],
  ['Added 2 items to the cart.', 'Could not add 2 items to the cart.', 'result-changed'],
  ['Your order has shipped.', 'Your order is pending.', 'result-changed'],
  ['border-radius: 40px 0px;', 'border-radius: 0px 40px;', 'result-changed'],
  ['Order ‹id› was placed.', 'Order undefined was placed.', 'result-changed'],
  ['Hello ‹text›', 'Hello [object Object]', 'result-changed'],
  ['Arrives ‹date›', 'Arrives Invalid Date', 'result-changed'],
  ['‹text›', '', 'result-changed'],
  ['Sent on ‹YYYY-MM-DD›', 'Sent on 1970-01-01', 'result-changed'],
  ['Kettle is in stock', 'Kettle is out of stock', 'result-changed'],
  ['Your balance is $25', 'Your balance is -$25', 'result-changed'],
  ['The total is $25', 'The total is €25', 'result-changed'],
  ['The total is $25', 'That comes to 25.00 USD', 'result-reworded'],
  ['The parcel weighs 25 kg', 'The parcel weighs 25 lbs', 'result-changed'],
  ['The total is €1250', 'It comes to 1 250,00 €', 'result-reworded'],
  ['Ready in 25 minutes', 'It takes 25 minutes to make', 'result-reworded'],
  ['Ready in 25 minutes', 'It takes 25 hours to make', 'result-changed'],
  ['You have at least 5 tickets', 'You have at most 5 tickets', 'result-changed'],
  ['Chose the red shirt in size 12', 'Chose the blue shirt in size 12', 'result-changed'],
  ['Door 2 is locked', 'Door 2 is unlocked', 'result-changed'],
];
for (const [recorded, live, kind] of SENTENCES) {
  test(`"${recorded}" → "${live}" is ${kind}`, () => {
    expect(kinds(recorded, live)).toEqual([kind]);
  });
}

test('fields and lists are compared by structure', () => {
  const [mug, pot] = [
    { name: 'Mug', price: 5 },
    { name: 'Pot', price: 9 },
  ];
  expect(kinds(mug, { name: 'Mug' })).toEqual(['result-field-removed']);
  expect(kinds(mug, { name: 'Mug', price: '5' })).toEqual(['result-field-retyped']);
  expect(kinds(mug, { ...mug, stock: 1 })).toEqual(['result-field-added']);
  expect(kinds({ name: 'Enamel Mug' }, { name: 'Enamel Mug New' })).toEqual(['result-changed']);
  expect(kinds([mug, pot], [])).toEqual(['result-changed']);
  expect(kinds([mug, pot], [pot, mug])).toEqual(['result-reordered']);
  expect(kinds([mug, pot], [pot, mug], { ordered: true })).toEqual(['result-changed']);
  expect(
    kinds(
      [mug, pot],
      [
        { ...mug, price: 9 },
        { ...pot, price: 5 },
      ],
    ),
  ).toEqual(['result-changed', 'result-changed']);
  expect(kinds([48.8, 2.3], [2.3, 48.8])).toEqual(['result-changed']);
  expect(kinds(['‹items vary›', { id: '‹number›' }], [{ id: 1 }, { id: 2 }, { id: 3 }])).toEqual([]);
  expect(kinds(['‹items vary›', { id: '‹number›' }], [{ key: 1 }])).toContain('result-field-removed');
  expect(kinds(['‹items vary›', { id: '‹number›' }], [])).toEqual(['result-changed']);
});

test('an ignored path may start at any depth, and covers what lies below it', () => {
  const ignores = (entry, path, tool = 'search') => new Policy({ ignore: [entry] }).ignoresPath(tool, path);
  for (const entry of [
    'price',
    'items[*].price',
    'value.items[].price',
    'items',
    'search.items.*.price',
    { tool: 'search', path: 'price' },
  ]) {
    expect(ignores(entry, ['items', 0, 'price']), JSON.stringify(entry)).toBe(true);
  }
  for (const entry of [
    'name',
    'items[1].price',
    'search',
    'result-changed',
    { tool: 'other', path: 'price' },
  ]) {
    expect(ignores(entry, ['items', 0, 'price']), JSON.stringify(entry)).toBe(false);
  }
});

const fromPage = fc
  .jsonValue({ maxDepth: 3, stringUnit: 'grapheme' })
  .map((json) =>
    mapLeaves(JSON.parse(JSON.stringify(json)), ({ value }) =>
      typeof value === 'string' ? portable(value, 'http://localhost:1') : value,
    ),
  );

test('a recording, written and read again, matches both of the runs that it came from', () => {
  const words = fc
    .array(fc.constantFrom('Order', ' ', 'A-17', '42', 'x9', day(1), '10:30', ',', 'mug', '한글', '🫖'), {
      minLength: 1,
    })
    .map((parts) => parts.join(''))
    .filter((text) => text.trim() !== '');
  const twoRuns = fc.oneof(
    fromPage.map((value) => [value, value]),
    fc.tuple(words, words),
    fc.tuple(
      fc.array(fc.record({ n: fc.nat(3), text: words })),
      fc.array(fc.record({ n: fc.nat(3), text: words })),
    ),
  );
  fc.assert(
    fc.property(twoRuns, ([a, b]) => {
      const recorded = JSON.parse(JSON.stringify(mask(a, b)));
      expect([...kinds(recorded, a), ...kinds(recorded, b)], JSON.stringify([recorded, a, b])).toEqual([]);
    }),
    { seed: 3, numRuns: 2000 },
  );
});
