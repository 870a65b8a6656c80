import { isEmptyAnswer } from '../../explorer/call-results.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import { works } from '../../records/call.js';
import { isCall } from '../../records/journey.js';
import { groupBy } from '../../util/lists.js';
import { toolOf } from '../declaration.js';
import type { Baseline, RecordedBehaviour } from './baseline.js';
import { keepsAnswer } from './summary.js';

/** Which parts of a tool's behaviour the baseline holds, and a check therefore compares. */
export interface Guarded {
  tool: string;
  answer: boolean;
  write: boolean;
  screen: boolean;
  afterReload: boolean;
  /** It worked and does not claim to be read-only, yet no effect of it was seen. */
  noEffectSeen: boolean;
}

/** Each tool that was called, with its calls that worked. */
function workingCalls({ journeys }: Baseline): [tool: string, all: RecordedBehaviour[]][] {
  const calls = journeys.flatMap(({ steps }) => steps.filter(isCall));
  return [...groupBy(calls, ({ call }) => call)].map(([tool, own]) => [
    tool,
    own.flatMap(({ did }) => (did && works(did.outcome) ? did : [])),
  ]);
}

function guardedOf({ tools }: Baseline, tool: string, all: RecordedBehaviour[]): Guarded {
  const declared = Object.values(tools).filter(({ name }) => name === tool);
  const reads = declared.map(toolOf).some(claimsToRead);
  // A form with no method passes for a read, and its script may post.
  const write =
    !declared.some(({ readOnly }) => readOnly) && all.some(({ writes, stores }) => writes ?? stores);
  const screen = all.some(({ seen, lands, downloads }) => seen?.signs.length || lands || downloads);
  return {
    tool,
    answer: all.some(keepsAnswer),
    write,
    screen,
    afterReload: all.some(({ lasts }) => lasts),
    noEffectSeen:
      !reads &&
      all.length > 0 &&
      !write &&
      !screen &&
      !all.some(({ offers, withdraws }) => offers ?? withdraws),
  };
}

/** The tools that were called but of which a check compares little, grouped by the reason. */
export function weaklyGuarded(baseline: Baseline): Record<string, string[]> {
  const reasonOf = ([tool, worked]: [string, RecordedBehaviour[]]) => {
    const { answer, write, screen, noEffectSeen } = guardedOf(baseline, tool, worked);
    if (worked.length === 0) return 'no call worked';
    if (write || screen) return '';
    if (worked.every(({ value = null }) => isEmptyAnswer(value))) return 'every answer was empty';
    if (!answer) return 'only the outcome and the shape are compared';
    return noEffectSeen ? 'no write and no change on screen was seen' : '';
  };
  const weak = [...groupBy(workingCalls(baseline), reasonOf)].filter(([reason]) => reason);
  return Object.fromEntries(weak.map(([reason, all]) => [reason, all.map(([tool]) => tool)]));
}

/** For each tool that was called. */
export function guardedBy(baseline: Baseline): Guarded[] {
  return workingCalls(baseline).map(([tool, worked]) => guardedOf(baseline, tool, worked));
}
