import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from 'playwright';
import { linesOf } from '../meaning/bodies.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { type Json, parseIfJson } from '../util/json.js';
import { LIMITS } from '../util/limits.js';
import { clip } from '../util/text.js';
import { isUrl } from './reset.js';

const STATE_TIMEOUT_MS = 60_000;
const TOO_LARGE = `It is larger than the limit of ${LIMITS.stateBytes / 2 ** 20} MB. Give only the data that tools write.`;

async function get(url: URL, page: Page, headers: Record<string, string>): Promise<string> {
  // The page's own cookies go along. A redirect would carry the headers elsewhere.
  const response = await page.request.get(url.href, { headers, maxRedirects: 0, timeout: STATE_TIMEOUT_MS });
  if (!response.ok()) throw new Error(`GET ${url.origin}${url.pathname} answered HTTP ${response.status()}.`);
  const body = await response.body();
  if (body.length > LIMITS.stateBytes) throw new Error(TOO_LARGE);
  return body.toString();
}

async function run(command: string, target: string): Promise<string> {
  const env = { ...process.env, WEBMCP_TARGET: target };
  return (await promisify(exec)(command, { timeout: STATE_TIMEOUT_MS, maxBuffer: LIMITS.stateBytes, env }))
    .stdout;
}

/** The server's data, from a URL or a command. A text is given as its lines. */
export async function readState(
  state: string,
  target: string,
  page: Page,
  headers: Record<string, string>,
): Promise<Json> {
  try {
    const url = isUrl(state) && new URL(state, target);
    const text = await (url
      ? get(url, page, url.origin === new URL(target).origin ? headers : {})
      : run(state, target));
    const parsed = parseIfJson(text.replace(/^\ufeff/, ''));
    // It would be the same after any write, and so would clear them all.
    if (typeof parsed === 'string' && /^\s*(?:$|<!doctype html|<html)/i.test(parsed))
      throw new Error(
        "It gave nothing, or an HTML page. It must give the server's data as JSON or plain text.",
      );
    return typeof parsed === 'string' ? linesOf(parsed) : parsed;
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
    throw new HarnessError(
      `Cannot read the state: ${isTooLarge ? TOO_LARGE : clip(messageOf(error).trim(), 1000)}`,
    );
  }
}
