import type { Page } from 'playwright';
import { pageKindOf, routeOfUrl } from '../meaning/routes.js';
import type { DialogEffect } from '../records/effects.js';
import type { Action } from '../records/journey.js';
import { isExcluded } from '../safety/exclude.js';
import { unique } from '../util/lists.js';
import { listed } from '../util/text.js';
import { ActionError, LINK_CLICK_MS, open, perform, performAs, verbPhraseOf } from './actions.js';
import { bestLinkTo, EXCLUDED, linkRulesOf, linksOf, type PageLink, whyNoPlainPage } from './links.js';
import type { WebMCP } from './webmcp.js';
import type { BlockedWrite } from './write-guard.js';

// How the harness moves between pages by itself. It sends no write, agrees to nothing, and opens nothing excluded.

type Follow = Extract<Action, { follow: string }>;

/** The step would do more than open a page. `isBySetting`: the config or the host rules it out, whatever the page does. */
export class LinkRefused extends ActionError {
  constructor(
    action: Action,
    readonly reason: string,
    readonly isBySetting = false,
  ) {
    super(`The harness did not ${verbPhraseOf(action)}, because ${reason}.`);
  }
}

/** `status` is that of the document that the work loaded, if it loaded one. */
interface GuardedVisit {
  status: number | null;
  stopped?: { url: string; reason: string };
}

/** A harmless link may redirect to a harmful address. During the work, none is opened that `whyNot` gives a reason for. */
export async function stoppingRedirects(
  { channel }: WebMCP,
  whyNot: (url: string) => string | null,
  work: () => Promise<number | null>,
): Promise<GuardedVisit> {
  const visit: GuardedVisit = { status: null };
  let isOver = false;
  await channel.filters.add(({ url, isTopNavigation }) => {
    const reason = !isOver && isTopNavigation && whyNot(url);
    if (!reason) return undefined;
    visit.stopped = { url, reason };
    return 'block';
  });
  try {
    visit.status = await work();
  } catch (error) {
    if (!visit.stopped) throw error;
  } finally {
    isOver = true;
  }
  return visit;
}

/** Keeps the step from an excluded address, also where a redirect leads there. */
async function avoidingExcluded(
  webmcp: WebMCP,
  action: Action,
  url: string,
  work: () => Promise<number | null>,
): Promise<number | null> {
  const { page } = webmcp;
  const { exclude } = linkRulesOf(page);
  if (exclude.length === 0) return await work();
  const whyNot = (one: string) => (isExcluded(routeOfUrl(one), exclude) ? EXCLUDED : null);
  if (whyNot(url)) throw new LinkRefused(action, EXCLUDED, true);
  const before = page.url();
  const { status, stopped } = await stoppingRedirects(webmcp, whyNot, work);
  // A router redirects without a request.
  const reached = stopped?.url ?? (page.url() !== before && whyNot(page.url()) && page.url());
  if (reached) throw new LinkRefused(action, `it redirects to ${routeOfUrl(reached)}, and ${EXCLUDED}`, true);
  return status;
}

/** A link that cannot be clicked, as in a closed menu, still goes through the page's router. */
async function click(page: Page, link: PageLink, timeout: number): Promise<void> {
  const locator = page.locator(link.selector).nth(link.index);
  if (link.opensWindow)
    await locator.evaluate((element) => element.setAttribute('target', '_self'), undefined, { timeout });
  // A click that timed out may still have landed, so only the trial has the short deadline.
  const isInReach =
    link.isVisible &&
    (await locator.click({ trial: true, timeout: LINK_CLICK_MS }).then(
      () => true,
      () => false,
    ));
  if (isInReach) await locator.click({ force: true, timeout, noWaitAfter: true });
  else await locator.evaluate((element: HTMLElement) => element.click(), undefined, { timeout });
}

function countDialogs(page: Page): Promise<number> {
  return page
    .locator('dialog:visible, [role=dialog]:visible, [role=alertdialog]:visible')
    .count()
    .catch(() => 0);
}

/** The link submits a form, or sends to its own address what a plain click would have asked of it. */
function isLinksPurpose({ url, isForm }: BlockedWrite, linkUrl: string): boolean {
  return isForm || URL.parse(url)?.pathname === new URL(linkUrl).pathname;
}

/** Loads the address that a router has set. A server of plain files does not know it, so the router's own document answers. */
async function loadRoute({ page, channel, timeout }: WebMCP, action: Follow): Promise<number | null> {
  const route = page.url();
  let standIn = channel.navigations.latest(page.mainFrame())?.url;
  const status = await performAs(channel, action, timeout, () =>
    page.reload({ waitUntil: 'domcontentloaded', timeout }),
  );
  if (status !== 404 || route.includes('#')) return status;
  await channel.filters.add(({ isTopNavigation }) =>
    isTopNavigation && standIn ? { url: standIn } : undefined,
  );
  return await performAs(channel, action, timeout, () => open(page, route, timeout)).finally(
    () => (standIn = undefined),
  );
}

/**
 * Clicks the link with writes blocked. A view may load its data with a POST, and nothing tells that from a write. So
 * after a blocked one the page is loaded by its address, and then sends only what it does on any visit.
 */
function clickWithoutWrites(
  webmcp: WebMCP,
  action: Follow,
  link: PageLink | undefined,
  url: string,
): Promise<number | null> {
  const { page, channel, timeout, guard } = webmcp;
  return guard.duringClick(async (blockedWrites) => {
    const [before, documents, dialogs] = [
      page.url(),
      channel.navigations.documents,
      await countDialogs(page),
    ];
    const asked: DialogEffect[] = [];
    const byAddress = () => open(page, url, timeout);
    const status = await performAs(
      channel,
      action,
      timeout,
      link ? () => click(page, link, timeout) : byAddress,
      asked,
    );
    if (channel.navigations.documents !== documents) return status;
    const writes = await blockedWrites();
    if (page.url() !== before) return writes.length > 0 ? await loadRoute(webmcp, action) : status;

    if (asked.some(({ type }) => type !== 'alert') || (await countDialogs(page)) > dialogs)
      throw new LinkRefused(action, 'it asks a question');
    if (writes.length === 0) return status;
    if (writes.some((write) => isLinksPurpose(write, url))) throw new LinkRefused(action, 'it sends a write');
    return (await performAs(channel, action, timeout, byAddress)) ?? (await loadRoute(webmcp, action));
  });
}

/** It gives the status of the document that the link led to, if it led to one. */
export async function followLink(webmcp: WebMCP, action: Follow, base: string): Promise<number | null> {
  const { page } = webmcp;
  const links = await linksOf(page);
  const link = bestLinkTo(links, action.follow, action.name, page.url());
  if (!link && action.follow.includes('*')) {
    const own = links.filter(({ url }) => URL.parse(url)?.origin === new URL(page.url()).origin);
    // Without a query, which may hold a token.
    const kinds = unique(own.map(({ url }) => pageKindOf(routeOfUrl(url).replace(/\?[^#]*/g, ''))));
    throw new ActionError(
      `The page has no link to ${action.follow}. It links to: ${listed(kinds) || 'none'}.`,
    );
  }
  const url = link?.url ?? new URL(action.follow, page.url()).href;
  return await avoidingExcluded(webmcp, action, url, () => {
    const doubt = routeOfUrl(url) !== routeOfUrl(base) && whyNoPlainPage(page, links)(url);
    if (doubt) throw new LinkRefused(action, doubt, true);
    return clickWithoutWrites(webmcp, action, link, url);
  });
}

/** A `goto` that no person wrote. */
export function openAddress(webmcp: WebMCP, action: { goto: string }, base: string): Promise<number | null> {
  return avoidingExcluded(webmcp, action, new URL(action.goto, base).href, () =>
    perform(webmcp.channel, action, base, webmcp.timeout),
  );
}
