import type { RawRequest, RequestEffect } from '../records/effects.js';
import { type Json, type JsonObject, leaves, parseIfJson } from '../util/json.js';
import { clip } from '../util/text.js';
import { distinctivePartOf, parametersCarriedBy } from './carried.js';
import { holdsError, isSignInUrl } from './failure.js';
import { type GraphqlOperation, graphqlOperationOf } from './graphql.js';
import { says } from './lexicon.js';

// Is it a write? Every request and stored key is kept as a fact. These are the labels.

const LONGEST_BODY = 20_000;
const READING_METHODS = ['GET', 'HEAD', 'OPTIONS', 'QUERY'];

/** The parts of a request that say what it is. */
export type Sent = Pick<RequestEffect, 'method' | 'url' | 'body' | 'beacon'>;

/** A body as JSON, whether it was sent as JSON, URL-encoded or in parts. */
export function fieldsOfBody(body: string | null): Json {
  const parsed = parseIfJson(body ?? '');
  if (typeof parsed !== 'string') return parsed;
  const parts = [...parsed.matchAll(/; name="([^"]*)"\r\n\r\n(.*?)\r\n--/gs)].map(
    ([, name = '', value = '']) => [name, value],
  );
  return Object.fromEntries(parts.length > 0 ? parts : new URLSearchParams(parsed)) as JsonObject;
}

/** A GraphQL request's kind of operation, and its first field. */
export function graphqlOperationIn(body: string | null, url?: string): GraphqlOperation | undefined {
  return graphqlOperationOf(fieldsOfBody(body), url);
}

export function asksToChange({ method, url, body }: Sent): boolean {
  if (READING_METHODS.includes(method)) return false;
  return (graphqlOperationIn(body, url)?.type ?? 'mutation') === 'mutation';
}

export function parametersSentBy({ url, body }: Sent, input: JsonObject): string[] {
  return parametersCarriedBy(`${url.replace(/^\w+:\/\/[^/]*/, '')} ${body ?? ''}`, input);
}

/** The words of a path, without those that the input put there. */
function ownPathOf(url: string, input: JsonObject): string {
  const parts = (URL.parse(url)?.pathname ?? url).split('/');
  return parts.filter((part) => parametersCarriedBy(part, input).length === 0).join('/');
}

/**
 * How far a request seems to go to a tracker. `sure` takes two signs that agree, such as its path and its body.
 * `maybe` rests on a word of its path alone, and so never excuses its loss.
 */
function trackerLabelOf(request: Sent, input: JsonObject, isOwnSite: boolean): 'sure' | 'maybe' | null {
  const path = ownPathOf(request.url, input);
  const keys = [...leaves(fieldsOfBody(request.body))].flatMap((leaf) => leaf.path.map(String));
  const hasTrackerBody = keys.some(
    (key) => !Object.hasOwn(input, key) && says(key, 'trackerFields', 'whole'),
  );
  const carries = parametersSentBy(request, input).length > 0;
  const hasTrackerPath = says(path, 'trackers') || says(path, 'maybeTrackers', 'end');
  const signs = [hasTrackerPath, hasTrackerBody, request.beacon, !isOwnSite && hasTrackerPath];
  if (signs.filter(Boolean).length > 1 || (request.beacon && !carries)) return 'sure';
  return says(path, 'trackers') || (hasTrackerPath && !carries) ? 'maybe' : null;
}

/** Keys that trackers write, whatever the tool. */
export function isTrackerKey(key: string): boolean {
  return (/^_|^\w{2,3}_/.test(key) && says(key, 'trackerKeys', 'start')) || says(key, 'trackers');
}

/** A key under which a tool that only reads may well keep something. */
export function isCacheKey(key: string): boolean {
  return says(key, 'caches');
}

/** Why the write came to nothing, or undefined when it did not, or has no answer yet. */
function failureOfRequest({ url, status, error, redirectedTo, answer = '' }: RawRequest): string | undefined {
  if (error) return error;
  if (status !== null && status >= 400) return `it is answered HTTP ${status}`;
  const asksToSignIn = isSignInUrl(redirectedTo ?? '') || /<input[^>]+type=["']?password/i.test(answer);
  if (redirectedTo && asksToSignIn && !isSignInUrl(url)) return 'it is redirected to a sign-in page';
  return holdsError(answer) ? `its answer, with HTTP ${status}, holds an error` : undefined;
}

/** A request with its labels. `origin` is the page's. */
export function labelRequest(raw: RawRequest, input: JsonObject, origin: string | undefined): RequestEffect {
  const { method, url, status, beacon } = raw;
  const changes = asksToChange(raw);
  const isOwnSite = URL.parse(url.replace(/^ws/, 'http'))?.origin === origin;
  const tracker = changes ? trackerLabelOf(raw, input, isOwnSite) : null;
  const isCarrier = parametersSentBy(raw, distinctivePartOf(input)).length > 0;
  const failure = changes ? failureOfRequest(raw) : undefined;
  return {
    method,
    url,
    status,
    writes: changes && tracker !== 'sure' && (tracker === null || isCarrier),
    body: raw.body === null ? null : clip(raw.body, LONGEST_BODY),
    ...(beacon && { beacon }),
    ...(tracker && { tracker }),
    ...(failure && { failure }),
  };
}
