import { expect, test } from '@playwright/test';
import { compareTallies, statisticsOf } from '../../harness/scenario/statistics.js';

const tally = (passes, trials) => ({ passes, trials });

// The reference values are SciPy's: binomtest(...).proportion_ci(method='wilson') and fisher_exact.
for (const [passes, trials, low, high] of [
  [8, 10, 0.4902, 0.9433],
  [0, 5, 0, 0.4345],
  [5, 5, 0.5655, 1],
]) {
  test(`${passes} of ${trials} has the Wilson interval`, () => {
    const { interval } = statisticsOf(tally(passes, trials));
    expect(interval).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
  });
}

test('pass^k is C(passes, k) / C(trials, k)', () => {
  const { passK } = statisticsOf(tally(3, 5));
  expect(passK).toEqual({ 1: 0.6, 2: expect.closeTo(3 / 10), 3: expect.closeTo(1 / 10), 4: 0, 5: 0 });
});

for (const [before, after, verdict, pValue] of [
  [tally(10, 10), tally(4, 10), 'worse', 0.0108],
  [tally(4, 4), tally(0, 4), 'worse', 0.0286],
  [tally(1, 10), tally(9, 10), 'better', 0.0011],
  [tally(3, 3), tally(0, 3), 'undecided', 0.1],
  [tally(10, 10), tally(8, 10), 'undecided', 0.4737],
  [tally(10, 10), tally(10, 10), 'undecided', 1],
  [tally(40, 40), tally(40, 40), 'same', 1],
]) {
  test(`${before.passes} then ${after.passes} of ${after.trials} is ${verdict}`, () => {
    expect(compareTallies(before, after)).toEqual({ verdict, pValue: expect.closeTo(pValue, 3) });
  });
}
