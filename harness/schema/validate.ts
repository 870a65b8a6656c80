import type { ErrorObject } from 'ajv';
import { formatPath, isObject, type Json, type JsonObject, type JsonPath, valueAt } from '../util/json.js';
import { uniqueBy } from '../util/lists.js';
import { didYouMean, show } from '../util/text.js';
import { compile } from './compile.js';
import { assertShallow } from './guard.js';
import { relevantErrors } from './relevant-errors.js';
import { allowedValues, asSchema, resolve } from './walk.js';
import { demandOf, kindOf, listValues } from './wording.js';

export interface Problem {
  /** The field at fault. For a missing or unknown key, it ends in that key. */
  path: JsonPath;
  /** A whole sentence, which names the field and what is allowed. */
  message: string;
}

/** Empty when the value is valid, or when the schema does not compile. */
export function validate(schema: JsonObject | null, value: Json): Problem[] {
  if (schema === null) return [];
  const compiled = compile(schema);
  assertShallow('The value', value);
  const errors = compiled.errorsIn(value);
  if (errors.length === 0) return [];
  const problems = relevantErrors(errors, compiled.schema).map((error) =>
    explain(error, pathOf(error.instancePath, value), compiled.schema),
  );
  return uniqueBy(problems, ({ message }) => message);
}

/** Why the schema does not compile, or null when it does. */
export function schemaFault(schema: JsonObject | null): string | null {
  return schema === null ? null : compile(schema).fault;
}

function pathOf(pointer: string, value: Json): JsonPath {
  const path: JsonPath = [];
  for (const part of pointer.split('/').slice(1)) {
    const key = part.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(valueAt(value, path)) ? Number(key) : key);
  }
  return path;
}

function explain(error: ErrorObject, path: JsonPath, root: JsonObject): Problem {
  const { keyword, params } = error;
  const schema = isObject(error.parentSchema) ? (error.parentSchema as JsonObject) : {};
  const say = (at: JsonPath, words: string) => ({
    path: at,
    message: `${formatPath(at) || 'The value'} ${words}`,
  });
  const must = (demand: string) => say(path, `must ${demand}, but is ${show(error.data, 80)}.`);

  switch (keyword) {
    case 'required': {
      const key = params.missingProperty as string;
      return say([...path, key], `is required${expectation(valueAt(schema, ['properties', key]), root)}.`);
    }
    case 'requiredAny':
      return say(path, `must have one of the keys ${listValues(params.keys as string[])}.`);
    case 'dependentRequired':
      return say([...path, params.missingProperty as string], `is required with ${show(params.property)}.`);
    case 'additionalProperties':
    case 'unevaluatedProperties': {
      const key = (params.additionalProperty ?? params.unevaluatedProperty) as string;
      return say(
        [...path, key],
        `is not a known key.${keyHint(key, Object.keys(asSchema(schema.properties)))}`,
      );
    }
    case 'propertyNames': {
      const key = params.propertyName as string;
      const names = allowedValues(resolve(asSchema(error.schema as Json), root));
      const hint = names ? keyHint(key, names as string[]) : ` Keys must match ${show(error.schema, 80)}.`;
      return say([...path, key], `is not a known key.${hint}`);
    }
    case 'false schema':
      return say(path, 'is not allowed.');
    case 'items':
    case 'unevaluatedItems':
      return must(demandOf('maxItems', params.limit as number));
    case 'type':
    case 'enum':
    case 'const':
    case 'anyOf':
    case 'oneOf':
      if (params.passingSchemas) return say(path, 'must match exactly one alternative, but matches several.');
      return must(`be ${kindOf(schema, root)}`);
    default:
      return must(rangeOf(keyword, schema) ?? demandOf(keyword, error.schema as Json));
  }
}

function expectation(schema: Json | undefined, root: JsonObject): string {
  return isObject(schema) && (schema.type ?? schema.$ref ?? allowedValues(schema))
    ? `: ${kindOf(schema, root)}`
    : '';
}

function keyHint(key: string, keys: string[]): string {
  return keys.length === 0 ? '' : didYouMean(key, keys) || ` The keys are ${listValues(keys)}.`;
}

function rangeOf(keyword: string, { minimum, maximum }: JsonObject): string | null {
  const isRange = ['minimum', 'maximum'].includes(keyword) && minimum !== undefined && maximum !== undefined;
  return isRange ? `be from ${show(minimum)} to ${show(maximum)}` : null;
}
