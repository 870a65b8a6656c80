import { type ExtraContent, extraContentOf } from '../../driver/result.js';
import { ANY_DECLINING } from '../../meaning/confirm-buttons.js';
import { says } from '../../meaning/lexicon.js';
import { routeOfUrl } from '../../meaning/routes.js';
import { type Call, contextOf } from '../../records/call.js';
import type { DialogEffect, Reading, Sight } from '../../records/effects.js';
import type { Tool } from '../../records/tool.js';
import type { Secrets } from '../../safety/secrets.js';
import { type Json, type JsonObject, mapLeaves } from '../../util/json.js';
import { portable } from '../text/tokens.js';

/** One call as a baseline sees it. */
export interface ObservedCall {
  call: Call;
  extra: ExtraContent;
  /** The path of the page that it was made on. */
  page: string;
  /** A `confirm()`, or the page's own question, was answered with no. */
  declined: boolean;
  finishedLate?: true;
  /** It wrote to a key of the browser's storage in which an earlier call of a writing tool had put its input. */
  storesOverData?: boolean;
  /** What a person has typed into the journey's pages so far, by label. */
  typed?: JsonObject;
  /** Its declaration at the time. */
  tool: Tool;
  /** What the page offered afterwards. */
  tools: Tool[];
}

/** What a page was like after a person's step. */
export interface ObservedAction {
  /** Of the document that the step loaded, if it loaded one. */
  status: number | null;
  url: string;
  /** The URL is another than before the step. */
  moved: boolean;
  /** It is a click or a fill. */
  mayWrite?: boolean;
  tools: Tool[];
}

export type Acted = Omit<ObservedAction, 'tools'> & Pick<ObservedCall, 'typed'>;

export type ObservedStep = ObservedCall | ObservedAction;

/** One run of a journey. */
export interface ObservedJourney {
  startsAtSignIn?: true;
  startTools: Tool[];
  steps: ObservedStep[];
  reloaded?: Reloaded;
  /** The server's data at its end, if it wrote and the config has `state`. */
  state?: Json;
}

/** The page after a reload at the journey's end. */
export interface Reloaded {
  reading: Reading;
  /** The reads that were made again, by the index of their step. */
  answers: Record<number, ObservedCall>;
}

export function callsOf({ steps }: ObservedJourney): ObservedCall[] {
  return steps.filter((step) => 'call' in step);
}

/** Rewrites what a page gave before it is recorded or compared. Each function returns the new value. */
export interface PluginNormaliser {
  /** Sees each text in a result, on the screen, and in a tool's description. */
  text?(text: string): string;
  /** Sees each result whole, before `text` does. */
  result?(value: Json, call: { tool: string; input: JsonObject }): Json;
}

/** Copies what a page gave, without its secrets, its host and its port. */
export class Normaliser {
  readonly #tools = new WeakMap<Tool, Tool>();
  readonly #origin: string;
  #typed: JsonObject | undefined;
  readonly #keysOfData = new Set<string>();

  constructor(
    url: string,
    private readonly secrets: Secrets,
    private readonly plugins: PluginNormaliser[] = [],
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
      const copy =
        this.#tools.get(tool) ?? this.copy({ ...tool, description: this.#reworded(tool.description) });
      this.#tools.set(tool, copy);
      return copy;
    });
  }

  #reworded<Record>(record: Record): Record {
    if (this.plugins.length === 0) return record;
    const reword = (text: string) => this.plugins.reduce((rest, plugin) => plugin.text?.(rest) ?? rest, text);
    return mapLeaves(record as Json, ({ value }) =>
      typeof value === 'string' ? reword(value) : value,
    ) as Record;
  }

  /** The call as the config's plugins would have it. */
  #rewritten(call: Call): Call {
    if (this.plugins.length === 0) return call;
    const { tool, input, effects, raw } = call;
    let value = structuredClone(call.value);
    for (const plugin of this.plugins)
      if (plugin.result && raw !== null) value = plugin.result(value, { tool, input });
    const reseen = ({ looks, mainLooks, fleetingLooks, ...texts }: Sight) => ({
      ...this.#reworded(texts),
      looks,
      mainLooks,
      fleetingLooks,
    });
    const concurrent = effects?.concurrent && {
      ...effects.concurrent,
      seen: effects.concurrent.seen && reseen(effects.concurrent.seen),
    };
    return {
      ...call,
      value: this.#reworded(value),
      effects: effects && {
        ...effects,
        requests: this.#reworded(effects.requests),
        seen: reseen(effects.seen),
        concurrent,
      },
    };
  }

  /** For the page after a reload, and the server's state. */
  reading<Read extends Reading | Json>(reading: Read): Read {
    return this.copy(this.#reworded(reading));
  }

  acted({ status, url, moved, mayWrite, typed }: Acted, tools: Tool[]): ObservedAction {
    if (typed) this.#typed = { ...this.#typed, ...typed };
    return { status, url: this.copy(url), moved, mayWrite, tools: this.tools(tools) };
  }

  observed(call: Call, tools: Tool[]): ObservedCall {
    const { tool: declared, options, finishedLate, url } = contextOf(call);
    const [tool] = this.tools([declared]) as [Tool];
    const saysNo = ({ type, message }: DialogEffect) =>
      type === 'button'
        ? message === ANY_DECLINING || says(message, 'declines', 'start')
        : type === 'confirm' && options.dialog !== 'accept';
    const declined = Boolean(call.effects?.dialogs.some(saysNo));
    const { storage = [] } = call.effects ?? {};
    const storesOverData = storage.some(({ key }) => this.#keysOfData.has(key));
    for (const { key, holds } of tool.readOnly ? [] : storage) if (holds) this.#keysOfData.add(key);
    // The value and the extra content say all that these do.
    const copy = this.copy({ ...this.#rewritten(call), raw: call.raw && '…', text: null });
    return {
      call: copy,
      extra: this.copy(this.#reworded(extraContentOf(call.raw))),
      page: routeOfUrl(url).replace(/\?[^#]*/, ''),
      declined,
      finishedLate,
      storesOverData,
      typed: this.#typed && this.copy(this.#typed),
      tool,
      tools: this.tools(tools),
    };
  }
}
