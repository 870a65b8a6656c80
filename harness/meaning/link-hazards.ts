import { wordsOfName } from '../util/text.js';
import { says } from './lexicon.js';
import { pageKindOf, routeOfUrl, withoutHashRouting } from './routes.js';

// Is a link safe to follow? A server may act on any GET, so the address's shape is checked as well as its words.

/** The segments of the route's path, with `*` for each id. */
function segmentsOf(url: string): string[] {
  const [path = ''] = withoutHashRouting(routeOfUrl(url)).split('?');
  return pageKindOf(path).split('/').filter(Boolean);
}

/**
 * Whether the link leads to the site's root or to one record. "Refund" at `/refund/7` is an action, since its text
 * repeats its path.
 */
export function isAddressOfPage(name: string, url: string): boolean {
  if (routeOfUrl(url).includes('?')) return false;
  const segments = segmentsOf(url);
  const [first = ''] = wordsOfName(name);
  const namesAction = !/\d/.test(name) && wordsOfName(segments.at(-2) ?? '').includes(first);
  return segments.length === 0 || (segments.at(-1) === '*' && !namesAction);
}

/** Why the link must never be followed, not even on loopback. Null if it shows no such sign. */
export function hazardOfLink(name: string, url: string): 'signs out' | 'deletes' | 'downloads' | null {
  const { pathname, search, hash } = new URL(url);
  const place = pathname + search + hash;
  if (says(name, 'signOut') || says(place, 'signOut')) return 'signs out';
  // A verb counts only with a record to act on: `/archive` is a page, and `/notes/3/archive` is not.
  const [, afterId = ''] = /\*[/?&](?:\w+=)?([^/?&=]+)\/?$/.exec(pageKindOf(place)) ?? [];
  const undoes =
    pageKindOf(place).includes('*') && (says(afterId, 'undoes', 'start') || says(name, 'undoes', 'whole'));
  if (undoes || /^(delete|remove)\b/i.test(name) || /[/=?&](delete|remove|destroy)\b/i.test(place))
    return 'deletes';
  return /\.(?!html?$|php$|aspx?$|jsp$)[a-z][a-z\d]{1,3}$/i.test(pathname) ? 'downloads' : null;
}
