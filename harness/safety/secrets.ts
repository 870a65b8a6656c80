import { isSecretField, looksLikePassword, looksRandom } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import { isObject, type Json, parseIfJson } from '../util/json.js';
import { keysIn } from './key-formats.js';

export const SECRET = '<secret>';

/** Shorter values, such as `1` or `dark`, would blank out ordinary text. */
const SHORTEST_SECRET = 6;
/** Keys are redacted only for secrets this long, since a cookie's value may be a plain word such as `status`. */
const SHORTEST_IN_KEY = 16;
/** A field inside a text: in JSON, in a query, or in a sentence. */
const NAMED_VALUE = /(?<![\w-])([\w-]{1,40})\\?["']?(?:=|: ?)\\?["']?(?!-----BEGIN)([\w.~+/%=-]*[\w=])/g;
/** In a connection string of `name=value` pairs, a password may hold any sign but the one that ends it. */
const PASSWORD_PAIR =
  /(?<![a-z])(password|pwd|passphrase)=(?:"([^"]+)"|'([^']+)'|\{([^}]+)\}|([^\s;&"'`\\]*[^\s;&"'`\\.,)]))/gi;
const URL_LOGIN = /:\/\/([^\s:/?#@"]*):([^\s/?#"]+)@/g;
const SCHEME_AND_TOKEN = /\b(?:bearer|authorization\\?["']?[:=] ?\\?["']?[a-z]+) +([\w.~+/-]*[\w+/]=*)/gi;
/** As in "password: required". */
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;
/** A mask or a link of the harness's own, or what a site shows in a secret's place. */
const PLACEHOLDER = /^[<‹]|\$\{|^\{\w+\}$|^\[\w+\]$|^[*•]+$/;
/** Inputs and schemas must replay as they are, so under these keys only random-looking values count as secrets. */
const WRITTEN_KEYS = ['input', 'inputSchema', 'outputSchema'];

/** Messages are clipped before they are redacted, so a secret's start before an ellipsis goes too. */
function replaceSecret(text: string, secret: string, standIn: string): string {
  const parts = text.replaceAll(secret, () => standIn).split('…');
  const withoutStart = (part: string) => {
    const start = secret.slice(0, SHORTEST_SECRET);
    let at = part.indexOf(start, part.length - secret.length);
    while (at >= 0 && !secret.startsWith(part.slice(at))) at = part.indexOf(start, at + 1);
    return at < 0 ? part : part.slice(0, at) + standIn;
  };
  return parts.map((part, index) => (index < parts.length - 1 ? withoutStart(part) : part)).join('…');
}

/** The parameters of a URL's query and fragment that hold a token. */
export function tokensInUrl(url: string): [name: string, value: string][] {
  const { search = '', hash = '' } = URL.parse(url) ?? {};
  const pairs = [search, hash.replace(/^#([^=]*\?)?/, '')].flatMap((part) => [...new URLSearchParams(part)]);
  return pairs.filter(
    ([name, value]) =>
      value.length >= SHORTEST_SECRET &&
      (looksRandom(value) || isSecretField(name, value) || says(name, 'maybeSecrets', 'end')),
  );
}

/** The path or URL with a stand-in for each token in its query or fragment. */
export function withoutUrlTokens(url: string, standIn: string): string {
  return url.replace(/(?<=[?&#])([^=?&#]+)=[^&#]*/g, (pair, name: string) =>
    tokensInUrl(`http://localhost/?${pair}`).length > 0 ? `${name}=${standIn}` : pair,
  );
}

type Token = [name: string, token: string];

/** The passwords in URLs. One that is a plain word, such as `postgres`, is a secret only beside its user's name. */
function loginsIn(text: string): string[] {
  return [...text.matchAll(URL_LOGIN)]
    .filter(([, , password = '']) => !PLACEHOLDER.test(password) && !/^pass(word)?$/i.test(password))
    .map(([, user, password = '']) => (looksLikePassword(password) ? password : `${user}:${password}`));
}

/** The tokens in a text, each with the name that it goes by. `fields` are the names that lead to the text. */
function tokensInText(value: string, fields: string[]): Token[] {
  if (value.length < SHORTEST_SECRET) return [];
  const field = fields.at(-1) ?? '';
  const isSecret = (name: string, text: string, parents?: string[]) =>
    text.length >= SHORTEST_SECRET &&
    !PLAIN_WORD.test(text) &&
    !PLACEHOLDER.test(text) &&
    isSecretField(name, text, parents);
  const named = [...value.matchAll(NAMED_VALUE), ...value.matchAll(PASSWORD_PAIR)]
    .map(([, name = '', ...texts]): Token => [name, texts.join('')])
    .filter(([name, text]) => isSecret(name, text));
  const unnamed = [
    ...(isSecret(field, value, fields.slice(0, -1)) ? [value] : []),
    ...keysIn(value),
    ...loginsIn(value),
    ...[...value.matchAll(SCHEME_AND_TOKEN)].map(([, token = '']) => token).filter(looksLikePassword),
  ];
  const parsed = /^\s*[[{]/.test(value) ? parseIfJson(value) : value;
  return [
    ...named,
    ...unnamed.map((token): Token => [field, token]),
    ...(typeof parsed === 'string' ? [] : tokensIn(parsed, fields)),
  ];
}

/** The tokens anywhere in a value, also in JSON that it holds as text. */
export function tokensIn(value: Json | undefined, fields: string[] = []): Token[] {
  if (typeof value === 'string') return tokensInText(value, fields);
  if (Array.isArray(value)) return value.flatMap((item) => tokensIn(item, fields));
  if (!isObject(value)) return [];
  // Settings and headers are often listed as `{ name, value }`.
  const label = [value.name, value.key].filter((name) => typeof name === 'string');
  return Object.entries(value).flatMap(([name, item]) => {
    // A tool's name, such as `resetPassword`, is no field's.
    if (fields.at(-1) === 'tools' && isObject(item)) return tokensIn(item);
    const found = tokensIn(item, [...fields, ...(name === 'value' ? label : []), name]);
    return WRITTEN_KEYS.includes(name) ? found.filter(([, token]) => looksRandom(token)) : found;
  });
}

/**
 * Values that must reach no file or report. Some are known beforehand: keys, headers, cookies, `${env.NAME}` values
 * and the tokens in a target. Others are known by their look or by the name of their field.
 */
export class Secrets {
  readonly #standIns = new Map<string, string>();

  add(secret: string | undefined, standIn = SECRET): void {
    if (!secret || secret.length < SHORTEST_SECRET) return;
    // A secret also travels inside URLs and inside JSON text.
    const encoded = [encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)];
    const formEncoded = new URLSearchParams([['', secret]]).toString().slice(1);
    // A cookie is stored encoded, and pages read it decoded.
    const decoded = new URLSearchParams(`=${secret.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? secret;
    for (const form of [secret, ...encoded, formEncoded, decoded])
      if (form.length >= SHORTEST_SECRET && (standIn !== SECRET || !this.#standIns.has(form)))
        this.#standIns.set(form, standIn);
  }

  addFromUrl(url: string): void {
    this.add(URL.parse(url)?.password);
    // Also as it was typed, since a token in base64 is often pasted without encoding.
    const typed = url.replace(/[%+]/g, encodeURIComponent);
    for (const [, value] of [...tokensInUrl(url), ...tokensInUrl(typed)]) this.add(value);
  }

  /** A copy of any JSON-like record, with each secret replaced by its stand-in. */
  redact<T>(record: T): T {
    // A value that one field names as a token is then hidden wherever it stands.
    for (const [, token] of tokensIn(record as Json)) this.add(token);
    return this.redactKnown(record);
  }

  /** Like `redact`, but it guesses no secrets from field names, which would mangle a site's code and traffic. */
  redactKnown<T>(record: T): T {
    const longestFirst = [...this.#standIns].sort(([a], [b]) => b.length - a.length);
    const tokens = longestFirst.filter(([secret]) => secret.length >= SHORTEST_IN_KEY);
    const hide = (text: string, secrets: [string, string][]) => {
      const hidden = secrets.reduce((rest, [secret, standIn]) => replaceSecret(rest, secret, standIn), text);
      return keysIn(hidden).reduce((rest, key) => rest.replaceAll(key, SECRET), hidden);
    };
    const copy = (value: Json): Json => {
      if (typeof value === 'string') return hide(value, longestFirst);
      if (Array.isArray(value)) return value.map(copy);
      if (!isObject(value)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [hide(key, tokens), copy(item)]));
    };
    return copy(record as Json) as T;
  }
}
