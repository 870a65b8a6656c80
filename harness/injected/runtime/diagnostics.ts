import { callingScript } from '../patch.js';
import type { Diagnostics } from '../protocol.js';

/** A page that fails in a loop must not fill its own memory through the harness. */
const MOST_ENTRIES = 100;

export const diagnostics: Omit<Diagnostics, 'annotationTypes' | 'hidesContext'> = {
  legacyUses: [],
  failedRegistrations: [],
  replacements: [],
  listingError: null,
};

export function noteOnce<Entry>(log: Entry[], entry: Entry): void {
  const text = JSON.stringify(entry);
  if (log.length < MOST_ENTRIES && !log.some((other) => JSON.stringify(other) === text)) log.push(entry);
}

export function noteLegacyUse(member: string): void {
  noteOnce(diagnostics.legacyUses, { member, script: callingScript() });
}
