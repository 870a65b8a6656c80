import type { Tool } from '../records/tool.js';

const LONGEST_NAME = 64;
const VALID_NAME = /^[\w-]{1,64}$/;

/**
 * The names by which a model knows the tools. WebMCP allows dots, 128 characters and one name in two
 * frames; model APIs allow none of those. An alias keeps its meaning for the whole conversation.
 */
export class Aliases {
  readonly #byKey = new Map<string, string>();
  readonly #toolNames = new Map<string, string>();

  /** The tools by alias, in their order. */
  assign(tools: Tool[]): Map<string, Tool> {
    const keyOf = ({ name, frame }: Tool) => (frame ? `${name} ${frame.name || frame.url}` : name);
    // Tools whose names need no change choose first, so that `a.b` cannot take `a_b`.
    for (const tool of tools) if (VALID_NAME.test(tool.name)) this.#alias(keyOf(tool), tool.name);
    return new Map(tools.map((tool) => [this.#alias(keyOf(tool), tool.name), tool]));
  }

  aliasOf(toolName: string): string {
    return this.#alias(toolName, toolName);
  }

  /** For a tool that the harness adds. If the page has a tool of that name, the page's keeps it. */
  aliasOfOwn(name: string): string {
    return this.#alias(` ${name}`, name);
  }

  /** Undefined for a name that the model made up. */
  toolNameOf(alias: string): string | undefined {
    return this.#toolNames.get(alias);
  }

  #alias(key: string, toolName: string): string {
    const known = this.#byKey.get(key);
    if (known) return known;
    const stem = toolName.replace(/[^\w-]/g, '_');
    let alias = stem.slice(0, LONGEST_NAME);
    for (let count = 2; this.#toolNames.has(alias); count++) {
      alias = `${stem.slice(0, LONGEST_NAME - `_${count}`.length)}_${count}`;
    }
    this.#byKey.set(key, alias);
    this.#toolNames.set(alias, toolName);
    return alias;
  }
}
