import { judgeReplays, replayBaseline } from '../../dist/baseline/check/check.js';
import { Policy } from '../../dist/baseline/grade/policy.js';
import { recordBaseline } from '../../dist/baseline/record/recorder.js';
import { planRecord } from '../../dist/commands/record-plan.js';

export const CHECKS = ['declarations only', 'results too', 'full'];

/** What a replay finds without watching effects. */
const OF_RESULTS = /^(call-failed|error-page|tool-unavailable|result-)/;

export function record(session, explore) {
  return recordBaseline(session, planRecord(session.settings, explore));
}

/** Whether each check turns red, and what it observed. The lesser two are the full one, graded on only what they could see. */
export async function verdicts(session, baseline) {
  const checked = await replayBaseline(session, baseline, baseline.journeys, {});
  const policy = new Policy(session.settings);
  const { changes, error } = judgeReplays(baseline, checked, policy);
  if (error) throw new Error(error.message);
  const failing = changes.filter(({ severity }) => policy.fails(severity));
  const declared = failing.some(({ step, kind }) => step === undefined && kind !== 'tool-unavailable');
  const red = {
    'declarations only': declared,
    'results too': declared || failing.some(({ kind }) => OF_RESULTS.test(kind)),
    full: failing.length > 0,
  };
  return { red, failing, observed: checked.map(({ observed }) => observed) };
}
