import type { JsonPath } from '../util/json.js';
import { brokenWordsIn, isFailureNotice } from './failure.js';
import type { Topic } from './language.js';
import { says } from './lexicon.js';
import { inAsciiDigits } from './numbers.js';

// Is it an id, or a secret?

/** The words of a sentence that could be ids: those with a digit, and codes in capitals. */
export function idsIn(text: string): string[] {
  const words = text.match(/[A-Za-z\d]+(?:[_-][A-Za-z\d]+)*/g) ?? [];
  return words.filter((word) => /\d/.test(word) || /^[A-Z]+[_-][A-Z_-]+$|^[A-Z]{6,}$/.test(word));
}

/** A short plain word, such as "not", is no id. A long one may be in any base, with its signs and padding. */
export function couldBeId(token: string): boolean {
  const plain = inAsciiDigits(token);
  if (plain.length >= 8 && /^[\w+/=%~.$-]+$/.test(plain)) return true;
  const isPassword = !/[^!-~]|["{}<>]|[?&]\w+=/.test(plain) && looksRandom(plain.replace(/\W/g, ''));
  return isPassword || (/^[\w.,-]+$/.test(plain) && (plain.length > 3 || !/^[a-z.,]+$/.test(plain)));
}

/** Whether a machine seems to have made the word up: `9f3c2a7e`, `ORD-48213`, but not `mug-1` or `2031-05-14`. */
export function looksGenerated(word: string): boolean {
  if (!/^[\w-]{5,}$/.test(word) || /^\d{4}-\d\d(-\d\d)?$/.test(word)) return false;
  return (
    /\d{4}/.test(word) ||
    word.split(/[_-]/).some((part) => part.length >= 6 && /\d[a-z]|[a-z]\d+[a-z]|[a-z]\d{3}/i.test(part))
  );
}

/** A UUID or a long hex id. Such ids are made anew with each database, even where they last from one run to the next. */
export function isRandomId(word: string): boolean {
  return /(?:^|[_-])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12,})$/i.test(
    word,
  );
}

/** Whether it is long, and jumps between digits and cases as no word does. */
export function looksRandom(text: string): boolean {
  if (!/^[\w.~+/%=-]{12,}$/.test(text)) return false;
  const jumps = text.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g) ?? [];
  return isRandomId(text) || jumps.length >= 3;
}

/** An id that tells nothing, as a database makes anew each time that it is seeded. A slug has words in it. */
export function isOpaqueId(text: string): boolean {
  const words = text.split(/[_/.-]/).filter((part) => /^[a-z]{3,}$/.test(part));
  return isRandomId(text) || (text.length >= 16 && looksRandom(text) && words.length < 2);
}

export function namesAnId(path: JsonPath): boolean {
  const key = path.findLast((part) => typeof part === 'string');
  return key !== undefined && says(key, 'ids', 'end');
}

/** Whether a parameter's description says that it takes an id, as in "ID of a station". */
export function describesAnId(description: string): boolean {
  return /\b(ids?|uuids?|identifiers?|skus?|slugs?)\b/i.test(description);
}

/** Whether it mixes letters with digits or signs as a password does, and is no slug, date, address, path or constant. */
export function looksLikePassword(text: string): boolean {
  if (text.length < 8 || /\s|:\/\/|^\.+\/|^\d{4}-\d\d-\d\d|^[\w.+-]+@[\w-]+(\.[a-z]{2,})+$/.test(text))
    return false;
  if (looksRandom(text)) return true;
  const isName = text
    .split(/[-_./:]/)
    .every((part) => /^([A-Za-z]*|[A-Za-z]?\d{1,4}[a-z]?|[A-Z\d]+)$/.test(part));
  return !isName && /[a-z]/.test(text) && /[\d!#$%&*?@^]/.test(text);
}

const MOST_NAMES = 10_000;
const namings = new Map<string, ReturnType<typeof readName>>();

function readName(name: string) {
  const ends = (text: string, ...topics: Topic[]) => topics.some((topic) => says(text, topic, 'end'));
  const singular = name.replace(/s$/i, '');
  return {
    secret: ends(name.replace(/[_-]?(hash|digest|salt)$/i, ''), 'secrets', 'passwords', 'passphrases'),
    password: ends(name, 'passwords'),
    passphrase: ends(name, 'passphrases'),
    maybeSecret: ends(name, 'maybeSecrets'),
    maybeSecrets: ends(singular, 'maybeSecrets'),
    maybePassword: ends(name, 'maybePasswords'),
    // Such as `credentials` or `apiKeys`, which hold ordinary values beside their secrets.
    group: ends(singular, 'secrets', 'passwords', 'passphrases') || ends(name, 'secretGroups'),
    public: ends(name, 'publicFields'),
  };
}

/** What a field's name says. It is kept, as a large answer repeats a few names. */
function namingOf(name: string): ReturnType<typeof readName> {
  if (namings.size >= MOST_NAMES) namings.clear();
  const naming = namings.get(name) ?? readName(name);
  namings.set(name, naming);
  return naming;
}

/**
 * Whether the field's name, with the look of its value, says that it is a key or a token. `parents` are the names of
 * the fields that it is nested in. The weaker the name, the more the value must look the part.
 */
export function isSecretField(name: string, value: string, parents: string[] = []): boolean {
  const named = namingOf(name);
  if (brokenWordsIn(value).length > 0) return false;
  if (/\s/.test(value.replace(/^(Bearer|Basic) /, ''))) {
    const mayBePhrase = named.passphrase || (named.password && /^[a-z]+( [a-z]+){3,}$/.test(value));
    return (
      mayBePhrase && !says(value, 'fieldMessages') && !says(value, 'setbacks') && !isFailureNotice(value)
    );
  }
  if (named.secret) return true;
  if (named.maybeSecret && value.length >= 16 && /\d{4}/.test(value)) return true;
  if ((named.maybeSecret || (named.maybeSecrets && !named.public)) && looksRandom(value)) return true;
  const isNested = !named.public && parents.some((parent) => namingOf(parent).group);
  return (named.group || named.maybePassword || isNested) && looksLikePassword(value);
}
