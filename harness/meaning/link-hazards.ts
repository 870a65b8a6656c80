import { wordsOfName } from '../util/text.js';
import { says } from './lexicon.js';
import { pageKindOf, routeOfUrl, withoutHashRouting } from './routes.js';

// Is a link only a visit? A server may act on any GET, so the shape of an address says more than its words.

/** The segments of the route's path, with `*` for each id. */
function segmentsOf(url: string): string[] {
  const [path = ''] = withoutHashRouting(routeOfUrl(url)).split('?');
  return pageKindOf(path).split('/').filter(Boolean);
}

/** The site's root, or one record. "Refund" at `/refund/7` repeats its address, where a record's link names the record. */
export function isAddressOfPage(name: string, url: string): boolean {
  if (routeOfUrl(url).includes('?')) return false;
  const segments = segmentsOf(url);
  const [first = ''] = wordsOfName(name);
  const namesAction = !/\d/.test(name) && wordsOfName(segments.at(-2) ?? '').includes(first);
  return segments.length === 0 || (segments.at(-1) === '*' && !namesAction);
}

/** What no link may do, also on loopback, where every other link is followed. Null when it shows none of it. */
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
