import { lookup as lookUpName } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import { isLoopback } from './target.js';

export interface Trust {
  ignoreHTTPSErrors?: boolean | undefined;
}

/** Browsers take any name under `localhost` for this machine, which not every system does. */
const lookup: LookupFunction = (name, options, found) =>
  lookUpName(name.endsWith('.localhost') ? 'localhost' : name, options, found);

/** How Node reaches a site in the browser's place. The signal ends its connections. */
export async function dispatcherFor(
  url: string,
  { ignoreHTTPSErrors }: Trust,
  signal: AbortSignal,
): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const connect = { signal, lookup, ...(ignoreHTTPSErrors && { rejectUnauthorized: false }) };
  // A proxy has a loopback of its own.
  const noProxy = isLoopback(url) ? '*' : undefined;
  return new EnvHttpProxyAgent({
    noProxy,
    connect,
    requestTls: connect,
    proxyTls: { ...connect, rejectUnauthorized: true },
  });
}
