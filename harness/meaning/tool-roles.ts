import { type Tool, waitsForPerson } from '../records/tool.js';
import { wordsOfName } from '../util/text.js';
import { says } from './lexicon.js';

// What does a tool or a button do, going by its name?

/** In the order in which the explorer tries them. A guess from a name only orders calls: it never permits one. */
export const ROLES = ['reads', 'makes', 'changes', 'undoes', 'commits', 'leaves'] as const;
export type Role = (typeof ROLES)[number];

/** By the first known verb in it. A verb of two words, such as "check out", outranks its first. */
export function roleOfName(name: string): Role | undefined {
  const words = wordsOfName(name);
  const phrases = words.flatMap((word, index) => [words.slice(index, index + 2).join(' '), word]);
  return phrases.flatMap((phrase) => ROLES.find((role) => says(phrase, role, 'whole')) ?? [])[0];
}

/** Whether the tool says that it only reads: by its mark, or by being a GET form that submits itself. */
export function claimsToRead(tool: Tool): boolean {
  return !tool.consequential && !waitsForPerson(tool) && (tool.readOnly || tool.method === 'GET');
}

export function roleOf(tool: Tool): Role {
  const named = roleOfName(tool.name);
  if (tool.readOnly) return named === 'leaves' ? named : 'reads';
  if (tool.consequential && named !== 'makes' && named !== 'undoes') return 'commits';
  return named ?? (claimsToRead(tool) ? 'reads' : 'changes');
}
