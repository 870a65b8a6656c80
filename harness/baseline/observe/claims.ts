import type { NextRead } from '../../injected/protocol.js';
import { linksOfStep } from '../../journey/links.js';
import type { Event } from '../../properties/history.js';
import { claimsAt, type NamedClaim } from '../../properties/index.js';
import { isCall, type Journey, type Step } from '../../records/journey.js';
import type { RecordedStep } from '../format/baseline.js';
import type { ObservedJourney } from './observed-call.js';

/** What is claimed of each of a run's reads, by the index of its step. A read that was made again after the reload adds its own. */
export function claimsOf({ steps, reloaded }: ObservedJourney): Map<number, NamedClaim[]> {
  const again = Object.entries(reloaded?.answers ?? {});
  // A step that could not be taken may have left anything, as a person's may.
  const taken = Array.from(
    steps,
    (step): Event => (!step ? 'person' : 'call' in step ? step : step.mayWrite ? 'person' : 'reload'),
  );
  const history: Event[] = [...taken, 'reload', ...again.map(([, read]) => read)];
  const claims = new Map(taken.map((_, index) => [index, claimsAt(history, index)]));
  for (const [at, [index]] of again.entries()) {
    const own = claims.get(Number(index)) ?? [];
    const later = claimsAt(history, taken.length + 1 + at).filter(
      ({ name }) => !own.some((claim) => claim.name === name),
    );
    claims.set(Number(index), [...own, ...later]);
  }
  return claims;
}

/** A check gives the page longer than a recording did, so that a busy machine raises no alarm. */
const CHECK_GRACE_MS = 100;

function asNextRead(step: Step | undefined, afterMs: number): NextRead | undefined {
  return step && isCall(step) && linksOfStep(step).length === 0
    ? { name: step.call, input: step.input, afterMs }
    : undefined;
}

/** The next step, if the first run showed that this one draws, and that the next reads the page alone and leaves it as it is. */
export function readToTryAtOnce(
  { steps }: Journey,
  firstRun: ObservedJourney | undefined,
  index: number,
): NextRead | undefined {
  const [own, next] = [index, index + 1].map((at) => {
    const step = firstRun?.steps[at];
    return step && 'call' in step && !step.call.navigation ? step : undefined;
  });
  const { requests = [], storage = [], seen } = next?.call.effects ?? {};
  const onlyLooks = next?.tool.readOnly && seen?.changed === false && requests.length + storage.length === 0;
  return onlyLooks && own?.call.effects?.seen.changed ? asNextRead(steps[index + 1], 0) : undefined;
}

/** The step, if it was recorded to see the work of the call before it at once. */
export function readRecordedAtOnce(step: RecordedStep | undefined): NextRead | undefined {
  const held = Object.keys(step?.did?.properties ?? {});
  return held.some((name) => /^done-when-it-answers: .*, page$/.test(name))
    ? asNextRead(step, CHECK_GRACE_MS)
    : undefined;
}
