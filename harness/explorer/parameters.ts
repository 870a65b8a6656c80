import type { Tool } from '../records/tool.js';
import { allowedValues, asSchema, resolve, typesOf } from '../schema/walk.js';
import type { Json, JsonObject } from '../util/json.js';

export const MOST_CHOICES = 10;

export function parametersOf({ inputSchema }: Tool): [string, JsonObject][] {
  const root = inputSchema ?? {};
  return Object.entries(asSchema(resolve(root, root).properties)).map(([name, child]) => [
    name,
    resolve(asSchema(child), root),
  ]);
}

export function requiredOf({ inputSchema }: Tool): string[] {
  const { required } = resolve(inputSchema ?? {}, inputSchema ?? {});
  return Array.isArray(required) ? required.filter((name) => typeof name === 'string') : [];
}

export function listedIn(schema: JsonObject): Json[] | undefined {
  const listed = allowedValues(schema)?.filter((value) => value !== '' && value !== null);
  // A call without the parameter already tries its default.
  const ordered = listed?.toSorted((a, b) => Number(a === schema.default) - Number(b === schema.default));
  return ordered ?? (typesOf(schema).includes('boolean') ? [true, false] : undefined);
}

/** Each parameter that has a fixed choice, with each of its options. */
export function enumOptionsOf(tool: Tool): [string, Json][] {
  return parametersOf(tool).flatMap(([name, schema]) =>
    (listedIn(schema) ?? []).slice(0, MOST_CHOICES).map((value): [string, Json] => [name, value]),
  );
}
