import { stringify } from 'safe-stable-stringify';
import { subtract, unique } from '../../util/lists.js';
import { freeName } from '../../util/text.js';
import { labelOf } from '../check/tool-availability.js';
import type { Baseline, Declaration, RecordedJourney, RecordedStep } from '../format/baseline.js';
import { offersBetween } from '../record/declarations.js';
// Journeys share their declarations in the file. Apart, one can be changed with no effect on another.

export interface UnsharedJourney extends Omit<RecordedJourney, 'tools' | 'steps'> {
  /** Without `offers` and `withdraws`. Null is a step that has been taken out. */
  steps: (RecordedStep | null)[];
  /** At the start and after each step, the tools on offer: by label, a key of `declarations`. */
  offered: Record<string, string>[];
  /** Numbered as the journey meets them, so that the keys hold whatever the file calls them. */
  declarations: Record<string, Declaration>;
}

export function unshare({ tools, steps, ...rest }: RecordedJourney, all: Baseline['tools']): UnsharedJourney {
  const ownKeys = new Map<string, string>();
  const declarations: UnsharedJourney['declarations'] = {};
  const current = new Map<string, string>();
  const offered = [{ offers: tools, withdraws: [] }, ...steps.map(({ did }) => did)].map((did) => {
    for (const label of did?.withdraws ?? []) current.delete(label);
    for (const key of did?.offers ?? []) {
      const declaration = all[key] as Declaration;
      const own = ownKeys.get(key) ?? `#${ownKeys.size}`;
      ownKeys.set(key, own);
      declarations[own] = declaration;
      current.set(labelOf(declaration), own);
    }
    return Object.fromEntries(current);
  });
  return { ...rest, steps, offered, declarations };
}

/** A key for each distinct declaration. One that the file has keeps its key, so that a diff shows only what changed. */
function keysFor(declarations: Declaration[], previous: Baseline['tools']): Map<string, string> {
  const distinct = new Map(declarations.map((one) => [stringify(one) ?? '', one]));
  const keys = new Map<string, string>();
  for (const [key, one] of Object.entries(previous).reverse())
    if (distinct.has(stringify(one) ?? '')) keys.set(stringify(one) ?? '', key);
  const taken = new Set(keys.values());
  for (const [text, one] of distinct) {
    if (keys.has(text) && taken.has(labelOf(one))) continue;
    keys.set(text, freeName(labelOf(one), taken));
  }
  return keys;
}

/** The old list where it holds the same, since its order is the page's. */
function inOldOrder(old: string[] | undefined, now: string[] | undefined): string[] | undefined {
  return old?.length === now?.length && subtract(old ?? [], now ?? []).length === 0 ? old : now;
}

function pointsOf({ steps, offered }: UnsharedJourney): Record<string, string>[] {
  return offered.filter((_, index) => index === 0 || steps[index - 1]?.did);
}

/** The journeys as a baseline like `previous`, with each declaration once and none that no journey meets. */
export function share(journeys: UnsharedJourney[], previous: Baseline): Baseline {
  const met = journeys.flatMap((journey) =>
    unique(pointsOf(journey).flatMap((point) => Object.values(point))).map(
      (own) => journey.declarations[own] as Declaration,
    ),
  );
  const keys = keysFor(met, previous.tools);
  const keyOf = (declaration: Declaration | undefined) => keys.get(stringify(declaration) ?? '') ?? '';
  const shared = journeys.map(({ steps, offered, declarations, ...rest }): RecordedJourney => {
    const fileKeys = new Map(Object.entries(declarations).map(([own, one]) => [own, keyOf(one)]));
    const keysAt = (index: number) =>
      new Map(Object.entries(offered[index] ?? {}).map(([label, own]) => [label, fileKeys.get(own) ?? '']));
    let before = keysAt(0);
    const tools = [...before.values()];
    const kept = steps.flatMap((step, index) => {
      if (!step?.did) return step ?? [];
      const after = keysAt(index + 1);
      const { offers, withdraws } = offersBetween(before, after);
      before = after;
      const lists = {
        offers: inOldOrder(step.did.offers, offers),
        withdraws: inOldOrder(step.did.withdraws, withdraws),
      };
      return { ...step, did: { ...step.did, ...lists } };
    });
    return { ...rest, tools, steps: kept };
  });
  const tools = [...new Map(met.map((one) => [keyOf(one), one]))].sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.parse(
    JSON.stringify({ ...previous, tools: Object.fromEntries(tools), journeys: shared }),
  ) as Baseline;
}

/** One baseline of journeys that each come from a baseline of their own. */
export function joinJourneys(parts: [RecordedJourney, Baseline][], previous: Baseline): Baseline {
  return share(
    parts.map(([journey, { tools }]) => unshare(journey, tools)),
    previous,
  );
}
