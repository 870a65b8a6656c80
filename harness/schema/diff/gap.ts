import type { Json, JsonPath } from '../../util/json.js';
import type { Limit } from './bounds.js';
import type { Slot } from './slot.js';

/** What one schema asks for and the other does not. */
export type Demand =
  | { rule: 'values'; values: Json[] }
  | { rule: 'kind'; from: Slot; to: Slot }
  | { rule: 'limit'; limit: Limit; looser?: Limit; spellsOutFormat?: boolean }
  | { rule: 'required'; isNew: boolean; keepsDefault: boolean }
  /** `wasInvited`: the schema allowed undeclared keys on purpose, by `additionalProperties` or as a free-form object. */
  | { rule: 'closed'; wasInvited: boolean };

/** A reason why a value of one schema may not fit another. Only a counterexample makes it certain. */
export type Gap = Demand & {
  path: JsonPath;
  /** Values that might show it, the best first. */
  counterexamples: () => Iterable<Json>;
};

export function* filter<T>(values: Iterable<T>, keep: (value: T) => boolean): Generator<T> {
  for (const value of values) if (keep(value)) yield value;
}
