export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
export type JsonPath = (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function jsonType(value: Json): 'null' | 'array' | 'object' | 'string' | 'number' | 'boolean' {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : (typeof value as 'object' | 'string' | 'number' | 'boolean');
}

/** The parsed text, or the text itself when it is not JSON. */
export function parseIfJson(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

export interface Leaf {
  path: JsonPath;
  value: null | boolean | number | string;
}

export function* leaves(value: Json, path: JsonPath = []): Generator<Leaf> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* leaves(item, [...path, index]);
  } else if (isObject(value)) {
    for (const [key, item] of Object.entries(value)) yield* leaves(item, [...path, key]);
  } else {
    yield { path, value };
  }
}

export function mapLeaves(value: Json, map: (leaf: Leaf) => Json, path: JsonPath = []): Json {
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, map, [...path, index]));
  if (!isObject(value)) return map({ path, value });
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapLeaves(item, map, [...path, key])]),
  );
}

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** `['items', 0, 'id']` reads `items[0].id`. */
export function formatPath(path: JsonPath): string {
  const part = (key: string | number) =>
    typeof key === 'string' && /^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(key)
      ? `.${key}`
      : `[${JSON.stringify(key)}]`;
  return path.map(part).join('').replace(/^\./, '');
}

/** `items[3].price` as `items[*].price`. */
export function anyRow(path: string): string {
  return path.replace(/\[\d+\]/g, '[*]');
}

export function* objectsIn(value: Json, path: JsonPath = []): Generator<[JsonObject, JsonPath]> {
  if (isObject(value)) yield [value, path];
  if (typeof value === 'object' && value !== null)
    for (const [key, child] of Object.entries(value))
      yield* objectsIn(child, [...path, Array.isArray(value) ? Number(key) : key]);
}
