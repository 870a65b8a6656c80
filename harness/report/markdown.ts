import type { Case, Grid, Report } from '../records/report.js';
import { clip, plural } from '../util/text.js';
import { evidenceLines } from './evidence.js';
import { CASE_MARKS, outline, type EntryInCase, remarkOn } from './outline.js';
import { oneLine, printable } from './printable.js';
import { unifiedDiff, valueDiff } from './value-diff.js';

/** GitHub refuses a comment of more than 65,536 characters. Together these leave room for a workflow's footer. */
const ROOM = { entries: 33_000, overflow: 12_000, info: 6000, cases: 5000, notes: 4000 };
const LONGEST_BLOCK = 6000;

/** For a pull request's comment or a job's summary. Every text from the report is set as code. */
export function renderMarkdown(report: Report): string {
  const { fail, warn, info, failed, skipped, passed } = outline(report);
  const cases = [...failed, ...skipped, ...passed];
  const serious = [...fail, ...warn];
  const grid = report.grid ? gridTable(report.grid) : '';
  const entries = leading(ROOM.entries - grid.length, serious.map(fullEntry));
  const overflow = serious.slice(entries.length);
  const notes = fitting(
    ROOM.notes,
    report.notes.map((note) => `- ${inlineCode(note)}`),
  );
  const tally = `${failed.length} failed, ${skipped.length} skipped, ${passed.length} passed`;

  const blocks = [
    `## ${report.ok ? '✅ Passed' : '❌ Failed'}: ${prose(report.summary)}`,
    `${inlineCode(report.title)} on ${inlineCode(report.environment)}`,
    grid,
    ...entries,
    folded(`${overflow.length} more, in brief`, fitting(ROOM.overflow, overflow.map(briefEntry))),
    folded(`${info.length} more for information`, fitting(ROOM.info, info.map(briefEntry))),
    folded(tally, fitting(ROOM.cases, cases.map(caseLine))),
    notes.length > 0 && `**Notes**\n\n${notes.join('\n')}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function fullEntry({ entry, within }: EntryInCase): string {
  const heading = [
    `### ${entry.level === 'fail' ? '❌' : '⚠️'} ${prose(entry.label)}`,
    entry.subject && inlineCode(entry.subject),
    entry.id && `(${prose(entry.id)})`,
    within && `in ${prose(within)}`,
    entry.profile && `as ${prose(entry.profile)}`,
    entry.changeId && `· ${inlineCode(entry.changeId)}`,
  ];
  // Each command has its own block, so that GitHub's copy button takes just that.
  const evidence = evidenceLines({
    ...entry,
    values: undefined,
    reproduce: undefined,
    accept: undefined,
  }).join('\n');
  const blocks = [
    heading.filter(Boolean).join(' '),
    fenced('text', [clip(entry.message, 1000), evidence].filter(Boolean).join('\n\n')),
    entry.values && fenced('diff', unifiedDiff(valueDiff(entry.values))),
    entry.reproduce && `To reproduce it:\n\n${fenced('sh', entry.reproduce)}`,
    entry.accept && `If it is wanted, accept it:\n\n${fenced('sh', entry.accept)}`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function briefEntry({ entry }: EntryInCase): string {
  const accept = entry.accept ?? entry.changeId;
  const parts = [
    `- **${prose(entry.label)}**`,
    entry.subject && inlineCode(entry.subject),
    inlineCode(entry.message),
    entry.profile && `as ${prose(entry.profile)}`,
    accept && `· ${inlineCode(accept)}`,
  ];
  return parts.filter(Boolean).join(' ');
}

function gridTable({ title, rows }: Grid): string {
  // A pipe ends a cell, also inside code, and a backslash before it would undo its escape.
  const cell = (text: string) =>
    text
      .split('\n')
      .map(prose)
      .join('<br>')
      .replace(/\\(?=\|)/g, '\\ ')
      .replaceAll('|', '\\|');
  const [head = '', ...body] = rows.map((row) => `| ${row.map(cell).join(' | ')} |`);
  const rule = `|${'---|'.repeat(rows[0]?.length ?? 0)}`;
  return [`**${prose(title)}**\n`, head, rule, ...fitting(ROOM.entries / 2, body)].join('\n');
}

function caseLine(each: Case): string {
  const remark = remarkOn(each);
  const mark = each.status === 'skipped' ? 'skipped' : CASE_MARKS[each.status];
  return `- ${mark} ${inlineCode(each.name)}${remark && ` (${prose(remark)})`}`;
}

function folded(summary: string, lines: string[]): string {
  return lines.length === 0
    ? ''
    : `<details><summary>${summary}</summary>\n\n${lines.join('\n')}\n\n</details>`;
}

/** As many of the first parts as fit. */
function leading(room: number, parts: string[]): string[] {
  let used = 0;
  return parts.filter((part) => {
    used += part.length + 2;
    return used <= room;
  });
}

/** As many parts as fit, then a line that counts the rest. */
function fitting(room: number, parts: string[]): string[] {
  const kept = leading(room, parts);
  const rest = parts.length - kept.length;
  return rest === 0
    ? kept
    : [...kept, `- _${plural(rest, 'other')} did not fit. The HTML report has them all._`];
}

/**
 * Words and numbers stand as they are. Anything else is set as code, since escaping does not stop
 * GitHub from linking `@name`, `#1`, `GH-1`, a commit's hash or a bare URL.
 */
function prose(text: string): string {
  const line = clip(oneLine(text), 300);
  const isPlain =
    /^[\p{L}\p{N} ,.:;'%()-]+$/u.test(line) && !/[.:][^\d\s]|:\d+:|gh-\d|[\da-f]{7}/i.test(line);
  return isPlain ? line : inlineCode(line);
}

export function inlineCode(text: string): string {
  const line = printable(clip(oneLine(text), 300));
  const ticks = fenceFor(line, 1);
  return ticks.length === 1 && line ? `\`${line}\`` : `${ticks} ${line} ${ticks}`;
}

function fenced(language: string, text: string): string {
  // Bots obey a comment's line such as `/approve`, also inside a block of code.
  const body = clip(printable(text).replace(/^([^\S\n]*)(?=[/@]\p{L})/gmu, '$1\\'), LONGEST_BLOCK);
  const fence = fenceFor(body, 3);
  return `${fence}${language}\n${body}\n${fence}`;
}

/** More backticks than any run inside the text, which therefore cannot close it. */
function fenceFor(text: string, shortest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(Math.max(shortest, ...runs.map((run) => run.length + 1)));
}
