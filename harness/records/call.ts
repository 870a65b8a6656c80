import type { Json, JsonObject } from '../util/json.js';
import { merged } from '../util/lists.js';
import type { Effects } from './effects.js';
import type { Tool } from './tool.js';

export const OUTCOMES = [
  'ok',
  'refused',
  'threw',
  'invalid-input',
  'awaiting-submit',
  'timed-out',
  'cancelled',
  'page-gone',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Call<Value = Json> {
  tool: string;
  input: JsonObject;
  outcome: Outcome;
  /** The string that the browser hands to an agent. */
  raw: string | null;
  /** MCP text blocks joined, else `raw`. */
  text: string | null;
  /** `structuredContent`, else `text`, parsed when it is JSON. */
  value: Value;
  error: { message: string; stack: string | null } | null;
  navigation: { url: string; status: number | null } | null;
  durationMs: number;
  /** Null when effects are off, or the tool never ran. */
  effects: Effects | null;
  /** @internal What the `readNext` tool answered when it was called right after this call. */
  nextAtOnce?: Json;
  /** A stub answered in the tool's place. */
  stubbed: boolean;
  /** The tool and options of the call. It is not enumerable, so that a call prints short: use `contextOf`. */
  readonly context?: CallContext;
}

export interface CallContext {
  /** The declaration at the time. */
  tool: Tool;
  options: StepOptions;
  by: Author;
  /** The page's URL before the call. */
  url: string;
  /** One of the tool's timers did more work after the call had seemed to be over. */
  finishedLate?: true;
}

/** Who wrote a call. `--allow` bounds the calls that no person wrote. */
export type Author = 'person' | 'explorer' | 'model';

/** How a call is made. These options are stored with a journey's step. */
export interface StepOptions {
  /** The name of the tool's frame, or a part of its URL. `top` is the top frame. */
  frame?: string;
  /** False sends the input even if the tool's schema rejects it. */
  validate?: boolean;
  /** Presses the button of a form that waits for a person. */
  submit?: boolean;
  /** Answers `confirm()` and `alert()`. The default is to dismiss. */
  dialog?: 'accept' | 'dismiss';
  /** The name of a button to press while the call waits: the page's own confirmation. `*` is any that agrees, and `!*` any that declines. */
  click?: string;
}

export function contextOf({ context, tool }: Call): CallContext {
  if (!context) throw new Error(`The call of ${tool} was not made by the driver.`);
  return context;
}

/** Only the options that a journey stores, and only those that are set. */
export function stepOptionsOf({ frame, validate, submit, dialog, click }: StepOptions): StepOptions {
  return merged({}, { frame, validate, submit, dialog, click });
}

/** Whether the call succeeded. A form that is filled in and waits for a person to submit it counts. */
export function works(outcome: Outcome | undefined): boolean {
  return outcome === 'ok' || outcome === 'awaiting-submit';
}
