import { idsIn } from '../meaning/ids.js';
import { type Action, type CallStep, isCall } from '../records/journey.js';
import { SECRET, type Secrets } from '../safety/secrets.js';
import { emptySecretError, HarnessError } from '../util/errors.js';
import { formatPath, type Json, type JsonPath, leaves, mapLeaves, valueAt } from '../util/json.js';
import { show } from '../util/text.js';

/** The values of earlier steps, by their `as` names. */
export type Scope = Record<string, Json>;

/** Under this key, which no step can have, a scope may hold days to add to every `${today}`. */
export const TODAY = '+days';

/** The variables that stand for tokens in a scenario file start with this. */
export const LITERAL_PREFIX = 'WEBMCP_SECRET_';

/** A link finds nothing: the page no longer returns what a later step needs. */
export class LinkError extends HarnessError {
  override name = 'LinkError';
}

interface Link {
  name: string;
  path: JsonPath;
  /** `#2` takes the second id out of a sentence. */
  nthId?: number;
  /** `today+30`. */
  days?: number;
}

const LINK = /\$\$\{|\$\{((?:"(?:[^"\\]|\\.)*"|[^}"])*)(\})?/g;
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$-]*`;
const KEY = new RegExp(String.raw`\.(${NAME})|\[(\d+|"(?:[^"\\]|\\.)*")\]`, 'gu');
const FORM = new RegExp(`^(?<name>${NAME})(?<keys>(?:${KEY.source})*)(?:#(?<nth>[1-9]\\d*))?$`, 'u');
const DAY_MS = 86_400_000;

function parse(body: string, closed: boolean): Link {
  const today = /^today\s*(?:([+-])\s*(\d{1,5}))?$/.exec(body.trim());
  if (closed && today) return { name: 'today', path: [], days: Number(`${today[1] ?? ''}${today[2] ?? 0}`) };
  const { name, keys = '', nth } = FORM.exec(body.trim())?.groups ?? {};
  if (!closed || !name) {
    throw new HarnessError(
      `\${${body}${closed ? '}' : ''} is not a link such as \${order.items[0].id}. Write $\${ for the text itself.`,
    );
  }
  const path = [...keys.matchAll(KEY)].map(
    ([, key, index = '']) => key ?? (JSON.parse(index) as string | number),
  );
  return { name, path, nthId: nth ? Number(nth) : undefined };
}

/** The UTC date so many days from now, as YYYY-MM-DD. */
export function dayFromToday(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
}

function follow({ name, path, nthId, days }: Link, written: string, scope: Scope, secrets: Secrets): Json {
  if (days !== undefined) return dayFromToday(days + Number(scope[TODAY] ?? 0));
  if (name === 'env') {
    const value = process.env[String(path[0])];
    if (value === undefined) throw new HarnessError(`${written} is not set in the environment or in .env.`);
    if (value === '') throw emptySecretError(written);
    // Two files may hold one literal, which must not be known by whichever link was followed last.
    secrets.add(value, String(path[0]).startsWith(LITERAL_PREFIX) ? SECRET : written);
    return value;
  }
  const whole = valueAt(scope, [name, ...path]);
  const value = nthId === undefined ? whole : idsIn(typeof whole === 'string' ? whole : '')[nthId - 1];
  if (value !== undefined) return value;
  const held = Object.hasOwn(scope, name)
    ? `${name} is ${show(scope[name])}`
    : `no earlier step is named ${name}`;
  throw new LinkError(`The link ${written} finds nothing: ${held}.`);
}

function resolveText(text: string, scope: Scope, secrets: Secrets): Json {
  let only: Json | undefined;
  const resolved = text.replace(LINK, (written, body: string | undefined, close: string | undefined) => {
    if (body === undefined) return '${';
    const value = follow(parse(body, Boolean(close)), written, scope, secrets);
    if (written === text) only = value;
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
  return only === undefined ? resolved : only;
}

/** A string that is only a link keeps the value's type. The values of `${env.NAME}` join the secrets. */
export function resolveLinks(value: Json, scope: Scope, secrets: Secrets): Json {
  return mapLeaves(value, (leaf) =>
    typeof leaf.value === 'string' ? resolveText(leaf.value, scope, secrets) : leaf.value,
  );
}

/** The first name of each link, with `env` and `today`. Throws on one that is badly written. */
export function linkNames(value: Json): string[] {
  return [...leaves(value)].flatMap((leaf) =>
    [...String(leaf.value).matchAll(LINK)].flatMap(([, body, close]) =>
      body === undefined ? [] : [parse(body, Boolean(close)).name],
    ),
  );
}

export function linkTo(name: string, path: JsonPath, nthId?: number): string {
  return `\${${formatPath([name, ...path])}${nthId ? `#${nthId}` : ''}}`;
}

/** The value as it must be written to hold no link. */
export function escapeLinks(value: Json): Json {
  return mapLeaves(value, (leaf) =>
    typeof leaf.value === 'string' ? leaf.value.replaceAll('${', () => '$${') : leaf.value,
  );
}

/** The names of the earlier steps that a step links to. */
export function linksOfStep(step: CallStep | Action): string[] {
  if (isCall(step)) return linkNames(step.input);
  return linkNames(
    'fill' in step ? step.fill : Object.values(step).filter((value) => typeof value === 'string'),
  );
}

/** For a start page's path, in which nothing else is a link. */
export function resolveEnvLinks(text: string, secrets: Secrets): string {
  return text.replace(/\$\{env\.[^}]+\}/g, (link) => resolveText(link, {}, secrets) as string);
}
