import { type Change, SEVERITIES } from '../../records/change.js';
import { isCall } from '../../records/journey.js';
import type { Session } from '../../session/session.js';
import { finishAll } from '../../session/write-queue.js';
import { groupBy, unique, unlessEmpty } from '../../util/lists.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import { idOfChange } from '../grade/change-id.js';
import { grade } from '../grade/grade.js';
import { Policy } from '../grade/policy.js';
import { repeatedWordings } from '../grade/wordings.js';
import { PatientWatch } from '../observe/patient-watch.js';
import type { Screenshots } from '../observe/screenshots.js';
import { shareClearings } from '../writes/read-back.js';
import { type CheckedJourney, checkJourney, failuresOf, type CheckOptions } from './check-journey.js';
import { EffectWaits } from './effect-waits.js';
import { withGateway } from './environment.js';
import { hasLiveData } from './live-data.js';
import { type Uncompared, uncomparedIn } from './uncompared.js';

export interface JourneyResult {
  name: string;
  profile: string | null;
  /** `flaky` failed, and then passed when it was replayed. */
  status: 'passed' | 'flaky' | 'failed' | 'skipped';
  /** Why it was cut short, could not run, or was replayed. */
  reason: string | null;
  calls: number;
  durationMs: number;
  /** The file of a failed try's Playwright trace. */
  trace?: string;
}

export interface CheckResult {
  ok: boolean;
  /** Why some or all of it could not run, which outranks a change. */
  error?: { message: string };
  changes: Change[];
  journeys: JourneyResult[];
  uncompared: Uncompared;
  /** Set when no value was compared that a journey did not put there. */
  data?: 'live';
  /** Set when only some journeys were replayed: how many the baseline has. */
  partialOf?: number;
}

/** Replays the journeys on the live site. One journey's fault stops no other. */
export async function replayBaseline(
  session: Session,
  baseline: Baseline,
  journeys: RecordedJourney[],
  options: CheckOptions,
): Promise<CheckedJourney[]> {
  const run = {
    ...options,
    policy: new Policy(session.settings),
    watch: new PatientWatch(),
    waits: new EffectWaits(),
  };
  const checked = await finishAll(journeys.map((journey) => checkJourney(session, baseline, journey, run)));
  shareClearings(checked.flatMap(({ found }) => found));
  return checked;
}

/** A change to a declaration shows on every journey that meets the tool. This names one that also calls it. */
function callerOf(change: Change, checked: CheckedJourney[], policy: Policy): string | undefined {
  const id = idOfChange(change, policy);
  return checked.find(
    ({ journey, found }) =>
      journey.steps.some((step) => isCall(step) && step.call === change.tool) &&
      found.some((one) => one.step === undefined && idOfChange(one, policy) === id),
  )?.journey.name;
}

/** Each profile has changes of its own, since what is wanted for one role may be a leak for another. */
export function listedChanges(checked: CheckedJourney[], policy: Policy): Change[] {
  const changes = [...groupBy(checked, ({ journey }) => journey.profile).values()]
    .flatMap((ofProfile) =>
      grade(
        ofProfile.map(({ found }) => found),
        policy,
      ),
    )
    .map((change) => ({
      id: idOfChange(change, policy),
      ...withGateway(change),
      journey: (change.step === undefined && callerOf(change, checked, policy)) || change.journey,
      profile: change.profile ?? null,
    }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const found = checked.flatMap((one) => one.found);
  const repeats = repeatedWordings(
    found,
    changes.map(({ id }) => id),
    policy,
  );
  const callsIn = (some: Change[]) => some.reduce((sum, { occurrences = 1 }) => sum + occurrences, 0);
  return changes
    .filter(({ id }) => !repeats.has(id))
    .map((change) => {
      const others = changes.filter(({ id }) => repeats.get(id) === change.id);
      if (others.length === 0) return change;
      const tools = unique(others.flatMap(({ tool }) => (tool && tool !== change.tool ? tool : [])));
      return { ...change, occurrences: callsIn([change, ...others]), alsoIn: unlessEmpty(tools) };
    });
}

function resultOfJourney(checked: CheckedJourney, policy: Policy): JourneyResult {
  const { journey, calls, skipped, fault, durationMs, earlier, unsafeToRetry } = checked;
  const fails = failuresOf(checked, policy).length > 0;
  const status = fails ? 'failed' : skipped ? 'skipped' : earlier.length > 0 ? 'flaky' : 'passed';
  const ofTries = unsafeToRetry
    ? 'not retried, as it could write twice; set "reset" to allow that'
    : earlier.length > 0 &&
      (fails
        ? `failed ${earlier.length + 1} times`
        : `flaky: passed on try ${earlier.length + 1}, after ${earlier[0]}`);
  return {
    name: journey.name,
    profile: journey.profile ?? null,
    status,
    reason: fault?.message ?? skipped ?? (ofTries || null),
    calls: calls.size,
    durationMs,
  };
}

/** The verdict on the replays. It throws when none of them could run. */
export function judgeReplays(baseline: Baseline, checked: CheckedJourney[], policy: Policy): CheckResult {
  if (checked[0]?.fault && checked.every(({ fault }) => fault)) throw checked[0].fault;
  const changes = listedChanges(checked, policy);
  const results = checked.map((one) => resultOfJourney(one, policy));
  const fails = changes.some(({ severity }) => policy.fails(severity));
  const faults = unique(checked.flatMap(({ fault }) => fault?.message ?? []));
  const calledNothing =
    results.some(({ status }) => status === 'skipped') && results.every(({ calls }) => calls === 0);
  if (calledNothing && !fails && faults.length === 0)
    faults.push('Nothing was checked: every call was skipped. Raise --allow.');
  const error = faults.length > 0 ? { error: { message: faults.join('\n') } } : {};
  return {
    ok: !fails && faults.length === 0,
    ...error,
    changes,
    journeys: results,
    uncompared: uncomparedIn(baseline, checked),
    ...(hasLiveData(baseline) && { data: 'live' }),
    ...(checked.length < baseline.journeys.length && { partialOf: baseline.journeys.length }),
  };
}

export async function checkBaseline(
  session: Session,
  baseline: Baseline,
  journeys: RecordedJourney[],
  screenshots?: Screenshots,
): Promise<CheckResult> {
  return judgeReplays(
    baseline,
    await replayBaseline(session, baseline, journeys, { screenshots }),
    new Policy(session.settings),
  );
}
