import { sourcesIn, type ValueSource } from '../journey/from-calls.js';
import { roleOfName } from '../meaning/tool-roles.js';
import { kindOfField, nounsOf, stemsOf } from '../meaning/fields.js';
import { looksGenerated, namesAnId } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import type { Call } from '../records/call.js';
import { quotedExamples } from '../schema/examples.js';
import { type Json, type JsonPath, leaves } from '../util/json.js';
import { inBoth, unique, uniqueBy } from '../util/lists.js';
import { wordsOfName } from '../util/text.js';
import type { MadeRow } from './row-handles.js';
import { FREE_TEXT } from './plausible.js';
import type { Wanted } from './wanted.js';

/** A value that the site itself showed. One from a result of this journey can be linked to. */
export interface CandidateValue {
  value: string | number;
  source?: ValueSource;
  /** It is an id, but nothing says that it is one of the things that the parameter asks for. */
  isUnrelated?: boolean;
  /** It came from a field with the same name as the parameter. */
  hasSameName?: boolean;
}

interface IndexedValue extends CandidateValue {
  /** The words of its own key, and those of its tool's name and of every key on its path. */
  key: string[];
  around: string[];
  isId: boolean;
  isLabel: boolean;
  /** A writing call returned it, or was sent it. */
  isOwn: boolean;
  /** It came from a link, so it fits only parameters for the things that the link's path names. */
  isInLink?: boolean;
}

const MOST_PER_RESULT = 300;
const MOST_KEPT = 3000;

const SHAPES = { date: /^\d{4}-\d\d-\d\d$/, time: /^\d\d?:\d\d( ?[ap]m)?$/i, email: /^[^\s@]+@[^\s@]+$/ };

function indexPageValues(values: Record<string, string[]>): IndexedValue[] {
  return Object.entries(values).flatMap(([name, list]) => {
    const [origin, ...rest] = stemsOf(name);
    const [isHint, isInLink] = [origin === 'placeholder', origin === 'href'];
    const key = isHint || isInLink ? rest : stemsOf(name);
    const [isId, isLabel] = [namesAnId([name]), says(name, 'labels', 'end')];
    // The link to `/tickets/new` names no ticket.
    const texts = list.filter(
      (text) => !(isInLink && roleOfName(text.split(' ')[0] ?? '') && wordsOfName(text).length <= 2),
    );
    return texts
      .flatMap((text) => (isHint ? quotedExamples(`(${text})`) : [text]))
      .map((value) => ({ value, key, around: key, isId, isLabel, isOwn: false, isInLink }));
  });
}

/** What the explorer has learned about the values that the site knows. */
export class CandidateValues {
  /** The answers that are still current: that of the latest write, and those since. */
  latestAnswers: Json[] = [];
  /** The rows that this journey has made, and not removed. */
  madeRows: MadeRow[] = [];
  /** The ids of all that it has made, which the next journey will not find. */
  readonly madeIds = new Set<Json>();
  #fromCalls: IndexedValue[];
  #fromPage: IndexedValue[] = [];
  #fromSite: IndexedValue[];

  /** What an earlier journey read is still true, unless that journey made it. It cannot be linked to. */
  constructor(earlier?: CandidateValues) {
    const lasting = earlier
      ? earlier.#fromCalls.filter(
          ({ value, isOwn }) => !(isOwn && looksGenerated(String(value))) && !earlier.madeIds.has(value),
        )
      : [];
    this.#fromCalls = lasting.map((candidate) => ({ ...candidate, source: undefined, isOwn: false }));
    this.#fromSite = earlier ? earlier.#fromSite : [];
  }

  get #all(): IndexedValue[] {
    return [...this.#fromCalls, ...this.#fromPage, ...this.#fromSite];
  }

  notePage(values: Record<string, string[]>): void {
    this.#fromPage = indexPageValues(values);
  }

  /** The ids and names in another page's links hold on every page. */
  noteOtherPage(values: Record<string, string[]>): void {
    this.#fromSite = distinct([
      ...this.#fromSite,
      ...indexPageValues(values).filter(({ isInLink }) => isInLink),
    ]);
  }

  noteCall(call: Call, step: number, writes: boolean): void {
    this.latestAnswers = [...(writes ? [] : this.latestAnswers), call.value];
    const indexed = (candidate: CandidateValue, path: JsonPath, inSentence = false): IndexedValue => {
      const names = path.filter((part) => typeof part === 'string');
      const name = inSentence ? '' : (names.at(-1) ?? '');
      return {
        ...candidate,
        key: stemsOf(name),
        around: [call.tool, ...names].flatMap(stemsOf),
        isId: inSentence || namesAnId(path),
        // The items of a top-level list count as labels too.
        isLabel: says(name, 'labels', 'end') || (names.length === 0 && path.length > 0),
        isOwn: writes,
      };
    };
    const returned = sourcesIn(call, step)
      .slice(0, MOST_PER_RESULT)
      .map((source) => indexed({ value: source.value, source }, source.path, source.nthId !== undefined));
    const sent = [...leaves(writes ? call.input : {})].flatMap(({ path, value }) =>
      typeof value === 'string' && !(namesAnId(path) && FREE_TEXT.includes(value))
        ? [indexed({ value }, path)]
        : [],
    );
    // The latest write first: what it made is what a later call is most likely to want.
    const own = writes ? [...returned, ...sent] : [];
    const isRead = ({ source, isOwn }: IndexedValue) => source !== undefined || isOwn;
    const [ofThisJourney, older] = [
      this.#fromCalls.filter(isRead),
      this.#fromCalls.filter((one) => !isRead(one)),
    ];
    this.#fromCalls = distinct([...own, ...ofThisJourney, ...(writes ? [] : returned), ...older]);
  }

  /** The values that fit the parameter, best first. */
  for({ name, tool, description, isId: wantsId, undoes }: Wanted): CandidateValue[] {
    const words = stemsOf(name);
    const [whole, subject] = [words.join(), words.slice(0, -1).join()];
    const nouns = [...nounsOf(name), ...nounsOf(tool)];
    const described = wantsId ? nounsOf(description) : [];
    const shape = says(name, 'dateFields') ? SHAPES.date : SHAPES[kindOfField(name) as keyof typeof SHAPES];
    const wantsLabel = says(name, 'labels', 'end');
    const fitOf = ({ key, around, isId, isLabel, value }: IndexedValue, isRelated: boolean) => {
      if (key.join() === whole) return 4;
      if (wantsId && isId) return key.length > 0 ? 3 : 1;
      if (key.length > 0 && key.join() === subject) return 2;
      if (shape) return shape.test(String(value)) ? 2 : 0;
      // `productName` takes the name of a product, and `boat` the name or the id of a boat.
      if (wantsLabel) return isLabel && isRelated && key.at(-1) === words.at(-1) ? 2 : 0;
      return (isLabel || isId) && around.includes(words.at(-1) ?? '') ? 1 + Number(isLabel) / 4 : 0;
    };
    const relatedness = ({ around }: IndexedValue) =>
      [nouns, described].filter((some) => inBoth(some, around).length > 0).length;
    const score = (one: IndexedValue) => {
      const { isOwn, isInLink, source } = one;
      const related = relatedness(one);
      const fit = isInLink && related === 0 ? 0 : fitOf(one, related > 0);
      return fit && fit + related + (undoes && isOwn ? 2 : 0) + (source ? 0.5 : 0) - (isInLink ? 1 : 0);
    };
    const scored = this.#all
      .map((candidate) => ({ candidate, points: score(candidate) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points);
    // A far worse fit is seldom right, and some tools accept anything.
    const least = (scored[0]?.points ?? 0) - (undoes ? 4 : 2);
    return scored
      .filter(({ points }) => points > least)
      .map(({ candidate }) => ({
        ...candidate,
        hasSameName: candidate.key.join() === whole,
        isUnrelated: relatedness(candidate) === 0 && (words.length === 1 || candidate.key.join() !== whole),
      }));
  }

  /** The values for the parameter that stand in the same list item as `other`, or in the nearest. */
  beside(other: ValueSource, wanted: Wanted): CandidateValue[] {
    const itemsShared = ({ source }: CandidateValue) => {
      if (source?.step !== other.step) return 0;
      const parting = source.path.findIndex((part, index) => part !== other.path[index]);
      return source.path.slice(0, Math.max(0, parting)).filter((part) => typeof part === 'number').length;
    };
    const candidates = this.for({ ...wanted, undoes: false });
    const most = Math.max(1, ...candidates.map(itemsShared));
    return candidates.filter((candidate) => itemsShared(candidate) === most);
  }

  /** The figures that results and the page show of what the parameter measures, in order: prices for `maxPrice`. */
  figuresFor(parameter: string): number[] {
    const isBound = (word: string) => says(word, 'lowerBounds') || says(word, 'upperBounds');
    const measure = nounsOf(parameter).filter((word) => !isBound(word));
    const figuresOf = (fits: (key: string[]) => boolean) =>
      this.#all
        .filter(({ key, isId, value }) => !isId && value !== '' && fits(key))
        .map(({ value }) => Number(value))
        .filter(Number.isFinite);
    const named = figuresOf((key) => inBoth(key, measure).length > 0);
    const amounts =
      named.length < 2 && says(parameter, 'amountFields')
        ? figuresOf((key) => says(key.join(' '), 'amountFields'))
        : [];
    return unique([...named, ...amounts]).sort((a, b) => a - b);
  }

  /** For a search field: the words that the site's names and headings use most, some of those whole, and other words. */
  searchTerms(parameter: string): CandidateValue[] {
    if (!says(parameter, 'searchFields')) return [];
    const labels = unique(this.#all.filter(({ isLabel }) => isLabel).map(({ value }) => String(value)));
    const counts = new Map<string, number>();
    for (const word of labels.flatMap(
      (label) => label.toLowerCase().match(/\p{L}{4,}|[^\p{ASCII}\P{L}]{2,}/gu) ?? [],
    ))
      counts.set(word, (counts.get(word) ?? 0) + 1);
    const words = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
    const common = words
      .filter((word) => counts.get(word) !== 1 && !says(word, 'fillers', 'whole'))
      .slice(0, 2);
    const whole = labels.filter((label) => wordsOfName(label).length <= 4);
    const sourceOf = (value: string) => this.#all.find((one) => one.value === value && one.source)?.source;
    return [...common, ...whole.slice(0, 4), ...words].map((value) => ({ value, source: sourceOf(value) }));
  }
}

/** The first of each value in each place. Rows keep theirs, since a day and a time may be wanted from one row. */
function distinct(all: IndexedValue[]): IndexedValue[] {
  const keyOf = ({ value, around, source }: IndexedValue) => JSON.stringify([value, around, source?.path]);
  return uniqueBy(all, keyOf).slice(0, MOST_KEPT);
}
