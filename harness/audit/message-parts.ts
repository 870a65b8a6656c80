import { unique } from '../util/lists.js';
import { clip } from '../util/text.js';

const MOST_LISTED = 12;

export function listOf(names: string[]): string {
  const all = unique(names).map((name) => clip(name, 80));
  const more = all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : '';
  return all.slice(0, MOST_LISTED).join(', ') + more;
}

/** Without its query, which may hold a key. */
export function scriptName(url: string | null): string {
  return url?.replace(/[?#].*/, '') ?? 'A script without a URL';
}

/** A page's own words at the end of a message. */
export function quoted(text: string | null | undefined): string {
  return clip((text ?? '').trim(), 300);
}
