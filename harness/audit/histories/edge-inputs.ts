// Valid inputs at a schema's edges. They are always the same, so that a run repeats.
import { namesAnId } from '../../meaning/ids.js';
import { followsClock } from '../../properties/rows.js';
import { contextOf } from '../../records/call.js';
import { parametersIn } from '../../schema/fields.js';
import { textOfLength } from '../../schema/plain-values.js';
import { validate } from '../../schema/validate.js';
import { allowedValues, typesOf } from '../../schema/walk.js';
import type { Json, JsonObject } from '../../util/json.js';
import type { Sample } from '../evidence.js';

const AWKWARD_TEXT = `Zoë's "café" & 東京 🙂`;
const LONGEST_TEXT = 5000;
const MOST_OPTIONS = 3;

const schemaOf = ({ call }: Sample) => contextOf(call).tool.inputSchema;

export function requiredOf(sample: Sample): string[] {
  const required = schemaOf(sample)?.required;
  return Array.isArray(required) ? required.map(String) : [];
}

export const fits = (sample: Sample, name: string, value: Json) =>
  validate(schemaOf(sample), { ...sample.call.input, [name]: value }).length === 0;

/** The sample with another input. Its `call` stays the one that worked. */
export const withInput = <Some extends Sample>(sample: Some, input: JsonObject): Some => ({
  ...sample,
  step: { ...sample.step, input },
});

export const only = (input: JsonObject, keeps: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(input).filter(([name]) => keeps(name)));

/** An id, or a value that came from an answer, says which row is meant. */
const namesRow = ({ step, call }: Sample, name: string) =>
  namesAnId([name]) || JSON.stringify(step.input[name]) !== JSON.stringify(call.input[name]);

/** An address, a date or a code may have a form that its schema does not state. */
const isProse = (value: Json | undefined) =>
  value === undefined ||
  (typeof value === 'string' && !followsClock(value) && !/[@/#]|^\P{L}*$/u.test(value));

type Edge = 'least' | 'greatest' | 'awkward';

function edgesOf(schema: JsonObject, usual: Json | undefined): Partial<Record<Edge, Json>> {
  const options = allowedValues(schema);
  if (options) return { least: options[0], greatest: options.at(-1) };
  const types = typesOf(schema);
  if (types.includes('boolean')) return { least: false, greatest: true };
  if (!types.includes('string')) return { least: schema.minimum, greatest: schema.maximum };
  if (schema.format || schema.pattern || !isProse(usual)) return {};
  const { maxLength } = schema;
  if (typeof maxLength !== 'number') return { awkward: AWKWARD_TEXT };
  return {
    awkward: Array.from(AWKWARD_TEXT).slice(0, maxLength).join('').trim(),
    greatest: textOfLength(Math.min(maxLength, LONGEST_TEXT)),
  };
}

function valuesAt(sample: Sample, edge: Edge): JsonObject {
  return Object.fromEntries(
    parametersIn(schemaOf(sample)).flatMap(({ name, schema }) => {
      const value = edgesOf(schema, sample.call.input[name])[edge];
      return value !== undefined && !namesRow(sample, name) && fits(sample, name, value)
        ? [[name, value]]
        : [];
    }),
  );
}

function distinct(inputs: JsonObject[]): JsonObject[] {
  const texts = inputs.map((input) =>
    JSON.stringify(Object.entries(input).sort(([a], [b]) => a.localeCompare(b))),
  );
  return inputs.filter((_, index) => texts.lastIndexOf(texts[index] ?? '') === index);
}

/** The usual input comes last. After the greatest values, an update gets each optional field alone. */
export function inputsToWrite(sample: Sample, isUpdate: boolean): JsonObject[] {
  const usual = sample.step.input;
  const [least, greatest, awkward] = (['least', 'greatest', 'awkward'] as const).map((edge) =>
    valuesAt(sample, edge),
  );
  const bare = only(usual, (name) => requiredOf(sample).includes(name) || namesRow(sample, name));
  const alone = Object.entries({ ...usual, ...awkward, ...least })
    .filter(([name]) => !(name in bare))
    .slice(0, MOST_OPTIONS)
    .map(([name, value]) => ({ ...bare, [name]: value }));
  const rest = isUpdate ? alone : [{ ...bare, ...only(least ?? {}, (name) => name in bare) }];
  return distinct([
    { ...usual, ...awkward },
    { ...usual, ...least },
    { ...usual, ...greatest },
    ...rest,
    usual,
  ]);
}

/** Each option and each bound of a read, one at a time. */
export function inputsToRead(sample: Sample): JsonObject[] {
  const bare = only(sample.step.input, (name) => requiredOf(sample).includes(name));
  const varied = parametersIn(schemaOf(sample)).flatMap(({ name, schema }) => {
    const isNumber = typesOf(schema).some((type) => type === 'integer' || type === 'number');
    const values =
      allowedValues(schema)?.slice(0, MOST_OPTIONS) ??
      (isNumber ? [Math.max(1, Number(schema.minimum ?? 1))] : []);
    return values
      .filter((value) => !namesAnId([name]) && fits(sample, name, value))
      .map((value) => ({ ...bare, [name]: value }));
  });
  return distinct([bare, ...varied]).slice(0, 3 * MOST_OPTIONS);
}

/** An id of the same form, which no row is likely to have. */
export function unknownIdLike(id: string | number): string | number {
  if (typeof id === 'number') return 987_654_321;
  if (/^[\da-f-]{24,}$/i.test(id)) return `${id.slice(0, -12)}987654321000`;
  return /\d$/.test(id) ? id.replace(/\d+$/, '987654321') : `${id}987654321`;
}
