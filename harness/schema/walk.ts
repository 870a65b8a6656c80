import { unescape } from 'node:querystring';
import { isObject, type Json, type JsonObject, valueAt } from '../util/json.js';

const HOLDS_ONE = new Set(
  `additionalItems additionalProperties contains else if items not propertyNames then
   unevaluatedItems unevaluatedProperties`.split(/\s+/),
);
const HOLDS_LIST = new Set(['allOf', 'anyOf', 'items', 'oneOf', 'prefixItems']);
const HOLDS_NAMED = new Set(['$defs', 'definitions', 'dependentSchemas', 'patternProperties', 'properties']);

/** A copy with each direct sub-schema mapped. Data, such as a `default`, is left alone. */
export function mapSubschemas(schema: JsonObject, map: (child: Json, at: string) => Json): JsonObject {
  const mapKeyword = (keyword: string, value: Json): Json => {
    if (HOLDS_LIST.has(keyword) && Array.isArray(value)) {
      return value.map((child, index) => map(child, `${keyword}/${index}`));
    }
    if (HOLDS_NAMED.has(keyword) && isObject(value)) {
      const named = Object.entries(value).map(([name, child]) => [name, map(child, `${keyword}/${name}`)]);
      return Object.fromEntries(named) as JsonObject;
    }
    return HOLDS_ONE.has(keyword) ? map(value, keyword) : value;
  };
  return Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, mapKeyword(key, value)]));
}

/** What a local `$ref`, such as `#/$defs/size`, points at. */
export function refTarget(ref: Json | undefined, root: JsonObject): Json | undefined {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined;
  const keys = ref.split('/').slice(1);
  return valueAt(root, keys.map(unescapeKey));
}

function unescapeKey(key: string): string {
  const decoded = key.replace(/(%[0-9a-f]{2})+/gi, (bytes) => unescape(bytes));
  return decoded.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** Follows local `$ref`s. Keywords beside a `$ref` win; one that loops or leads nowhere stays in place. */
export function resolve(schema: JsonObject, root: JsonObject): JsonObject {
  const seen = new Set<Json>();
  let resolved = schema;
  for (;;) {
    const { $ref, ...beside } = resolved;
    const target = refTarget($ref, root);
    if (!isObject(target) || seen.has(target)) return resolved;
    seen.add(target);
    resolved = { ...target, ...beside };
  }
}

/** The schema and every sub-schema under it or behind its `$ref`s. */
export function reachable(schema: Json | undefined, root: JsonObject): Set<JsonObject> {
  const found = new Set(isObject(schema) ? [schema] : []);
  const add = (child: Json | undefined) => {
    if (isObject(child)) found.add(child);
    return null;
  };
  for (const each of found) {
    mapSubschemas(each, add);
    add(refTarget(each.$ref, root));
  }
  return found;
}

/** A sub-schema that works without its root, since it carries what its `$ref`s point at. */
export function standalone(schema: JsonObject, root: JsonObject): JsonObject {
  if (schema === root) return schema;
  const names = new Map<string, string>();
  const relink = (node: Json): Json => {
    if (!isObject(node)) return node;
    const copy = mapSubschemas(node, relink);
    if (typeof node.$ref !== 'string' || refTarget(node.$ref, root) === undefined) return copy;
    if (!names.has(node.$ref)) names.set(node.$ref, `ref${names.size}`);
    return { ...copy, $ref: `#/$defs/${names.get(node.$ref)}` };
  };
  const top = relink(schema) as JsonObject;
  const $defs: JsonObject = {};
  for (const [ref, name] of names) $defs[name] = relink(refTarget(ref, root) ?? true);
  return names.size > 0 ? { ...top, $defs } : top;
}

/** The values of an `enum`, a `const` or a union of those. Null when the schema is not such a list. */
export function allowedValues(schema: JsonObject): Json[] | null {
  if (schema.const !== undefined) return [schema.const];
  if (Array.isArray(schema.enum)) return schema.enum;
  if (schema.type === 'null') return [null];
  const branches = schema.anyOf ?? schema.oneOf;
  if (!Array.isArray(branches)) return null;
  const lists = branches.map((branch) => (isObject(branch) ? allowedValues(branch) : null));
  return lists.every((list) => list !== null) ? [...new Set(lists.flat())] : null;
}

/** The types that a schema names. Empty when it names none. */
export function typesOf(schema: JsonObject): string[] {
  return [schema.type].flat().filter((type) => typeof type === 'string');
}

/** A sub-schema as an object: `true` and a missing one allow anything. */
export function asSchema(schema: Json | undefined): JsonObject {
  if (schema === false) return { not: {} };
  return isObject(schema) ? schema : {};
}
