// One tool's declaration: recorded from two runs, and compared with a later one.
import { isDeepStrictEqual } from 'node:util';
import type { Difference } from '../records/change.js';
import type { Tool } from '../records/tool.js';
import { diffSchemas } from '../schema/diff/index.js';
import { isObject, type Json, type JsonObject, leaves, valueAt } from '../util/json.js';
import type { Declaration } from './format/baseline.js';
import { maskText } from './text/mask-differences.js';
import { matchesText } from './text/match.js';
import { hasMask } from './text/tokens.js';

const PROSE = ['description', 'title'];
const masked = (a: string, b: string) => maskText(a, b, { input: {}, byShape: false, isTimeless: true });

function isBranch(value: Json | undefined): value is JsonObject | Json[] {
  return (
    isObject(value) ||
    (Array.isArray(value) && value.every((item) => isObject(item) && item.const === undefined))
  );
}

/** Masks the prose, and leaves out the keywords that vary, such as an `enum` of the coming days. */
function maskSchema(a: JsonObject | Json[], b: Json | undefined, path: string[], varies: string[][]): Json {
  const entries = Object.entries(a).flatMap(([key, value]): [string, Json][] => {
    const other = valueAt(b, [key]);
    if (isBranch(value) && isBranch(other)) return [[key, maskSchema(value, other, [...path, key], varies)]];
    if (PROSE.includes(key) && typeof value === 'string' && typeof other === 'string')
      return [[key, masked(value, other)]];
    const isUnstable =
      key !== 'pattern' &&
      key !== 'format' &&
      [...leaves(value)].some(
        (leaf) => typeof leaf.value === 'string' && hasMask(masked(leaf.value, leaf.value)),
      );
    if (Array.isArray(a) || (isDeepStrictEqual(value, other) && !isUnstable)) return [[key, value]];
    varies.push([...path, key]);
    return [];
  });
  return Array.isArray(a) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** The live schema without what the recorded one leaves out, and with its masks where the prose fits them. */
function alignSchema(live: Json, recorded: Json | undefined, path: string[], varies: string[][]): Json {
  if (typeof live === 'string')
    return typeof recorded === 'string' && matchesText(recorded, live) ? recorded : live;
  if (typeof live !== 'object' || live === null) return live;
  const entries = Object.entries(live)
    .filter(([key]) => !varies.some((left) => isDeepStrictEqual(left, [...path, key])))
    .map(
      ([key, value]) => [key, alignSchema(value, valueAt(recorded, [key]), [...path, key], varies)] as const,
    );
  return Array.isArray(live) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

export function declarationOf(a: Tool, b: Tool, frame: string | undefined): Declaration {
  const varies: string[][] = [];
  const inputSchema = a.inputSchema && (maskSchema(a.inputSchema, b.inputSchema, [], varies) as JsonObject);
  const kind = a.kind === 'form' ? a.kind : null;
  const all = {
    ...a,
    description: masked(a.description, b.description),
    inputSchema,
    kind,
    frame,
    varies: varies.length > 0 && varies,
  };
  const given = Object.entries(all).filter(
    ([, value]) => value !== null && value !== false && value !== undefined,
  );
  return Object.fromEntries(given) as unknown as Declaration;
}

export function toolOf({ varies: _, frame: __, ...declared }: Declaration): Tool {
  const flags = {
    readOnly: false,
    consequential: false,
    untrustedContent: false,
    debugging: false,
    autosubmit: false,
  };
  return {
    title: null,
    inputSchema: null,
    outputSchema: null,
    kind: 'script',
    method: null,
    frame: null,
    ...flags,
    ...declared,
  };
}

/** How the live input schema differs, apart from what the recording found unstable. */
export function schemaDifferences(declared: Declaration, now: Tool): Difference[] {
  const old = toolOf(declared);
  const schema =
    now.inputSchema &&
    (alignSchema(now.inputSchema, old.inputSchema, [], declared.varies ?? []) as JsonObject);
  return diffSchemas(old.inputSchema, schema);
}

/** Whether a new tool is plainly one that is gone, under another name. */
export function isRenaming(gone: Declaration, tool: Tool): boolean {
  const parameters = (schema: JsonObject | null | undefined) =>
    Object.keys(isObject(schema?.properties) ? schema.properties : {})
      .sort()
      .join();
  const bare = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const sameParameters = parameters(gone.inputSchema) === parameters(tool.inputSchema);
  return (
    matchesText(gone.description, tool.description) ||
    bare(gone.name) === bare(tool.name) ||
    (sameParameters && parameters(tool.inputSchema) !== '')
  );
}
