// With `data: live`, others change the data. This masks each value that the journey did not write itself.
import { unescape } from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import { namesAnId } from '../../meaning/ids.js';
import { pageKindOf } from '../../meaning/routes.js';
import { isCall } from '../../records/journey.js';
import { isObject, type Json, type JsonObject, leaves, objectsIn } from '../../util/json.js';
import { unlessEmpty } from '../../util/lists.js';
import { hasMask, MASK } from '../text/tokens.js';
import { ANY, ANY_ORDER, BOOLEAN, ITEMS_VARY, NUMBER, OTHER_KEYS, typeRecorded } from '../value/marks.js';
import type { Baseline, Lasting, RecordedBehaviour, RecordedJourney, Seen, Write } from './baseline.js';

/** The shape that recorded values share. A field that is null in some rows keeps the type of the others. */
function sharedShape(all: Json[]): Json {
  const values = all.filter((value) => value !== null && typeRecorded(value) !== null);
  const [first] = values;
  const type = first === undefined ? null : typeRecorded(first);
  if (type === null || values.some((value) => typeRecorded(value) !== type)) return ANY;
  if (type === 'array') {
    const rows = (values as Json[][]).flat().filter((row) => row !== ITEMS_VARY && row !== ANY_ORDER);
    return rows.length > 0 ? [ITEMS_VARY, sharedShape(rows)] : [ITEMS_VARY];
  }
  if (!isObject(first)) return type === 'number' ? NUMBER : type === 'boolean' ? BOOLEAN : MASK.text;
  const objects = values.filter(isObject);
  // Fields that are named by an id or a day are data too.
  const keys = Object.keys(first).filter(
    (key) => !/^\d|\d\d|‹/.test(key) && objects.every((object) => Object.hasOwn(object, key)),
  );
  const fields = keys.map((key) => [key, sharedShape(objects.map((object) => object[key] ?? null))]);
  const hasOthers = objects.some((object) => Object.keys(object).length > keys.length);
  return Object.fromEntries(hasOthers ? [...fields, [OTHER_KEYS, ANY]] : fields) as Json;
}

const shapeOf = (value: Json | undefined) => (value === undefined ? undefined : sharedShape([value]));

function mapFields(object: JsonObject, map: (item: Json, key: string) => Json | undefined): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, map(item, key) ?? null]));
}

/** What the site's answers held. */
interface Data {
  texts: Set<unknown>;
  rows: JsonObject[];
}

const isRow = (value: Json): value is JsonObject =>
  isObject(value) && Object.keys(value).some((key) => namesAnId([key]));

class DataMasker {
  constructor(
    private readonly data: Data,
    private readonly sent: unknown[],
  ) {}

  path(path: string): string {
    return path.replace(/(?<=[/=])[^/?#&=]+(?=$|[/?#&])/g, (part) => {
      if (hasMask(part)) return part;
      return pageKindOf(`/${part}`) === '/*'
        ? MASK.id
        : this.data.texts.has(unescape(part.replaceAll('+', ' ')))
          ? MASK.text
          : part;
    });
  }

  /** Keeps a request's constants, such as an operation's name. Masks the site's data, and numbers that were not input. */
  #request(tree: Json | undefined): Json | undefined {
    if (
      Array.isArray(tree) &&
      tree.some(isObject) &&
      [...leaves(tree)].some(({ value }) => this.data.texts.has(value)) &&
      tree.length > 2
    )
      return shapeOf(tree);
    if (Array.isArray(tree)) return tree.map((item) => this.#request(item) ?? null);
    if (isObject(tree)) {
      // A page may send a whole row back, with one field changed.
      const copiedFrom = (row: JsonObject) =>
        Object.keys(tree).filter(
          (key) => isDeepStrictEqual(tree[key], row[key]) && !this.sent.includes(tree[key]),
        );
      const copied = this.data.rows.map(copiedFrom).flatMap((keys) => (keys.length > 1 ? keys : []));
      return mapFields(tree, (item, key) => (copied.includes(key) ? ANY : this.#request(item)));
    }
    const isData = typeof tree === 'number' || this.data.texts.has(tree);
    return isData && !this.sent.includes(tree) ? shapeOf(tree) : tree;
  }

  /** Keeps the parts that would show a refusal: empty lists and objects, and top-level booleans and single words. */
  #response(tree: Json | undefined, isTop = true): Json | undefined {
    if (Array.isArray(tree) && tree.length === 0) return tree;
    if (!isObject(tree)) return shapeOf(tree);
    return mapFields(tree, (item, key) => {
      const isOfRow = isRow(tree) && (typeof item !== 'boolean' || this.data.rows.some((row) => key in row));
      const isVerdict = typeof item === 'boolean' || (typeof item === 'string' && /^[a-z_]+$/i.test(item));
      return isOfRow ? ANY : isTop && isVerdict ? item : this.#response(item, false);
    });
  }

  write(write: Write): Write {
    return {
      ...write,
      path: this.path(write.path),
      query: this.#request(write.query),
      body: this.#request(write.body),
      response: this.#response(write.response),
      replies: write.replies?.map((reply) => shapeOf(reply) ?? null),
    };
  }
}

/** Whether a read changes the screen at all depends on the data, so only its values are looked for there. */
function liveSeen(
  { facts = [], again = [], signs, lines, broken, language, styles }: Seen,
  writes: boolean,
): Seen {
  const shown = [...facts, ...again].sort();
  const own = writes ? shown.filter((path) => !path.startsWith('value')) : [];
  return {
    signs: signs.includes('text') && own.length > 0 ? ['text'] : [],
    facts: unlessEmpty(own),
    // What only some rows showed may have stood there by chance.
    somewhere: unlessEmpty(shown.filter((path) => path.startsWith('value') && !/\[\d+\]/.test(path))),
    lines: writes ? lines : undefined,
    styles,
    broken,
    language,
  };
}

/** A switch is known by its label, which another of today's rows may have too. */
function liveLasting({ shows = [], becomes, states: _, ...rest }: Lasting): Lasting | undefined {
  const lasting = {
    ...rest,
    shows: unlessEmpty(shows.filter((path) => !path.startsWith('value'))),
    becomes: shapeOf(becomes),
  };
  return Object.values(lasting).some(Boolean) ? lasting : undefined;
}

function liveBehaviour(did: RecordedBehaviour, masker: DataMasker, onlyReads: boolean): RecordedBehaviour {
  return {
    ...did,
    live: true,
    value: shapeOf(did.value),
    text: did.text && MASK.text,
    lands: did.lands && masker.path(did.lands),
    query: did.query && masker.path(did.query),
    writes: did.writes?.map((write) => masker.write(write)),
    downloads: did.downloads?.map(({ type }) => ({ type })),
    seen: did.seen && liveSeen(did.seen, !onlyReads),
    lasts: did.lasts && liveLasting(did.lasts),
    state: shapeOf(did.state),
  };
}

/** `answers` are the unmasked results of its runs. */
function liveJourney(journey: RecordedJourney, { tools }: Baseline, answers: Json[]): RecordedJourney {
  const results = [...answers, ...journey.steps.map(({ did }) => did?.value ?? null)];
  const texts = new Set(
    [...leaves(results)]
      .map(({ value }) => value)
      .filter((value) => typeof value === 'string' && !hasMask(value)),
  );
  const data = { texts, rows: [...objectsIn(results)].map(([row]) => row).filter(isRow) };
  const steps = journey.steps.map((step) => {
    const sent = isCall(step) ? [...leaves(step.input)].map(({ value }) => value) : [];
    const onlyReads =
      isCall(step) && Object.values(tools).some(({ name, readOnly }) => name === step.call && readOnly);
    return {
      ...step,
      did: step.did?.live
        ? step.did
        : step.did && liveBehaviour(step.did, new DataMasker(data, sent), onlyReads),
    };
  });
  return { ...journey, steps };
}

export function forLiveData(baseline: Baseline, answers: Json[] = []): Baseline {
  const journeys = baseline.journeys.map((journey) => liveJourney(journey, baseline, answers));
  return JSON.parse(JSON.stringify({ ...baseline, journeys })) as Baseline;
}
