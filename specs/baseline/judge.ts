import { grade } from '../../harness/baseline/grade/grade.js';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { baselineOf } from '../../harness/baseline/record/baseline.js';
import { compareJourney } from './compare-journey.js';
import { runOf, runsOf } from './sketch.js';

export function differences(was, now, config = {}, second = was) {
  const baseline = baselineOf(runsOf(was, second), new Policy(config));
  return compareJourney(baseline, baseline.journeys[0], runOf({ ...was, ...now }), new Policy(config));
}
export const kinds = (...pair) => differences(...pair).map(({ kind }) => kind);
export const told = (was, now, config = {}, second = was) =>
  grade([differences(was, now, config, second)], new Policy(config)).map(({ kind, severity }) =>
    severity === 'safe' ? `safe ${kind}` : kind,
  );

export const post = (path, body = { text: 'Buy milk' }) => `POST ${path} 200 ${JSON.stringify(body)}`;
