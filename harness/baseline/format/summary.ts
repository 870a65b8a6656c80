import { works } from '../../records/call.js';
import { isCall } from '../../records/journey.js';
import { formatPath, leaves } from '../../util/json.js';
import { groupBy, unique } from '../../util/lists.js';
import { hasMask } from '../text/tokens.js';
import { ANY_ORDER, countMasked } from '../value/marks.js';
import type { Baseline, RecordedBehaviour } from './baseline.js';

/** How much of a recording is left to compare. */
export interface Summary {
  journeys: number;
  calls: number;
  tools: number;
  /** Result values that are compared, in whole or in part, and those with a mask. */
  kept: number;
  masked: number;
  /** By tool, the paths of the masked values. */
  dropped: Record<string, string[]>;
  /** Tools that were called, of which only the outcome or the shape is left. */
  hollow: string[];
  uncalled: string[];
  /** Calls that did not work when they were recorded, and those whose two runs disagreed. */
  failing: string[];
  erratic: string[];
}

/** Whether more of the answer is compared than its shape: a value without a mask, or a property. */
export function keepsAnswer({ value, properties }: RecordedBehaviour): boolean {
  return Boolean(properties) || (value !== undefined && value !== 'undefined' && countMasked(value).kept > 0);
}

function keepsSomething(did: RecordedBehaviour): boolean {
  const { writes, stores, lands, seen, offers } = did;
  return (
    keepsAnswer(did) ||
    [writes, stores, lands, seen?.facts, seen?.figures, seen?.mainly, offers].some(Boolean)
  );
}

function maskedPaths({ value = null, live }: RecordedBehaviour): string[] {
  if (live) return [];
  const masked = [...leaves(value, ['value'])].filter(
    (leaf) => leaf.value !== ANY_ORDER && hasMask(String(leaf.value)),
  );
  return masked.map(({ path }) => formatPath(path).replace(/\[\d+\]/g, '[*]'));
}

export function summarize({ tools, journeys }: Baseline): Summary {
  const steps = journeys.flatMap(({ name, steps: own }) =>
    own.flatMap((step, index) =>
      isCall(step) ? { ...step, place: `${step.call} ("${name}", step ${index + 1})` } : [],
    ),
  );
  const names = unique(Object.values(tools).map(({ name }) => name));
  const behaviourByTool = new Map(
    [...groupBy(steps, ({ call }) => call)].map(([name, own]) => [name, own.flatMap(({ did }) => did ?? [])]),
  );
  const counts = steps.flatMap(({ did }) => (did?.value === undefined ? [] : [countMasked(did.value)]));
  const dropped = [...behaviourByTool].map(
    ([name, all]) => [name, unique(all.flatMap(maskedPaths))] as const,
  );
  return {
    journeys: journeys.length,
    calls: steps.length,
    tools: names.length,
    kept: counts.reduce((sum, { kept }) => sum + kept, 0),
    masked: counts.reduce((sum, { masked }) => sum + masked, 0),
    dropped: Object.fromEntries(dropped.filter(([, paths]) => paths.length > 0)),
    hollow: [...behaviourByTool].filter(([, all]) => !all.some(keepsSomething)).map(([name]) => name),
    uncalled: names.filter((name) => !behaviourByTool.has(name)),
    failing: steps.flatMap(({ did, place, by }) =>
      by === 'person' && did && !works(did.outcome) ? [`${place}: ${did.outcome}`] : [],
    ),
    erratic: steps.filter(({ did }) => did === null).map(({ place }) => place),
  };
}
