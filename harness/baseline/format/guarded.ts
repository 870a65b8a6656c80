import { isEmptyAnswer } from '../../explorer/telling.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import { works } from '../../records/call.js';
import { isCall } from '../../records/journey.js';
import { groupBy } from '../../util/lists.js';
import { toolOf } from '../declaration.js';
import { countMasked } from '../value/marks.js';
import type { Baseline, RecordedCall } from './baseline.js';

/** What a baseline holds of a tool's calls, and so what a check can miss no more. */
export interface Guarded {
  tool: string;
  answer: boolean;
  write: boolean;
  screen: boolean;
  afterReload: boolean;
  /** It does not say that it only reads, it worked, and nothing of its work was seen. */
  noEffectSeen: boolean;
}

function guardedOf({ tools }: Baseline, tool: string, calls: RecordedCall[]): Guarded {
  const all = calls.flatMap(({ did }) => (did && works(did.outcome) ? did : []));
  const declared = Object.values(tools).filter(({ name }) => name === tool);
  const reads = declared.map(toolOf).some(claimsToRead);
  // A form with no method passes for a read, and its script may post.
  const write =
    !declared.some(({ readOnly }) => readOnly) && all.some(({ writes, stores }) => writes ?? stores);
  const screen = all.some(({ seen, lands, downloads }) => seen?.signs.length || lands || downloads);
  return {
    tool,
    answer: all.some(
      ({ value, properties }) =>
        properties ?? (value !== undefined && value !== 'undefined' && countMasked(value).kept > 0),
    ),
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

/** The tools that were called, and of whose work a check would miss most, by the reason. */
export function weaklyGuarded(baseline: Baseline): Record<string, string[]> {
  const calls = baseline.journeys.flatMap(({ steps }) => steps.filter(isCall));
  const reasonOf = ({ tool, answer, write, screen, noEffectSeen }: Guarded) => {
    const worked = calls.flatMap(({ call, did }) => (call === tool && did && works(did.outcome) ? did : []));
    if (worked.length === 0) return 'no call worked';
    if (write || screen) return '';
    if (worked.every(({ value = null }) => isEmptyAnswer(value))) return 'every answer was empty';
    if (!answer) return 'only the outcome and the shape are compared';
    return noEffectSeen ? 'no write and no change on screen was seen' : '';
  };
  const weak = [...groupBy(guardedBy(baseline), reasonOf)].filter(([reason]) => reason);
  return Object.fromEntries(weak.map(([reason, all]) => [reason, all.map(({ tool }) => tool)]));
}

/** For each tool that was called. */
export function guardedBy(baseline: Baseline): Guarded[] {
  const calls = baseline.journeys.flatMap(({ steps }) => steps.filter(isCall));
  return [...groupBy(calls, ({ call }) => call)].map(([tool, own]) => guardedOf(baseline, tool, own));
}
