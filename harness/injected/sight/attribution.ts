import type { Activity } from '../../records/effects.js';
import { type Json, leaves } from '../../util/json.js';
import { groupBy, unique } from '../../util/lists.js';
import { escapeRegExp } from '../../util/text.js';
import { LONG_TIMERS_MS, PUSH } from '../protocol.js';
import type { Words } from './skim.js';
import { activityKeyOf, placeOf, type Touches } from './touches.js';
import { textsOf } from './words.js';

// Which changes on screen are the call's? Those that its code made, and those that carry its values.

const MOST_VALUES = 200;

/** `unknown`: other code made it, and only watching the idle page can tell whether the call caused it. */
export type Cause = 'call' | 'page' | 'unknown';

/** Finds the values of a call's input and result that a page would not show by chance. */
export function patternOfValues(values: Json): RegExp {
  const texts = [...leaves(values)].flatMap(({ value }) => {
    const text = typeof value === 'number' || typeof value === 'string' ? String(value).trim() : '';
    // A sentence is not shown whole, but its ids are.
    return text.length > 60 ? (text.match(/[\w-]*\d[\w-]*/g) ?? []) : [text];
  });
  const distinctive = unique(texts.filter((text) => text.length >= 3)).slice(0, MOST_VALUES);
  return new RegExp(
    `(?<![\\p{sc=Latin}\\d])(?:${distinctive.map(escapeRegExp).join('|') || '(?!)'})(?![\\p{sc=Latin}\\d])`,
    'giu',
  );
}

export class Attribution {
  /** The regions whose changes are of unknown cause, as far as they were asked about. */
  readonly activities = new Map<string, Activity>();
  /** The signatures of the page's own timers, and of its pushes, that may have drawn for the call. */
  readonly drawnBy = new Set<string>();
  readonly #carriers = new Set<Element>();
  readonly #added: Map<Element | undefined, Words[]>;
  readonly #places = new Map<Element, string>();

  constructor(
    private readonly touches: Touches,
    private readonly noise: string[],
    values: RegExp,
    added: Words[],
    removed: Words[],
  ) {
    const byRegion = (words: Words[]) => groupBy(words, ({ element }) => touches.touchAt(element)?.region);
    this.#added = byRegion(added);
    const valuesIn = (regions: Map<Element | undefined, Words[]>) =>
      new Map(
        [...regions].map(([region, within]) => [
          region,
          within
            .flatMap(({ text }) => text.toLowerCase().match(values) ?? [])
            .sort()
            .join(),
        ]),
      );
    const [now, before] = [valuesIn(this.#added), valuesIn(byRegion(removed))];
    for (const region of [...now.keys(), ...before.keys()])
      if (region && (now.get(region) ?? '') !== (before.get(region) ?? '')) this.#carriers.add(region);
  }

  causeOf(element: Element): Cause {
    const touch = this.touches.touchAt(element);
    if (!touch) return 'call';
    const { region, owner } = touch;
    const isOwn = owner.task === this.touches.task;
    const key =
      this.noise.length > 0 || !isOwn ? this.#keyOf(region, this.touches.wasWritten(element, region)) : '';
    // A scheduler that the call woke may draw the page's clock too.
    if (this.noise.includes(key) && region.childElementCount === 0) return 'page';
    if (isOwn) return 'call';
    const { timer, timerSetDuring } = owner;
    const carries = this.#carriers.has(region);
    // A timer that was set once, before the call, is part of the page's start or of an earlier call.
    const wasDue = timer && !timer.recurs && timerSetDuring !== this.touches.task;
    const isPages = this.noise.includes(key) || wasDue || (timer && timer.delayMs > LONG_TIMERS_MS);
    if (isPages && !carries) return 'page';
    this.drawnBy.add(timer?.signature ?? PUSH);
    if (carries) return 'call';
    const { texts = textsOf(this.#added.get(region) ?? []) } = this.activities.get(key) ?? {};
    this.activities.set(key, { key, periodMs: timer?.delayMs ?? 0, texts });
    return 'unknown';
  }

  #keyOf(region: Element, ofText: boolean): string {
    const place = this.#places.get(region) ?? placeOf(region);
    this.#places.set(region, place);
    return activityKeyOf(place, ofText);
  }
}
