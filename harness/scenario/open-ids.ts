import { sourcesIn } from '../journey/from-calls.js';
import { describesAnId, idsIn, namesAnId } from '../meaning/ids.js';
import type { Call } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import { sampleMatching } from '../schema/match-sample.js';
import { isConstraints, mismatches } from '../schema/match.js';
import { validate } from '../schema/validate.js';
import { allowedValues, asSchema, resolve, standalone, typesOf } from '../schema/walk.js';
import {
  formatPath,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  leaves,
  valueAt,
} from '../util/json.js';
import { inBoth, unlessEmpty } from '../util/lists.js';
import { wordsOfName } from '../util/text.js';

// Finds real ids for an expected call that leaves them open, as `{$any: true}` does. A made-up id would make the page
// fail.

export interface FilledIds {
  /** The expected arguments, with a real id for each open one. */
  input: JsonObject;
  /** The parameters for which there is none. */
  open: string[];
  /** The parameters whose id may be of another kind of thing, so that a refusal says nothing about the page. */
  guessed: string[];
}

interface KnownId {
  value: string | number;
  /** The names around it: the tool's, and the keys down to the id. */
  names: string[];
}

/** `earlier` is the calls so far, whose results supply the ids. */
export function fillOpenIds(expected: JsonObject, tool: Tool, earlier: Call[], prompt: string): FilledIds {
  const root = tool.inputSchema ?? {};
  const known = earlier.toReversed().flatMap(idsReturnedBy);
  const open: string[] = [];
  const guessed: string[] = [];

  const fill = (constraints: JsonObject, schema: JsonObject, path: JsonPath): Json => {
    const alone = standalone(schema, root);
    const forms = (id: string | number): Json[] => [id, String(id), [id], [String(id)]];
    const fitting = (ids: (string | number)[]) =>
      ids
        .flatMap(forms)
        .find((form) => mismatches(constraints, form).length + validate(alone, form).length === 0);
    const ofItsKind = known.filter((id) => isOfKind(id, path, tool));
    const sure = fitting(ofItsKind.map(({ value }) => value)) ?? memberOf(constraints, alone);
    if (sure !== undefined) return { $eq: sure };
    const hasForm = '$pattern' in constraints || '$contains' in constraints;
    const guess =
      fitting([...(hasForm ? idsIn(prompt) : []), ...known.map(({ value }) => value)]) ??
      (hasForm ? spelledBy(constraints, alone) : undefined);
    (guess === undefined ? open : guessed).push(formatPath(path));
    return guess === undefined ? constraints : { $eq: guess };
  };

  const visit = (wanted: Json, declared: Json | undefined, path: JsonPath): Json => {
    const schema = resolve(asSchema(declared), root);
    if (Array.isArray(wanted))
      return wanted.map((item, index) => visit(item, schema.items, [...path, index]));
    if (!isObject(wanted)) return wanted;
    if (isConstraints(wanted))
      return '$eq' in wanted || !takesAnyId(schema, path, root) ? wanted : fill(wanted, schema, path);
    const declaredAt = (key: string) => valueAt(schema, ['properties', key]);
    const unnamed = (Array.isArray(schema.required) ? (schema.required as string[]) : [])
      .filter((key) => !(key in wanted) && takesAnyId(resolve(asSchema(declaredAt(key)), root), [key], root))
      .map((key): [string, Json] => [key, { $any: true }]);
    const entries = [...Object.entries(wanted), ...unnamed];
    return Object.fromEntries(
      entries.map(([key, item]) => [key, visit(item, declaredAt(key), [...path, key])]),
    );
  };

  return { input: visit(expected, root, []) as JsonObject, open, guessed };
}

/** An id whose schema lists its values is not open. */
function takesAnyId(schema: JsonObject, path: JsonPath, root: JsonObject): boolean {
  const isId =
    namesAnId(path) || (typeof schema.description === 'string' && describesAnId(schema.description));
  return isId && !allowedValues(schema) && !allowedValues(resolve(asSchema(schema.items), root));
}

function idsReturnedBy(call: Call): KnownId[] {
  if (call.outcome !== 'ok') return [];
  return sourcesIn(call, 0)
    .filter(({ path, nthId }) => nthId !== undefined || namesAnId(path))
    .map(({ value, path, nthId }) => ({
      value,
      names: nthId === undefined ? [call.tool, ...path.filter((key) => typeof key === 'string')] : [],
    }));
}

/** `orderId` is of the kind of an `orderId`, of `orders[0].id`, and of the `id` that `placeOrder` returns. */
function isOfKind({ names }: KnownId, path: JsonPath, tool: Tool): boolean {
  const nounsOf = (name = '') =>
    wordsOfName(name)
      .filter((word) => !namesAnId([word]))
      .map((word) => word.replace(/s$/, ''));
  const wanted =
    unlessEmpty(nounsOf(path.findLast((key) => typeof key === 'string'))) ?? nounsOf(tool.name).slice(-1);
  const held = unlessEmpty(nounsOf(names.at(-1))) ?? names.flatMap((name) => nounsOf(name));
  return inBoth(wanted, held).length > 0;
}

/** A list that must contain an id names that id. */
function memberOf({ $contains }: JsonObject, schema: JsonObject): Json | undefined {
  const isNamed = typeof $contains === 'string' || typeof $contains === 'number';
  return isNamed && typesOf(schema).includes('array') ? [$contains] : undefined;
}

/** The id that a pattern such as `^mug-1$` spells out. */
function spelledBy(constraints: JsonObject, schema: JsonObject): Json | undefined {
  const sample = sampleMatching(constraints, schema);
  const written = JSON.stringify([constraints.$pattern, constraints.$contains])
    .replaceAll('\\', '')
    .toLowerCase();
  const ids = [...leaves(sample)].map(({ value }) => String(value).toLowerCase());
  return ids.every((id) => id.length > 1 && written.includes(id)) ? sample : undefined;
}
