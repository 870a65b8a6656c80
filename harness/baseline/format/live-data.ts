// With `data: live`, others change the data. This takes out of a journey each value that it did not put there itself.
import { unescape } from 'node:querystring';
import { pageKindOf } from '../../meaning/routes.js';
import { isCall } from '../../records/journey.js';
import { isObject, type Json, type Leaf, leaves, mapLeaves } from '../../util/json.js';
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

class Loosener {
  constructor(
    /** The texts that the site's answers held. */
    private readonly data: Set<unknown>,
    private readonly sent: unknown[],
  ) {}

  path(path: string): string {
    return path.replace(/(?<=[/=])[^/?#&=]+(?=$|[/?#&])/g, (part) => {
      if (hasMask(part)) return part;
      return pageKindOf(`/${part}`) === '/*'
        ? MASK.id
        : this.data.has(unescape(part.replaceAll('+', ' ')))
          ? MASK.text
          : part;
    });
  }

  /** What the page's code put into a request stays, such as an operation's name. A number may be a version or a place. */
  #request(tree: Json | undefined): Json | undefined {
    if (
      Array.isArray(tree) &&
      tree.some(isObject) &&
      [...leaves(tree)].some(({ value }) => this.data.has(value)) &&
      tree.length > 2
    )
      return shapeOf(tree);
    if (Array.isArray(tree)) return tree.map((item) => this.#request(item) ?? null);
    if (isObject(tree))
      return Object.fromEntries(
        Object.entries(tree).map(([key, item]) => [key, this.#request(item) ?? null]),
      );
    const isData = typeof tree === 'number' || this.data.has(tree);
    return isData && !this.sent.includes(tree) ? shapeOf(tree) : tree;
  }

  write(write: Write): Write {
    // Whether a write is refused shows in the switches of its response, and in what was empty.
    const keep = ({ path, value }: Leaf): Json =>
      path.length <= 1 && typeof value === 'boolean' ? value : (shapeOf(value) ?? null);
    const response =
      isObject(write.response) &&
      ![...leaves(write.response)].some(({ path }) => path.some((key) => typeof key === 'number'));
    return {
      ...write,
      path: this.path(write.path),
      query: this.#request(write.query),
      body: this.#request(write.body),
      response: response ? mapLeaves(write.response ?? null, keep) : shapeOf(write.response),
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

function liveBehaviour(did: RecordedBehaviour, loosener: Loosener, onlyReads: boolean): RecordedBehaviour {
  return {
    ...did,
    live: true,
    value: shapeOf(did.value),
    text: did.text && MASK.text,
    lands: did.lands && loosener.path(did.lands),
    query: did.query && loosener.path(did.query),
    writes: did.writes?.map((write) => loosener.write(write)),
    downloads: did.downloads?.map(({ type }) => ({ type })),
    seen: did.seen && liveSeen(did.seen, !onlyReads),
    lasts: did.lasts && liveLasting(did.lasts),
    state: shapeOf(did.state),
  };
}

/** `answers` are what its runs were told, where the recording has masks. */
function liveJourney(journey: RecordedJourney, { tools }: Baseline, answers: Json[]): RecordedJourney {
  const told = [...answers, ...journey.steps.map(({ did }) => did?.value ?? null)];
  const data = new Set(
    [...leaves(told)]
      .map(({ value }) => value)
      .filter((value) => typeof value === 'string' && !hasMask(value)),
  );
  const steps = journey.steps.map((step) => {
    const sent = isCall(step) ? [...leaves(step.input)].map(({ value }) => value) : [];
    const onlyReads =
      isCall(step) && Object.values(tools).some(({ name, readOnly }) => name === step.call && readOnly);
    return {
      ...step,
      did: step.did?.live
        ? step.did
        : step.did && liveBehaviour(step.did, new Loosener(data, sent), onlyReads),
    };
  });
  return { ...journey, steps };
}

export function forLiveData(baseline: Baseline, answers: Json[] = []): Baseline {
  const journeys = baseline.journeys.map((journey) => liveJourney(journey, baseline, answers));
  return JSON.parse(JSON.stringify({ ...baseline, journeys })) as Baseline;
}
