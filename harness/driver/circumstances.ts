import type { Call, CallManner } from '../core/call.js';
import type { Author } from '../core/journey.js';
import type { Tool } from '../core/tool.js';

/** How a call came about. Kept beside the call, so that the call stays small enough to print. */
export interface Circumstances {
  /** The declaration at the time. */
  tool: Tool;
  manner: CallManner;
  by: Author;
  /** The page's URL before the call. */
  url: string;
}

const known = new WeakMap<Call, Circumstances>();

export function noteCircumstances(call: Call, circumstances: Circumstances): void {
  known.set(call, circumstances);
}

export function circumstancesOf(call: Call): Circumstances {
  const circumstances = known.get(call);
  if (!circumstances) throw new Error(`The call of ${call.tool} was not made by the driver.`);
  return circumstances;
}

/** Only the keys that a journey stores, and only those that are set. */
export function mannerOf({ frame, validate, submit, dialog, click }: CallManner): CallManner {
  return Object.fromEntries(
    Object.entries({ frame, validate, submit, dialog, click }).filter(([, value]) => value !== undefined),
  );
}
