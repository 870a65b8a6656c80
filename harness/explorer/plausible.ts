import { parseDocument } from 'yaml';
import { type FieldKind, kindOfField } from '../meaning/fields.js';
import { says } from '../meaning/lexicon.js';
import { validate } from '../schema/validate.js';
import { type Json, type JsonObject, leaves } from '../util/json.js';

/** Wednesdays far ahead give the same answers on every run. */
const FAR_DATES = { first: ['2036-05-14', '2036-06-18'], last: ['2036-05-21', '2036-06-25'] };
/** For a site that takes only the coming days. */
const NEAR_DATES = { first: ['${today+7}', '${today+3}'], last: ['${today+14}', '${today+10}'] };
const TIMES = ['14:00', '19:30', '10:00'];

const BY_FORMAT: Record<string, string[]> = {
  time: TIMES,
  email: ['ada@example.com', 'grace@example.com'],
  uri: ['https://example.com/page'],
  url: ['https://example.com/page'],
};

const BY_KIND: Record<FieldKind, string[]> = {
  email: BY_FORMAT.email ?? [],
  phone: ['2025550143', '(202) 555-0156', '+12025550178'],
  url: BY_FORMAT.uri ?? [],
  time: [...TIMES, '2:30 PM', '1:00 PM'],
  colour: ['#3366cc', '#cc6633', 'green'],
  postcode: ['10001', '94103'],
  destination: ['Paris', 'Lisbon', 'New York'],
  origin: ['London', 'Berlin'],
  country: ['US', 'France'],
  street: ['12 Example Street'],
  firstName: ['Ada', 'Grace'],
  lastName: ['Example', 'Sample'],
  name: ['Ada Example', 'Grace Sample'],
};

/** Forms put a regular expression in `format`. */
const FORM_FORMATS = [...TIMES, '2036-05', '2036-W20', '2036-05-14T14:00', '#3366cc'];

export const FREE_TEXT = ['Sample text', 'Another sample', 'Third example', 'Further words'];

/** Values in the format that the schema or the parameter's name asks for. Dates may be links. */
export function formatted(name: string, { format, description }: JsonObject, near: boolean): string[] {
  const dates = near ? NEAR_DATES : FAR_DATES;
  const isDate =
    format === 'date' ||
    (format === undefined &&
      (says(name, 'dateFields') || /YYYY-MM-DD(?!T)/i.test(JSON.stringify(description ?? ''))));
  if (isDate) return says(name, 'periodEnds') ? dates.last : dates.first;
  if (format === 'date-time') return dates.first.map((date) => `${date}T14:00:00Z`);
  if (typeof format !== 'string') return [];
  if (!format.startsWith('^')) return BY_FORMAT[format] ?? [];
  return FORM_FORMATS.filter((value) => validate({ pattern: format }, value).length === 0);
}

/** Text that a person might type into a field of this name. */
export function typical(name: string): string[] {
  const kind = kindOfField(name);
  return kind ? BY_KIND[kind] : [];
}

/** Text in a syntax that only the description names. A form's `type="email"` leaves no trace in its schema. */
export function described(description: string): string[] {
  const kind = (['email', 'phone', 'url'] as const).find((one) => says(description, `${one}Fields`));
  return kind ? BY_KIND[kind].slice(0, 2) : [];
}

/** The lists and objects that a description spells out, as JSON or as JavaScript would. */
export function wholeExamples(description: string): Json[] {
  const found: Json[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of description.matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{}]/g)) {
    if ('[{'.includes(token) && depth++ === 0) start = index;
    if (!']}'.includes(token) || depth === 0 || --depth > 0) continue;
    const { contents, errors } = parseDocument(description.slice(start, index + 1));
    const value = errors.length === 0 ? (contents?.toJSON() as Json) : null;
    // `{ name, size }` and `[optional]` are prose.
    if (
      value &&
      /["'\d]/.test(description.slice(start, index)) &&
      [...leaves(value)].every((leaf) => leaf.value !== null)
    )
      found.push(value);
  }
  return found;
}

/** Numbers that differ between parameters, so that a mix-up of two shows. `position` is the parameter's. */
export function numbersFor({ minimum, maximum }: JsonObject, position: number): Json[] {
  const low = typeof minimum === 'number' ? minimum : 0;
  const span = typeof maximum === 'number' ? maximum - low : 0;
  const spread = (span > 0 ? [0.4, 0.15, 0.7] : []).map(
    (share) => low + span * ((share + position * 0.17) % 1),
  );
  const inRange = span > 20 && span <= 1000 ? spread.map(Math.round) : [];
  const small = [2, 3, 5].map((count) => Math.max(count + position, low));
  return [
    ...inRange,
    ...small,
    ...spread.map((value) => Math.round(value * 100) / 100),
    ...spread.map(Math.round),
    1,
  ];
}

/** Figures from among those that the site shows, so that a bound keeps some items and drops others. */
export function numbersAmong(figures: number[], name: string): number[] {
  const [lowest, highest] = [figures[0] ?? 0, figures.at(-1) ?? 0];
  if (figures.length < 2) return [];
  const shares = says(name, 'lowerBounds') ? [0.4, 0.15, 0.7] : [0.6, 0.85, 0.3];
  return shares.map((share) =>
    figures.length > 3
      ? (figures[Math.round(share * (figures.length - 1))] as number)
      : roundedLike(lowest + share * (highest - lowest), highest - lowest),
  );
}

function roundedLike(value: number, span: number): number {
  return span >= 2 ? Math.round(value) : Math.round(value * 100) / 100;
}

export function hasFarDate(input: JsonObject): boolean {
  return Object.values(FAR_DATES)
    .flat()
    .some((date) => JSON.stringify(input).includes(date));
}
