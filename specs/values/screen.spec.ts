import { expect, test } from '@playwright/test';
import { compareJourney } from '../baseline/compare-journey.js';
import { grade } from '../../harness/baseline/grade/grade.js';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { baselineOf } from '../../harness/baseline/record/baseline.js';
import { runOf, runsOf } from '../baseline/sketch.js';

/** Whether the build fails when a call that showed `before` shows `after`. */
function fails([before, after, value = { ok: true }]) {
  const [was, now] = [before, after].map((texts) => ({
    input: {},
    value,
    seen: { appeared: [texts].flat() },
  }));
  const baseline = baselineOf(runsOf(was, was), new Policy({}));
  const policy = new Policy({});
  return grade([compareJourney(baseline, baseline.journeys[0], runOf(now), policy)], policy).some(
    ({ severity }) => severity === 'breaking',
  );
}

test('a figure on the screen may be written in any locale', () => {
  const pairs = [
    ['Summe 1.299,00 €', 'Summe 1.299 €', { total: 1299 }],
    ['Total €1,234.50', 'Summe 1.234,50 €'],
    ['Total €1,234.50', 'Total EUR 1234.5', { total: 1234.5 }],
    ['Total €1,234.50', 'Total : 1 234,50 €'],
    ['Total $12.50', ['Total', '$', '12', '.50']],
    ['Total $12.50', 'Total 12.50'],
    ['Total 25 SAR', 'المجموع ٢٥ ريال'],
    ['Paid 25 EUR', 'Paid €25', { amount: 25, currency: 'EUR' }],
    ['Founded March 4, 1998', 'Gegründet am 4. März 1998'],
    ['Gespeichert vor 3 Minuten', 'Gespeichert vor 2 Stunden'],
    ['Due in 3 days', 'Due in 2 days'],
    ['Your cart has 3 items', 'カートに3点あります'],
  ];
  expect(pairs.filter(fails)).toEqual([]);
});

test('another amount or currency on the screen is breaking', () => {
  const pairs = [
    ['Summe 1.299,00 €', 'Summe 1,29 €', { total: 1299 }],
    ['Summe 1 €', 'Summe 1.000 €'],
    ['Total €25', 'Total $25'],
    ['Total €25', 'Total $25', { total: 25 }],
    ['Total €25', ['Total', '$', '25']],
    ['المجموع ٢٥ ريال', 'المجموع ٥٠ ريال'],
    ['Gegründet am 4. März 1998', 'Gegründet am 4. Mai 1998'],
  ];
  expect(pairs.filter((pair) => !fails(pair))).toEqual([]);
});
