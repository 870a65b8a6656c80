import { styleText } from 'node:util';
import type { Case, Report } from '../records/report.js';
import { clip } from '../util/text.js';
import { evidenceLines } from './evidence.js';
import { CASE_MARKS, outline, type EntryInCase, remarkOn } from './outline.js';
import { oneLine, printable } from './printable.js';
import { gridText } from './table.js';

type Style = 'red' | 'yellow' | 'green' | 'dim' | 'bold';
type Paint = (style: Style, text: string) => string;

const MOST_PASSED_LISTED = 12;
const LONGEST_MESSAGE = 4000;
const CASE_STYLES = { passed: 'green', failed: 'red', skipped: 'yellow' } as const;

const line = (text: string) => printable(clip(oneLine(text), 500));
const indent = (lines: string[]) => lines.map((text) => `    ${text}`.trimEnd());

/** The report for stdout, with no final newline. */
export function renderTerminal(report: Report): string {
  const paint: Paint = hasColour() ? styleText : (_, text) => text;
  const { fail, warn, info, failed, skipped, passed } = outline(report);
  const verdict = report.ok ? paint('green', '✓ Passed:') : paint('red', '✗ Failed:');

  const blocks = [
    [paint('bold', line(report.title))],
    ...fail.map((placed) => fullEntry(placed, paint)),
    ...warn.map((placed) => fullEntry(placed, paint)),
    info.map((placed) => briefEntry(placed, paint)),
    [...[...failed, ...skipped].map((each) => caseLine(each, paint)), ...passedLines(passed, paint)],
    report.grid ? [paint('bold', line(report.grid.title)), gridText(report.grid)] : [],
    report.notes.map((note) => `${paint('yellow', 'Note:')} ${printable(note).replaceAll('\n', '\n      ')}`),
    [paint('dim', line(report.environment)), `${verdict} ${paint('bold', line(report.summary))}`],
  ];
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join('\n'))
    .join('\n\n');
}

/** Node 20's `styleText` does not look at the stream. `hasColors` knows `NO_COLOR` and `TERM=dumb`. */
function hasColour(): boolean {
  return process.stdout.isTTY && process.stdout.hasColors();
}

function fullEntry({ entry, within }: EntryInCase, paint: Paint): string[] {
  const label = line(entry.label);
  const heading = [
    entry.level === 'fail' ? paint('red', `✗ ${label}`) : paint('yellow', `! ${label}`),
    entry.subject && paint('bold', line(entry.subject)),
    entry.id && paint('dim', line(entry.id)),
    within && paint('dim', `in ${line(within)}`),
    entry.profile && paint('dim', `as ${line(entry.profile)}`),
    entry.changeId && `[${line(entry.changeId)}]`,
  ];
  return [
    heading.filter(Boolean).join('  '),
    ...indent(printable(clip(entry.message, LONGEST_MESSAGE)).split('\n')),
    ...indent(evidenceLines(entry, (text) => paint('dim', text))),
  ];
}

function briefEntry({ entry }: EntryInCase, paint: Paint): string {
  const parts = [
    paint('dim', `· ${line(entry.label)}`),
    entry.subject && line(entry.subject),
    line(entry.message),
    entry.profile && paint('dim', `as ${line(entry.profile)}`),
    entry.changeId && paint('dim', `[${line(entry.changeId)}]`),
  ];
  return parts.filter(Boolean).join('  ');
}

function caseLine(each: Case, paint: Paint): string {
  const remark = [each.status === 'skipped' && 'skipped', remarkOn(each)].filter(Boolean).join(': ');
  const mark = paint(CASE_STYLES[each.status], CASE_MARKS[each.status]);
  return `${mark} ${line(each.name)}${remark && paint('dim', `  ${line(remark)}`)}`;
}

/** Many passed cases are shown as one count, except those with a note, such as a pass rate. */
function passedLines(passed: Case[], paint: Paint): string[] {
  const listed = passed.length > MOST_PASSED_LISTED ? passed.filter(({ note }) => note) : passed;
  const folded = passed.length - listed.length;
  const lines = listed.map((each) => caseLine(each, paint));
  if (folded > 0) lines.push(`${paint('green', '✓')} ${folded} ${listed.length > 0 ? 'more ' : ''}passed`);
  return lines;
}
