import type { PendingChange } from '../baseline/accept/pending-changes.js';
import type { Case, Entry, Report } from '../records/report.js';
import { plural } from '../util/text.js';
import { entryOf } from './check.js';
import { evidenceLines } from './evidence.js';
import { oneLine, printable } from './printable.js';
const MOST_PLACES = 8;

const HELD = {
  'now fails': 'The call now fails, so --all skips it. If the failure is intended, accept it by its id.',
  'follows a failure':
    'An earlier call that now fails may be its cause, so --all skips it. If it is intended, accept it by its id.',
};

function headingOf({ id, severity, tool, kind, profile }: PendingChange): string {
  return oneLine([id, severity, tool, kind, profile && `as ${profile}`].filter(Boolean).join('  '));
}

function placesOf({ places }: PendingChange): string[] {
  const more = places.length - MOST_PLACES;
  return [...places.slice(0, MOST_PLACES), ...(more > 0 ? [`and ${plural(more, 'more place')}`] : [])];
}

function remarksOn({ held, toldUnder = [], edits }: PendingChange): string[] {
  return [
    toldUnder.length > 0 && `The check did not list it, as it may be part of ${toldUnder.join(' or ')}.`,
    edits
      ? held && HELD[held]
      : 'It cannot be accepted on its own. Fix or accept the other changes, and check again.',
  ].filter((remark) => typeof remark === 'string');
}

function evidenceOf(change: PendingChange): string[] {
  return evidenceLines(entryOf(change, { policy: { fails: () => true } }));
}

function block(heading: string, lines: string[]): string {
  return printable(
    [heading, ...lines.map((line) => `    ${line.includes('\n') ? oneLine(line) : line}`)].join('\n'),
  );
}

/** One change, with all that a person needs in order to decide on it. */
export function describeForReview(change: PendingChange, position: string): string {
  return block(`[${position}] ${headingOf(change)}`, [
    ...(change.places.length > 1 ? placesOf(change) : [change.message]),
    ...evidenceOf(change),
    ...(change.stale ? ['The old site shows it too.'] : []),
    ...remarksOn(change),
    ...change.drops.map((step) => `Accepting it takes out the step ${step}.`),
  ]);
}

/** What was accepted, and what is left. A change that the check did not list is shown in full. */
export function describeAccepting(what: {
  file: string;
  accepted: PendingChange[];
  remaining: PendingChange[];
}): string {
  const { file, accepted, remaining } = what;
  const failing = remaining.filter(({ fails }) => fails).length;
  const taken =
    accepted.length > 0
      ? `Accepted ${plural(accepted.length, 'change')} into ${file}.`
      : 'Nothing was accepted.';
  const left =
    remaining.length === 0
      ? 'No change of the last check is left.'
      : `${plural(remaining.length, 'change is', 'changes are')} left, of which ${failing || 'none'} ${failing > 1 ? 'fail' : 'fails'} the check.`;
  return [
    ...accepted.map((change) =>
      block(`✓ Accepted  ${headingOf(change)}`, [
        ...placesOf(change),
        ...change.drops.map((step) => `Took out the step ${step}.`),
        ...(change.kind === 'tool-renamed'
          ? ['The next check compares the tool under its new name. Rename it in your scenarios too.']
          : []),
      ]),
    ),
    ...remaining
      .toSorted((a, b) => Number(b.fails) - Number(a.fails))
      .map((change) =>
        block(`${change.fails ? '✗' : '·'} Left  ${headingOf(change)}`, [
          change.message,
          ...remarksOn(change),
          ...(change.toldUnder ? evidenceOf(change) : change.accept ? [`Accept  ${change.accept}`] : []),
        ]),
      ),
    printable(`${taken} ${left}`),
  ].join('\n\n');
}

/** Turns a check's report into that of `--update`: each change is marked as accepted, unless `isLeft` says otherwise. */
export function asUpdated(report: Report, file: string, isLeft: (id: string | undefined) => boolean): Report {
  const cases = report.cases.map(({ note: _, durationMs: __, ...one }): Case => {
    const entries = one.entries.map((entry): Entry => {
      const level = entry.level === 'fail' ? 'warn' : entry.level;
      return isLeft(entry.changeId)
        ? entry
        : { ...entry, level, label: `accepted (${entry.label})`, reproduce: undefined };
    });
    return { ...one, entries, status: entries.some(({ level }) => level === 'fail') ? 'failed' : 'passed' };
  });
  const but = report.ok ? '' : ', except the calls that now fail';
  return {
    ...report,
    cases,
    summary: `Updated ${file}${but}. It found ${report.summary.replace(/^No /, 'no ')}`,
  };
}
