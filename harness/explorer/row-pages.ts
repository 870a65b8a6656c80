import type { Page } from 'playwright';
import { escapeLinks } from '../journey/links.js';
import { stemsOf } from '../meaning/fields.js';
import { routeOfUrl } from '../meaning/routes.js';
import type { AuthoredAction } from '../records/journey.js';
import type { SitePage } from './crawl.js';
import type { MadeRow } from './row-handles.js';
import { sortLinks } from './safe-links.js';

// The page of a row that the explorer has made.

const idOf = ({ handles }: MadeRow) => handles.find(({ sentAs }) => sentAs === undefined);

/** Whether these are the pages of such things, as `/tickets/*` are of tickets. */
export function showsOneOf(nouns: string[], kind: string): boolean {
  const [, segment = ''] = /^[^*]*\/([^/*]+)\/\*[^*]*$/.exec(kind) ?? [];
  return stemsOf(segment).some((word) => nouns.includes(word));
}

/** The route with `*` for the row's id, if it is the row's page. A bare number may be the id of anything. */
function kindAround(row: MadeRow, route: string): string | undefined {
  const id = String(idOf(row)?.value);
  const kind = route.replace(/[^/?#&=]+/g, (part) => (part === encodeURIComponent(id) ? '*' : part));
  return kind !== route && (!/^\d+$/.test(id) || showsOneOf(row.nouns, kind)) ? kind : undefined;
}

export function isPageOf(row: MadeRow, url: string): boolean {
  return kindAround(row, routeOfUrl(url)) !== undefined;
}

function withId(row: MadeRow, kind: string): string {
  return (escapeLinks(kind) as string).replace('*', () => idOf(row)?.write() as string);
}

/** The row's path among pages of this kind, with a link for its id. */
export function pageOfKind(row: MadeRow, kind: string): (() => string) | undefined {
  return idOf(row) && showsOneOf(row.nouns, kind) ? () => withId(row, kind) : undefined;
}

/** The step to the row's page: by the address in its maker's answer, by a link, or by the path of a similar row's page. */
export async function wayToRow(
  row: MadeRow,
  page: Page,
  pages: SitePage[],
): Promise<(() => AuthoredAction) | undefined> {
  const { safe } = await sortLinks(page);
  const [linked] = [routeOfUrl(row.maker.url), ...safe.map(({ path }) => path)].flatMap(
    (route) => kindAround(row, route) ?? [],
  );
  const path =
    row.address ??
    (linked === undefined
      ? pages.flatMap(({ kind }) => pageOfKind(row, kind) ?? [])[0]
      : () => withId(row, linked));
  return path && (() => ({ follow: path(), by: 'explorer' }));
}
