import type { Call } from '../../records/call.js';
import type { Activity, Effects, RequestEffect, Sight } from '../../records/effects.js';
import { inBoth, subtract } from '../../util/lists.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import { figuresIn } from '../text/passage.js';
import { pathOf } from '../text/tokens.js';

// Concurrent effects: what happened during a call, but was not made by its code and holds none of its values.

/** The effects, with the concurrent ones counted as the call's. */
export function withConcurrent(effects: Effects): Effects {
  const { concurrent, ...certain } = effects;
  if (!concurrent) return effects;
  return {
    ...certain,
    requests: [...effects.requests, ...concurrent.requests],
    storage: [...effects.storage, ...concurrent.storage],
    seen: concurrent.seen ?? effects.seen,
  };
}

/** Whether all that the screen showed beyond the call's certain effects is in the other sight too. */
function isConfirmedBy({ seen, concurrent }: Effects, other: Sight): boolean {
  const textsOf = ({ appeared, revealed }: Sight) => [...appeared, ...revealed];
  const all = concurrent?.seen ?? seen;
  return [textsOf, ({ mainLooks }: Sight) => mainLooks].every(
    (partOf) => subtract(subtract<string>(partOf(all), partOf(seen)), partOf(other)).length === 0,
  );
}

/**
 * One run's effects, with those concurrent ones that the other run had too. There they may be certain or concurrent,
 * since it is chance whose code wakes a shared scheduler. What the page does when idle has already been removed.
 */
export function corroborated(effects: Effects, other: Effects): Effects {
  const { concurrent, ...certain } = effects;
  if (!concurrent) return certain;
  const { requests, storage, seen } = withConcurrent(other);
  const askedFor = (request: RequestEffect) => `${request.method} ${pathOf(request.url)}`;
  // A write that is certain in both runs does not confirm a second one to the same address.
  const asked = subtract(requests.map(askedFor), effects.requests.map(askedFor));
  return withConcurrent({
    ...certain,
    concurrent: {
      ...concurrent,
      requests: concurrent.requests.filter((one) => one.writes && asked.includes(askedFor(one))),
      storage: concurrent.storage.filter((one) => storage.some(({ key }) => key === one.key)),
      seen: isConfirmedBy(effects, seen) ? concurrent.seen : null,
    },
  });
}

/**
 * The activities that could pass for an effect which was recorded. The idle page has to be watched for them first, so
 * that a ticker is not taken for the call's change on screen, number or write.
 */
export function activitiesInDoubt(did: RecordedBehaviour | null, { effects }: Call): Activity[] {
  const { activities = [] } = effects?.concurrent ?? {};
  const { facts, again, figures, signs = [] } = did?.seen ?? {};
  const lacksSign = signs.length > 0 && !(facts ?? again ?? figures) && !effects?.seen.changed;
  const lacksStorage = did?.stores !== undefined && !did.stores.holds && effects?.storage.length === 0;
  const lacksWrite =
    did?.writes?.some(({ sends }) => !sends) && !effects?.requests.some(({ writes }) => writes);
  if (lacksSign || lacksStorage || lacksWrite) return activities;
  const figuresOf = (texts: string[] = []) => figuresIn(texts.join('\n'));
  const uncertain = subtract(
    figuresOf(effects?.concurrent?.seen?.appeared),
    figuresOf(effects?.seen.appeared),
  );
  const inDoubt = inBoth(figures, uncertain);
  return activities.filter(({ texts }) => inBoth(inDoubt, figuresOf(texts)).length > 0);
}
