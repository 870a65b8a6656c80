import { linksOfStep } from '../../journey/links.js';
import { isCall } from '../../records/journey.js';
import { anyRow, formatPath, type Json, valueAt } from '../../util/json.js';
import { lazily } from '../../util/lazily.js';
import { groupBy } from '../../util/lists.js';
import { escapeRegExp } from '../../util/text.js';
import { JourneyComparison } from '../check/comparison.js';
import type { RecordedBehaviour, RecordedJourney, RecordedStep } from '../format/baseline.js';
import { idsOf } from '../grade/change-id.js';
import type { Found } from '../grade/grade.js';
import type { ObservedStep } from '../observe/observed-call.js';
import { baselineOf } from '../record/baseline.js';
import { type Edit, editsBetween, editsUnder, withEdits } from './edits.js';
import { keepMasks } from './keep-masks.js';
import { leastPatch, type Patch, type Replay } from './patch.js';
import { inRecordedOrder } from './row-order.js';

/** A result's lists are in order. The others, such as the facts on screen, are sets. */
const ORDERED = ['value', 'writes', 'state', 'custom'];

/** What a recording of this one run would hold, by the index of each step that was taken. */
function recordedOnce({
  journey,
  observed,
  policy,
}: Replay): Map<number, RecordedBehaviour | null | undefined> {
  const taken = [...journey.steps.keys()].filter((index) => observed.steps[index]);
  const steps = journey.steps
    .filter((_, index) => observed.steps[index])
    .map(({ did: _, either: __, ...step }) => step);
  const first =
    taken.length === observed.steps.length ? observed : { startTools: [], steps: observed.steps.flat() };
  const runs = [{ journey: { name: journey.name, path: '', steps }, first }];
  const [recorded] = baselineOf(runs, policy).journeys;
  return new Map(taken.map((index, at) => [index, recorded?.steps[at]?.did]));
}

/** Where a patch drops items of a list, as many new ones take their place, or the step would check less than it did. */
function replacements(edits: Edit[], all: Edit[]): Edit[] {
  const lists = groupBy(
    all.filter((edit) => 'item' in edit),
    ({ path }) => formatPath(path),
  );
  return [...lists.values()].flatMap((ofList) => {
    const lost = ofList.filter((edit) => edit.count === 0 && edits.includes(edit));
    const fresh = ofList.filter((edit) => edit.count > 0 && !edits.includes(edit));
    return fresh.length <= lost.length ? fresh : [];
  });
}

/** Where the screen or a write's response held a value of the result, and now holds its new value, that is the same change. */
function echoes(did: Json, edits: Edit[], all: Edit[]): Edit[] {
  const isPlain = (value: unknown) => typeof value === 'string' || typeof value === 'number';
  const swaps = edits.flatMap((edit) => {
    const [before, after] = [valueAt(did, edit.path), 'value' in edit && edit.value];
    return edit.path[0] === 'value' && isPlain(before) && isPlain(after)
      ? [[String(before), String(after)] as const]
      : [];
  });
  const shown = all.filter((edit) => 'item' in edit).filter(({ path }) => path[0] === 'seen');
  const swapOf = (edit: Edit) =>
    JSON.stringify([edit.path.at(-1), valueAt(did, edit.path), 'value' in edit && edit.value]);
  const ofResult = new Set(edits.filter(({ path }) => path[0] === 'value').map(swapOf));
  const answered = all.filter((edit) => edit.path[2] === 'response' && ofResult.has(swapOf(edit)));
  const onScreen = shown.flatMap((lost) => {
    const text = lost.count === 0 && typeof lost.item === 'string' ? lost.item : '';
    const readings = swaps.map(([before, after]) =>
      text.replace(new RegExp(`(?<![\\w.])${escapeRegExp(before)}(?![\\w.])`), () => after),
    );
    const heir = shown.find(
      ({ path, item, count }) =>
        count > 0 && path.join() === lost.path.join() && readings.some((one) => one === item),
    );
    return heir ? [lost, heir] : [];
  });
  return [...answered, ...onScreen];
}

/** Makes the patches for the changes in a journey's steps. */
export class StepPatches {
  readonly #fresh = lazily(() => recordedOnce(this.replay));
  /** The changes that a step was left with, by the edits that were tried on it. */
  readonly #tried = new Map<string, string[]>();

  /** `idsAt` gives the changes that the check itself found at a step. */
  constructor(
    private readonly replay: Replay,
    private readonly idsAt: (number: number) => string[],
  ) {}

  patchFor(id: string, { kind, path, step: number = 0 }: Found): Patch | null {
    const { journey, observed, policy } = this.replay;
    const [step, live, fresh] = [
      journey.steps[number - 1],
      observed.steps[number - 1],
      this.#fresh().get(number - 1),
    ];
    if (!step || !live || !fresh) return kind === 'call-failed' ? withoutSteps(journey, [number]) : null;

    const at = ['steps', number - 1];
    const old = step.did as unknown as Json;
    const masked = (did: object) => keepMasks(old, did as Json, 'call' in live ? live.call.input : {});
    if (step.did?.outcome !== fresh.outcome) {
      const edits = [{ path: [...at, 'did'], value: masked(fresh) }, { path: [...at, 'either'] }];
      return { edits, settles: this.idsAt(number).filter((other) => other !== id) };
    }

    // What this run did not look at is not gone.
    const unseen = [
      'offers',
      'withdraws',
      ...(kind === 'property-broken' ? [] : ['properties']),
      ...(observed.reloaded ? [] : ['lasts']),
      ...(observed.state === undefined ? ['state'] : []),
    ];
    const { value, reorders = [] } =
      fresh.value === undefined ? {} : inRecordedOrder(step.did.value, fresh.value, ['value']);
    const all = [
      ...editsBetween(old, masked({ ...fresh, ...(value && { value }) }), ORDERED),
      ...reorders,
    ].filter(({ path: [key] }) => !unseen.includes(String(key)));
    const { records = ['custom'] } = policy.ruleOf(kind) ?? {};
    const compared = all.filter(({ path: [key] }) => records.some((one) => one === key));
    const named = compared.filter((edit) => anyRow(formatPath(edit.path.slice(1))) === anyRow(path ?? ''));
    const changesWith = (edits: Edit[]) => {
      const key = JSON.stringify([number, edits]);
      const ids =
        this.#tried.get(key) ?? this.#changesAt(number, { ...step, did: withEdits(step.did, edits) });
      this.#tried.set(key, ids);
      return ids;
    };

    // The replay may have regraded what the rules found, as it does for a fact that has moved.
    const present = changesWith([]);
    const wanted = present.includes(id)
      ? [id]
      : present.filter((other) => !this.idsAt(number).includes(other));
    const patch =
      wanted.length > 0
        ? leastPatch(wanted, [named, compared, all], changesWith)
        : { edits: compared, settles: [] };
    if (!patch) return null;
    const left = changesWith(patch.edits);
    const replaced = [...patch.edits, ...replacements(patch.edits, compared)];
    const own = changesWith(replaced).join() === left.join() ? replaced : patch.edits;
    const echoed = [...own, ...echoes(old, own, all)];
    const then = changesWith(echoed);
    if (!then.every((other) => left.includes(other)))
      return { ...patch, edits: editsUnder([...at, 'did'], own) };
    const settles = [...patch.settles, ...left.filter((other) => other !== id && !then.includes(other))];
    return { settles, edits: editsUnder([...at, 'did'], echoed) };
  }

  #changesAt(number: number, step: RecordedStep): string[] {
    const { baseline, journey, observed, policy } = this.replay;
    const comparison = new JourneyComparison(
      baseline,
      { ...journey, steps: journey.steps.with(number - 1, step) },
      observed,
      policy,
    );
    for (const { did } of journey.steps.slice(0, number - 1)) comparison.expected.advance(did ?? {});
    comparison.note(number, comparison.differences(number, observed.steps[number - 1] as ObservedStep));
    comparison.note(number, comparison.losses().get(number) ?? []);
    return idsOf(comparison.found, policy);
  }
}

/** Takes the steps out, with those whose input links to them. */
export function withoutSteps({ steps }: RecordedJourney, numbers: number[]): Patch {
  const lost: string[] = [];
  const out = steps.flatMap((step, index) => {
    if (!numbers.includes(index + 1) && !linksOfStep(step).some((name) => lost.includes(name))) return [];
    if (isCall(step) && step.as) lost.push(step.as);
    return [index + 1];
  });
  return {
    edits: out.map((number) => ({ path: ['steps', number - 1], value: null })),
    settles: [],
    steps: out,
  };
}
