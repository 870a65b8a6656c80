import type { Step } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import { groupBy } from '../util/lists.js';
import { type SiteMap, type SitePage, toolSetOf } from './crawl.js';
import { type SafeLink, stepAlong } from './safe-links.js';

// Journeys that only follow links. They show a tool that no longer comes with its page, or that outlives it.

const LONGEST_TOUR = 25;

/** The most pages to visit of those that offer the same tools. */
const MOST_ALIKE = 3;

interface Hop {
  link: SafeLink;
  page: SitePage;
}

/** Pages with no tools but the whole site's are mostly content, which may come and go. */
function pagesWorthSeeing(pages: SitePage[]): SitePage[] {
  const isEverywhere = ({ name }: Tool) =>
    pages.every(({ tools }) => tools.length === 0 || tools.some((tool) => tool.name === name));
  const [start, ...others] = pages;
  const alike = groupBy(
    others.filter(({ tools }) => tools.length > 0),
    ({ tools }) => toolSetOf(tools),
  );
  const isPlain = ({ tools }: SitePage) => tools.every(isEverywhere) && start?.tools.length !== 0;
  return [...alike.values()].flatMap((group) => group.slice(0, group.some(isPlain) ? 1 : MOST_ALIKE));
}

/** The fewest links from the page to one that is wanted. Empty if there is no way. */
function hopsFrom(
  from: SitePage,
  byLink: Map<string, SitePage>,
  isWanted: (page: SitePage) => boolean,
): Hop[] {
  const ways = new Map<SitePage, Hop[]>([[from, []]]);
  for (const [{ links }, way] of ways) {
    for (const link of links) {
      const page = byLink.get(link.path);
      if (!page || ways.has(page)) continue;
      const hops = [...way, { link, page }];
      if (isWanted(page)) return hops;
      if (hops.length < LONGEST_TOUR) ways.set(page, hops);
    }
  }
  return [];
}

/** Between them the tours reach each page that has tools by a link, and leave it by one where it has any. */
export function toursOf({ pages }: SiteMap): Step[][] {
  const byLink = new Map(
    pages.flatMap((page) => [page.path, page.linkedAs].map((path) => [path, page] as const)),
  );
  const waiting = new Set(pagesWorthSeeing(pages));
  const tours: Step[][] = [];
  const lacksToolOf = (page: SitePage) => (other: SitePage) =>
    page.tools.some(({ name }) => !other.tools.some((tool) => tool.name === name));
  const stepsOf = (hops: Hop[]) => hops.map(({ link }) => stepAlong(link));

  for (let here of waiting) {
    const steps = [...here.route];
    waiting.delete(here);
    while (steps.length < LONGEST_TOUR) {
      const hops = hopsFrom(here, byLink, (page) => waiting.has(page));
      if (hops.length === 0) break;
      steps.push(...stepsOf(hops));
      here = (hops.at(-1) as Hop).page;
      waiting.delete(here);
    }
    tours.push([...steps, ...stepsOf(hopsFrom(here, byLink, lacksToolOf(here)))]);
  }
  const exit =
    tours.length === 0 && pages[0] ? stepsOf(hopsFrom(pages[0], byLink, lacksToolOf(pages[0]))) : [];
  return exit.length > 0 ? [exit] : tours;
}
