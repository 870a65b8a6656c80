import { stringify } from 'safe-stable-stringify';
import { works } from '../../records/call.js';
import type { RecordedBehaviour, RecordedJourney, RecordedStep } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { ObservedJourney } from '../observe/observed-call.js';
/** These say that a call failed, even where the tool answers as if all were well. */
const FAILURES = ['call-failed', 'error-page', 'write-failed', 'start-page-error'];

/** Whether a change is a call's failure, which nobody should make the expected behaviour by accident. */
export function isFailure(
  { kind, step = 0, gateway }: Found,
  { steps }: Pick<ObservedJourney, 'steps'>,
): boolean {
  const live = steps[step - 1];
  const endsBadly =
    kind === 'outcome-changed' && live !== undefined && 'call' in live && !works(live.call.outcome);
  return FAILURES.includes(kind) || endsBadly || gateway !== undefined;
}

function failsAsRecorded({ outcome, writes = [] }: RecordedBehaviour): boolean {
  return !works(outcome) || writes.some(({ failed }) => failed);
}

/** The steps of a new recording that fail, and that did not fail in this way in the old one. */
export function newlyFailing({ steps: before }: RecordedJourney, fresh: RecordedJourney): RecordedStep[] {
  const textOf = ({ did: _, either: __, ...step }: RecordedStep) => stringify({ ...step, as: undefined });
  return fresh.steps.filter((step) => {
    const { did } = step;
    const twins = before.filter((one) => textOf(one) === textOf(step));
    const isKnown = ({ did: was }: RecordedStep) =>
      !was || (failsAsRecorded(was) && was.outcome === did?.outcome);
    return did && failsAsRecorded(did) && twins.length > 0 && !twins.some(isKnown);
  });
}
