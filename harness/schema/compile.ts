import { createRequire } from 'node:module';
import type { Ajv2020, ErrorObject, ValidateFunction } from 'ajv/dist/2020.js';
import { messageOf } from '../util/errors.js';
import type { Json, JsonObject } from '../util/json.js';
import { assertShallow, withinDeadline } from './guard.js';
import { normalize } from './normalize.js';
import { regexOf } from './regex.js';

export interface Compiled {
  /** The schema as draft 2020-12. Errors point into this copy. */
  schema: JsonObject;
  /** Why it does not compile. Such a schema finds no errors. */
  fault: string | null;
  errorsIn(value: Json): ErrorObject[];
}

const MOST_CACHED = 2000;
const TIME = /^([01]\d|2[0-3]):[0-5]\d(:([0-5]\d|60)(\.\d+)?)?(z|[+-]\d\d(:?\d\d)?)?$/i;
/** Keywords whose validation may never end. Only their schemas get a deadline, which costs a thread. */
const MAY_NOT_END =
  /"(pattern|patternProperties|\$ref|\$dynamicRef|\$recursiveRef)":|"format":"(?!date|time)/;

const require = createRequire(import.meta.url);
const byIdentity = new WeakMap<JsonObject, Compiled>();
const byText = new Map<string, Compiled>();

export function compile(schema: JsonObject): Compiled {
  const known = byIdentity.get(schema);
  if (known) return known;
  assertShallow('The schema', schema);
  const text = JSON.stringify(schema);
  const compiled = byText.get(text) ?? build(JSON.parse(text) as JsonObject);
  if (byText.size >= MOST_CACHED) byText.clear();
  byText.set(text, compiled);
  byIdentity.set(schema, compiled);
  return compiled;
}

/** 19.99 is a multiple of 0.01, although floating-point division says otherwise. */
export function isMultiple(value: number, step: number): boolean {
  const steps = value / step;
  return Math.abs(steps - Math.round(steps)) <= Math.abs(steps) * 4 * Number.EPSILON;
}

function build(declared: JsonObject): Compiled {
  const ajv = createAjv();
  let schema: JsonObject;
  let check: ValidateFunction;
  try {
    schema = normalize(declared);
    check = ajv.compile(schema);
  } catch (error) {
    const fault = error instanceof RangeError ? 'a $ref leads back to itself' : messageOf(error);
    return { schema: declared, fault, errorsIn: () => [] };
  }
  const run = (value: Json) => (check(value) ? [] : (check.errors ?? []));
  const guarded = (value: Json) => withinDeadline('Validating against the schema', () => run(value));
  return { schema, fault: null, errorsIn: MAY_NOT_END.test(JSON.stringify(schema)) ? guarded : run };
}

/** One instance a schema, so that no `$id` collides. It loads on first use, as most commands need none. */
function createAjv(): Ajv2020 {
  const Ajv = require('ajv/dist/2020.js') as typeof Ajv2020;
  const addFormats = require('ajv-formats') as (ajv: Ajv2020, options: { keywords: boolean }) => void;
  const ajv = new Ajv({
    strict: false,
    strictNumbers: true,
    logger: false,
    meta: false,
    validateSchema: false,
    allErrors: true,
    verbose: true,
    messages: false,
    ownProperties: true,
    inlineRefs: false,
    code: {
      optimize: false,
      regExp: Object.assign((source: string) => regexOf(source), { code: 'regexOf' }),
    },
  });
  addFormats(ajv, { keywords: false });
  return (
    ajv
      .addFormat('time', TIME)
      // As browsers and zod read a URL. RFC 3986 alone would refuse `?filter[size]=m` and `https://müller.example`.
      .addFormat('uri', (text) => URL.canParse(text))
      .addFormat('url', (text) => URL.canParse(text))
      .addFormat('uri-reference', (text) => URL.canParse(text, 'https://example.com'))
      .removeKeyword('multipleOf')
      .addKeyword({
        keyword: 'multipleOf',
        type: 'number',
        schemaType: 'number',
        errors: false,
        validate: (step: number, value: number) => isMultiple(value, step),
      })
  );
}
