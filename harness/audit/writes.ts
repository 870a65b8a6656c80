import { says } from '../meaning/lexicon.js';
import { graphqlOperationIn } from '../meaning/writes.js';
import type { Call } from '../records/call.js';
import type { RequestEffect, StorageEffect } from '../records/effects.js';
import { show } from '../util/text.js';
import type { Observation } from './finding.js';

/** One sign that a call wrote something. Without `doubt` it is proof. */
export interface SignOfWriting extends Pick<Observation, 'doubt'> {
  what: string;
}

const AREAS = {
  local: 'the localStorage key',
  session: 'the sessionStorage key',
  cookie: 'the cookie',
  indexedDB: 'the IndexedDB store',
};

function storageSign({ area, key, action }: StorageEffect, askedServer: boolean): SignOfWriting[] {
  const what = `${action === 'set' ? 'wrote' : 'removed'} ${AREAS[area]} ${show(key)}`;
  // Libraries keep their own counters under a leading underscore, as in `_ga`.
  if (key.startsWith('_') || (area === 'cookie' && says(key, 'sessionCookies'))) return [];
  if (area === 'cookie' && askedServer)
    return [{ what: `${what}, as a server may on any request`, doubt: 'undecided' }];
  return says(key, 'caches')
    ? [{ what: `${what}, which may be only a cache`, doubt: 'undecided' }]
    : [{ what }];
}

function namesWrite(word: string): boolean {
  return (['makes', 'changes', 'undoes'] as const).some((role) => says(word, role, 'whole'));
}

function requestSign({ method, url, status, writes, tracker, body }: RequestEffect): SignOfWriting[] {
  if (!writes || tracker) return [];
  const path = URL.parse(url)?.pathname ?? url;
  const what = `sent ${method} ${path}`;
  if (status === null || status >= 400)
    return [{ what: `${what}, which the server was not seen to accept`, doubt: 'undecided' }];
  if (method !== 'POST') return [{ what: `${what}, which was answered HTTP ${status}` }];
  if (graphqlOperationIn(body) === 'mutation') return [{ what: `${what}, a GraphQL mutation` }];
  // Some frameworks answer every POST with 201.
  if (status === 201 && !says(path, 'reads'))
    return [{ what: `${what}, which was answered 201 Created`, doubt: 'guess' }];
  if (path.split('/').some(namesWrite))
    return [{ what: `${what}, whose path reads as a write`, doubt: 'guess' }];
  return [{ what: `${what}, which may be a search or a write`, doubt: 'undecided' }];
}

export function signsOfWriting({ effects }: Call): SignOfWriting[] {
  const { storage = [], requests = [] } = effects ?? {};
  return [
    ...storage.flatMap((effect) => storageSign(effect, requests.length > 0)),
    ...requests.flatMap(requestSign),
  ];
}
