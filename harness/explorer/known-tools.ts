import { roleOfName } from '../meaning/tool-roles.js';
import type { Tool } from '../records/tool.js';
import { type Bounds, levelNeeded, type ToolHistory, whyLeftOut } from '../safety/allow.js';
import type { SitePage } from './crawl.js';
import type { JourneyDraft } from './journey-draft.js';
import { kindOfUrl, type Route, routeOf, routeToPage } from './routes.js';
import { ToolProgress } from './tool-progress.js';

/** Every tool that the explorer has met. */
export class KnownTools {
  readonly #byName = new Map<string, ToolProgress[]>();
  readonly #formsThatWrite = new Set<string>();

  constructor(
    private readonly bounds: Bounds,
    private readonly sparing: boolean,
  ) {}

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
  permitted(some: ToolProgress[]): ToolProgress[] {
    const history = this.#history;
    return some.filter(({ tool }) => !whyLeftOut(tool, this.bounds, history));
  }

  permits(tool: Tool): boolean {
    return !whyLeftOut(tool, this.bounds, this.#history);
  }

  meetPage(page: SitePage): void {
    for (const tool of page.tools) this.#meet(tool, page.kind, () => routeToPage(page));
  }

  /** Whether a form that was let in as a read has tried to write, on this draft's page or an earlier one. */
  triedToWrite(name: string, draft: JourneyDraft): boolean {
    for (const form of draft.webmcp.history.formsThatWrite) this.#formsThatWrite.add(form);
    return this.#formsThatWrite.has(name);
  }

  /** Those on offer now. */
  meet(draft: JourneyDraft): ToolProgress[] {
    for (const name of draft.webmcp.history.formsThatWrite) this.#formsThatWrite.add(name);
    const kind = kindOfUrl(draft.webmcp.page.url());
    return draft.tools.map((tool) => this.#meet(tool, kind, () => routeOf(draft)));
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
    return exercised.flatMap(({ tool, doubts }) => doubts.map((reason) => ({ tool: tool.name, reason })));
  }

  get #history(): ToolHistory {
    return { seen: this.tools, formsThatWrite: this.#formsThatWrite };
  }

  /** A name that another kind of page describes in other words has other code behind it. */
  #meet(tool: Tool, kind: string, route: () => Route): ToolProgress {
    const namesakes = this.named(tool.name);
    const known = namesakes.find(
      (one) => this.sparing || one.route.kind === kind || one.tool.description === tool.description,
    );
    if (known) return known;
    const isFinal = tool.consequential && roleOfName(tool.name) !== 'changes';
    const once = namesakes.length > 0 || isFinal || (this.sparing && levelNeeded(tool) !== 'read');
    const progress = new ToolProgress(tool, route(), once);
    this.#byName.set(tool.name, [...namesakes, progress]);
    return progress;
  }
}
