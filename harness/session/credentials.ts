import { randomUUID } from 'node:crypto';
import type { BrowserContext, BrowserContextOptions, Page } from 'playwright';
import { cookiesIn } from '../browser/headers.js';
import type { Config } from '../config/config.js';
import { resolveLinks } from '../journey/links.js';
import type { Secrets } from '../safety/secrets.js';
import { emptySecretError, HarnessError } from '../util/errors.js';
import { readText } from '../util/files.js';
import { isObject, leaves, parseIfJson } from '../util/json.js';
import { wordsOfName } from '../util/text.js';

type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

export interface Credentials {
  headers: Record<string, string>;
  storageState: StorageState | undefined;
}

const SECRET_NAME = /(token|secret|password|jwt|apikey|auth|authorization|sess(ion)?(id)?|^sid)$/;

/** Pages also store plain words, such as a theme's name, which results may well hold. */
function isToken(name: string, value: string): boolean {
  if (!/^[^\s[{]\S{7,}$/.test(value)) return false;
  return SECRET_NAME.test(wordsOfName(name).join('')) || (value.length >= 16 && /\d/.test(value));
}

function readStorageState(file: string): StorageState {
  // Not through the document reader, whose messages quote values.
  const state = parseIfJson(readText(file).trim());
  if (state === '') throw emptySecretError(file);
  if (typeof state === 'string') throw new HarnessError(`${file} is not valid JSON.`);
  const isList = (list: unknown = []) => Array.isArray(list) && list.every(isObject);
  if (
    !isObject(state) ||
    !(state.cookies ?? state.origins) ||
    !isList(state.cookies) ||
    !isList(state.origins)
  ) {
    throw new HarnessError(
      `${file} is not a Playwright storage state: a JSON object with "cookies" and "origins".`,
    );
  }
  return { cookies: [], origins: [], ...state } as StorageState;
}

/** A page may repeat the whole value, or only the token or one cookie in it. */
export function hideHeader(name: string, value: string, secrets: Secrets): void {
  const parts = /^cookie$/i.test(name)
    ? cookiesIn(value).map((cookie) => cookie.value)
    : [value.replace(/^\w+ /, '')];
  for (const secret of [value, ...parts]) secrets.add(secret);
}

/** Reads what signs the browser in, and adds all of it to the secrets. */
export function credentialsOf(config: Config, secrets: Secrets): Credentials {
  const headers = resolveLinks(config.headers ?? {}, {}, secrets) as Record<string, string>;
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value)) {
      throw new HarnessError(
        `The header "${name}" has a character that HTTP does not allow in its name or value.`,
      );
    }
    hideHeader(name, value, secrets);
  }
  const storageState = config.storageState ? readStorageState(config.storageState) : undefined;
  for (const { value } of storageState?.cookies ?? []) secrets.add(value);
  hideStored(storageState?.origins.flatMap((origin) => origin.localStorage ?? []) ?? [], secrets);
  return { headers, storageState };
}

/** Adds the tokens among the items of a browser's storage. */
export function hideStored(items: { name: string; value: string }[], secrets: Secrets): void {
  for (const { name, value } of items) {
    for (const leaf of leaves(parseIfJson(value)))
      if (isToken(String(leaf.path.at(-1) ?? name), String(leaf.value))) secrets.add(String(leaf.value));
  }
}

/** Adds the cookies that the site has set since. */
export async function hideCookies(context: BrowserContext, secrets: Secrets): Promise<void> {
  for (const { name, value, httpOnly } of await context.cookies().catch(() => [])) {
    if (httpOnly || isToken(name, value)) secrets.add(value);
  }
}

/** Adds to the secrets the cookies, the extra headers and the stored tokens that the work sets. */
export async function hidingCredentialsSetBy(
  page: Page,
  secrets: Secrets,
  work: () => Promise<void>,
): Promise<void> {
  const context = page.context();
  // Playwright has no way to read them back.
  for (const holder of [page, context]) {
    const set = holder.setExtraHTTPHeaders.bind(holder);
    holder.setExtraHTTPHeaders = (headers) => {
      for (const [name, value] of Object.entries(headers)) hideHeader(name, value, secrets);
      return set(headers);
    };
  }
  const before = new Set((await context.cookies()).map(({ value }) => value));
  try {
    await work();
  } finally {
    for (const { value } of await context.cookies().catch(() => []))
      if (!before.has(value)) secrets.add(value);
  }
  await hideFirstStored(page, secrets);
}

/** Reads the storage as the first document finds it: after the init scripts so far, and before the site's own data is in it. */
async function hideFirstStored(page: Page, secrets: Secrets): Promise<void> {
  const report = `__webmcpStored${randomUUID()}`;
  let isFirst = true;
  await page.exposeFunction(report, (items: [string, string][]) => {
    if (isFirst)
      hideStored(
        items.map(([name, value]) => ({ name, value })),
        secrets,
      );
    isFirst = false;
  });
  await page.addInitScript(`if (window === top && location.protocol.startsWith('http'))
    window['${report}']([localStorage, sessionStorage].flatMap(Object.entries));`);
}
