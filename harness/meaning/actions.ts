import { type Tool, waitsForPerson } from '../records/tool.js';
import { wordsOfName } from '../util/text.js';
import { says } from './lexicon.js';

// What does a tool, a link or a button do, going by its name?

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

/** Why following a link with this name or URL is no plain visit, or null when it is. */
export function hazardOfLink(name: string, url: string): 'signs out' | 'deletes' | 'downloads' | null {
  const { pathname, search, hash } = new URL(url);
  const place = pathname + search + hash;
  if (says(name, 'signOut') || says(place, 'signOut')) return 'signs out';
  const lastWord = place.split(/[/?#=&]/).findLast((part) => /^\p{L}[\p{L}_-]*$/u.test(part)) ?? '';
  if (
    [name, lastWord].some((text) => says(text, 'undoes', 'start')) ||
    /[/=?&](delete|remove|destroy)\b/i.test(place)
  )
    return 'deletes';
  const isFile = /\.(?!html?$|php$|aspx?$|jsp$)[a-z][a-z\d]{1,3}$/i.test(pathname);
  // "Export drops the last row" is the title of a page.
  const labels = [name, lastWord].filter((text) => wordsOfName(text).length <= 3);
  return isFile || labels.some((text) => says(text, 'downloads', 'start')) ? 'downloads' : null;
}

/** As the name of a button, these stand for the one that agrees and the one that declines. */
export const ANY_AGREEING = '*';
export const ANY_DECLINING = '!*';

/** A cross in a corner is no choice of its own. */
export const isWorded = ({ name }: { name: string }) => /\p{L}{2}|\p{Lo}/u.test(name);

/** Of the buttons of a confirmation, the one that agrees. Undefined when that cannot be told. */
export function agreeingButton<Button extends { name: string; isDefault: boolean }>(
  buttons: Button[],
): Button | undefined {
  const only = (some: Button[]) => (some.length === 1 ? some[0] : undefined);
  const worded = buttons.filter(isWorded);
  // "Cancel order" agrees where "Keep it" is the other choice.
  const plainlyDeclining = worded.filter(({ name }) => says(name, 'declines', 'whole'));
  const declining = worded.filter(({ name }) => says(name, 'declines', 'start'));
  const others = worded.filter((button) => !declining.includes(button));
  const undoing = declining.filter(
    (one) => !plainlyDeclining.includes(one) && roleOfName(one.name) === 'undoes',
  );
  return (
    others.find(({ name }) => says(name, 'agrees', 'start')) ??
    (declining.length > 0 ? only(others) : undefined) ??
    (others.length === 0 && worded.length > 1 ? only(undoing) : undefined) ??
    only(others.filter(({ isDefault }) => isDefault))
  );
}

/** Likewise, the one that declines. "Cancel order" does not, where it is the one that agrees. */
export function decliningButton<Button extends { name: string; isDefault: boolean }>(
  buttons: Button[],
): Button | undefined {
  const agreeing = agreeingButton(buttons);
  return (
    agreeing && buttons.findLast((button) => button !== agreeing && says(button.name, 'declines', 'start'))
  );
}
