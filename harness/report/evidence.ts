import type { Detail, Entry } from '../records/report.js';
import type { Source } from '../records/tool.js';
import { clip } from '../util/text.js';
import { oneLine, printable } from './printable.js';
import { table, widthOf } from './table.js';
import { textOfLine, unifiedDiff, valueDiff } from './value-diff.js';

const LONGEST_DETAIL = 4000;
const LONGEST_CELL = 600;
const WIDEST_COLUMN = 48;

export const placeOf = ({ file, line }: Source) => `${file}:${line}`;

export function detailsOf({ details, source }: Entry): Detail[] {
  return source ? [{ label: 'Source', text: placeOf(source) }, ...details] : details;
}

/** Values of one line each read best one above the other, and longer ones as a diff. */
function valueDetails(values: NonNullable<Entry['values']>): Detail[] {
  const lines = valueDiff(values);
  const sides = lines.map(({ side }) => side).join();
  if (!['removed,added', 'removed', 'added'].includes(sides))
    return [{ label: 'Diff', text: unifiedDiff(lines) }];
  return lines.map((line) => ({ label: line.side === 'removed' ? 'Before' : 'Now', text: textOfLine(line) }));
}

/** An entry's evidence as printable lines, for every format that shows plain text. */
export function evidenceLines(entry: Entry, dim = (text: string) => text): string[] {
  const details = [...(entry.values ? valueDetails(entry.values) : []), ...detailsOf(entry)].map(
    ({ label, text }) => ({
      label: printable(oneLine(label)),
      text: clip(text, LONGEST_DETAIL),
    }),
  );
  const command = Object.entries({ Reproduce: entry.reproduce, Accept: entry.accept }).flatMap(
    ([label, text]) => (text ? [{ label, text }] : []),
  );
  const width = Math.max(...[...details, ...command].map(({ label }) => widthOf(label))) + 2;

  const labelled = ({ label, text }: { label: string; text: string }) =>
    printable(text)
      .split('\n')
      .map(
        (line, index) =>
          (index === 0 ? dim(label) + ' '.repeat(width - widthOf(label)) : ' '.repeat(width)) + line,
      );

  const [headings, ...rows] = entry.sideBySide ? sideBySideLines(entry.sideBySide) : [];
  const [above, below] = [details.flatMap(labelled), command.flatMap(labelled)];
  if (headings === undefined) return [...above, ...below];
  const blocks = [above, [dim(headings), ...rows], below].filter((block) => block.length > 0);
  return blocks.flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

/** Long cells wrap, since what differs is often at their end. */
export function sideBySideLines({ headings, rows }: NonNullable<Entry['sideBySide']>): string[] {
  const lines = [headings, ...rows].flatMap((row) => {
    const [left = [], right = []] = row.map((cell) => wrap(clip(cell, LONGEST_CELL)));
    const height = Math.max(left.length, right.length);
    return Array.from({ length: height }, (_, line) => [left[line] ?? '', '│', right[line] ?? '']);
  });
  return table(lines).split('\n');
}

function wrap(text: string): string[] {
  // Breaks after a space or a comma where there is one, else anywhere.
  const piece = new RegExp(`.{1,${WIDEST_COLUMN}}(?:$|(?<=[ ,]))|.{${WIDEST_COLUMN}}`, 'gmu');
  return printable(text).match(piece) ?? [''];
}
