import type { Request } from 'playwright';
import { distinctivePartOf } from '../meaning/carried.js';
import { parametersSentBy } from '../meaning/writes.js';
import type { RawRequest } from '../records/effects.js';
import type { JsonObject } from '../util/json.js';

export function rawRequestOf(request: Request): RawRequest {
  return { method: request.method(), url: request.url(), status: null, body: request.postData() };
}

/** It matches a request that the page noted with the one that the browser saw, which has no fragment. */
export function methodAndUrlOf({ method, url }: RawRequest): string {
  return `${method} ${url.replace(/#.*/s, '')}`;
}

export function carriesInput(request: RawRequest, input: JsonObject): boolean {
  return parametersSentBy(request, distinctivePartOf(input)).length > 0;
}
