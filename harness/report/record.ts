import type { Baseline } from '../baseline/format/baseline.js';
import { type Guarded, guardedBy } from '../baseline/format/guarded.js';
import { summarize, type Summary } from '../baseline/format/summary.js';
import type { Recorded } from '../baseline/record/recorder.js';
import { isCall } from '../records/journey.js';
import { isSameName } from '../safety/allow.js';
import type { Session } from '../session/session.js';
import { groupBy, unique } from '../util/lists.js';
import { didYouMean, listed, plural, show } from '../util/text.js';
import { printable } from './printable.js';
import { table } from './table.js';

export interface RecordResult extends Summary {
  ok: true;
  file: string;
  unexercised: Recorded['unexercised'];
  notUndone: Recorded['notUndone'];
  guarded: Guarded[];
  summary: string;
  notes: string[];
}

const callsIn = (baseline?: Baseline) =>
  baseline?.journeys.flatMap(({ steps }) => steps.filter(isCall)) ?? [];

/** Notes on what a check of this baseline will not cover. */
export function recordingNotes(
  { baseline, unexercised, once, notUndone, notes }: Recorded,
  session: Session,
  addsTo?: Baseline,
): string[] {
  const { dropped, hollow, uncalled, failing, erratic } = summarize(baseline);
  const calls = callsIn(baseline);
  const worked = new Set(
    [...calls, ...callsIn(addsTo)].filter(({ did }) => did?.outcome === 'ok').map(({ call }) => call),
  );
  const idle = guardedBy(baseline).flatMap(({ tool, noEffectSeen }) => (noEffectSeen ? tool : []));
  const reasons = new Map([
    ...uncalled.map((tool) => [tool, 'no scenario calls it'] as const),
    ...unexercised.map(({ tool, reason }) => [tool, reason] as const),
  ]);
  const neverWorked = [...reasons.keys()].filter((tool) => !worked.has(tool));
  const byReason = groupBy(neverWorked, (tool) => reasons.get(tool) ?? '');

  const drops = Object.entries(dropped).map(([tool, paths]) => `${tool} (${listed(paths, 150)})`);
  const mayBeState = !session.target.isStatic && session.settings.reset === undefined;
  const left = Object.entries(notUndone).map(([tool, count]) => `${tool} (${plural(count, 'call')})`);
  const names = Object.values({ ...addsTo?.tools, ...baseline.tools }).map(({ name }) => name);
  const unknownDenials = (session.settings.deny ?? []).filter(
    (name) => !names.some((one) => isSameName(one, name)),
  );
  const throwing = calls.flatMap(({ call, did }) =>
    did?.errors?.[0] ? `${call} (${show(did.errors[0], 80)})` : [],
  );
  return [
    throwing.length > 0 &&
      `The page threw an uncaught error during ${listed(unique(throwing))}. That is recorded as expected. If it broke the page, later calls guard little: fix it, and record again.`,
    ...notes,
    ...unknownDenials.map(
      (name) => `"deny" names ${show(name)}, which no page offered.${didYouMean(name, names)}`,
    ),
    ...[...byReason].map(
      ([reason, tools]) => `Not exercised: ${listed(tools)}: ${reason.replace(/\.$/, '')}.`,
    ),
    drops.length > 0 &&
      `Dropped as unstable: ${listed(drops)}. These differed between two runs, so no check compares them.${mayBeState ? ' If that is state left on the server, set "reset".' : ''}`,
    hollow.length > 0 &&
      `No value in the answers of these tools is stable, so a check compares only their outcome and shape: ${listed(hollow)}.`,
    idle.length > 0 &&
      `These tools were not seen to write anything or to change the screen: ${listed(idle)}. If one only reads, give it readOnlyHint. If it writes, a check cannot tell when it stops.`,
    failing.length > 0 && `Recorded as failing: ${listed(failing)}.`,
    erratic.length > 0 && `Only the outcome is compared, as two runs ended differently: ${listed(erratic)}.`,
    left.length > 0 &&
      `Not undone, as no allowed tool removes what these calls wrote: ${listed(left)}. Each check will add the same again. Set "reset", or name the tool in "deny".`,
    once.length > 0 &&
      `Recorded once and not twice, as they write to a real server and no "reset" is set: ${listed(once)}. Values that look as if they vary, such as ids and times, are not compared.`,
  ].filter((note) => note !== false);
}

export function recordResult(
  recorded: Recorded,
  file: string,
  session: Session,
  { starter, addsTo }: { starter?: string; addsTo?: Baseline },
): RecordResult {
  const counts = summarize(recorded.baseline);
  const { calls, journeys, tools, kept, masked } = counts;
  const summary = addsTo
    ? journeys === 0
      ? `Found nothing to add, so ${file} is as it was.`
      : `Added ${plural(calls, 'call')} on ${plural(journeys, 'journey')} to ${file}, and kept its ${plural(addsTo.journeys.length, 'journey')} unchanged.`
    : calls === 0
      ? `Recorded the declarations of ${plural(tools, 'tool')} in ${file}. No call is compared.`
      : `Recorded ${plural(tools, 'tool')} and ${plural(calls, 'call')} on ${plural(journeys, 'journey')} in ${file}. Result values: ${kept} compared, ${masked} masked as unstable.`;
  return {
    ok: true,
    file,
    ...counts,
    unexercised: recorded.unexercised,
    guarded: guardedBy(recorded.baseline),
    summary,
    notUndone: recorded.notUndone,
    notes: [...recordingNotes(recorded, session, addsTo), ...(starter ? [starter] : [])],
  };
}

const MOST_ROWS = 60;

/** What `record` prints. */
export function recordText({ guarded, notes, summary }: RecordResult, environment: string): string {
  const rows = guarded
    .slice(0, MOST_ROWS)
    .map(({ tool, answer, write, screen, afterReload }) => [
      tool,
      ...[answer, write, screen, afterReload].map((is) => (is ? 'yes' : '-')),
    ]);
  const more =
    guarded.length > MOST_ROWS ? `\nand ${guarded.length - MOST_ROWS} more, which --json lists` : '';
  const parts = [
    rows.length > 0 && table([['Guarded', 'Answer', 'Write', 'Screen', 'After a reload'], ...rows]) + more,
    notes.join('\n'),
    `${summary}\n${environment}.`,
  ];
  return printable(parts.filter(Boolean).join('\n\n'));
}
