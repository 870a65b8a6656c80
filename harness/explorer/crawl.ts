import type { Response } from 'playwright';
import type { Settings } from '../config/settings.js';
import { LinkRefused, stoppingRedirects } from '../driver/follow-link.js';
import type { WebMCP } from '../driver/webmcp.js';
import { escapeLinks } from '../journey/links.js';
import { OutOfBounds, Player } from '../journey/player.js';
import { routeOfUrl } from '../meaning/routes.js';
import type { Action, Step } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import { HarnessError } from '../util/errors.js';
import { uniqueBy } from '../util/lists.js';
import { Frontier, kindOfPath } from './frontier.js';
import { ELSEWHERE, type SafeLink, sortLinks, stepAlong, type Unvisited, whyAvoided } from './safe-links.js';

export const DEFAULT_PAGES = 30;

/** A longer way starts with a `goto`, so that a deep page costs no more than a shallow one. */
const LONGEST_ROUTE = 4;

export interface CrawlOptions extends Pick<Settings, 'pages' | 'exclude' | 'progress'> {
  /** Runs while the browser shows the page. It must not call a tool or navigate. */
  onPage?: (page: SitePage) => unknown;
}

export interface SitePage {
  /** Where the browser ended up, with the query and a router's fragment. */
  path: string;
  /** Such as `/orders/*`. */
  kind: string;
  /** The steps that lead here from the start page. */
  route: Step[];
  /** What it offered after the last link of that route was clicked on a freshly loaded page. */
  tools: Tool[];
  links: SafeLink[];
  /** The path in the link that led here, which a redirect makes differ. */
  linkedAs: string;
}

export interface SiteMap {
  /** The start page first. Of the pages of one kind that offer the same tools, only the first. */
  pages: SitePage[];
  /** The links whose addresses were never requested. */
  unvisited: Unvisited[];
  /** The links that were followed, and showed no new page. */
  deadEnds: Unvisited[];
}

export type LeftLinks = Omit<SiteMap, 'pages'>;

interface Lead extends SafeLink {
  from: SitePage;
}

export function toolSetOf(tools: Tool[]): string {
  return JSON.stringify(tools.map(({ name }) => name).sort());
}

/** Clicks its way through the site from the page that is open, and calls no tool. It leaves the browser on any page. */
export function crawl(webmcp: WebMCP, options: CrawlOptions): Promise<SiteMap> {
  return new Crawler(webmcp, options).run();
}

class Crawler {
  readonly #budget: number;
  readonly #frontier: Frontier<Lead>;
  readonly #player: Player;
  readonly #start: URL;
  readonly #visited = new Map<string, SitePage>();
  readonly #unvisited = new Map<string, Unvisited>();
  /** The links that were followed to no new page. */
  readonly #deadEnds = new Map<string, Unvisited>();
  /** The addresses that the server was asked for, as redirects were too. */
  readonly #requested = new Set<string>();
  /** The open page, if it was loaded as a new document, so that no tool is left over from the one before. */
  #fresh: SitePage | undefined;

  constructor(
    private readonly webmcp: WebMCP,
    private readonly options: CrawlOptions,
  ) {
    this.#budget = options.pages ?? DEFAULT_PAGES;
    this.#frontier = new Frontier(this.#budget);
    this.#player = new Player(webmcp);
    this.#start = new URL(webmcp.page.url());
  }

  async run(): Promise<SiteMap> {
    const { page } = this.webmcp;
    const note = (response: Response) => {
      if (response.request().isNavigationRequest()) this.#requested.add(routeOfUrl(response.url()));
    };
    page.on('response', note);
    return await this.#crawl().finally(() => page.off('response', note));
  }

  async #crawl(): Promise<SiteMap> {
    const path = routeOfUrl(this.#start.href);
    this.#fresh = await this.#read(path, path, []);
    for (let count = 1; count < this.#budget; ) {
      const lead = this.#frontier.next();
      if (!lead) break;
      // A later page may have shown what the address does.
      if (this.#visited.has(lead.path) || this.#unvisited.has(lead.path)) continue;
      count++;
      this.options.progress?.(`Visiting ${lead.path} (page ${count} of at most ${this.#budget})`);
      let links = this.#deadEnds;
      const reason = await this.#visit(lead).catch((thrown: unknown) => {
        const error = thrown instanceof OutOfBounds ? thrown.cause : thrown;
        if (!(error instanceof HarnessError) || this.webmcp.channel.isDead) throw thrown;
        if (!(error instanceof LinkRefused)) return error.message.replace(/\.$/, '');
        if (!this.#requested.has(lead.path)) links = this.#unvisited;
        return error.reason;
      });
      if (reason === null) continue;
      this.#frontier.note(lead.path, 'no page');
      links.set(lead.path, { path: lead.path, reason });
    }
    const visited = [...this.#visited.values()].map((page) => ({
      ...page,
      kind: this.#frontier.kindOf(page.path),
    }));
    return {
      pages: uniqueBy(visited, ({ kind, tools }) => kind + toolSetOf(tools)),
      unvisited: [...this.#unvisited.values(), ...this.#frontier.unvisited].filter(
        ({ path }) => ![this.#visited, this.#deadEnds, this.#requested].some((seen) => seen.has(path)),
      ),
      deadEnds: [...this.#deadEnds.values()].filter(({ path }) => !this.#visited.has(path)),
    };
  }

  /** It gives the reason when the link shows no new page. */
  async #visit(lead: Lead): Promise<string | null> {
    const { page } = this.webmcp;
    const isLoadable = await this.#returnTo(lead);
    const action = escapeLinks({ follow: lead.path, ...(lead.name && { name: lead.name }) }) as Action;
    this.#fresh = undefined;
    const { status, stopped } = await stoppingRedirects(
      this.webmcp,
      (url) => whyAvoided(url, '', this.#start.origin, this.options.exclude ?? []),
      () => this.#player.act(action),
    );
    if (stopped?.reason === ELSEWHERE) return ELSEWHERE;
    if (stopped) return `it redirects to ${routeOfUrl(stopped.url)}, and ${stopped.reason}`;
    if (status && status >= 400) return `it answered HTTP ${status}`;
    if (URL.parse(page.url())?.origin !== this.#start.origin) return 'it did not load';
    const path = page.url().endsWith(lead.path) ? lead.path : routeOfUrl(page.url());
    if (this.#visited.has(path))
      return path === lead.from.path ? 'it stays on its page' : `it leads to ${path}`;

    const { route } = lead.from;
    const jump = { goto: escapeLinks(lead.from.path) as string, by: 'explorer' } as const;
    const way = route.length >= LONGEST_ROUTE && isLoadable ? [jump] : route;
    const visited = await this.#read(path, lead.path, [...way, stepAlong(lead)]);
    if (status) this.#fresh = visited;
    return null;
  }

  /** Shows the link's page afresh, so that no tool is left over from another. False if its URL alone does not give it. */
  async #returnTo({ from, path }: Lead): Promise<boolean> {
    if (this.#fresh === from) return true;
    const isStart = from.route.length === 0;
    const status = await this.#load(isStart ? this.#start : new URL(this.#start.origin + from.path));
    const hasLink = async () => (await sortLinks(this.webmcp.page)).safe.some((link) => link.path === path);
    if (isStart || ((status ?? 0) < 400 && (await hasLink()))) return true;
    // A server of plain files does not know a router's paths.
    await this.#load(this.#start);
    for (const step of from.route) await this.#player.play(step);
    return false;
  }

  /** Going to a fragment of the open document would load nothing. */
  async #load(url: URL): Promise<number | null> {
    const status = await this.#player.act({ goto: escapeLinks(url.href) as string });
    return status ?? (await this.#player.act({ reload: true }));
  }

  async #read(path: string, linkedAs: string, route: Step[]): Promise<SitePage> {
    const tools = await this.webmcp.tools();
    const { safe, avoided } = await sortLinks(this.webmcp.page, this.options.exclude);
    const page = { path, kind: kindOfPath(path), route, tools, links: safe, linkedAs };
    this.#visited.set(path, page);
    this.#frontier.note(path, toolSetOf(tools));
    for (const link of avoided) this.#unvisited.set(link.path, link);
    for (const link of safe) if (!this.#unvisited.has(link.path)) this.#frontier.add({ ...link, from: page });
    await this.options.onPage?.(page);
    return page;
  }
}
