import { wordsOfName } from '../util/text.js';
import { says } from './lexicon.js';

/** Why following a link with this name or URL is no plain visit, or null when it is. */
export function hazardOfLink(name: string, url: string): 'signs out' | 'deletes' | 'downloads' | null {
  const { pathname, search, hash } = new URL(url);
  const place = pathname + search + hash;
  if (says(name, 'signOut') || says(place, 'signOut')) return 'signs out';
  const lastWord = place.split(/[/?#=&]/).findLast((part) => /^\p{L}[\p{L}_-]*$/u.test(part)) ?? '';
  if (
    [name, lastWord].some((text) => says(text, 'undoes', 'start')) ||
    /[/=?&](delete|remove|destroy)\b/i.test(place)
  )
    return 'deletes';
  const isFile = /\.(?!html?$|php$|aspx?$|jsp$)[a-z][a-z\d]{1,3}$/i.test(pathname);
  // "Export drops the last row" is the title of a page.
  const labels = [name, lastWord].filter((text) => wordsOfName(text).length <= 3);
  return isFile || labels.some((text) => says(text, 'downloads', 'start')) ? 'downloads' : null;
}
