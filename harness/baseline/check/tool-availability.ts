// The tools on offer along a journey.
import { claimsToRead } from '../../meaning/tool-roles.js';
import { says } from '../../meaning/lexicon.js';
import { describeStep } from '../../records/journey.js';
import { frameNameOf, type Tool } from '../../records/tool.js';
import { unique } from '../../util/lists.js';
import { isRenaming, schemaDifferences, toolOf } from '../declaration.js';
import type {
  Baseline,
  Declaration,
  RecordedBehaviour,
  RecordedJourney,
  RecordedStep,
} from '../format/baseline.js';
import { type BaselineRule, type OfferChange, runRules } from '../rules/rule.js';
import type { Detected, Sighting } from '../rules/sighting.js';
import type { Awaited } from './effect-waits.js';

export type ToolDifference = Detected & { tool: string | null };

export const labelOf = ({ name, frame }: Declaration) => (frame ? `${name} in ${frame}` : name);

/** By name, or by name and frame where two frames offer one name. */
export function byLabel(tools: Tool[]): Map<string, { tool: Tool; frame: string | undefined }> {
  const counts = new Map<string, number>();
  for (const { name } of tools) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map(
    tools.map((tool) => {
      const frame = tool.frame && (counts.get(tool.name) ?? 0) > 1 ? frameNameOf(tool) : undefined;
      return [labelOf({ ...tool, frame }), { tool, frame }];
    }),
  );
}

/** The names of the tools that the journeys met. */
export function namesOn(journeys: RecordedJourney[], tools: Baseline['tools']): string[] {
  const keys = journeys.flatMap((journey) => [
    ...journey.tools,
    ...journey.steps.flatMap(({ did }) => did?.offers ?? []),
  ]);
  return unique(keys.flatMap((key) => tools[key]?.name ?? []));
}

function leaves(step: RecordedStep): boolean {
  return step.did?.lands !== undefined || says(describeStep(step), 'signOut');
}

/** Follows which tools a baseline expects as a journey goes on, and tells each difference once. */
export class ExpectedTools {
  readonly #expected = new Map<string, Declaration>();
  readonly #peers: RecordedJourney[];
  readonly #known: Set<string>;
  readonly #missed = new Set<string>();
  readonly #told = new Set<string>();
  readonly #compared = new WeakMap<Tool, Declaration>();
  #withdrawn: string[] = [];

  constructor(
    private readonly baseline: Pick<Baseline, 'tools' | 'journeys'>,
    private readonly journey: Pick<RecordedJourney, 'profile' | 'path'>,
    private readonly rules: readonly BaselineRule[],
  ) {
    this.#peers = baseline.journeys.filter(({ profile }) => profile === journey.profile);
    this.#known = new Set(namesOn(this.#peers, baseline.tools));
  }

  advance({ offers = [], withdraws = [] }: Pick<RecordedBehaviour, 'offers' | 'withdraws'>): void {
    this.#withdrawn = withdraws;
    for (const label of withdraws) {
      this.#expected.delete(label);
      // One that came early was told as new, and may still be told as staying too long.
      this.#told.delete(label);
    }
    for (const declaration of offers.flatMap((key) => this.baseline.tools[key] ?? []))
      this.#expected.set(labelOf(declaration), declaration);
  }

  declarationOf(name: string): Declaration | undefined {
    return (
      this.#expected.get(name) ??
      [...this.#expected.values()].find((declaration) => declaration.name === name)
    );
  }

  isMissed(name: string): boolean {
    return this.#missed.has(name);
  }

  /** The tools that have yet to come or to go. One that was already told of is not waited for again. */
  awaitedIn(tools: Tool[]): Awaited[] {
    const live = byLabel(tools);
    const lingering = this.#withdrawn.filter((label) => live.has(label) && !this.#told.has(label));
    const missing = [...this.#expected.keys()].filter(
      (label) => !live.has(label) && !this.#missed.has(label),
    );
    return [
      ...lingering.map((tool) => ({ tool, kind: 'lingers', message: tool })),
      ...missing.map((tool) => ({ tool, kind: 'missing', message: tool })),
    ];
  }

  /** `step` is the one that came before, if one did. */
  compare(tools: Tool[], step?: RecordedStep): ToolDifference[] {
    const live = byLabel(tools);
    const after = step && describeStep(step);
    const strangers = () =>
      [...live].filter(([label]) => !this.#expected.has(label) && !this.#told.has(label));
    const found: ToolDifference[] = [];
    const judge = (tool: string, compare: (rule: BaselineRule) => Iterable<Sighting> | undefined) =>
      found.push(...runRules(this.rules, compare).map((difference) => ({ ...difference, tool })));
    const offer = (change: OfferChange) => judge(change.name, (rule) => rule.offer?.(change));

    for (const [label, declared] of this.#expected) {
      const now = live.get(label)?.tool;
      if (!now && !this.#missed.has(label)) {
        this.#missed.add(label);
        const [heir] =
          strangers().find(([, { tool }]) => !this.#known.has(tool.name) && isRenaming(declared, tool)) ?? [];
        if (heir) this.#told.add(heir);
        offer({ name: declared.name, state: 'missing', after, heir });
      }
      if (!now || this.#compared.get(now) === declared) continue;
      this.#missed.delete(label);
      this.#compared.set(now, declared);
      const pair = { old: toolOf(declared), now, differences: schemaDifferences(declared, now) };
      judge(now.name, (rule) => rule.declaration?.(pair));
    }
    for (const [label, { tool }] of strangers()) {
      this.#told.add(label);
      offer({
        name: tool.name,
        state: 'unexpected',
        after,
        wasWithdrawn: this.#withdrawn.includes(label),
        leaves: step && leaves(step),
        writes: !claimsToRead(tool),
        isKnown: this.#known.has(tool.name),
        isKnownHere: this.#foundOnArrival(step).includes(tool.name),
        otherProfiles: this.#profilesWith(tool.name),
      });
    }
    return found;
  }

  /** The tools that the profile's journeys found on the start page, or where the step leads. */
  #foundOnArrival(step: RecordedStep | undefined): string[] {
    const lands = step?.did?.lands;
    const keys = this.#peers.flatMap(({ path, tools, steps }) => {
      if (!step) return path === this.journey.path ? tools : [];
      return steps.flatMap(({ did }) => (lands !== undefined && did?.lands === lands && did.offers) || []);
    });
    return keys.flatMap((key) => this.baseline.tools[key]?.name ?? []);
  }

  #profilesWith(name: string): string[] {
    const { journeys, tools } = this.baseline;
    return unique(
      journeys.flatMap((journey) =>
        namesOn([journey], tools).includes(name) ? (journey.profile ?? []) : [],
      ),
    );
  }
}
