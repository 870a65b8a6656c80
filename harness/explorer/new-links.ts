import type { Page } from 'playwright';
import { pageKindOf, routeOfUrl } from '../meaning/routes.js';
import type { Step } from '../records/journey.js';
import { familyOfPath } from './frontier.js';
import { sortLinks, stepAlong } from './safe-links.js';

/** Finds the links that appear only after a call, to kinds of page that the crawl did not see. */
export class NewLinks {
  /** What the crawl has left of the budget of pages. */
  pagesLeft = 0;
  readonly #knownKinds = new Set<string>();

  constructor(private readonly exclude: string[] | undefined) {}

  noteKnown(links: { path: string }[]): void {
    for (const { path } of links) this.#knownKinds.add(familyOfPath(path));
  }

  /** The step along the first such link, which then counts as known. */
  async stepFrom(page: Page): Promise<Step | undefined> {
    if (this.pagesLeft <= 0) return undefined;
    const { safe } = await sortLinks(page, this.exclude);
    this.noteKnown([{ path: routeOfUrl(page.url()) }]);
    const link = safe.find(({ path }) => !this.#knownKinds.has(familyOfPath(path)));
    if (!link) return undefined;
    this.noteKnown([link]);
    this.pagesLeft--;
    // What a call has just made has another id next time.
    return stepAlong({ ...link, path: pageKindOf(link.path) });
  }
}
