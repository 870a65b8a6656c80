// Clears the differences in a write where the data that it leaves is as recorded.
import { isDeepStrictEqual } from 'node:util';
import { parametersCarriedBy } from '../../meaning/carried.js';
import { namesAnId } from '../../meaning/ids.js';
import { isCall } from '../../records/journey.js';
import { type Json, type Leaf, leaves } from '../../util/json.js';
import { factsAt } from '../effects/facts.js';
import { writtenFacts } from '../effects/lasting.js';
import type { RecordedBehaviour, RecordedJourney } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { Ignores } from '../grade/ignoring.js';
import type { ObservedCall, ObservedJourney } from '../observe/observed-call.js';
import { Passage } from '../text/passage.js';
import { ITEMS_VARY, OTHER_KEYS } from '../value/marks.js';
import { compareState } from './state.js';
import { parametersOf } from './sent.js';

/** A read after a write, by a tool or by reloading the page, that gave the recorded result. */
interface ReadBack {
  by: string;
  holds: (value: Leaf['value']) => boolean;
  /** It would have shown a duplicate row. */
  counts: boolean;
}

interface Step {
  index: number;
  tool: string;
  did: RecordedBehaviour;
  live: ObservedCall;
}

const SPOILS_READ = /^(?:result-(?!field-added)|call-failed|outcome-changed|write-not-kept)/;

/** A list whose rows come and go holds rows from earlier runs, and so proves nothing of this one. */
const isExact = (whole: Json) =>
  ![...leaves(whole)].some(({ path, value }) => value === ITEMS_VARY || path.includes(OTHER_KEYS));

/** How often an answer holds a value that was sent. A short one counts only under its own name. */
function timesHeld(answer: Json | undefined, { path, value }: Leaf): number {
  const isDistinctive = typeof value !== 'boolean' && String(value).length >= 3;
  return [...leaves(answer ?? null)].filter((leaf) =>
    isDistinctive
      ? parametersCarriedBy(String(leaf.value), { value }).length > 0
      : leaf.value === value && leaf.path.at(-1) === path.at(-1),
  ).length;
}

const isRead = ({ did, live }: Step) =>
  did.outcome === 'ok' && (live.tool.readOnly || !(did.writes ?? did.stores));

class Evidence {
  readonly #steps: Step[];

  constructor(
    journey: RecordedJourney,
    private readonly observed: ObservedJourney,
    private readonly found: Found[],
    private readonly ignores: Ignores,
  ) {
    this.#steps = journey.steps.flatMap((step, index) => {
      const live = observed.steps[index];
      return isCall(step) && step.did && live && 'call' in live
        ? { index, tool: step.call, did: step.did, live }
        : [];
    });
  }

  /** A field that the state has gained is no change by itself, but may be just what a new write left. */
  get stateIsAsRecorded(): boolean {
    const { state } = this.observed;
    return this.#steps.some(
      ({ did, tool }) =>
        did.state !== undefined &&
        state !== undefined &&
        !did.live &&
        isExact(did.state) &&
        compareState(did.state, state, tool, this.ignores).length === 0,
    );
  }

  readBacksOf(number: number): ReadBack[] {
    const write = this.#steps.find(({ index }) => index === number - 1);
    return write ? [...this.#byTools(write), ...this.#byPage(write)] : [];
  }

  #isAsRecorded({ index }: Step): boolean {
    return !this.found.some(({ step, kind }) => step === index + 1 && SPOILS_READ.test(kind));
  }

  /** What the page keeps in the browser comes back after a reload, whatever became of the request. */
  #onlyServerKeeps({ live }: Step): boolean {
    const { requests = [], storage = [] } = live.call.effects ?? {};
    return !requests.some(({ writes }) => writes) || !storage.some(({ holds }) => holds);
  }

  #byTools(write: Step): ReadBack[] {
    return this.#steps.filter(isRead).flatMap((read) => {
      const { did, live, index, tool } = read;
      const asksServer = Boolean(did.fetches ?? did.writes) && Boolean(live.call.effects?.requests.length);
      const again = this.observed.reloaded?.answers[index] && did.lasts?.answer;
      const looks = [
        ...(index > write.index && asksServer ? [{ at: index, answer: did.value }] : []),
        ...(again && (asksServer || this.#onlyServerKeeps(write))
          ? [{ at: Infinity, answer: did.lasts?.becomes ?? did.value }]
          : []),
      ];
      return looks.flatMap(({ at, answer = null }) =>
        this.#isAsRecorded(read) && isExact(answer) && this.#reflects(write, read, at, answer)
          ? {
              by: tool,
              counts: true,
              holds: (value) => [...leaves(answer)].some((leaf) => leaf.value === value),
            }
          : [],
      );
    });
  }

  /** The answer gained a value that the write sent, or it changed while nothing else was written. */
  #reflects(write: Step, read: Step, at: number, answer: Json): boolean {
    const earlier = this.#steps.filter((step) => step.index < write.index && isRead(step));
    const gained = [...leaves(parametersOf(write.live))].some(
      (sent) =>
        !namesAnId(sent.path) &&
        timesHeld(answer, sent) > Math.max(0, ...earlier.map(({ did }) => timesHeld(did.value, sent))),
    );
    const before = earlier.findLast(
      ({ tool, live }) => tool === read.tool && isDeepStrictEqual(live.call.input, read.live.call.input),
    );
    const isAlone = this.#steps.every(
      (step) => step === write || isRead(step) || step.index < (before?.index ?? 0) || step.index > at,
    );
    return gained || (before !== undefined && isAlone && !isDeepStrictEqual(before.did.value, answer));
  }

  #byPage(write: Step): ReadBack[] {
    const { shows, gone, states } = write.did.lasts ?? {};
    const { reloaded } = this.observed;
    const hasMoved = this.found.some(({ step, kind }) => step === write.index + 1 && kind === 'fact-moved');
    if (!(shows ?? gone ?? states) || !reloaded || hasMoved) return [];
    if (!this.#isAsRecorded(write) || !this.#onlyServerKeeps(write)) return [];
    const page = new Passage(reloaded.reading.texts);
    const values = factsAt(shows, writtenFacts(write.live, this.ignores)).map(({ value }) => value);
    return [
      {
        by: 'the reloaded page',
        holds: (value) => values.some((one) => one === value),
        counts: values.length > 0 && values.every((value) => page.count(value) === 1),
      },
    ];
  }
}

/** Marks the differences of one journey that its evidence clears. */
export function clearWrites(
  journey: RecordedJourney,
  observed: ObservedJourney,
  found: Found[],
  ignores: Ignores,
): void {
  const open = found.filter(({ clearedBy }) => clearedBy);
  if (open.length === 0) return;
  const evidence = new Evidence(journey, observed, found, ignores);
  const { stateIsAsRecorded } = evidence;
  for (const one of open) {
    const { evidence: needed, values = [], once } = one.clearedBy ?? {};
    const all = needed === 'read-back' && !stateIsAsRecorded ? evidence.readBacksOf(one.step ?? 0) : [];
    const [first] = all.filter(({ counts }) => counts || !once);
    if (stateIsAsRecorded)
      one.cleared = "That is safe, as the server's state is the same as in the recording.";
    else if (first && values.every((value) => all.some(({ holds }) => holds(value))))
      one.cleared = `That is safe, as ${first.by} shows the same data as in the recording.`;
  }
}

/** A later write may hide an earlier one, so a read-back of one call clears the same move in the tool's other calls. */
export function shareClearings(found: Found[]): void {
  const keyOf = ({ tool, kind, path, profile, before, after }: Found) =>
    JSON.stringify([tool, kind, path, profile, kind === 'response-changed' && [before, after]]);
  const moves = found.filter(
    ({ clearedBy }) => clearedBy?.evidence === 'read-back' && !clearedBy.once && !clearedBy.values,
  );
  const cleared = new Map(moves.filter((one) => one.cleared).map((one) => [keyOf(one), one.cleared]));
  for (const one of moves) one.cleared ??= cleared.get(keyOf(one));
}
