import { asSchema, mapSubschemas, reachable } from '../schema/walk.js';
import { isObject, type Json, type JsonObject } from '../util/json.js';
import { unique } from '../util/lists.js';
import { freeName, show } from '../util/text.js';

/** The names that Anthropic's API takes. A form's `user[email]` is not one. */
const VALID_PROPERTY = /^[\w.-]{1,64}$/;
const LONGEST_STEM = 60;

/** The names by which a model knows one tool's parameters. They follow from the schema alone. */
export class PropertyAliases {
  readonly #aliases = new Map<string, string>();

  constructor(schema: JsonObject | null) {
    const names = [...reachable(schema, schema ?? {})].flatMap(({ properties }) =>
      isObject(properties) ? Object.keys(properties) : [],
    );
    const taken = new Set(names);
    for (const name of unique(names).filter((each) => !VALID_PROPERTY.test(each))) {
      const words = name
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .match(/[\w.-]+/g) ?? ['field'];
      const stem = words.join('_').slice(0, LONGEST_STEM);
      const numbered = (count: number) => `${stem}_${count}`;
      this.#aliases.set(name, freeName(stem, taken, numbered));
    }
  }

  /** The schema under the aliases. Each keeps its real name in its description, as an alias may have lost its sense. */
  rename(schema: JsonObject): JsonObject {
    const copy = mapSubschemas(schema, (child) => (isObject(child) ? this.rename(child) : child));
    const { properties, required } = copy;
    if (isObject(properties))
      copy.properties = Object.fromEntries(Object.entries(properties).map((entry) => this.#renamed(entry)));
    if (Array.isArray(required))
      copy.required = required.map((name) => this.#aliases.get(name as string) ?? name);
    return copy;
  }

  /** The model's input under the real names. */
  restore(input: JsonObject): JsonObject {
    const names = new Map([...this.#aliases].map(([name, alias]) => [alias, name]));
    const visit = (value: Json): Json => {
      if (Array.isArray(value)) return value.map(visit);
      if (!isObject(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [names.get(key) ?? key, visit(item)]),
      );
    };
    return visit(input) as JsonObject;
  }

  #renamed([name, schema]: [string, Json]): [string, Json] {
    const alias = this.#aliases.get(name);
    if (alias === undefined) return [name, schema];
    const own = asSchema(schema);
    const said = typeof own.description === 'string' ? `${own.description} ` : '';
    return [alias, { ...own, description: `${said}(The page calls it ${show(name)}.)` }];
  }
}
