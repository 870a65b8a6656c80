import type { Activity, Look, Reading, Sight } from '../../records/effects.js';
import { groupBy, subtract, unique } from '../../util/lists.js';
import { clip } from '../../util/text.js';
import { lineage } from '../roots.js';
import { latestTask } from '../work/owner.js';
import type { Task } from '../work/task.js';
import { Attribution, type Cause } from './attribution.js';
import { isNoticeable, type LookChange, lookChanges, isMainChange } from './looks.js';
import type { Words } from './skim.js';
import { allWordsOf, type ScreenSnapshot, takeSnapshot } from './snapshot.js';
import { statesOfPage } from './states.js';
import { Touches } from './touches.js';
import { atRest } from './visibility.js';
import {
  wordsOnlyIn,
  isReordered,
  unchangedWith,
  textOfWords,
  textsOf,
  visibleAmong,
  wordsToCompare,
} from './words.js';

const MOST_SAMPLES = 5;
const LONGEST_NOTICE = 4;
const LIVE_REGION = '[role=status], [role=alert], [aria-live], output';

/** The text of a page that a call has led to. */
export function pageText(): Pick<Sight, 'revealed' | 'hidden' | 'language'> {
  const snapshot = takeSnapshot();
  return {
    revealed: textsOf(allWordsOf(snapshot)),
    hidden: textsOf(snapshot.hidden),
    language: pageLanguage(),
  };
}

export function pageReading(): Reading {
  return {
    texts: allWordsOf(takeSnapshot()).slice(0, 20_000).map(textOfWords),
    states: atRest(statesOfPage),
  };
}

function pageLanguage(): string | undefined {
  return document.documentElement?.lang || undefined;
}

export interface Account {
  seen: Sight;
  /** The same, with the changes of unknown cause too. Null when there are none. */
  withOthers: Sight | null;
  activities: Activity[];
  /** The texts that the call's late work drew. */
  drawnLate: string[];
  drawnBy: string[];
  ownTimersThatDrew: string[];
}

/** What one call leaves on screen, which the next call's observer has to allow for. */
export interface Leftovers {
  /** The words of short notices that it showed. */
  notices: Words[];
  changes: LookChange[];
  /** A call before has timers left, so what it showed may be about to go. */
  mayGo?: boolean;
}

/** Watches the page through one call, as a person would. */
export class ScreenObserver {
  leftovers: Leftovers = { notices: [], changes: [] };
  readonly #touches: Touches;
  readonly #before: ScreenSnapshot;
  readonly #states = atRest(statesOfPage);
  readonly #samples: ScreenSnapshot[] = [];
  #beforeLateWork: ScreenSnapshot | undefined;

  constructor(
    readonly task: Task,
    private readonly earlier: Leftovers | undefined,
  ) {
    this.#touches = Touches.watch(task);
    this.#before = takeSnapshot(true);
    task.beforeSlowTimer = () => {
      if (this.#samples.length < MOST_SAMPLES && latestTask() === task) this.#samples.push(this.#snapshot());
    };
    task.beforeLateWork = () => {
      if (task.answered && latestTask() === task) this.#beforeLateWork ??= this.#snapshot();
    };
  }

  /** `filled` is a form whose fields the browser filled: they say nothing about the page. */
  account(filled: HTMLFormElement | undefined, values: RegExp, noise: string[]): Account {
    const final = this.#snapshot();
    const [before, after] = [this.#wordsOf(this.#before, final), this.#wordsOf(final, this.#before)];
    const attribution = new Attribution(
      this.#touches,
      noise,
      values,
      wordsOnlyIn(after, before),
      wordsOnlyIn(before, after),
    );
    const states = subtract(atRest(statesOfPage), this.#states);
    const causedBy =
      (...causes: Cause[]) =>
      (element: Element) =>
        causes.includes(attribution.causeOf(element)) &&
        !(filled && (element === filled || (element as HTMLInputElement).form === filled));
    const sightWith = (...causes: Cause[]) => ({
      ...this.#sight(final, causedBy(...causes), values),
      states,
      language: pageLanguage(),
    });
    const withOthers = sightWith('call', 'unknown');
    const activities = [...attribution.activities.values()];
    const early = this.#beforeLateWork && this.#withTicks(this.#beforeLateWork, final);
    const drawnLate = early ? this.#newIn(final, early, causedBy('call')).map(({ text }) => text) : [];
    const causes = {
      activities,
      drawnLate,
      drawnBy: [...attribution.drawnBy],
      ownTimersThatDrew: [...this.#touches.ownTimers],
    };
    return activities.length > 0
      ? { seen: sightWith('call'), withOthers, ...causes }
      : { seen: withOthers, withOthers: null, ...causes };
  }

  /** An earlier snapshot with the final text of the page's clocks, so that their ticks are no difference. */
  #withTicks(sample: ScreenSnapshot, final: ScreenSnapshot): ScreenSnapshot {
    const ticks = final.words.filter(({ element }) => this.#touches.hasTicked(element));
    const byElement = new Map(ticks.map((words) => [words.element, words]));
    return { ...sample, words: sample.words.map((words) => byElement.get(words.element) ?? words) };
  }

  #newIn(one: ScreenSnapshot, other: ScreenSnapshot, counts: (element: Element) => boolean): Words[] {
    const added = wordsOnlyIn(this.#wordsOf(one, other), this.#wordsOf(other, one));
    return added.filter(({ element }) => counts(element));
  }

  #snapshot(): ScreenSnapshot {
    return takeSnapshot(true, this.#before);
  }

  /** Whether an earlier call's toast is still there is a matter of timing, so it counts as gone already. */
  #wordsOf(snapshot: ScreenSnapshot, other: ScreenSnapshot): Words[] {
    const isLeftOver = ({ element, text }: Words) =>
      this.earlier?.mayGo &&
      this.earlier.notices.some((notice) => notice.element === element && notice.text === text) &&
      (snapshot === this.#before || !this.#touches.wasTouched(element));
    return wordsToCompare(snapshot, other).filter((words) => !isLeftOver(words));
  }

  #sight(final: ScreenSnapshot, counts: (element: Element) => boolean, values: RegExp): Sight {
    const touches = this.#touches;
    const newIn = (one: ScreenSnapshot, other: ScreenSnapshot) => this.#newIn(one, other, counts);

    // Count temporary text, such as a toast, if nothing replaced it. A spinner is replaced by the result.
    const toast = this.#samples
      .map((sample) => this.#withTicks(sample, final))
      .findLast((sample) => newIn(sample, final).length > 0 && newIn(final, sample).length === 0);
    const shown = toast ?? final;
    const [before, after] = [this.#wordsOf(this.#before, shown), this.#wordsOf(shown, this.#before)];
    const added = visibleAmong(newIn(shown, this.#before));
    // Text that a new panel covers does not count as removed.
    const removed = newIn(this.#before, final).filter(({ element }) => !final.covered.has(element));
    const rewrites = new Set(added.map(({ element }) => element));
    const written = ({ element, field }: Words) => field || touches.wasWritten(element);
    const passing = this.#samples.flatMap((sample) => newIn(sample, this.#before));
    // One toast may go just as another with the same words comes.
    const replacesNotice = ({ element, text }: Words) =>
      this.earlier?.notices.some((notice) => notice.text === text && notice.element !== element) &&
      touches.wasWritten(element);
    const rewritten = wordsToCompare(shown, this.#before).filter(
      (words) => (this.earlier?.mayGo && touches.wasTouched(words.element)) || replacesNotice(words),
    );

    const changes = lookChanges(this.#before, shown, touches.drawnOn).filter(({ element }) =>
      counts(element),
    );
    // A highlight that the last call left on shows no change, so count it if this call touched its element.
    const renewed = (this.earlier?.mayGo ? this.earlier.changes : []).filter(({ element }) =>
      [...lineage(element)].some((node) => touches.wasTouched(node)),
    );
    this.leftovers = {
      notices: [
        ...(this.earlier?.notices ?? []).filter(({ element }) => element.isConnected),
        ...noticesAmong(added, shown),
      ],
      changes: [
        ...changes,
        ...renewed.filter(({ element }) => !changes.some((one) => one.element === element)),
      ],
    };
    const reworded = new Set([...added, ...removed].flatMap(({ element }) => [...lineage(element)]));
    const reordered =
      isReordered(before, after) &&
      isReordered(
        before.filter(({ element }) => counts(element)),
        after.filter(({ element }) => counts(element)),
      );
    const pageLooks: Look[] = [
      ...(this.task.scrolled ? (['scroll'] as const) : []),
      ...(reordered ? (['order'] as const) : []),
    ];

    return {
      changed: reworded.size + changes.length + pageLooks.length > 0,
      appeared: textsOf(added.filter(written)),
      revealed: textsOf(added.filter((words) => !written(words))),
      disappeared: textsOf(removed),
      overwritten: textsOf(removed.filter(({ element }) => rewrites.has(element))),
      unchanged: textsOf(
        valuesFirst(
          [
            ...subtract(after, wordsOnlyIn(after, before), textOfWords),
            ...unchangedWith(values, shown, this.#before),
          ],
          values,
        ),
      ),
      hidden: textsOf(final.hidden),
      fleeting: unique(textsOf(subtract([...passing, ...rewritten], added, textOfWords))),
      fleetingLooks: unique(renewed.filter(isNoticeable).map(({ look }) => look)),
      looks: unique([...changes.filter(isNoticeable).map(({ look }) => look), ...pageLooks]).sort(),
      mainLooks: unique([
        ...changes.filter((change) => isMainChange(change, reworded)).map(({ look }) => look),
        ...(reordered && reworded.size === 0 ? (['order'] as const) : []),
      ]).sort(),
      styles: unique(changes.flatMap(({ styles }) => styles))
        .slice(0, 1000)
        .map((style) => clip(style)),
    };
  }
}

/** Only so many texts are passed on, so on a long page those with the call's values go first. */
function valuesFirst(words: Words[], values: RegExp): Words[] {
  if (words.length <= 1000) return words;
  const byValue = groupBy(words, ({ text }) => text.search(values) >= 0);
  return [...(byValue.get(true) ?? []), ...(byValue.get(false) ?? [])];
}

function noticesAmong(added: Words[], { boxes }: ScreenSnapshot): Words[] {
  const notices = added.filter(({ element }) => boxes.get(element)?.fixed || element.closest(LIVE_REGION));
  return notices.length <= LONGEST_NOTICE ? notices : [];
}
