import { createRequire } from 'node:module';
import { looksRandom } from '../meaning/ids.js';
import { lazily } from '../util/lazily.js';

// Finds secrets by their format.

/** Every service's key contains such a word. A UUID does not match, so most texts need no scan. */
const LONG_WORD = /(?<![\w-])(?=[\da-f-]*[g-zA-Z_])[\w-]{20}/;
/** Also matches a token whose end was cut off. */
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.(?:eyJ|e30)[\w-]*(?:\.[\w-]*)?/g;
/** Also matches a key whose end was cut off, and a short Ed25519 key. secretlint misses both. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?=[^]{0,200}?[A-Za-z\d+/]{20})(?:[\w\s+/=\\:,.-]{20,20000}?-----END [A-Z\d ]+-----|(?:(?:\s|\\+[nr])*[A-Za-z\d+/=]{16,})+)/g;
/** bcrypt, Argon2, scrypt and PBKDF2 hashes. In a database dump, no field name marks them as secret. */
const PASSWORD_HASH =
  /(?:\$(?:2[aby]|argon2\w{1,2}|scrypt)|pbkdf2[\w:]{1,30}|scrypt:[\d:]{1,30})\$[\w./+=,$-]{20,}/g;
/** Key formats that secretlint lacks, or knows at only one length. */
const OTHER_KEY =
  /(?<![\w-])(?:(?:[sr]k_(?:live|test)_|whsec_|sk-|gh[pousr]_|github_pat_)[\w-]{16,}|AKIA[A-Z\d]{16}|AIza[\w-]{35})/g;

/** These read files, obey comments, or report a whole line or URL where only a part is secret. */
const UNUSED_RULES = /-(gcp|filter-comments|aws|basicauth|database-connection-string|privatekey)$/;

/**
 * secretlint's engine is asynchronous and errors are redacted as they are thrown, so its rules are called directly.
 * The version is the last that supports Node 20.
 */
function loadSecretlint(): (text: string) => string[] {
  const { rules } = createRequire(import.meta.url)('@secretlint/secretlint-rule-preset-recommend') as {
    rules: Rule[];
  };
  const ranges: [number, number][] = [];
  const context = {
    createTranslator: () => () => '',
    report: ({ range }: { range: [number, number] }) => ranges.push(range),
  };
  const scanners = rules
    .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
    .map((rule) => rule.create(context, {}));
  return (content) => {
    for (const scanner of scanners) scanner.file({ content, filePath: 'text' });
    return ranges.splice(0).map((range) => content.slice(...range));
  };
}

interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string; filePath: string }): void };
}

const secretlint = lazily(loadSecretlint);

/** Rules out slugs such as `sk-learn-getting-started`, which start like a key. */
function isKey(text: string): boolean {
  if (text.startsWith('sk-')) return looksRandom(text);
  return LONG_WORD.test(text) && !/^[a-z]+(?:-[a-z]+|-\d{1,4})+$/.test(text);
}

/** The JWTs, private keys and keys of well-known services in a text, longest first. */
export function keysIn(text: string): string[] {
  const prefixed = LONG_WORD.test(text) ? [...(text.match(OTHER_KEY) ?? []), ...secretlint()(text)] : [];
  return [
    ...[JWT, PRIVATE_KEY, PASSWORD_HASH].flatMap((format) => text.match(format) ?? []),
    ...prefixed.filter(isKey),
  ].sort((a, b) => b.length - a.length);
}
