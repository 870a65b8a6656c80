import type { ValueSource } from '../journey/from-calls.js';
import { escapeLinks, resolveLinks } from '../journey/links.js';
import { roleOf } from '../meaning/tool-roles.js';
import { kindOfField } from '../meaning/fields.js';
import { says } from '../meaning/lexicon.js';
import type { Tool } from '../records/tool.js';
import { Secrets } from '../safety/secrets.js';
import { quotations, quotedExamples } from '../schema/examples.js';
import { sample } from '../schema/sample.js';
import { validate } from '../schema/validate.js';
import { asSchema, resolve, standalone, typesOf } from '../schema/walk.js';
import { isObject, type Json, type JsonObject, parseIfJson } from '../util/json.js';
import type { CandidateValue, CandidateValues } from './candidate-values.js';
import { type Wanted, wantedBy } from './wanted.js';
import { listedIn, MOST_CHOICES, parametersOf } from './parameters.js';
import type { ExploreOptions } from './options.js';
import { handleFor } from './row-handles.js';
import {
  described,
  formatted,
  FREE_TEXT,
  numbersAmong,
  numbersFor,
  typical,
  wholeExamples,
} from './plausible.js';

/** A value, and how a journey writes it down. */
interface Choice {
  value: Json;
  write: (link: (source: ValueSource) => string) => Json;
  source?: ValueSource;
  /** Set when it holds text that nothing on the site suggested, with whether that stands for an id. */
  madeUp?: { id: boolean };
}

export interface Input extends Choice {
  value: JsonObject;
  /** It is sent only to see whether the tool reads its input. */
  isControl?: boolean;
}

/** The optional parameters to send: none, all, the one at this position, or those named. */
export type Optional = 'none' | 'all' | number | string[];

const DEEPEST = 4;

const literal = (value: Json): Choice => ({ value, write: () => escapeLinks(value) });
const dated = (written: string): Choice => ({
  value: resolveLinks(written, {}, new Secrets()),
  write: () => written,
});
const fromCandidate = ({ value, source }: CandidateValue): Choice =>
  source ? { value, source, write: (link) => link(source) } : literal(value);

function madeUpIn(parts: Choice[]): Choice['madeUp'] {
  return parts.some(({ madeUp }) => madeUp) ? { id: parts.some(({ madeUp }) => madeUp?.id) } : undefined;
}

function listOf(items: Choice[]): Choice {
  return {
    value: items.map(({ value }) => value),
    write: (link) => items.map(({ write }) => write(link)),
    madeUp: madeUpIn(items),
  };
}

/** Makes up inputs for one tool. */
export class Inputs {
  readonly #root: JsonObject;

  constructor(
    private readonly tool: Tool,
    private readonly candidates: CandidateValues,
    private readonly learned: { nearDates: boolean; hints: string[]; sent: ReadonlySet<Json> } & Pick<
      ExploreOptions,
      'sharesData' | 'isLive'
    >,
  ) {
    this.#root = tool.inputSchema ?? {};
  }

  /** A valid input, or null. Each `turn` takes the next choice for every parameter; `optional` says which others to add. */
  make(turn: number, optional: Optional): Input | null {
    const example = wholeExamples(this.tool.description).filter(isObject)[turn];
    const isInput = example && Object.keys(example).every((name) => name in asSchema(this.#root.properties));
    for (const input of [
      isInput && optional === 'none' && { ...literal(example), value: example },
      this.#object(this.#root, turn, optional, 0),
      this.#object(this.#root, turn, 'none', 0),
    ]) {
      if (input && validate(this.#root, input.value).length === 0) return input;
    }
    const sampled = sample({ ...this.#root, type: 'object' }, turn);
    return isObject(sampled) ? { ...literal(sampled), value: sampled } : null;
  }

  /** `base` with other values for some parameters, or null if that is not valid. */
  vary(base: Input, values: JsonObject): Input | null {
    const value = { ...base.value, ...values };
    if (validate(this.#root, value).length > 0) return null;
    return {
      value,
      madeUp: base.madeUp,
      write: (link) => Object.assign({}, base.write(link), escapeLinks(values)),
    };
  }

  #object(given: JsonObject, turn: number, optional: Optional, depth: number): Input | null {
    const { properties, required } = resolve(given, this.#root);
    const picked: [string, Choice][] = [];
    for (const [position, [name, child]] of Object.entries(asSchema(properties)).entries()) {
      const needed = [required, optional].some((names) => Array.isArray(names) && names.includes(name));
      if (!needed && optional !== 'all' && optional !== position) continue;
      const full = optional !== 'none';
      const choices = this.#choices(name, resolve(asSchema(child), this.#root), {
        position,
        needed,
        full,
        depth,
        beside: picked.findLast(([, { source }]) => source)?.[1].source,
      });
      // Two parameters, such as `from` and `to`, should get different values.
      const unused = choices.filter(
        ({ value }) => typeof value !== 'string' || !picked.some(([, other]) => other.value === value),
      );
      const choice = unused[turn % unused.length] ?? choices[turn % choices.length];
      if (choice) picked.push([name, choice]);
      else if (needed) return null;
    }
    return {
      value: Object.fromEntries(picked.map(([name, { value }]) => [name, value])),
      madeUp: madeUpIn(picked.map(([, choice]) => choice)),
      write: (link) => Object.fromEntries(picked.map(([name, { write }]) => [name, write(link)])),
    };
  }

  #choices(name: string, schema: JsonObject, place: Place): Choice[] {
    const check = standalone(schema, this.#root);
    const found = new Map<string, Choice>();
    const add = (choices: Choice[]) => {
      for (const choice of choices) {
        const key = JSON.stringify(choice.value);
        if (found.size < MOST_CHOICES && !found.has(key) && validate(check, choice.value).length === 0)
          found.set(key, choice);
      }
    };
    // A site that takes only some dates has a timetable: a film, its day and its time must belong together.
    const wanted = wantedBy(this.tool, name, schema);
    const madeUp = (value: Json): Choice => ({ ...literal(value), madeUp: { id: wanted.isId } });
    if (this.learned.sharesData && !this.tool.readOnly && !listedIn(schema))
      add(this.candidates.madeRows.flatMap((row) => handleFor(row, wanted) ?? []));
    if (found.size === 0 && this.learned.nearDates && place.beside)
      add(this.candidates.beside(place.beside, wanted).map(fromCandidate));
    if (found.size === 0) {
      const informed = [
        ...wholeExamples(wanted.description).map(literal),
        ...this.#informed(wanted, schema, place),
      ];
      // Live data may not hold a value tomorrow, so one that is taken anew from an answer comes first.
      const looksUp = this.learned.isLive && (wanted.isId || roleOf(this.tool) === 'reads');
      add(looksUp ? informed.toSorted((a, b) => Number(!a.source) - Number(!b.source)) : informed);
    }
    // A made-up filter or id would only spoil a call that works without it.
    const isNarrowing = wanted.isId || roleOf(this.tool) === 'reads';
    if (found.size === 0 && (place.needed || !isNarrowing))
      add(
        [
          ...described(wanted.description),
          ...FREE_TEXT,
          ...(wanted.isId && isNumeric(schema) ? [1, 2] : []),
        ].map(madeUp),
      );
    if (found.size === 0 && place.needed)
      add([0, 1, 2].map((seed) => madeUp(sample(schema, seed, this.#root) ?? null)));
    // An update to the value that is already there shows nothing.
    const isStale = ({ value }: Choice) =>
      !place.needed &&
      !wanted.isId &&
      !listedIn(schema) &&
      roleOf(this.tool) === 'changes' &&
      this.learned.sent.has(value);
    return [...found.values()].sort((a, b) => Number(isStale(a)) - Number(isStale(b)));
  }

  #informed(wanted: Wanted, schema: JsonObject, place: Place): Choice[] {
    const { name, description } = wanted;
    const types = typesOf(schema);
    const defaults = schema.default === undefined ? [] : [schema.default];
    const listed = listedIn(schema);
    if (listed) return listed.map(literal);
    if (place.depth < DEEPEST && (types.includes('object') || types.includes('array')))
      return this.#nested(name, schema, place);

    const isNumber = isNumeric(schema);
    const quoted = quotedExamples(description);
    const examples = [
      ...(Array.isArray(schema.examples) ? schema.examples : []),
      ...quoted.map((text) => (isNumber ? parseIfJson(text) : text)),
    ];
    const declared = [...examples, ...defaults].map(literal);
    // An id may be a number in one place and text in another.
    const retyped = (candidate: CandidateValue): CandidateValue =>
      isNumber === (typeof candidate.value === 'number') || types.length !== 1
        ? candidate
        : { value: isNumber ? Number(candidate.value) : String(candidate.value) };
    const fitting = this.candidates.for(wanted);
    const choicesOf = (some: CandidateValue[]) =>
      some
        .map(retyped)
        .filter(({ value }) => !Number.isNaN(value))
        .map(fromCandidate);
    const known = choicesOf(fitting);
    const hints = this.learned.hints.map(literal);
    if (says(name, 'positionFields', 'end') && isNumber) return [...examples, 0, 1].map(literal);
    if (wanted.isId && !kindOfField(name))
      return [
        ...choicesOf(fitting.filter(({ isUnrelated }) => !isUnrelated)),
        ...declared,
        ...quotations(description).map(literal),
        ...known,
        ...hints,
      ];
    if (isNumber) {
      const shown = numbersAmong(this.candidates.figuresFor(name), name);
      // A filter takes the year that an answer named. What is written should not only repeat what is there.
      const sameNamed = choicesOf(fitting.filter(({ hasSameName }) => hasSameName));
      const others = [
        ...shown.slice(0, 1),
        ...examples,
        ...shown,
        ...numbersFor(schema, place.position),
        ...defaults,
      ].map(literal);
      return roleOf(this.tool) === 'reads'
        ? [...sameNamed.slice(0, 3), ...others]
        : [...others.slice(0, 1), ...sameNamed.slice(0, 2), ...others];
    }

    const formats = formatted(name, schema, this.learned.nearDates).map(dated);
    // A page's dates soon lie in the past, so they come second. Nor may a calendar's month of them use up every try.
    if (formats.length > 0) return this.learned.nearDates ? known.toSpliced(2, 0, ...formats) : formats;
    // Text that the page already shows would hide whether a write appears.
    if (
      roleOf(this.tool) !== 'reads' &&
      says(name, 'proseFields', 'whole') &&
      declared.length + quotations(`${description} ${this.tool.description}`).length === 0
    ) {
      const fresh = FREE_TEXT.map((text) => ({ ...literal(text), madeUp: { id: false } }));
      return [...fresh.slice(0, 3), ...known, ...fresh];
    }
    const prose = parametersOf(this.tool).length === 1 ? this.tool.description : '';
    return [
      ...declared,
      ...[...quotedExamples(prose), ...quotations(description), ...quotations(prose)].map(literal),
      ...known,
      ...this.candidates.searchTerms(name).map(fromCandidate),
      ...hints,
      ...typical(name).map(literal),
    ];
  }

  #nested(name: string, schema: JsonObject, place: Place): Choice[] {
    const depth = place.depth + 1;
    if (typesOf(schema).includes('object'))
      return [0, 1, 2].flatMap(
        (turn) => this.#object(schema, turn, place.full ? 'all' : 'none', depth) ?? [],
      );
    // What is said of a list is mostly said of its items.
    const item = resolve(asSchema(schema.items), this.#root);
    const description = [item.description, schema.description]
      .filter((text) => typeof text === 'string')
      .join('. ');
    const items = this.#choices(name, { ...item, description }, { ...place, depth });
    const examples = Array.isArray(schema.examples) ? schema.examples.map(literal) : [];
    const least = typeof schema.minItems === 'number' ? Math.max(1, schema.minItems) : 1;
    const singles = items.map((_, index) => listOf([...items, ...items].slice(index, index + least)));
    // A longer list shows what becomes of the items after the first.
    return [
      ...examples,
      ...singles.slice(0, 1),
      ...(items.length > least ? [listOf(items.slice(0, least + 1))] : []),
      ...singles.slice(1),
    ];
  }
}

function isNumeric(schema: JsonObject): boolean {
  return typesOf(schema).some((type) => type === 'number' || type === 'integer');
}

interface Place {
  /** Among the object's parameters. */
  position: number;
  needed: boolean;
  full: boolean;
  /** Where an earlier parameter's value came from. */
  beside?: ValueSource;
  depth: number;
}
