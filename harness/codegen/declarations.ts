import { compile as toTypeScript } from 'json-schema-to-typescript';
import type { Tool } from '../records/tool.js';
import { compile } from '../schema/compile.js';
import { inferSchema } from '../schema/infer.js';
import { asSchema, mapSubschemas, standalone, typesOf } from '../schema/walk.js';
import { isObject, type Json, type JsonObject } from '../util/json.js';
import { groupBy } from '../util/lists.js';

/** A tool, and the values that it was seen to return. */
export interface ToolResults {
  tool: Tool;
  values: Json[];
}

export const HEADER = 'Written by `webmcp-harness types`.';

/** The keywords that are kept. The library would turn others, such as `tsType` and `title`, into code from a page. */
const KEPT = `type enum const properties required additionalProperties items prefixItems anyOf oneOf allOf
  description $ref $defs`.split(/\s+/);
const UNIONS = ['anyOf', 'oneOf', 'allOf'];

/** The schema as the library should read it. Its `$ref`s get the prefix, and none leads to a file or a URL. */
function forTypes(node: Json, prefix: string): Json {
  if (!isObject(node)) return node;
  const kept = Object.fromEntries(Object.entries(node).filter(([key]) => KEPT.includes(key)));
  const { $ref, prefixItems, description, ...schema } = mapSubschemas(kept, (child) =>
    forTypes(child, prefix),
  );
  const [, name] = /^#\/\$defs\/ref(\d+)$/.exec(typeof $ref === 'string' ? $ref : '') ?? [];
  if (name) return { $ref: `#/$defs/${prefix}${name}` };
  if (typeof description === 'string') schema.description = description;
  if (prefixItems) Object.assign(schema, { additionalItems: schema.items ?? true, items: prefixItems });
  const isUnion = UNIONS.some((key) => key in schema);
  if (UNIONS.some((key) => Array.isArray(schema[key]) && schema[key].length === 0))
    return { tsType: 'never' };
  if (isUnion || !(typesOf(schema).includes('object') || schema.properties)) return schema;

  // Closed even where the schema is not, so that a misspelt key fails to compile.
  const names = Object.keys(asSchema(schema.properties));
  const needsOthers =
    Array.isArray(schema.required) && schema.required.some((key) => !names.includes(key as string));
  const isOpen = names.length === 0 || needsOthers || 'patternProperties' in node;
  if (names.length === 0 && schema.additionalProperties === false && !('patternProperties' in node))
    return { tsType: 'Record<string, never>' };
  // Beside named properties, an index signature compiles only when it takes anything.
  if (names.length > 0)
    return { ...schema, additionalProperties: isOpen || Boolean(schema.additionalProperties) };
  return { ...schema, additionalProperties: schema.additionalProperties || true };
}

/** A declaration file that gives `webmcp.call` the tools' names, inputs and values. */
export async function declarationsOf(shapes: ToolResults[]): Promise<string> {
  const $defs: JsonObject = {};
  const typeOf = (declared: JsonObject | null, prefix: string): Json => {
    const compiled = declared && compile(declared);
    if (!compiled || compiled.fault) return {};
    const { $defs: _, ...top } = compiled.schema;
    const { $defs: parts, ...schema } = standalone(top, compiled.schema);
    for (const [name, part] of Object.entries(asSchema(parts)))
      $defs[name.replace('ref', prefix)] = forTypes(part, prefix);
    return forTypes(schema, prefix);
  };

  // Two frames may offer one name.
  const byName = [...groupBy(shapes, ({ tool }) => tool.name)].sort(([a], [b]) => (a < b ? -1 : 1));
  const entries = byName.map(([name, alike], index) => {
    const inputs = alike.map(({ tool: { inputSchema } }, twin) =>
      typeOf(inputSchema && asInput(inputSchema), `Input${index}x${twin}x`),
    );
    const values = alike.flatMap((shape) => shape.values);
    const [{ tool }] = alike as [ToolResults];
    const value =
      values.length > 0 ? forTypes(inferSchema(values), '') : typeOf(tool.outputSchema, `Value${index}x`);
    const input = { anyOf: inputs.map((one) => (isEmpty(one) ? { tsType: 'object' } : one)) };
    return [
      name,
      {
        ...closed({ input: inputs.length > 1 ? input : (input.anyOf[0] as Json), value }),
        description: tool.description,
      },
    ];
  });

  const types = await toTypeScript({ ...closed(Object.fromEntries(entries) as JsonObject), $defs }, 'Tools', {
    bannerComment: `// ${HEADER} Run it again when the tools change.`,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    // What was never seen, such as the items of an empty list, can be read without a cast.
    unknownAny: false,
    $refOptions: { resolve: { external: false } },
    style: { singleQuote: true, bracketSpacing: true },
  });
  return `${types}\ndeclare global {\n  interface WebMCPTools extends Tools {}\n}\n`;
}

/** An empty `properties` is how a tool says that it takes nothing. */
function asInput(schema: JsonObject): JsonObject {
  const takesNothing =
    isObject(schema.properties) && isEmpty(schema.properties) && [schema.required ?? []].flat().length === 0;
  return { type: 'object', ...(takesNothing && { additionalProperties: false }), ...schema };
}

function isEmpty(schema: Json): boolean {
  return Object.keys(asSchema(schema)).length === 0;
}

function closed(properties: JsonObject): JsonObject {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
