import { sourcesIn } from '../journey/from-calls.js';
import { looksGenerated, namesAnId } from '../meaning/ids.js';
import type { Call } from '../records/call.js';
import { isObject, type Json, type JsonObject, leaves } from '../util/json.js';
import { unique } from '../util/lists.js';
import { escapeRegExp } from '../util/text.js';

/** The values of a call's result that the model used. A replay checks them, or an empty answer would pass. */
export interface Reliance {
  /** Stable ids, such as a product's, that a later call used. New ids are stored as links instead. */
  gave?: string[];
  /** Values that the reply repeats. */
  quoted?: string[];
}

const MOST_QUOTED = 10;

export function valuesIn(call: Call): Set<string> {
  return new Set(sourcesIn(call, 0).map(({ value }) => String(value)));
}

interface RunContext {
  /** The prompt and the inputs so far: what the model knew without this result. */
  known: string;
  laterInputs: JsonObject[];
  reply: string;
}

export function relianceOn(call: Call, { known, laterInputs, reply }: RunContext): Reliance {
  const told = [...valuesIn(call)].filter((value) => !mentions(known, value));
  const laterIds = [...leaves(laterInputs)]
    .filter(({ path, value }) => namesAnId(path) || (typeof value === 'string' && /^\D\S*\d$/.test(value)))
    .map(({ value }) => String(value));
  const gave = unique(laterIds).filter((id) => told.includes(id));
  const quoted = told.filter((value) => isStable(value) && mentions(reply, value)).slice(0, MOST_QUOTED);
  return { ...(gave.length > 0 && { gave }), ...(quoted.length > 0 && { quoted }) };
}

/** A name or an amount, but no date, time or fresh id. */
function isStable(value: string): boolean {
  return /^\D{4,80}$|^\d{2,3}$|^\d+\.\d+$/.test(value) && !looksGenerated(value);
}

function mentions(text: string, value: string): boolean {
  if (!text.toLowerCase().includes(value.toLowerCase())) return false;
  return new RegExp(`(?<![\\p{L}\\p{N}])${escapeRegExp(value)}(?![\\p{L}\\p{N}])`, 'iu').test(text);
}

export function isEmpty(value: Json): boolean {
  return isObject(value) || Array.isArray(value) ? Object.values(value).every(isEmpty) : !value;
}
