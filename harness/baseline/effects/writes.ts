import { levelNeeded } from '../../core/allow.js';
import type { Difference } from '../../core/change.js';
import type { Effects } from '../../core/effects.js';
import type { JsonObject } from '../../core/json.js';
import { surplus, unique } from '../../core/lists.js';
import { parametersIn } from '../../core/requests.js';
import { plural } from '../../core/text.js';
import type { Tool } from '../../core/tool.js';
import { roleOf } from '../../journey/roles.js';
import type { Conduct, Write } from '../format.js';
import { type Masking, maskText } from '../text/mask.js';
import { matchesText } from '../text/match.js';
import { ORIGIN } from '../text/tokens.js';

type Writing = Pick<Conduct, 'writes' | 'stores' | 'fetches'>;

/** Keys that trackers write, whatever the tool. */
const TRACKING_KEY = /^(_ga|_gid|_gat|_fbp|_hj|ajs_|amp_|mp_|ph_)|analytics|telemetry|sentry/i;

export function pathOf(url: string): string {
  return url.replace(ORIGIN, '').replace(/^\w+:\/\/[^/]*/, '') || '/';
}

export function writingOf({ requests, storage }: Effects, input: JsonObject, hasLeft: boolean): Writing {
  const writes = requests
    .filter((request) => request.writes)
    .map(({ method, url, status, body }): Write => {
      const sends = parametersIn(`${pathOf(url)} ${body ?? ''}`, input);
      // An answer that the page did not stay for is no failure.
      const failed = status === null ? !hasLeft && url.startsWith(ORIGIN) : status >= 400;
      return {
        method,
        path: pathOf(url).replace(/[?#].*/s, ''),
        ...(sends.length > 0 && { sends }),
        ...(failed && { failed }),
      };
    });
  // A server sets its session cookie with whichever request comes first.
  const stored = storage.filter(
    ({ area, key }) => !TRACKING_KEY.test(key) && (area !== 'cookie' || requests.length === 0),
  );
  const holds = unique(stored.flatMap((effect) => effect.holds ?? [])).sort();
  return {
    writes: writes.length > 0 ? writes : undefined,
    fetches: requests.some(({ method, status }) => method === 'GET' && status !== null) || undefined,
    stores: stored.length > 0 ? { keys: stored.length, ...(holds.length > 0 && { holds }) } : undefined,
  };
}

const shared = (a: string[] = [], b: string[] = []) => {
  const both = a.filter((item) => b.includes(item));
  return both.length > 0 ? both : undefined;
};

/** What both runs wrote. */
export function sharedWriting(a: Writing, b: Writing, masking: Masking): Writing {
  const free = [...(b.writes ?? [])];
  const writes = (a.writes ?? []).flatMap((write): Write[] => {
    const exact = free.findIndex(({ method, path }) => method === write.method && path === write.path);
    const index = exact >= 0 ? exact : free.findIndex(({ method }) => method === write.method);
    const [twin] = index >= 0 ? free.splice(index, 1) : [];
    if (!twin) return [];
    return [
      {
        method: write.method,
        path: maskText(write.path, twin.path, masking),
        sends: shared(write.sends, twin.sends),
        failed: write.failed ?? twin.failed,
      },
    ];
  });
  return {
    writes: writes.length > 0 ? writes : undefined,
    fetches: a.fetches && b.fetches,
    stores: a.stores &&
      b.stores && {
        keys: Math.min(a.stores.keys, b.stores.keys),
        holds: shared(a.stores.holds, b.stores.holds),
      },
  };
}

const nameOf = ({ method, path }: Write) => `${method} ${path}`;

function describe({ writes = [], stores }: Writing): string {
  const all = [
    ...writes.map((write) => nameOf(write) + (write.failed ? ' (failed)' : '')),
    ...(stores ? [`${plural(stores.keys, 'key')} in the browser's storage`] : []),
  ];
  return all.join(', ') || 'no write';
}

/** `wasReadOnly` is the recorded declaration's, and `tool` the live one. */
export function compareWriting(
  old: Writing,
  now: Writing,
  tool: Tool,
  wasReadOnly: boolean,
  input: JsonObject,
): Difference[] {
  const found = (kind: Difference['kind'], message: string): Difference[] => [
    { kind, message, before: describe(old), after: describe(now) },
  ];
  const isSame = (recorded: Write, live: Write) =>
    recorded.method === live.method && matchesText(recorded.path, live.path, input);
  const free = [...(now.writes ?? [])];
  const lost: Write[] = [];
  for (const write of old.writes ?? []) {
    const index = free.findIndex((live) => isSame(write, live));
    const [twin] = index >= 0 ? free.splice(index, 1) : [];
    if (twin?.failed && !write.failed) return found('write-failed', `${nameOf(twin)} now fails.`);
    if (!twin && !write.failed) lost.push(write);
  }
  const added = free.filter(({ failed }) => !failed);
  const storesAnew = now.stores !== undefined && old.stores === undefined;
  const onlyReads = levelNeeded(tool) === 'read' || roleOf(tool) === 'reads';

  if (tool.readOnly && (storesAnew || added.length > 0 || (!wasReadOnly && (now.writes ?? now.stores)))) {
    const searchesByPost = wasReadOnly && !storesAnew && (lost.length > 0 || (old.fetches && !now.fetches));
    return searchesByPost
      ? found('write-moved', 'It now asks the server with another request.')
      : found('read-only-writes', 'It is marked read-only, and writes.');
  }
  const repeated = added.find((live) => old.writes?.some((write) => isSame(write, live)));
  if (repeated && !onlyReads) return found('write-repeated', `It now sends ${nameOf(repeated)} more often.`);

  const losesStorage = old.stores !== undefined && now.stores === undefined;
  if (lost.length > 0 || losesStorage) {
    const what = lost[0] ? `sends ${nameOf(lost[0])}` : "writes to the browser's storage";
    const failing = free.find(({ failed }) => failed);
    if (failing && added.length === 0 && !onlyReads)
      return found('write-failed', `It no longer ${what}, and ${nameOf(failing)} fails.`);
    // A read may drop its cache, and a write that reaches the server needs no copy in the browser.
    const isKept =
      onlyReads ||
      added.length > 0 ||
      storesAnew ||
      (lost.length === 0 && Boolean(now.writes?.some(({ failed }) => !failed)));
    if (!isKept) return found('write-lost', `It no longer ${what}.`);
    const dropped = onlyReads ? [] : droppedParameters(old, now);
    return dropped.length > 0
      ? found('write-changed', `What it writes no longer holds ${dropped.join(', ')}.`)
      : found('write-moved', `It no longer ${what}, and writes elsewhere or only reads.`);
  }
  const dropped = onlyReads ? [] : droppedParameters(old, now);
  if (dropped.length > 0)
    return found('write-changed', `What it writes no longer holds ${dropped.join(', ')}.`);
  if (now.stores && old.stores && now.stores.keys < old.stores.keys)
    return found('write-moved', "It writes fewer keys of the browser's storage.");
  return added.length > 0 || storesAnew
    ? found('write-added', 'It makes a write that it did not make before.')
    : [];
}

/** What went to the server must still go there, as long as anything does. */
function droppedParameters(old: Writing, now: Writing): string[] {
  const sent = ({ writes = [] }: Writing) => unique(writes.flatMap(({ sends = [] }) => sends));
  const anywhere = [...sent(now), ...(now.stores?.holds ?? [])];
  return unique([
    ...surplus(sent(old), now.writes ? sent(now) : anywhere),
    ...surplus(old.stores?.holds ?? [], anywhere),
  ]);
}
