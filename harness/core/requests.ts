import type { RequestEffect } from './effects.js';
import { clip } from './text.js';

const LONGEST_BODY = 4000;
const TELEMETRY =
  /(^|[/._-])(analytics|telemetry|beacons?|collect|metrics|rum|vitals|pixel|heartbeat|sentry|(track|tracking|ping|logs?)(?=\/?$))($|[/._-])/i;

function isGraphqlQuery(body: string | null): boolean {
  return body !== null && /"query"\s*:\s*"(\\n|\s)*(query\b|\{)/.test(body);
}

/** A request that has no answer yet. */
export function describeRequest(method: string, url: string, body: string | null): RequestEffect {
  const verb = method.toUpperCase();
  const reads = ['GET', 'HEAD', 'OPTIONS', 'QUERY'].includes(verb) || isGraphqlQuery(body);
  // The host is left out: every request of a site named "analytics" would count as telemetry.
  const writes = !reads && !TELEMETRY.test(URL.parse(url)?.pathname ?? '');
  return { method: verb, url, status: null, writes, body: body === null ? null : clip(body, LONGEST_BODY) };
}
