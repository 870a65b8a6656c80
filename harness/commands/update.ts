import { acceptAll } from '../baseline/accept/accept.js';
import { isFailure, newlyFailing } from '../baseline/accept/failing.js';
import { pendingChangesOf } from '../baseline/accept/pending-changes.js';
import { acceptedBaseline, type Pending } from '../baseline/accept/pending-file.js';
import { joinJourneys } from '../baseline/accept/unshared.js';
import type { CheckedJourney } from '../baseline/check/check-journey.js';
import { listedChanges, type CheckResult, judgeReplays, replayBaseline } from '../baseline/check/check.js';
import { levelNeededBy, mayWrite } from '../baseline/check/levels.js';
import { isPicked } from '../baseline/check/plan.js';
import { journeysOfProfiles } from '../baseline/check/profiles.js';
import type { Baseline, RecordedJourney, RecordedStep } from '../baseline/format/baseline.js';
import type { Found } from '../baseline/grade/grade.js';
import { Policy } from '../baseline/grade/policy.js';
import type { Screenshots } from '../baseline/observe/screenshots.js';
import { recordBaseline, type Recorded, type RecordPlan } from '../baseline/record/recorder.js';
import { describeStep, isCall, type Journey, titleOfJourney } from '../records/journey.js';
import { ALLOW_LEVELS } from '../records/level.js';
import { boundsOf, covers } from '../safety/allow.js';
import type { Session } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { isExplored, planUpdate } from './record-plan.js';
import { hasSameSteps } from './stale-scenarios.js';

export interface Updated {
  /** What the update found changed. */
  accepted: CheckResult;
  /** Its baseline is the one to write. */
  recorded: Recorded;
  /** The changes in the journeys that were not recorded again, since a call of theirs now fails. */
  pending: Pending;
  /** A sentence for each such journey. With any, the baseline stays red. */
  refusals: string[];
}

const isSameJourney = (old: RecordedJourney, { name, profile }: Pick<Journey, 'name' | 'profile'>) =>
  old.name === name && (old.profile ?? profile) === profile;

/** The calls that now fail, unless the journey is about to make other ones. */
function failingCalls(
  baseline: Baseline,
  checked: CheckedJourney,
  plan: RecordPlan,
  policy: Policy,
): string[] {
  const { journey, found, observed } = checked;
  const planned = plan.journeys.find((one) => isSameJourney(journey, one));
  const isExploredAfresh = plan.explore && isExplored(journey);
  if (!isExploredAfresh && !(planned && hasSameSteps(journey, planned))) return [];
  // The explorer makes up a new input for a new schema, and finds its way past a link that is gone.
  const counts = ({ step = 0 }: Found) => {
    const live = observed.steps[step - 1];
    return !isExploredAfresh || (live && !('call' in live && live.call.outcome === 'invalid-input'));
  };
  if (!found.some((one) => isFailure(one, observed) && counts(one))) return [];
  const changes = pendingChangesOf(baseline, [checked], listedChanges([checked], policy), policy);
  return changes
    .filter(({ held, kind, edits }) => held === 'now fails' || (!edits && kind === 'call-failed'))
    .map(({ tool }) => tool ?? 'a step');
}

/** The tools that worked on the old journey, are still offered, and work nowhere in the new recording. */
function toolsThatStopped({ steps }: RecordedJourney, { tools, journeys }: Baseline): string[] {
  const working = (all: RecordedStep[]) =>
    all.flatMap((step) => (isCall(step) && step.did?.outcome === 'ok' ? step.call : []));
  const now = working(journeys.flatMap((journey) => journey.steps));
  return working(steps).filter(
    (name) => !now.includes(name) && Object.values(tools).some((tool) => tool.name === name),
  );
}

/** The old baseline with the fresh journeys in the places of those that they replace, and the new ones at its end. */
export function withJourneysOf(
  fresh: Baseline,
  old: Baseline,
  isReplaced: (journey: RecordedJourney) => boolean,
): Baseline {
  if (old.journeys.every(isReplaced)) return { ...fresh, explored: fresh.explored ?? old.explored };
  const ofFresh = (journeys: RecordedJourney[]) =>
    journeys.map((one): [RecordedJourney, Baseline] => [one, fresh]);
  const inPlace = old.journeys.flatMap((journey): [RecordedJourney, Baseline][] =>
    isReplaced(journey)
      ? ofFresh(fresh.journeys.filter((one) => isSameJourney(journey, one)))
      : [[journey, old]],
  );
  const added = fresh.journeys.filter((one) => !old.journeys.some((journey) => isSameJourney(journey, one)));
  const explored = ALLOW_LEVELS.findLast((level) => level === fresh.explored || level === old.explored);
  const { version, explored: _, ...rest } = old;
  return joinJourneys([...inPlace, ...ofFresh(added)], { version, explored, ...rest });
}

/** Records the picked journeys again. One in which a call now fails keeps that call's expected behaviour. */
export async function updateBaseline(
  session: Session,
  baseline: Baseline,
  screenshots?: Screenshots,
  only?: string[],
): Promise<Updated> {
  const { settings } = session;
  const policy = new Policy(settings);
  const plan = planUpdate(baseline, settings, only);
  const picked = journeysOfProfiles(baseline, settings).filter((journey) => isPicked(journey, only));
  const needed = levelNeededBy(baseline, picked);
  if (!covers(boundsOf(settings).allow, needed))
    throw new HarnessError(
      `Updating needs --allow ${needed}, or the baseline would lose the calls that need it.`,
    );

  // Listing the changes replays the journeys, which must not repeat a real write such as an order.
  const isSafe = !session.writesArePermanent;
  const unreplayed = picked.filter((journey) => !isSafe && mayWrite(baseline, journey));
  const journeys = picked.map((journey) =>
    unreplayed.includes(journey) ? { ...journey, steps: [] } : journey,
  );
  const checked = await replayBaseline(session, baseline, journeys, { screenshots });
  const accepted = judgeReplays(baseline, checked, policy);
  if (accepted.error) throw new HarnessError(accepted.error.message);
  const outage = accepted.changes.find(
    ({ kind, step, gateway }) => kind === 'start-page-error' || (gateway && !step),
  );
  if (outage) throw new HarnessError(`Nothing was updated. ${outage.message}`);

  const failing = new Map(
    checked.map((one) => [titleOfJourney(one.journey), failingCalls(baseline, one, plan, policy)]),
  );
  const fails = (journey: Pick<Journey, 'name' | 'profile'>) =>
    Boolean(failing.get(titleOfJourney(journey))?.length);
  // Exploring afresh would find a way around the failing call, so then the explorer's journeys stay as they are.
  const rest = picked.some((one) => isExplored(one) && fails(one))
    ? planUpdate(baseline, settings, only, false)
    : plan;
  const remaining = { ...rest, journeys: rest.journeys.filter((journey) => !fails(journey)) };
  const nothing = {
    baseline: { ...baseline, journeys: [] },
    unexercised: [],
    runs: [],
    once: [],
    starters: [],
    notUndone: {},
    notes: rest.notes,
  };
  const recorded =
    remaining.explore || remaining.journeys.length > 0 ? await recordBaseline(session, remaining) : nothing;

  // A call may fail only now, or on a journey that was not replayed.
  for (const journey of picked.filter((one) => !fails(one))) {
    const isAfresh = remaining.explore && isExplored(journey);
    const heirs = recorded.baseline.journeys.filter((one) =>
      isAfresh ? isExplored(one) && one.profile === journey.profile : isSameJourney(journey, one),
    );
    const stopped =
      isAfresh && unreplayed.includes(journey) ? toolsThatStopped(journey, recorded.baseline) : [];
    const steps = isAfresh ? [] : heirs.flatMap((heir) => newlyFailing(journey, heir));
    failing.set(titleOfJourney(journey), [...stopped, ...steps.map(describeStep)]);
  }
  const keepsExplored = remaining.explore && picked.some((one) => isExplored(one) && fails(one));
  const isKept = (journey: RecordedJourney) => fails(journey) || (keepsExplored && isExplored(journey));
  const fresh = { ...recorded.baseline, journeys: recorded.baseline.journeys.filter((one) => !isKept(one)) };
  const joined = withJourneysOf(fresh, baseline, (old) => {
    const visits = picked.filter((one) => isSameJourney(old, one));
    return visits.length > 0 && !visits.some(isKept);
  });

  const kept = checked.filter(({ journey }) => isKept(journey));
  const changes = pendingChangesOf(baseline, kept, listedChanges(kept, policy), policy);
  const pending = acceptAll({ checked: joined, changes, accepted: [] });
  const refusals = [...failing].flatMap(([title, tools]) =>
    tools.length > 0
      ? `${unique(tools).join(', ')} now fails in "${title}", and the baseline still expects it to work.`
      : [],
  );
  return { accepted, recorded: { ...recorded, baseline: acceptedBaseline(pending) }, pending, refusals };
}
