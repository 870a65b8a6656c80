import type { Page } from 'playwright';
import { isLoopback } from '../browser/target.js';
import { hazardOfLink, isAddressOfPage } from '../meaning/link-hazards.js';
import { pageKindOf, routeOfUrl, withoutHashRouting } from '../meaning/routes.js';
import { tokensInUrl } from '../safety/secrets.js';
import { groupBy } from '../util/lists.js';

export interface PageLink {
  /** It finds the links of this address, whatever others the page draws meanwhile, and `index` counts among those. */
  selector: string;
  index: number;
  url: string;
  name: string;
  isVisible: boolean;
  opensWindow: boolean;
  downloads: boolean;
  /** Its fragment names an element of this page. */
  scrolls: boolean;
  /** A script turns its click into a POST or a DELETE, as Rails and htmx do. */
  sendsWrite: boolean;
  /** Its markup shows that a click asks before it goes on. */
  asks: boolean;
  isInNavigation: boolean;
}

/** What bounds the links that the harness follows on a page. */
export interface LinkRules {
  exclude: string[];
  isSignedIn: boolean;
}

export const EXCLUDED = '"exclude" names it';

const rulesByPage = new WeakMap<Page, LinkRules>();

export function setLinkRules(page: Page, rules: LinkRules): void {
  rulesByPage.set(page, rules);
}

export function linkRulesOf(page: Page): LinkRules {
  return rulesByPage.get(page) ?? { exclude: [], isSignedIn: false };
}

/** Signed in and off loopback, a GET may do anything. The result says why a URL may be an action and not a page. */
export function whyNoPlainPage(page: Page, links: PageLink[]): (url: string) => string | null {
  if (isLoopback(page.url())) return () => null;
  const { origin } = new URL(page.url());
  const signsOut = ({ name, url }: PageLink) =>
    url.startsWith(origin) && hazardOfLink(name, url) === 'signs out';
  if (!linkRulesOf(page).isSignedIn && !links.some(signsOut)) return () => null;
  const byUrl = groupBy(links, ({ url }) => url);
  return (url) => {
    const same = byUrl.get(url) ?? [{ name: '', isInNavigation: false }];
    // A token in a link is there to authorise an action.
    const isPlain =
      (same.some(({ isInNavigation }) => isInNavigation) && tokensInUrl(url).length === 0) ||
      same.every(({ name }) => isAddressOfPage(name, url));
    return isPlain
      ? null
      : "it may act for the signed-in user, as it is neither in the site's navigation nor a link to one record";
  };
}

/** Runs in the page, so it may use nothing from outside. */
function describeLinks(elements: Element[]): PageLink[] {
  const links = elements.slice(0, 5000);
  const hrefs = links.map((link) => link.getAttribute('href') ?? '');
  const counts = new Map<string, number>();
  const indexes = hrefs.map((href) => counts.set(href, (counts.get(href) ?? -1) + 1).get(href));
  return links.map((link, at) => ({
    selector: `a[href="${CSS.escape(hrefs[at] ?? '')}"]`,
    index: indexes[at] ?? 0,
    url: URL.parse(link.getAttribute('href') ?? '', document.baseURI)?.href ?? '',
    name: (link.ariaLabel || link.textContent || link.getAttribute('title') || '')
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 80),
    isVisible: link.checkVisibility({ visibilityProperty: true }),
    opensWindow: !['', '_self'].includes(link.getAttribute('target') ?? ''),
    downloads: link.hasAttribute('download'),
    scrolls: [...(link.getAttribute('href') ?? '').matchAll(/#(.+)/g)].some(
      ([, id = '']) =>
        id === 'top' || document.getElementById(id) !== null || document.getElementsByName(id).length > 0,
    ),
    sendsWrite: link.matches(
      ':is([data-method], [data-turbo-method]):not([data-method=get i], [data-turbo-method=get i]), [hx-post], [hx-put], [hx-patch], [hx-delete]',
    ),
    asks: link.matches('[data-confirm], [data-turbo-confirm], [hx-confirm], [onclick*="confirm("]'),
    isInNavigation: link.closest('nav, [role=navigation]') !== null && link.role !== 'button',
  }));
}

export async function linksOf(page: Page): Promise<PageLink[]> {
  // A page that is navigating has none.
  return await page
    .locator('a[href]')
    .evaluateAll(describeLinks)
    .catch(() => []);
}

/** The link to the path, or else one to a page of its kind, or else one of the name, as when a route has moved. */
export function bestLinkTo(
  links: PageLink[],
  path: string,
  name: string | undefined,
  base: string,
): PageLink | undefined {
  const { origin } = new URL(base);
  const own = links
    .filter(({ url }) => URL.parse(url)?.origin === origin)
    .sort((a, b) => Number(b.isVisible) - Number(a.isVisible));
  const safe = own.filter(
    (link) => !link.sendsWrite && !link.downloads && !hazardOfLink(link.name, link.url),
  );
  const route = withoutHashRouting(path);
  const kind = pageKindOf(route);
  const routeOf = ({ url }: PageLink) => withoutHashRouting(routeOfUrl(url));
  return (
    own.find(({ url, sendsWrite }) => routeOfUrl(url) === path && !sendsWrite) ??
    safe.find((link) => routeOf(link) === route) ??
    safe.find((link) => link.name === name && (pageKindOf(routeOf(link)) === kind || kind === route)) ??
    (path.includes('*') ? safe.find((link) => pageKindOf(routeOf(link)) === kind) : undefined) ??
    safe.find((link) => link.name === name)
  );
}
