import type { Call } from '../core/call.js';
import { type Json, mapLeaves } from '../core/json.js';
import type { Secrets } from '../core/secrets.js';
import type { Tool } from '../core/tool.js';
import { circumstancesOf } from '../driver/circumstances.js';
import { type Aside, asideOf } from '../driver/result.js';
import { portable } from './text/tokens.js';

/** One call as a baseline sees it. */
export interface Moment {
  call: Call;
  aside: Aside;
  /** A `confirm()` was answered with no. */
  declined: boolean;
  /** Its declaration at the time. */
  tool: Tool;
  /** What the page offered afterwards. */
  tools: Tool[];
}

/** One run of a journey. */
export interface Observation {
  startTools: Tool[];
  moments: Moment[];
}

/** Copies what a page gave, without its secrets, its host and its port. */
export class Lens {
  readonly #tools = new WeakMap<Tool, Tool>();
  readonly #origin: string;

  constructor(
    url: string,
    private readonly secrets: Secrets,
  ) {
    this.#origin = new URL(url).origin;
  }

  copy<Record>(record: Record): Record {
    const plain = (text: string) => portable(text, this.#origin);
    const redacted = this.secrets.redact(record) as Json;
    return mapLeaves(redacted, ({ value }) => (typeof value === 'string' ? plain(value) : value)) as Record;
  }

  /** A declaration that has not changed stays the same object, so that work on it can be remembered. */
  tools(tools: Tool[]): Tool[] {
    return tools.map((tool) => {
      const copy = this.#tools.get(tool) ?? this.copy(tool);
      this.#tools.set(tool, copy);
      return copy;
    });
  }

  moment(call: Call, tools: Tool[]): Moment {
    const { tool: declared, manner } = circumstancesOf(call);
    const [tool] = this.tools([declared]) as [Tool];
    const declined =
      manner.dialog !== 'accept' && Boolean(call.effects?.dialogs.some(({ type }) => type === 'confirm'));
    // The value and the aside say all that these do.
    const copy = this.copy({ ...call, raw: call.raw && '…', text: null });
    return { call: copy, aside: this.copy(asideOf(call.raw)), declined, tool, tools: this.tools(tools) };
  }
}
