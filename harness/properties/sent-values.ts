import { namesAnId } from '../meaning/ids.js';
import { leaves } from '../util/json.js';
import { show } from '../util/text.js';
import type { CallEvent, Read } from './history.js';
import type { Claim } from './property.js';
import { type Cell, fieldsOf, followsClock, namesColumn, placeOf, type Row } from './rows.js';

/** A row as text to compare, without its dates and times. */
export const textOf = (row: Row | undefined) =>
  JSON.stringify(Object.entries(row ?? {}).filter(([, cell]) => !followsClock(cell)));
export const sentBy = ({ call }: CallEvent) => Object.entries(fieldsOf(call.input));
/** A form sends numbers as text, and a server may trim a text. */
export const isSent = (cell: Cell | undefined, sent: Cell) =>
  cell !== undefined && String(cell).trim() === String(sent).trim();

/** A text may be put in one case or shown as an excerpt. An amount may be added, or capped by a tool that says so. */
function isByDesign({ call }: CallEvent, sent: Cell, cell: Cell, old: Cell | undefined): boolean {
  if (typeof sent === 'number' && typeof cell === 'number') {
    const isTold = cell !== old && [...leaves(call.value)].some(({ value }) => value === cell);
    return isTold || (typeof old === 'number' && Math.abs(cell - old) === Math.abs(sent));
  }
  const [given, read] = [String(sent).toLowerCase(), String(cell).toLowerCase()];
  const excerpt = /^(.+?)\s*(?:…|\.{3})$/s.exec(read)?.[1];
  return given === read || (excerpt !== undefined && given.startsWith(excerpt));
}

/** Claims that the row holds each value that the write sent. `was` is the row before the write. */
export function* sentValues(write: CallEvent, read: Read, at: string, row: Row, was?: Row): Generator<Claim> {
  for (const [parameter, sent] of sentBy(write)) {
    for (const [column, cell] of Object.entries(row)) {
      const isNamed = namesColumn(parameter, column);
      if (namesAnId([parameter]) && namesAnId([column]) && was && isSent(was[column], sent)) continue;
      const showsWork = was
        ? !isSent(was[column], sent) && String(sent).length >= 3
        : String(sent).length >= 6;
      yield {
        about: [write.call.tool, placeOf(at, column), parameter],
        says: `${read.call.tool} returns in ${placeOf(at, column)} the ${parameter} that was sent to ${write.call.tool}`,
        holds: isSent(cell, sent),
        blames: write.call.tool,
        // An id may come back as a name, and a date in another form.
        isExpected:
          isNamed &&
          typeof cell === typeof sent &&
          !followsClock(sent) &&
          !namesAnId([parameter]) &&
          !Object.values(row).includes(sent) &&
          !isByDesign(write, sent, cell, was?.[column]),
        witness: isNamed || showsWork || undefined,
        instead: `${show(sent, 80)} was sent, and ${show(cell, 80)} is read`,
        rows: [row],
      };
    }
  }
}
