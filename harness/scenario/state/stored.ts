import { unescape } from 'node:querystring';
import { ActionError } from '../../driver/actions.js';
import type { WebMCP } from '../../driver/webmcp.js';
import type { Call } from '../../records/call.js';
import type { StorageEffect } from '../../records/effects.js';
import { LATE, within } from '../../util/deadline.js';
import { type Json, parseIfJson } from '../../util/json.js';
import { show } from '../../util/text.js';
/** What the page has stored, by labels such as `localStorage "cart"`. An empty value is as good as none. */
export type Stored = Map<string, Json>;

interface Database {
  name: string;
  stores: { name: string; records: { value?: Json; valueEncoded?: Json }[] }[];
}

const AREAS = {
  local: 'localStorage',
  session: 'sessionStorage',
  cookie: 'the cookie',
  indexedDB: 'IndexedDB',
};

const labelOf = (area: StorageEffect['area'], key: string) => `${AREAS[area]} ${show(key)}`;

export async function readStored({ page, timeout }: WebMCP): Promise<Stored> {
  const look = Promise.all([
    page.context().storageState({ indexedDB: true }),
    page.evaluate(() => Object.entries<string>(sessionStorage)),
  ]);
  const seen = await within(look, timeout).catch((): typeof LATE => LATE);
  if (seen === LATE) throw new ActionError('What the page has stored cannot be read.');
  const [{ cookies, origins }, session] = seen;
  const own = origins.find(({ origin }) => origin === new URL(page.url()).origin);
  const databases = (own as { indexedDB?: Database[] } | undefined)?.indexedDB ?? [];
  const entries: (readonly [string, Json])[] = [
    ...(own?.localStorage ?? []).map(
      ({ name, value }) => [labelOf('local', name), parseIfJson(value)] as const,
    ),
    ...session.map(([name, value]) => [labelOf('session', name), parseIfJson(value)] as const),
    // Only a server can set an HttpOnly cookie, and it holds a session, not what was done in it.
    ...cookies
      .filter(({ httpOnly }) => !httpOnly)
      .map(({ name, value }) => [labelOf('cookie', name), parseIfJson(unescape(value))] as const),
    ...databases.flatMap(({ name, stores }) =>
      stores.map(({ name: store, records }): [string, Json] => [
        labelOf('indexedDB', `${name}/${store}`),
        records.map(({ value, valueEncoded }) => value ?? valueEncoded ?? null),
      ]),
    ),
  ];
  return new Map(
    entries.filter(
      ([, value]) => value !== '' && !(typeof value === 'object' && Object.keys(value ?? {}).length === 0),
    ),
  );
}

/** Whether one of the calls wrote the entry, or may have, since its effects were not watched. */
export function wasStoredBy(calls: Call[], label: string): boolean {
  const names = ({ area, key }: StorageEffect) =>
    area === 'indexedDB' ? label.startsWith(AREAS.indexedDB) : label === labelOf(area, key);
  return calls.some(
    ({ effects }) => !effects || [...effects.storage, ...(effects.concurrent?.storage ?? [])].some(names),
  );
}
