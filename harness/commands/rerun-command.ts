import { SECRET, tokensInUrl } from '../safety/secrets.js';
import { unique } from '../util/lists.js';
import { shellQuote } from '../util/text.js';
import type { CommandOptions } from './options.js';

/** These choose what is run or written, not how. */
const DROPPED = new Set('only tool record update junit markdown html trace progress'.split(' '));
/** Their values may hold a secret. */
const PRIVATE = new Set(['header', 'connect', 'reset']);
/** Keys of the config that a program may give as options, and that have no flag. */
const CONFIG_ONLY = new Set(
  `headers ignoreHTTPSErrors deny ignore severity rules limits plugins profiles exclude webServer
  setup state data`.split(/\s+/),
);
/** These are on unless a `--no-` flag turns them off. */
const NEGATED = new Set(['explore', 'model']);

/** A target as a title or a command may show it. The outlet takes out the tokens in its query. */
export function withoutLogin(target: string): string {
  return target.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
}

function flagsOf([name, value]: [string, unknown]): string[] {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (typeof value !== 'boolean') return [value].flat().flatMap((one) => [`--${flag}`, String(one)]);
  if (NEGATED.has(name)) return value ? [] : [`--no-${flag}`];
  return value ? [`--${flag}`] : [];
}

/** A shell command with these words, and the options that shaped a result. A comment names what it must leave out. */
export function commandLine(words: string[], options: object = {}): string {
  const given = Object.entries(options).filter(([name, value]) => value !== undefined && !DROPPED.has(name));
  const names = given.map(([name]) => name);
  const all = [
    ...words,
    ...given.filter(([name]) => !PRIVATE.has(name) && !CONFIG_ONLY.has(name)).flatMap(flagsOf),
  ];
  const withheld = names.filter((name) => PRIVATE.has(name)).map((name) => `--${name}`);
  const configured = names.filter((name) => CONFIG_ONLY.has(name));
  const tokens = unique(all.flatMap(tokensInUrl).map(([name]) => name.replace(/[^\w.-]/g, '_')));
  const advice = [
    withheld.length > 0 && `add your ${withheld.join(', ')}`,
    tokens.length > 0 && `put your ${tokens.join(', ')} in place of ${SECRET}`,
    all.some((word) => word !== withoutLogin(word)) && "put the target's login back",
    configured.length > 0 && `set ${configured.join(', ')} in the config`,
  ].filter((part) => part !== false);
  const line = ['npx', 'webmcp-harness', ...all.map(withoutLogin)].map(shellQuote).join(' ');
  return advice.length > 0 ? `${line} # ${advice.join('; ')}` : line;
}

/** The options that say which baseline is meant. */
export function whereOf({ baseline, config }: CommandOptions): CommandOptions {
  return { baseline, config };
}

export function acceptLine(ids: string[], options: CommandOptions): string {
  return commandLine(['accept', ...ids], whereOf(options));
}
