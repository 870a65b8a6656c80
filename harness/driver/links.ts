import type { Page } from 'playwright';
import { hazardOfLink } from '../meaning/link-hazards.js';
import { pageKindOf, routeOfUrl, withoutHashRouting } from '../meaning/routes.js';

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
    opensWindow: link.getAttribute('target') === '_blank',
    downloads: link.hasAttribute('download'),
    scrolls: [...(link.getAttribute('href') ?? '').matchAll(/#(.+)/g)].some(
      ([, id = '']) =>
        id === 'top' || document.getElementById(id) !== null || document.getElementsByName(id).length > 0,
    ),
    sendsWrite: link.matches(
      ':is([data-method], [data-turbo-method]):not([data-method=get i], [data-turbo-method=get i]), [hx-post], [hx-put], [hx-patch], [hx-delete]',
    ),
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
