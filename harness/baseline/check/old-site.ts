import { isDeepStrictEqual } from 'node:util';
import type { Change } from '../../records/change.js';
import { titleOfJourney } from '../../records/journey.js';
import type { Session } from '../../session/session.js';
import { unique } from '../../util/lists.js';
import { clip, listed } from '../../util/text.js';
import { idOfChange } from '../grade/change-id.js';
import type { Policy } from '../grade/policy.js';
import type { CheckedJourney } from './check-journey.js';

/**
 * Says of each change whether the old site shows it too, with the same new value: then the baseline is stale, and the
 * new build is not to blame. A change says nothing where the old site's replay did not get as far.
 */
export function besideOldSite(changes: Change[], onOldSite: CheckedJourney[], policy: Policy): Change[] {
  return changes.map((change) => {
    const title = titleOfJourney({ name: change.journey ?? '', profile: change.profile ?? undefined });
    const old = onOldSite.find(({ journey }) => titleOfJourney(journey) === title);
    if (!old || old.fault) return change;
    const stale = old.found.some(
      (one) =>
        one.step === change.step &&
        idOfChange(one, policy) === change.id &&
        isDeepStrictEqual(one.after, change.after),
    );
    const isUp = !old.found.some(({ kind }) => kind === 'start-page-error');
    const gotThere = change.step === undefined ? isUp : old.observed.steps[change.step - 1] !== undefined;
    return stale || gotThere ? { ...change, stale } : change;
  });
}

/** What the old site's level kept from it. `left` names what was not compared for that. */
export function oldLevelNotes({ settings }: Session, left: string[]): string[] {
  if (!settings.limitsScenarios) return [];
  const got = settings.allow === 'read' ? 'only reads and no reset' : 'no call that needs the level "all"';
  const gap = left.length > 0 ? ` Not compared: ${clip(unique(left).join('; '), 600)}.` : '';
  return [`To protect its data, the old site got ${got}. --allow-old permits more.${gap}`];
}

/** The journeys that could not be replayed to their end, each with the reason. */
export function cutJourneys(checked: CheckedJourney[]): string[] {
  return checked.flatMap(({ journey, skipped, fault }) =>
    skipped && !fault ? `${titleOfJourney(journey)}, ${skipped}` : [],
  );
}

/** The verdict on the failing changes, in a sentence for each kind of answer. */
export function oldSiteNotes(changes: Change[], onOldSite: CheckedJourney[], policy: Policy): string[] {
  const failing = changes.filter(({ severity }) => policy.fails(severity));
  const say = (stale: boolean | undefined, sentence: string) => {
    const ids = failing
      .filter((change) => change.stale === stale)
      .map(({ id, tool }) => (tool ? `${id} (${tool})` : String(id)));
    return ids.length > 0 ? [`${sentence}: ${listed(ids)}.`] : [];
  };
  return [
    ...say(true, 'The baseline is stale, since the old site shows these changes too'),
    ...say(false, 'New in this build, since the old site does not show them'),
    ...say(undefined, 'Not known, since the old site could not be replayed that far'),
    ...unique(onOldSite.flatMap(({ fault }) => (fault ? `On the old site: ${fault.message}` : []))),
  ];
}
