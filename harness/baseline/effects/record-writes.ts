import { parametersCarriedBy } from '../../meaning/carried.js';
import { isCacheKey, isTrackerKey } from '../../meaning/writes.js';
import type { Call } from '../../records/call.js';
import type { Effects, RequestEffect } from '../../records/effects.js';
import type { Tool } from '../../records/tool.js';
import { inBoth, unique, unlessEmpty } from '../../util/lists.js';
import type { RecordedBehaviour, Write } from '../format/baseline.js';
import { maskText } from '../text/mask-differences.js';
import type { Masking } from '../text/mask-by-shape.js';
import { ORIGIN } from '../text/tokens.js';
import { constantsIn, namesakesIn, operationIn } from './body.js';

export type Writing = Pick<RecordedBehaviour, 'writes' | 'stores' | 'fetches' | 'query'>;

export interface LiveWrite extends Write {
  /** The parameters whose fields hold something else. */
  wrong: string[];
  failure?: string;
  /** It seems to be a tracker's, so its coming is no news. */
  isIncidental: boolean;
}

export interface LiveWriting extends Writing {
  writes?: LiveWrite[];
  /** The paths of its GET requests. */
  queries: string[];
  /** Every key that it stored is named like a cache or a log, or seems to be a tracker's. */
  onlyBookkeeping: boolean;
}

export function pathOf(url: string): string {
  return url.replace(ORIGIN, '').replace(/^\w+:\/\/[^/]*/, '') || '/';
}

export const barePathOf = (url: string) => pathOf(url).replace(/[?#].*/s, '');

function liveWriteOf(request: RequestEffect, { input, navigation }: Call): LiveWrite {
  const { method, url, status, body, tracker, failure, beacon } = request;
  const { right, wrong } = namesakesIn(body, input);
  // An answer that the page did not stay for is no failure.
  const isUnanswered =
    status === null && navigation === null && url.startsWith(ORIGIN) && !beacon && method !== 'SOCKET';
  return {
    method,
    path: barePathOf(url),
    sends: unlessEmpty(parametersCarriedBy(`${pathOf(url)} ${body ?? ''}`, input)),
    fields: right,
    wrong,
    operation: operationIn(body, input),
    constants: tracker ? undefined : constantsIn(body, input),
    tracker,
    failure,
    failed: failure !== undefined || isUnanswered || undefined,
    isIncidental: !request.writes,
  };
}

export function writingOf(call: Call, { requests, storage }: Effects, tool: Tool): LiveWriting {
  // What is surely a tracker's, and holds nothing of the call, comes in batches and by chance.
  const writes = requests
    .filter((request) => request.writes || request.tracker)
    .map((request) => liveWriteOf(request, call))
    .filter(({ tracker, sends }) => tracker !== 'sure' || sends);
  // A server sets its session cookie with whichever request comes first.
  const stored = storage.filter(
    ({ area, key, holds }) =>
      (!isTrackerKey(key) || (holds && !tool.readOnly)) && (area !== 'cookie' || requests.length === 0),
  );
  const holds = unlessEmpty(unique(stored.flatMap((effect) => effect.holds ?? [])).sort());
  const queries = requests.filter(({ method }) => method === 'GET');
  const onlyCaches = stored.every(({ key }) => isCacheKey(key));
  // A tracker that hears of the call keeps counters and ids, under any name.
  const isTracked = requests.some(({ tracker }) => tracker === 'sure');
  return {
    writes: unlessEmpty(writes),
    fetches: queries.some(({ status }) => status !== null) || undefined,
    query: tool.readOnly && queries[0] ? barePathOf(queries[0].url) : undefined,
    queries: queries.map(({ url }) => barePathOf(url)),
    stores: stored.length > 0 ? { keys: stored.length, holds, cache: onlyCaches || undefined } : undefined,
    onlyBookkeeping: stored.every(({ key, holds }) => isCacheKey(key) || (isTracked && !holds)),
  };
}

function sharedConstants({ constants: a = {} }: Write, { constants: b = {} }: Write): Write['constants'] {
  const entries = unlessEmpty(Object.entries(a).filter(([key, value]) => b[key] === value));
  return entries && Object.fromEntries(entries);
}

/** What both runs wrote. */
export function sharedWriting(a: Writing, b: Writing, masking: Masking): Writing {
  const free = [...(b.writes ?? [])];
  const writes = (a.writes ?? []).flatMap((write): Write[] => {
    const exact = free.findIndex(({ method, path }) => method === write.method && path === write.path);
    const index =
      exact >= 0
        ? exact
        : free.findIndex(({ method, tracker }) => method === write.method && tracker === write.tracker);
    const [twin] = index >= 0 ? free.splice(index, 1) : [];
    if (!twin) return [];
    return [
      {
        method: write.method,
        path: maskText(write.path, twin.path, masking),
        sends: unlessEmpty(inBoth(write.sends, twin.sends)),
        fields: unlessEmpty(inBoth(write.fields, twin.fields)),
        operation: write.operation === twin.operation ? write.operation : undefined,
        // One run cannot tell a fixed word from one that follows the data.
        constants: masking.byShape ? undefined : sharedConstants(write, twin),
        tracker: write.tracker,
        failed: write.failed ?? twin.failed,
      },
    ];
  });
  return {
    writes: unlessEmpty(writes),
    fetches: a.fetches && b.fetches,
    query: a.query && b.query && maskText(a.query, b.query, masking),
    stores: a.stores &&
      b.stores && {
        keys: Math.min(a.stores.keys, b.stores.keys),
        holds: unlessEmpty(inBoth(a.stores.holds, b.stores.holds)),
        cache: a.stores.cache,
      },
  };
}
