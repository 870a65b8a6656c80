import { idsIn } from '../meaning/ids.js';
import { type Action, type CallStep, type CleanUpStep, isCall } from '../records/journey.js';
import { SECRET, type Secrets } from '../safety/secrets.js';
import { emptySecretError, HarnessError } from '../util/errors.js';
import { formatPath, type Json, type JsonPath, leaves, mapLeaves, valueAt } from '../util/json.js';
import { show } from '../util/text.js';

/** The values of earlier steps, by their `as` names. */
export type Scope = Record<string, Json>;

/** Under this key, which no step can have, a scope may hold days to add to every `${today}`. */
export const TODAY = '+days';

/** In a clean-up, the input of the step that is undone. */
export const SENT = 'sent';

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
  /** Picks one row of the list by a field: `[id is sent.id]`, or `[id not in before]` for the row that is new. */
  row?: { key: string; isNew: boolean; other: Link; path: JsonPath };
}

const LINK = /\$\$\{|\$\{((?:"(?:[^"\\]|\\.)*"|[^}"])*)(\})?/g;
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$-]*`;
const KEY = new RegExp(String.raw`\.(${NAME})|\[(\d+|"(?:[^"\\]|\\.)*")\]`, 'gu');
const FORM = new RegExp(`^(?<name>${NAME})(?<keys>(?:${KEY.source})*)(?:#(?<nth>[1-9]\\d*))?$`, 'u');
const ROW = /^(.+?)\[([^\s"\]]+) (is|not in) (.+?)\]((?:[.[].*)?)$/s;
const DAY_MS = 86_400_000;

function parse(body: string, closed: boolean): Link {
  const today = /^today\s*(?:([+-])\s*(\d{1,5}))?$/.exec(body.trim());
  if (closed && today) return { name: 'today', path: [], days: Number(`${today[1] ?? ''}${today[2] ?? 0}`) };
  const [, list, key = '', test, other = '', rest] =
    (closed && !FORM.test(body.trim()) && ROW.exec(body)) || [];
  if (list) {
    const row = {
      key,
      isNew: test !== 'is',
      other: parse(other, true),
      path: parse(`row${rest}`, true).path,
    };
    return { ...parse(list, true), row };
  }
  const { name, keys = '', nth } = FORM.exec(body.trim())?.groups ?? {};
  if (!closed || !name) {
    throw new HarnessError(
      `\${${body}${closed ? '}' : ''} is not a link such as \${order.items[0].id}. For the plain characters \${, write $\${.`,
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

/** Picks nothing unless exactly one row fits, since a second could be someone else's. */
function pick(
  list: Json | undefined,
  { key, isNew, path }: NonNullable<Link['row']>,
  other: Json,
): Json | undefined {
  const known = [...leaves(other)].filter((leaf) => !isNew || leaf.path.at(-1) === key);
  const rows = (Array.isArray(list) ? list : []).filter(
    (row) => known.some(({ value }) => value === valueAt(row, [key])) !== isNew,
  );
  return rows.length === 1 ? valueAt(rows[0], path) : undefined;
}

function follow(
  { name, path, nthId, days, row }: Link,
  written: string,
  scope: Scope,
  secrets: Secrets,
): Json {
  if (days !== undefined) return dayFromToday(days + Number(scope[TODAY] ?? 0));
  if (name === 'env') {
    const value = process.env[String(path[0])];
    if (value === undefined) throw new HarnessError(`${written} is not set in the environment or in .env.`);
    if (value === '') throw emptySecretError(written);
    // Two files may hold one literal, which must not be known by whichever link was followed last.
    secrets.add(value, String(path[0]).startsWith(LITERAL_PREFIX) ? SECRET : written);
    return value;
  }
  const named = valueAt(scope, [name, ...path]);
  const whole = row ? pick(named, row, follow(row.other, written, scope, secrets)) : named;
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
    [...String(leaf.value).matchAll(LINK)].flatMap(([, body, close]) => {
      if (body === undefined) return [];
      const { name, row } = parse(body, Boolean(close));
      return row ? [name, row.other.name] : [name];
    }),
  );
}

export function linkTo(name: string, path: JsonPath, nthId?: number): string {
  return `\${${formatPath([name, ...path])}${nthId ? `#${nthId}` : ''}}`;
}

export function linkToRow(name: string, list: JsonPath, where: string, path: JsonPath): string {
  return `\${${formatPath([name, ...list])}[${where}]${formatPath(['row', ...path]).slice('row'.length)}}`;
}

/** The value as it must be written to hold no link. */
export function escapeLinks(value: Json): Json {
  return mapLeaves(value, (leaf) =>
    typeof leaf.value === 'string' ? leaf.value.replaceAll('${', () => '$${') : leaf.value,
  );
}

/** The names of the earlier steps that a step links to. */
export function linksOfStep(step: CallStep | CleanUpStep | Action): string[] {
  if ('undoes' in step) return [step.undoes, ...linkNames([step.input, step.page ?? ''])];
  if (isCall(step)) return linkNames(step.input);
  return linkNames(
    'fill' in step ? step.fill : Object.values(step).filter((value) => typeof value === 'string'),
  );
}

/** For a start page's path, in which nothing else is a link. */
export function resolveEnvLinks(text: string, secrets: Secrets): string {
  return text.replace(/\$\{env\.[^}]+\}/g, (link) => resolveText(link, {}, secrets) as string);
}
