import type { Change } from '../../records/change.js';
import type { Session } from '../../session/session.js';
import type { Baseline } from '../format/baseline.js';

/** What a change in the data alone can cause. */
const OF_VALUES =
  /^(?:result-(?:changed|reordered|reworded)|fact-not-seen|still-seen|write-not-kept|(?:state|download|response)-changed)$/;

export function hasLiveData({ journeys }: Pick<Baseline, 'journeys'>): boolean {
  return journeys.some(({ steps }) => steps.some(({ did }) => did?.live));
}

/** Suggests the setting where only values differ, on a site that has a server and no reset. */
export function liveDataNotes(
  baseline: Baseline,
  changes: Change[],
  { settings, target }: Session,
): string[] {
  const failing = changes.filter(({ severity }) => severity !== 'safe');
  const onlyValues =
    failing.some(({ kind }) => kind.startsWith('result-')) &&
    failing.every(({ kind, gateway }) => OF_VALUES.test(kind) && !gateway);
  return onlyValues && !hasLiveData(baseline) && !target.isStatic && settings.reset === undefined
    ? [
        'Only values differ. If the data of this site changes by itself, put "data: live" in the config, and record again.',
      ]
    : [];
}
