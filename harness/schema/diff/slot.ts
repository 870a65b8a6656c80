import { HarnessError } from '../../util/errors.js';
import { isObject, type Json, type JsonObject, jsonType } from '../../util/json.js';
import { compile, type Compiled } from '../compile.js';
import { allowedValues, asSchema, refTarget, standalone, typesOf } from '../walk.js';
import { fingerprint } from './fingerprint.js';

const TYPES = ['string', 'number', 'boolean', 'object', 'array', 'null'] as const;
/** Counted rather than timed, so that a busy machine gives the same answer. */
const MOST_STEPS = 50_000;

/** One alternative of a schema, with its `$ref`s, `allOf`s and unions multiplied out. */
export interface Shape {
  tree: Tree;
  type: (typeof TYPES)[number];
  /** A value must satisfy the own keywords of each. The outermost comes first. */
  parts: JsonObject[];
  /** When the values can be listed: all that might be valid. */
  values: Json[] | null;
}

/** One whole schema. It hands out one slot for each list of sub-schemas, which is how loops are seen. */
export class Tree {
  readonly #ids = new Map<Json, number>();
  readonly #slots = new Map<string, Slot>();
  #steps = 0;

  constructor(readonly root: JsonObject) {}

  slot(schemas: (Json | undefined)[]): Slot {
    const present = [...new Set(schemas)].filter((schema) => schema !== undefined);
    for (const schema of present) this.#ids.set(schema, this.#ids.get(schema) ?? this.#ids.size);
    const key = present.map((schema) => this.#ids.get(schema)).join();
    const slot = this.#slots.get(key) ?? new Slot(this, present.map(asSchema));
    this.#slots.set(key, slot);
    return slot;
  }

  spend(steps = 1): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new HarnessError('They have too many alternatives.');
  }
}

/** A place for a value, and the schemas that all apply to it. */
export class Slot {
  #shapes?: Shape[];
  #compiled?: Compiled;
  #fingerprint?: string;

  constructor(
    readonly tree: Tree,
    readonly schemas: JsonObject[],
  ) {}

  get shapes(): Shape[] {
    this.#shapes ??= alternatives({ allOf: this.schemas }, this.tree, []).flatMap((parts) =>
      shapesOf(parts, this.tree),
    );
    return this.#shapes;
  }

  get fingerprint(): string {
    this.#fingerprint ??= fingerprint({ allOf: this.schemas }, this.tree.root);
    return this.#fingerprint;
  }

  /** ajv's own verdict. */
  accepts(value: Json): boolean {
    this.#compiled ??= compile(standalone({ allOf: this.schemas }, this.tree.root));
    if (this.#compiled.fault) throw new HarnessError(`A part does not compile: ${this.#compiled.fault}.`);
    return this.#compiled.errorsIn(value).length === 0;
  }
}

/** The pairs that are being compared. A recursive schema stops when it meets one again. */
export type Pairs = [Slot, Slot][];

export function isRevisited(pairs: Pairs, before: Slot, after: Slot): boolean {
  return pairs.some(([a, b]) => a.fingerprint === before.fingerprint && b.fingerprint === after.fingerprint);
}

function alternatives(declared: Json, tree: Tree, trail: Json[]): JsonObject[][] {
  if (trail.includes(declared)) throw new HarnessError('A $ref leads back to itself.');
  const schema = asSchema(declared);
  if (schema.not === true || (isObject(schema.not) && Object.keys(schema.not).length === 0)) return [];

  const expand = (child: Json) => alternatives(child, tree, [...trail, declared]);
  const required = [refTarget(schema.$ref, tree.root) ?? [], schema.allOf ?? []].flat();
  // A list of options stays whole: a select may have hundreds.
  const unions = allowedValues(schema)
    ? []
    : [schema.anyOf, schema.oneOf].filter((union) => Array.isArray(union));

  let combined = [[schema]];
  for (const choices of [...required.map(expand), ...unions.map((union) => union.flatMap(expand))]) {
    tree.spend(combined.length * choices.length);
    combined = combined.flatMap((parts) => choices.map((choice) => [...parts, ...choice]));
  }
  return combined;
}

function shapesOf(parts: JsonObject[], tree: Tree): Shape[] {
  const options = parts.map(allowedValues).find((values) => values !== null);
  const allows = (part: JsonObject, type: string) =>
    typesOf(part).length === 0 || typesOf(part).some((own) => own.replace('integer', 'number') === type);

  return TYPES.filter((type) => parts.every((part) => allows(part, type))).flatMap((type) => {
    const everyValue = type === 'boolean' ? [true, false] : type === 'null' ? [null] : null;
    const values = options?.filter((value) => jsonType(value) === type) ?? everyValue;
    return values?.length === 0 ? [] : [{ tree, type, parts, values }];
  });
}
