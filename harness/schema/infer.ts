import { isObject, type Json, type JsonObject, jsonType } from '../util/json.js';
import { groupBy } from '../util/lists.js';
import { assertShallow } from './guard.js';

/** The shape that the values share. A key is required when every object has it. No values allow anything. */
export function inferSchema(values: Json[]): JsonObject {
  for (const value of values) assertShallow('The result', value);
  return shapeOf(values);
}

function shapeOf(values: Json[]): JsonObject {
  const shapes = [...new Set(values.map(jsonType))].sort().map((type): JsonObject => {
    if (type === 'object') return objectShape(values.filter(isObject));
    if (type === 'array')
      return { type, items: shapeOf(values.filter((value) => Array.isArray(value)).flat()) };
    return { type };
  });
  return shapes.length > 1 ? { anyOf: shapes } : (shapes[0] ?? {});
}

function objectShape(objects: JsonObject[]): JsonObject {
  const entries = [...groupBy(objects.flatMap(Object.entries<Json>), ([key]) => key)];
  return {
    type: 'object',
    properties: Object.fromEntries(
      entries.map(([key, seen]) => [key, shapeOf(seen.map(([, value]) => value))]),
    ),
    required: entries.filter(([, seen]) => seen.length === objects.length).map(([key]) => key),
  };
}
