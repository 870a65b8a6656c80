import type { RawRequest, RequestEffect } from '../records/effects.js';
import { isObject, type JsonObject } from '../util/json.js';
import { wordsOfName } from '../util/text.js';
import { fieldsOfBody, fieldsOfMessage, fieldsOfResponse } from './bodies.js';
import { distinctivePartOf, parametersCarriedBy } from './carried.js';
import { holdsError, isSignInUrl } from './failure.js';
import { type GraphqlOperation, graphqlOperationOf, withoutSelections } from './graphql.js';
import { thirdPartyAt } from './third-parties.js';

// Is it a write? Every request is kept as a fact. These are its labels.

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS', 'QUERY'];
const ANALYTICS_PATH =
  /\b(?:analytics|telemetry|beacons?|rum|vitals|pixel|heartbeat|sentry)\b|\b(?:collect|metrics|track(?:ing)?|ping|logs?|events?|stats|capture|batch|e|t)$/;

/** The parts of a request that say what it is. */
export type Sent = Pick<RequestEffect, 'method' | 'url' | 'body' | 'beacon'>;

export function graphqlOperationIn(body: string | null, url?: string): GraphqlOperation | undefined {
  return graphqlOperationOf(fieldsOfBody(body), url);
}

export function asksToChange({ method, url, body }: Sent): boolean {
  if (READING_METHODS.includes(method)) return false;
  return (graphqlOperationIn(body, url) ?? 'mutation') === 'mutation';
}

export function parametersSentBy({ url, body }: Sent, input: JsonObject): string[] {
  return parametersCarriedBy(`${url.replace(/^\w+:\/\/[^/]*/, '')} ${body ?? ''}`, input);
}

const carriesInput = (request: Sent, input: JsonObject) =>
  parametersSentBy(request, distinctivePartOf(input)).length > 0;

export function looksLikeAnalytics(request: Sent, input: JsonObject = {}): boolean {
  const fields = fieldsOfBody(request.body);
  const tellsOfEvent =
    isObject(fields) && Object.keys(fields).some((key) => /^(e|ev|event.*|tool.*)$/.test(key));
  return (
    ANALYTICS_PATH.test(wordsOfName(URL.parse(request.url)?.pathname ?? '').join(' ')) &&
    (tellsOfEvent || !carriesInput(request, input))
  );
}

/** By evidence alone: no word in its address makes a write background traffic. */
function isBackground(request: RawRequest, input: JsonObject, origin: string | undefined): boolean {
  const thirdParty = thirdPartyAt(request.url, origin);
  if (request.beacon || thirdParty === 'watches') return true;
  // One address takes both a page's queries and its mutations.
  const isRoutine = request.routine && !graphqlOperationIn(request.body, request.url);
  return Boolean(thirdParty ?? isRoutine) && !request.awaited && !carriesInput(request, input);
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
  const { method, url, status, body, beacon, answer, replies } = raw;
  const request = { method, url, status, writes: false, body, ...(beacon && { beacon }) };
  if (!asksToChange(raw)) return request;
  const background = isBackground(raw, input, origin);
  const failure = failureOfRequest(raw);
  return {
    ...request,
    writes: !background,
    ...(background && { background }),
    ...(looksLikeAnalytics(raw, input) && { tracker: true }),
    ...(failure && { failure }),
    ...(raw.inTime === false && { late: true }),
    fields: withoutSelections(fieldsOfBody(body)),
    ...(answer !== undefined && { response: fieldsOfResponse(answer) }),
    ...(replies && {
      replies: replies.map(({ text, awaited }) => ({ message: fieldsOfMessage(text), awaited })),
    }),
  };
}
