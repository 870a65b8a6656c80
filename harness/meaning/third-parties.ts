import { createRequire } from 'node:module';
import type * as ThirdPartyWeb from 'third-party-web';
import { lazily } from '../util/lazily.js';

const catalogue = lazily(
  () => createRequire(import.meta.url)('third-party-web/nostats-subset') as typeof ThirdPartyWeb,
);

/** The others, such as a hosted database or a payment provider, may well hold a site's own data. */
const ONLY_WATCHING = ['ad', 'analytics', 'tag-manager', 'consent-provider'];

/** What kind of known third party the URL's host belongs to, if any does. `origin` is the page's. */
export function thirdPartyAt(url: string, origin: string | undefined): 'watches' | 'serves' | undefined {
  const address = URL.parse(url.replace(/^ws/, 'http'));
  if (!address || address.origin === origin) return undefined;
  const { getEntity } = catalogue();
  const entity = getEntity(address.href);
  if (!entity || (origin && entity === getEntity(origin))) return undefined;
  return ONLY_WATCHING.includes(entity.category) ? 'watches' : 'serves';
}
