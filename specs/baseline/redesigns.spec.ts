import { mock } from 'node:test';
import { readObservations } from '../../bench/redesigns/observations.js';
import { compareJourney } from './compare-journey.js';
import { grade } from '../../harness/baseline/grade/grade.js';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { baselineOf } from '../../harness/baseline/record/baseline.js';
import { SITES } from '../../fixtures-sites/serve.js';
import { expect, test } from '../support/test.js';

test.afterEach(() => mock.restoreAll());

for (const site of SITES) {
  test(`each redesign of ${site} is judged as it is labelled, from what the browser showed`, () => {
    const { at, runs, redesigns } = readObservations(site);
    // Dates near today are masked, so today is the day of the observation.
    mock.method(Date, 'now', () => at);
    const policy = new Policy({});
    const baseline = baselineOf(runs, policy);
    const verdictOn = (observed) => {
      const found = baseline.journeys.map((journey, index) =>
        compareJourney(baseline, journey, observed[index], policy),
      );
      return grade(found, policy).some(({ severity }) => policy.fails(severity)) ? 'breaking' : 'harmless';
    };
    expect(redesigns.map(({ name, observed }) => [name, verdictOn(observed)])).toEqual(
      redesigns.map(({ name, label }) => [name, label]),
    );
  });
}
