import { stoppingRedirects } from '../driver/follow-link.js';
import type { WebMCP } from '../driver/webmcp.js';
import { DEFAULT_PAGES } from '../explorer/crawl.js';
import { type SafeLink, sortLinks, type Unvisited, whyAvoided } from '../explorer/safe-links.js';
import { escapeLinks } from '../journey/links.js';
import { isStop, Player } from '../journey/player.js';
import { routeOfUrl } from '../meaning/routes.js';
import type { Action } from '../records/journey.js';
import { quietTools } from '../session/first-tools.js';
import { plural, show } from '../util/text.js';
import type { Offer } from './thread.js';

/** The name of the tool that holds the page's links. A page's own tool of this name keeps it. */
export const LINK_TOOL = 'followLink';

const MOST_LINKS_OFFERED = 100;

export interface NavigationOptions {
  /** Also offers the page's links, as one tool. */
  navigate?: boolean;
  /** Paths that no link is followed to, as in the config. */
  exclude?: string[];
  /** The most pages to visit, with the first. */
  pages?: number;
}

/** Lets a model follow the links that the explorer would: on the origin, and none that signs out, deletes or downloads. */
export class LinkTool {
  readonly #visited = new Set<string>();

  constructor(private readonly webmcp: WebMCP) {}

  /** The links that may be followed now, and why the others may not. */
  async links({
    exclude,
    pages = DEFAULT_PAGES,
  }: NavigationOptions): Promise<{ safe: SafeLink[]; avoided: Unvisited[] }> {
    const { page } = this.webmcp;
    if (page.isClosed()) return { safe: [], avoided: [] };
    this.#visited.add(routeOfUrl(page.url()));
    const { safe, avoided } = await sortLinks(page, exclude);
    const isPast = ({ path }: SafeLink) => this.#visited.size >= pages && !this.#visited.has(path);
    const reason = `it is past the limit of ${plural(pages, 'page')}`;
    return {
      safe: safe.filter((link) => !isPast(link)),
      avoided: [...avoided, ...safe.filter(isPast).map(({ path }) => ({ path, reason }))],
    };
  }

  /** Null when there is no link to follow. */
  async offer(name: string, options: NavigationOptions): Promise<Offer | null> {
    const links = (await this.links(options)).safe.slice(0, MOST_LINKS_OFFERED);
    if (links.length === 0) return null;
    const list = links.map((link) => (link.name ? `${link.path} ${show(link.name)}` : link.path)).join('\n');
    const here = routeOfUrl(this.webmcp.page.url());
    const path = {
      type: 'string',
      enum: links.map((link) => link.path),
      description: `The links, with their texts:\n${list}`,
    };
    return {
      name,
      description: `Opens another page of this site. Each page has tools of its own, so use this when no tool here fits the task. You are on ${here}.`,
      parameters: { type: 'object', properties: { path }, required: ['path'] },
    };
  }

  /** Clicks the link, and gives why that showed no page, or null when it did. */
  async follow({ path, name }: SafeLink, { exclude = [] }: NavigationOptions): Promise<string | null> {
    const { webmcp } = this;
    const { origin } = new URL(webmcp.page.url());
    const player = new Player(webmcp);
    const click = async () => {
      const status = await player.act(escapeLinks({ follow: path, ...(name && { name }) }) as Action);
      await quietTools(webmcp);
      return status;
    };
    try {
      const whyNot = (url: string) => whyAvoided(url, '', origin, exclude);
      const { status, stopped } = await stoppingRedirects(webmcp, whyNot, click);
      if (stopped) return `it redirects, and ${stopped.reason}`;
      return status !== null && status >= 400 ? `it answered HTTP ${status}` : null;
    } catch (error) {
      if (!isStop(error)) throw error;
      return error.message.replace(/\.$/, '');
    }
  }
}
