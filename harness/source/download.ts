import { dispatcherFor, type Trust } from '../browser/dispatcher.js';
import { isLoopback } from '../browser/target.js';
import type { Download } from './stack.js';

const TIMEOUT_MS = 10_000;

/** A page chooses these addresses, so they stay on its origin, or on this machine where its bundler may have a port. */
export function downloadsOf(target: string, headers: () => Record<string, string>, trust: Trust): Download {
  const get = async (url: string) => {
    const isOwn = new URL(url).origin === new URL(target).origin;
    if (!isOwn && !url.startsWith('data:') && !(isLoopback(url) && isLoopback(target))) return undefined;
    const { fetch } = await import('undici');
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const dispatcher = await dispatcherFor(url, trust, signal);
    try {
      const response = await fetch(url, {
        headers: isOwn ? headers() : {},
        redirect: 'error',
        signal,
        dispatcher,
      });
      return response.ok ? await response.text() : undefined;
    } finally {
      await dispatcher.destroy();
    }
  };
  return (url) => get(url).catch(() => undefined);
}
