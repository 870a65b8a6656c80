import { distance } from 'fastest-levenshtein';
import { claimsToRead } from '../meaning/tool-roles.js';
import type { StepOptions } from '../records/call.js';
import { type Allow, ALLOW_LEVELS } from '../records/level.js';
import { type Tool, waitsForPerson } from '../records/tool.js';
import { show, wordsOfName } from '../util/text.js';

/** Limits the calls that the explorer or a model chooses. The steps that a person wrote always run. */
export interface Bounds {
  allow: Allow;
  deny: string[];
  /** The limits also apply to a person's steps, as on the old site of a comparison. */
  limitsScenarios?: boolean;
}

/** What a page has shown of its tools so far. */
export interface ToolHistory {
  seen: Tool[];
  /** The GET forms that were allowed as reads, and then tried to write. */
  formsThatWrite: ReadonlySet<string>;
}

export function levelNeeded(tool: Tool): Allow {
  if (tool.consequential || waitsForPerson(tool)) return 'all';
  return claimsToRead(tool) ? 'read' : 'write';
}

/** Submitting or confirming for the person needs `all`. A form that was seen to write needs `write`. */
export function levelOfCall(
  tool: Tool,
  { submit, dialog, click }: StepOptions,
  wasSeenToWrite = false,
): Allow {
  const level = submit || dialog === 'accept' || click ? 'all' : levelNeeded(tool);
  return wasSeenToWrite && mustBlockWrites(level, tool) ? 'write' : level;
}

export function covers(level: Allow, needed: Allow): boolean {
  return ALLOW_LEVELS.indexOf(level) >= ALLOW_LEVELS.indexOf(needed);
}

export function boundsOf({ allow = 'read', deny = [], limitsScenarios }: Partial<Bounds>): Bounds {
  return { allow, deny, ...(limitsScenarios && { limitsScenarios }) };
}

const plainName = (name: string) => wordsOfName(name).join('');

/** Ignores case and separators, so that `delete_account` in `deny` still blocks `deleteAccount`. */
export function isSameName(a: string, b: string): boolean {
  return plainName(a) === plainName(b);
}

/** A few letters off, cut short, or with its words in another order. */
function isLikelyMisspelling(entry: string, name: string): boolean {
  const sorted = (text: string) => wordsOfName(text).sort().join('');
  const [a, b] = [plainName(entry), plainName(name)];
  const slack = a.length < 5 ? 1 : a.length < 14 ? 2 : 3;
  return (
    Math.min(distance(a, b), distance(sorted(entry), sorted(name))) <= slack ||
    (a.length > 4 && b.includes(a))
  );
}

/** Why `deny` holds the tool back, or null. An entry that names no tool is taken for a misspelling. */
export function whyDenied(name: string, deny: string[], seen: Tool[]): string | null {
  if (deny.some((entry) => isSameName(entry, name))) return 'denied in the config';
  const misspelt = deny.find(
    (entry) => isLikelyMisspelling(entry, name) && !seen.some((tool) => isSameName(entry, tool.name)),
  );
  return misspelt === undefined
    ? null
    : `held back, as "deny" names ${show(misspelt)} and no tool has that name, so it may mean this one`;
}

/** Why the call is out of bounds, or null when it may be made. */
export function whyLeftOut(
  tool: Tool,
  { allow, deny, limitsScenarios }: Bounds,
  history: ToolHistory,
  options: StepOptions = {},
): string | null {
  const needed = levelOfCall(tool, options, history.formsThatWrite.has(tool.name));
  const flag = limitsScenarios ? '--allow-old' : '--allow';
  return (
    whyDenied(tool.name, deny, history.seen) ?? (covers(allow, needed) ? null : `needs ${flag} ${needed}`)
  );
}

/** At `all` the harness stands in for the person: it submits forms and accepts dialogs. */
export function standInAt(allow: Allow, tool: Tool): StepOptions {
  if (allow !== 'all') return {};
  return waitsForPerson(tool) ? { submit: true, dialog: 'accept' } : { dialog: 'accept' };
}

/** A GET form is allowed at `read` with no `readOnlyHint`, but its script may still post. So its writes are blocked. */
export function mustBlockWrites(allow: Allow, tool: Tool): boolean {
  return allow === 'read' && !tool.readOnly;
}
