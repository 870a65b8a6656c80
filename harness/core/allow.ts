import type { CallManner } from './call.js';
import type { Tool } from './tool.js';

export const ALLOW_LEVELS = ['read', 'write', 'all'] as const;
export type Allow = (typeof ALLOW_LEVELS)[number];

/** Bounds the calls that no person wrote: the explorer's and a model's. */
export interface Bounds {
  allow: Allow;
  deny: string[];
}

export function levelNeeded(tool: Tool): Allow {
  if (tool.consequential || (tool.kind === 'form' && !tool.autosubmit)) return 'all';
  return tool.readOnly || tool.method === 'GET' ? 'read' : 'write';
}

export function covers(level: Allow, needed: Allow): boolean {
  return ALLOW_LEVELS.indexOf(level) >= ALLOW_LEVELS.indexOf(needed);
}

/** Why the tool is out of bounds, or null when it may be called. */
export function whyLeftOut(tool: Tool, { allow, deny }: Bounds): string | null {
  if (deny.includes(tool.name)) return 'denied in the config';
  const needed = levelNeeded(tool);
  return covers(allow, needed) ? null : `needs --allow ${needed}`;
}

/** At `all` the harness stands in for the person: it submits forms and accepts dialogs. */
export function mannerAt(allow: Allow, tool: Tool): CallManner {
  if (allow !== 'all') return {};
  return tool.kind === 'form' && !tool.autosubmit ? { submit: true, dialog: 'accept' } : { dialog: 'accept' };
}
