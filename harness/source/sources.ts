import type { WebMCP } from '../driver/webmcp.js';
import type { Origin, Source } from '../records/tool.js';
import { escapeRegExp } from '../util/text.js';
import { inProject, lineNaming } from './project.js';
import { type Download, type Line, lineOf, Stacks } from './stack.js';

/** An error is matched to a message by this many of its first characters. */
const QUOTED_ERROR = 80;

/** Notes where a site's tools and errors come from. Nothing is downloaded until a source is asked for. */
export class Sources {
  readonly #origins = new Map<string, Origin>();
  /** The errors by their stacks. An uncaught error has no tool. */
  readonly #errors = new Map<string, { text: string; tool?: string }>();

  constructor(
    private readonly download: Download,
    private readonly servedFolder: string | undefined,
  ) {}

  async during<Result>(webmcp: WebMCP, work: () => Promise<Result>): Promise<Result> {
    const note = ({ message, stack }: { message: string; stack?: string | null }, tool?: string) => {
      if (message && stack) this.#errors.set(stack, { text: message.slice(0, QUOTED_ERROR), tool });
    };
    webmcp.page.on('pageerror', note);
    try {
      return await work();
    } finally {
      webmcp.page.off('pageerror', note);
      for (const { error, tool } of webmcp.calls) if (error) note(error, tool);
      for (const [name, origin] of webmcp.origins) this.#origins.set(name, origin);
    }
  }

  /** Adds `source` to each item: the line that threw the error in its message, or else the line that registered its tool. */
  async added<Item extends { tool: string | null; message?: string }>(
    items: Item[],
  ): Promise<(Item & { source?: Source })[]> {
    // Read anew each time, as a watched site is built again.
    const stacks = new Stacks(this.download);
    const ofTools = new Map<string, Source | undefined>();
    const all = [];
    for (const item of items) {
      const { tool, message = '' } = item;
      const [stack = ''] =
        [...this.#errors].findLast(
          ([, error]) => (error.tool ?? tool) === tool && message.includes(`: ${error.text}`),
        ) ?? [];
      const thrown = this.#inProject((await stacks.appLines(stack))[0]);
      if (!thrown && tool !== null && !ofTools.has(tool)) ofTools.set(tool, await this.#ofTool(tool, stacks));
      const source = thrown ?? ofTools.get(tool ?? '');
      all.push(source ? { ...item, source } : item);
    }
    return all;
  }

  async #ofTool(name: string, stacks: Stacks): Promise<Source | undefined> {
    const { stack, url = '' } = this.#origins.get(name) ?? {};
    if (stack !== undefined) {
      const lines = await stacks.appLines(stack);
      // One loop or helper may register every tool, and a framework's effect has no frame of the app at all.
      const quoted = new RegExp(`["'\`]${escapeRegExp(name)}["'\`]`);
      const naming = lines.find(({ following = [] }) => following.some((text) => quoted.test(text)));
      return this.#inProject(naming) ?? (await lineNaming('name', name)) ?? this.#inProject(lines[0]);
    }
    return url ? ((await lineNaming('toolname', name)) ?? (await this.#ofForm(name, url))) : undefined;
  }

  async #ofForm(name: string, url: string): Promise<Source | undefined> {
    const lines = (await this.download(url))?.split('\n') ?? [];
    const attribute = new RegExp(`toolname=["']?${escapeRegExp(name)}(["'\\s>]|$)`);
    const line = lines.findIndex((text) => attribute.test(text)) + 1;
    return line > 0 ? this.#inProject(lineOf(url, lines, line)) : undefined;
  }

  #inProject(line: Line | undefined): Source | undefined {
    return line && inProject(line, this.servedFolder);
  }
}
