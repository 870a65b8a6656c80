// A body as a tree, so that it can be masked and compared as an answer is, whichever framework made it.
import { isObject, type Json, type JsonObject, mapLeaves, parseIfJson } from '../util/json.js';
import { groupBy } from '../util/lists.js';

/** Stands for a response that is markup or a stream of it. Its status and the screen judge it. */
const PAGE = '(a page)';
const LONGEST_PLAIN_RESPONSE = 200;
const PART = /; name="([^"]*)"[^\r\n]*(?:\r\n[^\r\n]+)*\r\n\r\n(.*?)\r\n--/gs;

/** JSON often stands inside a text of another JSON value or of a form. */
function parsedWithin(value: Json): Json {
  return mapLeaves(value, ({ value: leaf }) => {
    const inner = typeof leaf === 'string' && /^[[{]/.test(leaf) ? parseIfJson(leaf) : leaf;
    return inner === leaf ? leaf : parsedWithin(inner);
  });
}

/** A form's or a query's fields. A name that stands several times holds a list. */
export function fieldsOfPairs(pairs: Iterable<[string, string]>): JsonObject {
  const fields = [...groupBy(pairs, ([name]) => name)].map(([name, all]) => {
    const values = all.map(([, value]) => value);
    return [name, values.length > 1 ? values : (values[0] ?? '')];
  });
  return parsedWithin(Object.fromEntries(fields) as JsonObject) as JsonObject;
}

/** JSON, also after the short mark with which a protocol frames it, as in `42["add"]`. */
export function fieldsOfMessage(text: string): Json {
  const [, mark = '', rest = ''] = /^([^\s[{"=]{1,40})([[{].*)$/s.exec(text) ?? [];
  const framed = parseIfJson(rest);
  return parsedWithin(typeof framed === 'string' ? parseIfJson(text) : { mark, message: framed });
}

/** Whether it was sent as JSON, URL-encoded or in parts. Anything else stays a text. */
export function fieldsOfBody(body: string | null): Json {
  if (!body) return {};
  const parsed = fieldsOfMessage(body);
  if (parsed !== body) return parsed;
  if (body.startsWith('--'))
    return fieldsOfPairs([...body.matchAll(PART)].map(([, name = '', value = '']) => [name, value]));
  return /^[^\s=]+=\S*$/.test(body) ? fieldsOfPairs(new URLSearchParams(body)) : body;
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter(Boolean);
}

/** JSON, lines of JSON, or a short plain text. */
export function fieldsOfResponse(text: string): Json {
  const whole = parseIfJson(text);
  if (whole !== text) return parsedWithin(whole);
  const lines = linesOf(text).map(parseIfJson);
  if (lines.length === 0) return {};
  if (lines.every((line) => isObject(line) || Array.isArray(line))) return parsedWithin(lines);
  return lines.length === 1 && text.length <= LONGEST_PLAIN_RESPONSE && !/[<{]/.test(text)
    ? text.trim()
    : PAGE;
}
