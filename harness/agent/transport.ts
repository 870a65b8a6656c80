import type { ClientOptions } from 'openai';
import { isLoopback } from '../browser/target.js';
import { parseIfJson } from '../util/json.js';
import type { Endpoint } from './endpoint.js';
import { failureIn } from './failure-body.js';
/** Azure asks for up to a minute. */
const LONGEST_RETRY_WAIT_MS = 90_000;

/** The package's options for reaching an endpoint. `maxTimeMs` is how long one prompt may take. */
export async function transportTo(endpoint: Endpoint, maxTimeMs: number): Promise<ClientOptions> {
  const { EnvHttpProxyAgent, fetch: send } = await import('undici');
  const url = new URL(endpoint.baseURL);
  const longestWaitMs = Math.min(LONGEST_RETRY_WAIT_MS, maxTimeMs / 2);
  // A proxy has a loopback of its own.
  const noProxy = isLoopback(url.href) ? '*' : undefined;
  return {
    // The package appends its paths to the base URL, also behind a query such as Azure's `?api-version=`.
    baseURL: endpoint.baseURL.replace(/[?#].*/s, ''),
    defaultQuery: Object.fromEntries(url.searchParams),
    fetchOptions: { dispatcher: new EnvHttpProxyAgent({ noProxy, proxyTunnel: false }) } as object,
    fetch: async (...request) => {
      const response = await (send as unknown as typeof fetch)(...request);
      return response.ok ? response : await readableFailure(response, longestWaitMs);
    },
  };
}

/**
 * Moves the error message to `error`, where the openai package looks. Also turns off a long retry, whose wait cannot
 * be aborted.
 */
async function readableFailure(response: Response, longestWaitMs: number): Promise<Response> {
  const headers = new Headers([...response.headers]);
  if (retryWaitMs(headers) > longestWaitMs) headers.set('x-should-retry', 'false');
  const text = await response.text();
  const message = failureIn(parseIfJson(text)) ?? text;
  const body = message === '' ? null : JSON.stringify({ error: { message } });
  return new Response(body, { status: response.status, headers });
}

function retryWaitMs(headers: Headers): number {
  const after = headers.get('retry-after') ?? '0';
  const stated = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Math.max(stated || 0, Number(headers.get('retry-after-ms')) || 0);
}
