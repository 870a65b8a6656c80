import { isCall } from '../../records/journey.js';
import { type Json, valueAt } from '../../util/json.js';
import { byLabel, ExpectedTools } from '../check/tool-availability.js';
import { declarationOf } from '../declaration.js';
import { idsOf } from '../grade/change-id.js';
import type { Found } from '../grade/grade.js';
import { type Edit, editsBetween, editsUnder, withEdits } from './edits.js';
import { keepMasks } from './keep-masks.js';
import { leastPatch, type Patch, type Replay } from './patch.js';
import { withoutSteps } from './step-patches.js';
import { unshare, type UnsharedJourney } from './unshared.js';

/** Makes the patches for the changes in which tools a journey meets, and in what they declare. */
export class ToolPatches {
  readonly #own: UnsharedJourney;
  /** By label, at the start and after each step. Undefined where the check did not look. */
  readonly #live: (ReturnType<typeof byLabel> | undefined)[];

  /** `known` holds the patches of declarations, which most journeys share. */
  constructor(
    private readonly replay: Replay,
    private readonly known: Map<string, Patch | null>,
  ) {
    const { baseline, journey, observed } = replay;
    this.#own = unshare(journey, baseline.tools);
    const afterSteps = journey.steps.map(({ did }, index) =>
      did ? observed.steps[index]?.tools : undefined,
    );
    this.#live = [observed.startTools, ...afterSteps].map((tools) => tools && byLabel(tools));
  }

  patchFor(id: string, { kind, tool, after }: Found): Patch | null {
    const rule = this.replay.policy.ruleOf(kind);
    if (tool === null) return null;
    if (rule?.declaration) return this.#redeclare(id, tool);
    if (kind === 'tool-renamed' && typeof after === 'string') return this.#rename(tool, after);
    const isAbsence = kind === 'tool-removed' || kind === 'tool-unavailable';
    return isAbsence ? this.#withdraw(tool) : this.#offer(tool);
  }

  #redeclare(id: string, name: string): Patch | null {
    const { journey, policy } = this.replay;
    const patches = new Map<string, Patch>();
    for (const [point, label, key] of this.#expected(name)) {
      const [old, tool] = [this.#own.declarations[key], this.#live[point]?.get(label)?.tool];
      if (!old || !tool || patches.has(key)) continue;
      const changesWith = (edits: Edit[]) => {
        const tools = { [name]: { ...withEdits(old, edits), frame: undefined } };
        const expected = new ExpectedTools({ tools, journeys: [] }, journey, policy.rules);
        expected.advance({ offers: [name] });
        return idsOf(
          expected.compare([tool]).map((one) => ({ ...one, profile: journey.profile })),
          policy,
        );
      };
      const memo = JSON.stringify([id, old, tool]);
      if (!this.known.has(memo)) {
        const fresh = keepMasks(
          old as unknown as Json,
          declarationOf(tool, tool, old.frame) as unknown as Json,
          {},
        );
        const all = editsBetween(old as unknown as Json, fresh, []);
        this.known.set(memo, changesWith([]).includes(id) ? leastPatch([id], [all], changesWith) : null);
      }
      const patch = this.known.get(memo);
      if (patch) patches.set(key, { ...patch, edits: editsUnder(['declarations', key], patch.edits) });
    }
    const all = [...patches.values()];
    return all.length > 0
      ? { edits: all.flatMap(({ edits }) => edits), settles: all.flatMap(({ settles }) => settles) }
      : null;
  }

  /** The steps keep what they expect, so the next check holds the tool to its old behaviour. */
  #rename(name: string, heir: string): Patch {
    const edits = [...this.#expected(name)].flatMap(([point, label, key]): Edit[] => [
      { path: ['offered', point, label] },
      { path: ['offered', point, heir + label.slice(name.length)], value: key },
      { path: ['declarations', key, 'name'], value: heir },
    ]);
    const steps = this.#callsOf(name);
    const renamed = steps.map((number) => ({ path: ['steps', number - 1, 'call'], value: heir }));
    return { edits: [...edits, ...renamed], settles: [], steps };
  }

  #withdraw(name: string): Patch {
    const { journey, observed } = this.replay;
    const absent = [...this.#expected(name)].filter(([point, label]) => !this.#seenAt(point, label));
    const unmade = this.#callsOf(name).filter(
      (number) => !observed.steps[number - 1] && absent.some(([point]) => point === number - 1),
    );
    const patch = withoutSteps(journey, unmade);
    return {
      ...patch,
      edits: [...absent.map(([point, label]) => ({ path: ['offered', point, label] })), ...patch.edits],
    };
  }

  #offer(name: string): Patch {
    const labels = this.#live.flatMap((live) =>
      [...(live ?? [])].filter(([, { tool }]) => tool.name === name),
    );
    const edits = [...new Map(labels.toReversed())].flatMap(([label, { tool, frame }]) => {
      const recorded = this.#own.offered
        .map((point) => valueAt(point, [label]))
        .find((key) => key !== undefined);
      const key = recorded ?? `+${label}`;
      const points = [...this.#own.offered.keys()].filter(
        (point) => !Object.hasOwn(this.#own.offered[point] ?? {}, label) && this.#seenAt(point, label),
      );
      const declaration = declarationOf(tool, tool, frame) as unknown as Json;
      return [
        ...(recorded ? [] : [{ path: ['declarations', `+${label}`], value: declaration }]),
        ...points.map((point) => ({ path: ['offered', point, label], value: key })),
      ];
    });
    return { edits, settles: [] };
  }

  /** Where the check did not look, what it last saw holds, until the recording has the tool come or go. */
  #seenAt(point: number, label: string): boolean {
    const live = this.#live[point];
    if (live) return live.has(label);
    const [before, now] = [point - 1, point].map((at) => Object.hasOwn(this.#own.offered[at] ?? {}, label));
    return before === now ? this.#seenAt(point - 1, label) : Boolean(now);
  }

  *#expected(name: string): Generator<[point: number, label: string, key: string]> {
    for (const [point, offered] of this.#own.offered.entries())
      for (const [label, key] of Object.entries(offered))
        if (this.#own.declarations[key]?.name === name) yield [point, label, key];
  }

  #callsOf(name: string): number[] {
    return this.replay.journey.steps.flatMap((step, index) =>
      isCall(step) && step.call === name ? [index + 1] : [],
    );
  }
}
