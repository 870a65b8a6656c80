import type { WebMCP } from '../driver/webmcp.js';
import { quietTools } from '../session/first-tools.js';
import type { Session } from '../session/session.js';
import { finishAll } from '../session/write-queue.js';
import { HarnessError } from '../util/errors.js';
import { plural } from '../util/text.js';
import { crawl, type SiteMap } from './crawl.js';

/** The error for a start page that has no tools, and looked for the older API. */
export async function olderApiError(webmcp: WebMCP): Promise<HarnessError | undefined> {
  if ((await quietTools(webmcp)).length > 0) return undefined;
  const why = await webmcp.whyNoTools();
  return why.includes('--legacy') ? new HarnessError(`No tools at ${webmcp.page.url()}. ${why}`) : undefined;
}

/** A page may look for both APIs and have its tools elsewhere, so only a visit with the older one tells. */
export function hasOlderTools(session: Session): Promise<boolean> {
  return session.visit(
    { intent: 'looks', legacy: true },
    async ({ webmcp }) => (await quietTools(webmcp)).length > 0,
  );
}

/** A site without tools is an error, which names the cause. */
export async function requireToolsOnSite(
  { pages }: SiteMap,
  webmcp: WebMCP,
  startUrl: string,
): Promise<void> {
  if (pages.some(({ tools }) => tools.length > 0)) return;
  if (webmcp.page.url() !== startUrl) {
    await webmcp.page.goto(startUrl);
    await webmcp.tools({ settle: true });
  }
  const others =
    pages.length > 1 ? `, nor on the ${plural(pages.length - 1, 'page')} that its links lead to` : '';
  throw new HarnessError(`No tools at ${startUrl}${others}. ${await webmcp.whyNoTools()}`);
}

/** Having no tools is an error only with a single profile: one role of several may rightly be offered none. */
export function crawlAsEachProfile(session: Session): Promise<(SiteMap & { profile: string | null })[]> {
  const { settings, profiles } = session;
  const crawlAs = (profile: string | undefined) =>
    session.visit({ intent: 'looks', profile }, async ({ webmcp }) => {
      await quietTools(webmcp);
      const startUrl = webmcp.page.url();
      const progress = (message: string) =>
        settings.progress?.(profile ? `${message} as ${profile}` : message);
      const map = await crawl(webmcp, { ...settings, progress });
      if (profiles.length === 1) await requireToolsOnSite(map, webmcp, startUrl);
      return { ...map, profile: profile ?? null };
    });
  return finishAll(profiles.map(crawlAs));
}
