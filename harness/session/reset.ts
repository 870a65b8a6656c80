import { exec } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { dispatcherFor, type Trust } from '../browser/dispatcher.js';
import { isLoopback } from '../browser/target.js';
import type { Allow } from '../records/level.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { clip } from '../util/text.js';

const RESET_TIMEOUT_MS = 120_000;

/** A URL or a path on the target, and no command. */
export function isUrl(setting: string): boolean {
  return /^https?:\/\//i.test(setting) || (/^\/\S*$/.test(setting) && !existsSync(setting));
}

/** The origins that the reset is known to go to. A command such as `npm run seed` names none. */
export function originsOf(reset: string, target: string): string[] {
  const urls = isUrl(reset)
    ? [reset]
    : [
        ...(reset.match(/https?:\/\/[^\s'"/]+/gi) ?? []),
        ...(reset.includes('WEBMCP_TARGET') ? [target] : []),
      ];
  return urls.map((url) => URL.parse(url, target)?.origin ?? url);
}

export function resetsTarget(reset: string | undefined, target: string): boolean {
  return reset !== undefined && originsOf(reset, target).includes(new URL(target).origin);
}

/** A reset is a write, so off loopback it takes that level. */
export function mayReset(reset: string, target: string, allow: Allow = 'read'): boolean {
  return allow !== 'read' || [target, ...originsOf(reset, target)].every(isLoopback);
}

/** A URL, or a path on the target, is sent a POST. Anything else is the user's own shell command. */
export async function runReset(
  reset: string,
  target: string,
  headers: Record<string, string>,
  trust: Trust,
): Promise<void> {
  try {
    if (isUrl(reset)) await post(new URL(reset, target), target, headers, trust);
    else
      await promisify(exec)(reset, {
        timeout: RESET_TIMEOUT_MS,
        maxBuffer: Infinity,
        env: { ...process.env, WEBMCP_TARGET: target },
      });
  } catch (error) {
    throw new HarnessError(
      `The reset failed: ${clip(messageOf((error as Error).cause ?? error).trim(), 1000)}`,
    );
  }
}

async function post(url: URL, target: string, headers: Record<string, string>, trust: Trust): Promise<void> {
  const { fetch } = await import('undici');
  const signal = AbortSignal.timeout(RESET_TIMEOUT_MS);
  const response = await fetch(url, {
    method: 'POST',
    headers: url.origin === new URL(target).origin ? headers : {},
    // A redirect would carry the headers elsewhere.
    redirect: 'manual',
    signal,
    dispatcher: await dispatcherFor(url.href, trust, signal),
  });
  await response.arrayBuffer();
  if (!response.ok && response.status !== 303)
    throw new Error(`POST ${url.origin}${url.pathname} answered HTTP ${response.status}.`);
}
