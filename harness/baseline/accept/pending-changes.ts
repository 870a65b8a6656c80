import type { Change } from '../../records/change.js';
import { describeStep, titleOfJourney } from '../../records/journey.js';
import { lazily } from '../../util/lazily.js';
import { LIMITS } from '../../util/limits.js';
import { groupBy, unique, uniqueBy } from '../../util/lists.js';
import type { CheckedJourney } from '../check/check-journey.js';
import type { Baseline, RecordedStep } from '../format/baseline.js';
import { idOfChange, idsOf } from '../grade/change-id.js';
import { type Found, grade } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import { repeatedWordings } from '../grade/wordings.js';
import type { Edit } from './edits.js';
import { isFailure } from './failing.js';
import type { Patch } from './patch.js';
import { StepPatches } from './step-patches.js';
import { ToolPatches } from './tool-patches.js';

/** A change of the last check, with all that accepting it takes. */
export interface PendingChange extends Change {
  id: string;
  /** It turns the check red. */
  fails: boolean;
  /** The check did not list it, as it took it for part of another change: one of these, in the same journey. */
  toldUnder?: string[];
  /** Why only its own id accepts it. */
  held?: 'now fails' | 'follows a failure';
  /** Each sighting's journey, step and message. */
  places: string[];
  /** By the journey's title. Null when no edit of the baseline would end the change. */
  edits: [journey: string, edits: Edit[]][] | null;
  /** The other changes that go with it. */
  settles: string[];
  /** The steps that accepting it takes out of their journeys. */
  drops: string[];
}

interface Sighted {
  id: string;
  found: Found;
  /** The title in the file, which lacks the profile if the journey was recorded with none. */
  title: string;
  patch: Patch | null;
  held: PendingChange['held'];
  drops: string[];
}

function sightingsOn(
  { journey, found, observed }: CheckedJourney,
  baseline: Baseline,
  told: Set<string>,
  policy: Policy,
  known: Map<string, Patch | null>,
): Sighted[] {
  const replay = { baseline, journey, observed, policy };
  const steps = new StepPatches(replay, (number) =>
    idsOf(
      found.filter(({ step }) => step === number),
      policy,
    ),
  );
  const tools = lazily(() => new ToolPatches(replay, known));
  const isOwn = baseline.journeys.some((one) => titleOfJourney(one) === titleOfJourney(journey));
  const title = isOwn ? titleOfJourney(journey) : journey.name;

  const counted = found.filter((one) => policy.severityOf(one) !== null);
  const all = uniqueBy(counted, (one) => `${idOfChange(one, policy)} ${one.step}`).map((one) => {
    const id = idOfChange(one, policy);
    return {
      id,
      found: one,
      patch: one.step === undefined ? tools().patchFor(id, one) : steps.patchFor(id, one),
    };
  });
  // A call that cannot be made because its tool is gone or renamed is part of that change.
  const covered = all.flatMap(({ found: one, patch }) => (one.step === undefined && patch?.steps) || []);
  const own = all.filter(
    ({ id, found: { step = 0 } }) => told.has(id) || !covered.includes(step) || observed.steps[step - 1],
  );
  const failures = own
    .filter(({ found: one }) => isFailure(one, observed))
    .map(({ found: one }) => one.step ?? 0);

  return own.map(({ id, found: one, patch }) => {
    const follows = failures.some(
      (step) => step === one.step || (!told.has(id) && step < (one.step ?? Infinity)),
    );
    const dropped = patch?.steps?.filter((number) =>
      patch.edits.some(({ path }) => path.join() === `steps,${number - 1}`),
    );
    return {
      id,
      found: one,
      title,
      patch,
      held: isFailure(one, observed) ? 'now fails' : follows ? 'follows a failure' : undefined,
      drops: (dropped ?? []).map(
        (number) => `${describeStep(journey.steps[number - 1] as RecordedStep)} ("${title}", step ${number})`,
      ),
    };
  });
}

function withoutPatch({ id = '', ...change }: Change, policy: Policy): PendingChange {
  return {
    id,
    ...change,
    fails: policy.fails(change.severity),
    places: [],
    edits: null,
    settles: [],
    drops: [],
  };
}

/** Every change that the check found: first those that it lists, and then those that it told under another. */
export function pendingChangesOf(
  baseline: Baseline,
  checked: CheckedJourney[],
  listed: Change[],
  policy: Policy,
): PendingChange[] {
  if (unique(checked.flatMap(({ found }) => idsOf(found, policy))).length > LIMITS.pendingChanges)
    return listed.map((change) => withoutPatch(change, policy));
  const told = new Map(listed.map((change) => [change.id ?? '', change]));
  const known = new Map<string, Patch | null>();
  const all = checked.flatMap((one) => sightingsOn(one, baseline, new Set(told.keys()), policy, known));
  const byId = groupBy(all, ({ id }) => id);
  const repeats = repeatedWordings(
    checked.flatMap(({ found }) => found),
    [...told.keys()],
    policy,
  );
  const placeOf = ({ title, found }: Sighted) => `${title} ${found.step}`;

  return unique([...told.keys(), ...byId.keys()]).map((id): PendingChange => {
    const sightings = byId.get(id) ?? [];
    const change = told.get(id) ?? (grade([sightings.map(({ found }) => found)], policy)[0] as Change);
    const isSettled = (other: string) =>
      byId
        .get(other)
        ?.every((one) =>
          sightings.some((own) => placeOf(own) === placeOf(one) && own.patch?.settles.includes(other)),
        );
    const causes = all.filter(
      ({ id: other, title }) =>
        told.get(other)?.severity === 'breaking' && sightings.some((own) => own.title === title),
    );
    const nearest = causes.filter((one) => sightings.some((own) => placeOf(own) === placeOf(one)));
    const settles = unique(sightings.flatMap(({ patch }) => patch?.settles ?? []));
    // Accepting a harmless change must never take a worse one along.
    const isWorse = (other: string) =>
      byId.get(other)?.some(({ found }) => policy.severityOf(found) === 'breaking') &&
      change.severity === 'safe';
    const helds = sightings.flatMap(({ held }) => held ?? []);
    return {
      ...change,
      id,
      fails: policy.fails(change.severity),
      toldUnder: told.has(id)
        ? undefined
        : unique((nearest.length > 0 ? nearest : causes).map((one) => one.id)),
      held: helds.includes('now fails') ? 'now fails' : helds[0],
      places: sightings.map(
        ({ title, found: { step, message } }) => `"${title}"${step ? `, step ${step}` : ''}: ${message}`,
      ),
      edits:
        sightings.some(({ patch }) => patch) && !settles.some(isWorse)
          ? sightings.map(({ title, patch }) => [title, patch?.edits ?? []])
          : null,
      settles: [
        ...settles.filter(isSettled),
        ...[...repeats.keys()].filter((other) => repeats.get(other) === id),
      ],
      drops: sightings.flatMap(({ drops }) => drops),
    };
  });
}

/** As a result shows it, without what only `accept` needs. */
export function asChange(pending: PendingChange): Change {
  const {
    fails: _a,
    toldUnder: _b,
    held: _c,
    places: _d,
    edits: _e,
    settles: _f,
    drops: _g,
    ...change
  } = pending;
  return change;
}
