import { roleOfName } from '../meaning/tool-roles.js';
import type { Tool } from '../records/tool.js';
import { type ToolHistory, whyLeftOut } from '../safety/allow.js';
import type { SitePage } from './crawl.js';
import type { ExploreOptions } from './options.js';
import type { JourneyDraft } from './journey-draft.js';
import { kindOfUrl, type Route, routeOf, routeToPage } from './routes.js';
import { mayWrite } from './call-results.js';
import { ToolProgress } from './tool-progress.js';

/** Every tool that the explorer has met. */
export class KnownTools {
  /** The site's, once it has been mapped. */
  pages: SitePage[] = [];
  readonly #byName = new Map<string, ToolProgress[]>();
  readonly #formsThatWrite = new Set<string>();

  /** The entries that try a tool again on a second kind of page. */
  readonly #repeats = new Set<ToolProgress>();

  constructor(private readonly bounds: ExploreOptions) {}

  get all(): ToolProgress[] {
    return [...this.#byName.values()].flat();
  }

  /** The first of each name. */
  get tools(): Tool[] {
    return [...this.#byName.values()].flatMap(([first]) => first?.tool ?? []);
  }

  named(name: string): ToolProgress[] {
    return this.#byName.get(name) ?? [];
  }

  /** Those of the list that the bounds allow. */
  permitted(some = this.all): ToolProgress[] {
    const history = this.#history;
    return some.filter(({ tool }) => !whyLeftOut(tool, this.bounds, history));
  }

  permits(tool: Tool): boolean {
    return !whyLeftOut(tool, this.bounds, this.#history);
  }

  /** A read that every page has is tried on a second kind of page too, since its answer may depend on the route. */
  meetPages(pages: SitePage[]): void {
    this.pages = pages;
    for (const page of pages)
      for (const tool of page.tools) this.#meet(tool, page.kind, page.path, () => routeToPage(page));
    const [first, ...others] = pages.filter(({ tools }) => tools.length > 0);
    const second = others.find(({ kind }) => kind !== first?.kind);
    for (const tool of second?.tools ?? []) {
      const sameNamed = this.named(tool.name);
      const isEverywhere = [first, ...others].every((page) =>
        page?.tools.some(({ name }) => name === tool.name),
      );
      if (
        !second ||
        !isEverywhere ||
        sameNamed.length > 1 ||
        sameNamed[0]?.role !== 'reads' ||
        !tool.readOnly
      )
        continue;
      const repeat = new ToolProgress(tool, routeToPage(second), second.path, true, this.bounds);
      sameNamed.push(repeat);
      this.#repeats.add(repeat);
    }
  }

  /** Whether a form that was allowed as a read has tried to write, on this draft's page or an earlier one. */
  triedToWrite(name: string, draft: JourneyDraft): boolean {
    for (const form of draft.webmcp.history.formsThatWrite) this.#formsThatWrite.add(form);
    return this.#formsThatWrite.has(name);
  }

  /** Notes the tools that the draft's page offers now, and gives their progress. */
  meet(draft: JourneyDraft): ToolProgress[] {
    for (const name of draft.webmcp.history.formsThatWrite) this.#formsThatWrite.add(name);
    const url = draft.webmcp.page.url();
    return draft.tools.map((tool) => this.#meet(tool, kindOfUrl(url), url, () => routeOf(draft)));
  }

  get unexercised(): { tool: string; reason: string }[] {
    return this.tools.flatMap((tool) => {
      const reasons = this.named(tool.name).map(({ whyUnexercised }) => whyUnexercised);
      if (reasons.includes(null) && !this.#formsThatWrite.has(tool.name)) return [];
      return { tool: tool.name, reason: whyLeftOut(tool, this.bounds, this.#history) ?? reasons[0] ?? '' };
    });
  }

  get doubts(): { tool: string; reason: string }[] {
    const exercised = this.all.filter(
      ({ tool, whyUnexercised }) => whyUnexercised === null && !this.#formsThatWrite.has(tool.name),
    );
    return exercised
      .filter((one) => !this.#repeats.has(one))
      .flatMap(({ tool, doubts }) => doubts.map((reason) => ({ tool: tool.name, reason })));
  }

  get #history(): ToolHistory {
    return { seen: this.tools, formsThatWrite: this.#formsThatWrite };
  }

  /** A tool of a known name counts as a new one if another kind of page gives it another description. */
  #meet(tool: Tool, kind: string, url: string, route: () => Route): ToolProgress {
    const sameNamed = this.named(tool.name);
    const { writesArePermanent = false } = this.bounds;
    const known =
      sameNamed.find((one) => one.route.kind === kind) ??
      sameNamed.find((one) => writesArePermanent || one.tool.description === tool.description);
    if (known) return known;
    const isFinal = tool.consequential && roleOfName(tool.name) !== 'changes';
    const once = sameNamed.length > 0 || isFinal || (writesArePermanent && mayWrite(tool));
    const progress = new ToolProgress(tool, route(), url, once, this.bounds);
    this.#byName.set(tool.name, [...sameNamed, progress]);
    return progress;
  }
}
