import { diffArrays } from 'diff';
import prettyJson from 'json-stringify-pretty-compact';
import { stringify } from 'safe-stable-stringify';
import type { Entry } from '../records/report.js';
import type { Json } from '../util/json.js';
import { plural } from '../util/text.js';

export interface DiffPart {
  text: string;
  differs: boolean;
}

export interface DiffLine {
  /** A `gap` stands for lines that are left out, and counts them. */
  side: 'same' | 'removed' | 'added' | 'gap';
  parts: DiffPart[];
}

export const DIFF_SIGNS = { same: ' ', removed: '-', added: '+', gap: ' ' } as const;

const LINE_WIDTH = 100;
const CONTEXT = { lines: 2, characters: 40 };
/** A line up to this length is shown whole. */
const SHORT_LINE = 160;
const LONGEST_PART = 400;
const MOST_CHANGED_LINES = 20;
/** A diff takes quadratic time. Past this many edits, all between the first and the last counts as changed. */
const MOST_EDITS = 400;

const A_MASK = /"‹[^‹›]*›"|‹[^‹›]*›/u;
const ONLY_MASKS = /^[\s\p{P}]*(?:‹[^‹›]*›[^\p{L}\p{N}‹]*)+$/u;
/** Scripts that put no space between words are compared by the character, and so are very long words. */
const WORD =
  /‹[^‹›]*›|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]\p{M}*|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}])+|[^]/gu;

const LONGEST_WORD = 60;

function wordsIn(line: string): string[] {
  return (line.match(WORD) ?? []).flatMap((word) => (word.length > LONGEST_WORD ? Array.from(word) : word));
}

/** Items that both sides have, or those that one side has in place of the other's. */
type Run = { same: string[] } | { removed: string[]; added: string[] };

function runsOf(before: string[], after: string[], isSame: (old: string, now: string) => boolean): Run[] {
  const found = diffArrays(before, after, { comparator: isSame, maxEditLength: MOST_EDITS });
  if (!found) return outerRuns(before, after, isSame);
  const runs: Run[] = [];
  for (const { value, added, removed } of found) {
    const last = runs.at(-1);
    if (!added && !removed) runs.push({ same: value });
    else if (last && 'added' in last) last[added ? 'added' : 'removed'] = value;
    else runs.push({ removed: removed ? value : [], added: added ? value : [] });
  }
  return runs;
}

function outerRuns(before: string[], after: string[], isSame: (old: string, now: string) => boolean): Run[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSame(before[head] ?? '', after[head] ?? '')) head++;
  while (head + tail < shortest && isSame(before.at(-1 - tail) ?? '', after.at(-1 - tail) ?? '')) tail++;
  return [
    { same: after.slice(0, head) },
    { removed: before.slice(head, before.length - tail), added: after.slice(head, after.length - tail) },
    { same: after.slice(after.length - tail) },
  ];
}

/** A mask in the recorded line matches any text. A trailing comma is ignored. */
function isSameLine(old: string, now: string): boolean {
  const [first = '', ...rest] = old.replace(/,$/, '').split(A_MASK);
  const line = now.replace(/,$/, '');
  const last = rest.pop();
  if (last === undefined) return first === line;
  let at = line.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : line.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && line.slice(at).endsWith(last);
}

/** The two lines in parts, with the words that differ marked. */
function wordDiff(old: string, now: string): [DiffPart[], DiffPart[]] {
  const sides: [DiffPart[], DiffPart[]] = [[], []];
  for (const run of runsOf(wordsIn(old), wordsIn(now), (a, b) => a === b)) {
    const texts = ('same' in run ? [run.same, run.same] : [run.removed, run.added]).map((words) =>
      words.join(''),
    );
    const differs = !('same' in run) && !(ONLY_MASKS.test(texts[0] ?? '') && texts[1]);
    for (const [index, parts] of sides.entries()) {
      const [last, text = ''] = [parts.at(-1), texts[index]];
      if (last?.differs === differs) last.text += text;
      // An empty part stays, since it keeps the place where the other side has more.
      else parts.push({ text, differs });
    }
  }
  return sides;
}

function withoutMiddle(text: string, head: number, tail: number): string {
  const characters = Array.from(text);
  if (characters.length <= head + tail + 10) return text;
  return `${characters.slice(0, head).join('')}…${characters.slice(characters.length - tail).join('')}`;
}

/** Of a long line, keeps what differs and a little on either side. */
function shortened(parts: DiffPart[]): DiffPart[] {
  if (parts.reduce((sum, { text }) => sum + text.length, 0) <= SHORT_LINE) return parts;
  const { characters } = CONTEXT;
  const kept = parts.slice(0, 21).map(({ text, differs }, index) => ({
    differs,
    text:
      differs || parts.length === 1
        ? withoutMiddle(text, LONGEST_PART - characters, characters)
        : withoutMiddle(text, index === 0 ? 0 : characters, index === parts.length - 1 ? 0 : characters),
  }));
  return kept.length < parts.length ? [...kept, { text: '…', differs: false }] : kept;
}

function gap(text: string): DiffLine {
  return { side: 'gap', parts: [{ text: `… ${text}`, differs: false }] };
}

function sameLines(texts: string[], head: number, tail: number): DiffLine[] {
  const line = (text: string): DiffLine => ({
    side: 'same',
    parts: [{ text: withoutMiddle(text, LINE_WIDTH, 0), differs: false }],
  });
  const hidden = texts.length - head - tail;
  if (hidden < 2) return texts.map(line);
  return [
    ...texts.slice(0, head).map(line),
    gap(`${hidden} unchanged lines`),
    ...texts.slice(head + hidden).map(line),
  ];
}

function changedLines(removed: string[], added: string[]): DiffLine[] {
  // Lines that may not belong together are paired only where one is too long to read whole.
  const pairs = removed
    .slice(0, Math.min(added.length, MOST_CHANGED_LINES))
    .map((old, index) =>
      removed.length === added.length || old.length > SHORT_LINE
        ? wordDiff(old, added[index] ?? '')
        : undefined,
    );
  return (['removed', 'added'] as const).flatMap((side, column) => {
    const texts = side === 'removed' ? removed : added;
    const lines = texts.slice(0, MOST_CHANGED_LINES).map((text, index) => ({
      side,
      parts: shortened(pairs[index]?.[column] ?? [{ text, differs: false }]),
    }));
    const rest = texts.length - lines.length;
    return rest > 0 ? [...lines, gap(`${plural(rest, 'more line')} ${side}`)] : lines;
  });
}

/** Two texts are compared as they read. Anything else is JSON, so that `"1"` differs from `1`. */
function linesOf(value: Json | undefined, other: Json | undefined): string[] {
  if (value === undefined) return [];
  if (typeof value === 'string' && value.trim() !== '' && typeof (other ?? '') === 'string' && other !== null)
    return value.split('\n');
  return prettyJson(JSON.parse(stringify(value) ?? 'null'), { maxLength: LINE_WIDTH }).split('\n');
}

/** How two values differ, line by line, with long stretches of what is the same left out. */
export function valueDiff({ before, after }: NonNullable<Entry['values']>): DiffLine[] {
  const [old, now] = [linesOf(before, after), linesOf(after, before)];
  const found = runsOf(old, now, isSameLine);
  // They were reported as different, so a mask has matched too much, or a secret was the difference.
  const runs = found.every((run) => 'same' in run) ? [{ removed: old, added: now }] : found;
  return runs.flatMap((run, index) =>
    'same' in run
      ? sameLines(run.same, index === 0 ? 0 : CONTEXT.lines, index === runs.length - 1 ? 0 : CONTEXT.lines)
      : changedLines(run.removed, run.added),
  );
}

export function textOfLine({ parts }: DiffLine): string {
  return parts.map(({ text }) => text).join('');
}

/** The lines as a unified diff shows them. */
export function unifiedDiff(lines: DiffLine[]): string {
  return lines.map((line) => `${DIFF_SIGNS[line.side]} ${textOfLine(line)}`).join('\n');
}
