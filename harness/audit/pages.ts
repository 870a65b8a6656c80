import { crawl, type CrawlOptions, type LeftLinks, type SitePage } from '../explorer/crawl.js';
import { Player } from '../journey/player.js';
import { boundsOf } from '../safety/allow.js';
import { Secrets } from '../safety/secrets.js';
import { StartPageError } from '../session/start-page.js';
import type { AuditedPage, PageOpener } from './evidence.js';
import { diagnosticsOf } from './look.js';

const START: AuditedPage = {
  path: '',
  entry: { path: '', steps: [] },
  route: [],
  isStart: true,
  mayUseOlderApi: true,
  links: [],
};

/** Opens that page in the start page's place. */
export function openerFor({ entry }: AuditedPage, site: PageOpener): PageOpener {
  return (options, work) =>
    site({ ...options, path: entry.path }, async (visit) => {
      const player = new Player(visit.webmcp, { bounds: boundsOf({}), secrets: new Secrets() });
      if (entry.steps.length > 0) await visit.webmcp.tools({ settle: true });
      for (const step of entry.steps) await player.play(step);
      return await work(visit);
    });
}

/** A server of plain files does not know a router's paths, so such a page is reached by its links. */
export async function directlyOrByLinks<Result>(
  page: AuditedPage,
  work: (page: AuditedPage) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(page);
  } catch (error) {
    if (page.isStart || !(error instanceof StartPageError)) throw error;
    return await work({ ...page, entry: { path: '', steps: page.route } });
  }
}

/** The start page, and with `pages` one of each kind that links lead to. */
export async function pagesToAudit(
  site: PageOpener,
  { pages = 1, exclude, progress }: CrawlOptions,
): Promise<{ pages: AuditedPage[]; links: LeftLinks }> {
  if (pages === 1) return { pages: [START], links: { unvisited: [], deadEnds: [] } };
  const older = new Set<string>();
  const map = await site({ legacy: true, intent: 'looks' }, async ({ webmcp }) => {
    const onPage = async ({ path }: SitePage) => {
      if ((await diagnosticsOf(webmcp)).some(({ legacyUses }) => legacyUses.length > 0)) older.add(path);
    };
    await webmcp.tools({ settle: true });
    return await crawl(webmcp, { pages, exclude, progress, onPage });
  });
  const audited = map.pages.map(({ path, route, links }, index) =>
    index === 0
      ? { ...START, path, links }
      : { path, entry: { path, steps: [] }, route, isStart: false, mayUseOlderApi: older.has(path), links },
  );
  return { pages: audited, links: { unvisited: map.unvisited, deadEnds: map.deadEnds } };
}
