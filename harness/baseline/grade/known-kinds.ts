import { distance } from 'fastest-levenshtein';
import type { Config } from '../../config/config.js';
import { HarnessError } from '../../util/errors.js';
import { didYouMean, show, wordsOfName } from '../../util/text.js';
import type { BaselineRule } from '../rules/rule.js';

const MOST_TYPOS = 2;

/** A bare entry may be a result's path. Take it for a misspelt kind if it is close to one, or made of their words. */
function looksLikeKind(entry: string, kinds: string[]): boolean {
  const words = wordsOfName(entry);
  if (/[.[*]/.test(entry) || words.length < 2) return false;
  const all = kinds.map(wordsOfName);
  const isKebab = entry.includes('-');
  const isBuiltAlike =
    all.some((kind) => kind[0] === words[0]) && all.some((kind) => kind.at(-1) === words.at(-1));
  return isKebab && (isBuiltAlike || kinds.some((kind) => distance(kind, words.join('-')) <= MOST_TYPOS));
}

/** A misspelt kind would change nothing, and nobody would learn why. */
export function requireKnownKinds(
  { ignore = [], severity = {} }: Config,
  rules: readonly BaselineRule[],
): void {
  const kinds = rules.map(({ id }) => id);
  const demand = (key: string, kind: string | undefined, advice = '') => {
    if (kind === undefined || kinds.includes(kind)) return;
    const hint = didYouMean(kind, kinds) || ' docs/changes.md lists the kinds.';
    throw new HarnessError(`"${key}" names ${show(kind)}, which is no kind of change.${hint}${advice}`);
  };
  for (const kind of Object.keys(severity)) demand('severity', kind);
  for (const entry of ignore) {
    if (typeof entry !== 'string') demand('ignore', entry.kind);
    else if (looksLikeKind(entry, kinds))
      demand('ignore', entry, ` For a field of that name, write { path: ${entry} }.`);
  }
}
