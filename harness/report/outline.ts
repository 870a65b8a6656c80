import type { Case, Entry, Report } from '../records/report.js';

export interface EntryInCase {
  entry: Entry;
  /** The name of its case, unless the entry's heading says that already. */
  within: string | null;
}

/** A report in the order in which people read it: what is worst comes first. */
export interface Outline extends Record<Entry['level'], EntryInCase[]> {
  failed: Case[];
  skipped: Case[];
  passed: Case[];
}

export function outline({ cases }: Report): Outline {
  const placed = cases.flatMap(({ name, entries }) =>
    entries.map((entry) => {
      // The heading names the profile on its own.
      const own = entry.profile ? name.replace(` [${entry.profile}]`, '') : name;
      return { entry, within: entry.isGeneral || [entry.subject, entry.id].includes(own) ? null : own };
    }),
  );
  const atLevel = (level: Entry['level']) => placed.filter(({ entry }) => entry.level === level);
  const withStatus = (status: Case['status']) => cases.filter((each) => each.status === status);
  return {
    fail: atLevel('fail'),
    warn: atLevel('warn'),
    info: atLevel('info'),
    failed: withStatus('failed'),
    skipped: withStatus('skipped'),
    passed: withStatus('passed'),
  };
}

export const CASE_MARKS = { passed: '✓', failed: '✗', skipped: '-' } as const;

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** What follows a case's name, such as `3 of 3 trials, 1.2 s`. */
export function remarkOn({ note, durationMs }: Case): string {
  return [note, durationMs === undefined ? null : duration(durationMs)].filter(Boolean).join(', ');
}
