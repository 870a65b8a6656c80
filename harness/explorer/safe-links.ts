import type { Page } from 'playwright';
import { EXCLUDED, linksOf, type PageLink, whyNoPlainPage } from '../driver/links.js';
import { escapeLinks } from '../journey/links.js';
import { hazardOfLink } from '../meaning/link-hazards.js';
import { isRandomId } from '../meaning/ids.js';
import { routeOfUrl } from '../meaning/routes.js';
import type { Step } from '../records/journey.js';
import { isExcluded } from '../safety/exclude.js';
import { withoutUrlTokens } from '../safety/secrets.js';

/** A link that is only a visit to another page of the site. */
export interface SafeLink {
  path: string;
  /** Absent where the fragment is to be set without a click, as a script may treat the link as a button. */
  name?: string;
}

export interface Unvisited {
  path: string;
  reason: string;
}

export const ELSEWHERE = 'it leads to another origin';

/** Why the URL is no plain visit, or null when it is. */
export function whyAvoided(url: string, name: string, origin: string, exclude: string[]): string | null {
  // A path that starts with two slashes would be read as a host.
  if (new URL(url).origin !== origin || routeOfUrl(url).startsWith('//')) return ELSEWHERE;
  if (isExcluded(routeOfUrl(url), exclude)) return EXCLUDED;
  const hazard = hazardOfLink(name, url);
  return hazard && `it ${hazard}`;
}

function whyMarkedAsAction({ sendsWrite, downloads, asks }: PageLink): string | null {
  if (sendsWrite) return 'it sends a write';
  if (downloads) return 'it downloads';
  return asks ? 'it asks a question' : null;
}

/** The page's links, each path once: those that may be followed, and why the others may not. */
export async function sortLinks(
  page: Page,
  exclude: string[] = [],
): Promise<{ safe: SafeLink[]; avoided: Unvisited[] }> {
  const here = new URL(page.url());
  const safe = new Map<string, SafeLink>();
  const avoided = new Map<string, Unvisited>();
  const links = (await linksOf(page)).filter(({ url }) => /^https?:/.test(url));
  const whyNoPage = whyNoPlainPage(page, links);
  for (const link of links.sort((a, b) => Number(b.isVisible) - Number(a.isVisible))) {
    const { origin, hash } = new URL(link.url);
    const route = routeOfUrl(link.url);
    const isHere = origin === here.origin && route === routeOfUrl(here.href);
    // A fragment that names no element is a view of a router, as in `#settings`.
    const isView = isHere && hash !== '' && !route.endsWith(hash) && !link.scrolls;
    if (isHere && !isView) continue;
    const path = isView ? route + hash : route;
    const reason =
      whyMarkedAsAction(link) ?? whyAvoided(link.url, link.name, here.origin, exclude) ?? whyNoPage(link.url);
    const place = origin === here.origin ? path : origin;
    if (reason) avoided.set(place, { path: place, reason });
    else if (!safe.has(path)) safe.set(path, isView ? { path } : { path, name: link.name });
  }
  // An icon may lead where the link "Sign out" does.
  return {
    safe: [...safe.values()].filter(({ path }) => !avoided.has(path)),
    avoided: [...avoided.values()],
  };
}

/** The step along the link. An id that the next database will not have is left open. */
export function stepAlong({ path, name }: SafeLink): Step {
  // A token in a link must reach no file, and will be another next time.
  const follow = withoutUrlTokens(path, '*').replace(/[^/?#&=]+/g, (part) => (isRandomId(part) ? '*' : part));
  const action = escapeLinks(name ? { follow, name } : { follow }) as { follow: string };
  return { ...action, by: 'explorer' };
}
