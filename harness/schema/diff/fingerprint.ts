import { stringify } from 'safe-stable-stringify';
import { isObject, type Json, type JsonObject } from '../../util/json.js';
import { mapSubschemas, standalone } from '../walk.js';

const ANNOTATIONS = ['$comment', 'default', 'deprecated', 'description', 'examples', 'title'];
const UNORDERED = ['allOf', 'anyOf', 'enum', 'oneOf', 'required', 'type'];

export function textOf(value: Json): string {
  return stringify(value);
}

/** Schemas with one fingerprint accept the same values. Wording and order do not count. */
export function fingerprint(schema: JsonObject, root: JsonObject): string {
  return textOf(canonical(standalone(schema, root)));
}

function canonical(node: Json): Json {
  if (!isObject(node)) return node;
  const schema = mapSubschemas(node, canonical);
  for (const keyword of ANNOTATIONS) delete schema[keyword];
  for (const keyword of UNORDERED) {
    const items = schema[keyword];
    if (items === undefined) continue;
    const byText = [items].flat().map((item) => ({ item, text: textOf(item) }));
    schema[keyword] = byText.sort((a, b) => (a.text < b.text ? -1 : 1)).map(({ item }) => item);
  }
  return schema;
}
