// What a call sent and stored, and how that is tied to its input.
import { fieldsOfPairs } from '../../meaning/bodies.js';
import { parametersCarriedBy } from '../../meaning/carried.js';
import type { Effects, RequestEffect } from '../../records/effects.js';
import { formatPath, type Json, type JsonObject, type Leaf, leaves, mapLeaves } from '../../util/json.js';
import { unique, unlessEmpty } from '../../util/lists.js';
import type { RecordedBehaviour, Write } from '../format/baseline.js';
import type { ObservedCall } from '../observe/observed-call.js';
import { ORIGIN, pathOf } from '../text/tokens.js';

export interface SentWrite extends Pick<RequestEffect, 'method' | 'failure' | 'response' | 'replies'> {
  path: string;
  query: Json;
  body: Json;
  sends: string[];
  isUnanswered: boolean;
  request: RequestEffect;
}

export const barePathOf = (url: string) => pathOf(url).replace(/[?#].*/s, '');

export const describeWrite = ({ method, path }: Pick<Write, 'method' | 'path'>) => `${method} ${path}`;

/** A recorded write's path and query, as an `ignore` is matched with them. */
export function addressOf({ path, query = {} }: Write): string {
  const pairs = [...leaves(query)].map(({ path: [name], value }) =>
    value === '' ? name : `${name}=${value}`,
  );
  return `${path}?${pairs.join('&')}`;
}

/** The call's parameters, and beside them what a person typed before it. */
export function parametersOf({ call, typed = {} }: ObservedCall): JsonObject {
  return {
    ...call.input,
    ...Object.fromEntries(Object.entries(typed).map(([label, value]) => [`typed.${label}`, value])),
  };
}

/** Those values by the links that stand for them, such as `‹input.text›`. A form sends a number as text. */
export function linksOf({ call: { input }, typed = {} }: ObservedCall): Map<string, Leaf['value']> {
  return new Map(
    [...leaves({ input, typed })].flatMap(({ path, value }): [string, Leaf['value']][] => {
      const name = formatPath(path).replace(/[‹›]/g, '');
      return typeof value === 'number'
        ? [
            [`‹${name}›`, value],
            [`‹${name} as text›`, String(value)],
          ]
        : [[`‹${name}›`, value]];
    }),
  );
}

/** A value as a part of a path. */
export const inPath = (value: unknown) => encodeURIComponent(String(value));

/** The recorded write with each link, such as `‹input.text›`, replaced by this call's value. */
export function withLinksFollowed(write: Write, links: Map<string, Leaf['value']>): Write {
  const path = write.path.replace(/‹[^‹›]*›/g, (link) => (links.has(link) ? inPath(links.get(link)) : link));
  const follow = ({ value }: Leaf) =>
    typeof value === 'string' && links.has(value) ? (links.get(value) ?? null) : value;
  return { ...(mapLeaves(write as unknown as Json, follow) as unknown as Write), path };
}

function sentWriteOf(request: RequestEffect, observed: ObservedCall): SentWrite {
  const { method, url, status, fields: body = {}, failure, response, replies, beacon } = request;
  const isFrame = method === 'SOCKET';
  // A socket's query belongs to its connection.
  const query = fieldsOfPairs(new URLSearchParams(isFrame ? '' : /\?([^#]*)/s.exec(url)?.[1]));
  const parameters = parametersOf(observed);
  const values = [...leaves([query, body])].map(({ value }) => String(value));
  const switches = Object.keys(parameters).filter(
    (name) => typeof parameters[name] === 'boolean' && values.includes(String(parameters[name])),
  );
  return {
    method,
    path: barePathOf(url),
    query,
    body,
    sends: [...parametersCarriedBy(`${pathOf(url)} ${JSON.stringify(body)}`, parameters), ...switches],
    failure,
    response,
    replies,
    // A request that a navigation cut off has not failed.
    isUnanswered:
      status === null && !observed.call.navigation && url.startsWith(ORIGIN) && !beacon && !isFrame,
    request,
  };
}

/** With the background traffic among them. */
export function writesOf(observed: ObservedCall, { requests }: Effects): SentWrite[] {
  return requests
    .filter(({ writes, background }) => writes || background)
    .map((request) => sentWriteOf(request, observed));
}

export function storesOf({ requests, storage }: Effects): RecordedBehaviour['stores'] {
  // A server sets its session cookie with whichever request comes first.
  const stored = storage.filter(({ area }) => area !== 'cookie' || requests.length === 0);
  const holds = unlessEmpty(unique(stored.flatMap((effect) => effect.holds ?? [])).sort());
  return stored.length > 0 ? { keys: stored.length, holds } : undefined;
}

/** Pairs each of `these` with the first of `those` that matches it. List the strictest test first. */
export function pairWrites<A, B>(these: A[], those: B[], tests: ((a: A, b: B) => boolean)[]) {
  const paired = new Map<A, B>();
  const free = [...those];
  for (const matches of tests) {
    for (const one of these.filter((each) => !paired.has(each))) {
      const index = free.findIndex((other) => matches(one, other));
      if (index >= 0) paired.set(one, free.splice(index, 1)[0] as B);
    }
  }
  const pairs = these.filter((one) => paired.has(one)).map((one) => [one, paired.get(one) as B] as const);
  return { pairs, unpaired: these.filter((one) => !paired.has(one)), free };
}
