import { isCallEvent } from './history.js';
import type { Claim, Property } from './property.js';
import { type Cell, columnsOf, fieldsOf, namesColumn, placeOf, tablesOf } from './rows.js';

const isEmpty = (cell: Cell | undefined) => cell === null || cell === undefined || String(cell).trim() === '';

export const filled: Property = {
  id: 'filled',
  holdsWhen: 'A field or a list that always held something still does.',
  *claims({ call: { tool, input, value }, earlier }) {
    const claim = (place: string, holds: boolean, witness: boolean): Claim => ({
      about: [place],
      says: `${place} of ${tool} is not empty`,
      holds,
      witness: witness || undefined,
      instead: 'it is empty',
    });
    for (const { at, rows } of tablesOf(value)) {
      // A search may rightly find nothing, and a list inside a single row may rightly be empty.
      const isWhole =
        Object.keys(input).length === 0 &&
        !Object.keys(fieldsOf(value)).some((field) => namesColumn('id', field));
      if (isWhole) yield claim(at, rows.length > 0, rows.length > 2);
      for (const column of rows.length > 1 ? columnsOf(rows) : []) {
        const empty = rows.filter((row) => isEmpty(row[column])).length;
        yield claim(placeOf(at, column), empty < rows.length, empty === 0);
      }
    }
    // Another row may stand here next time, and a list tells which fields a row may leave empty.
    const listed = earlier
      .filter(isCallEvent)
      .flatMap(({ call }) => tablesOf(call.value).flatMap(({ rows }) => rows));
    for (const [field, cell] of Object.entries(fieldsOf(value))) {
      const column = field.split('.').at(-1) ?? '';
      const isOptional =
        listed.some((row) => column in row && isEmpty(row[column])) &&
        listed.some((row) => !isEmpty(row[column]));
      if (!isOptional && (typeof cell === 'string' || cell === null))
        yield claim(placeOf('', field), !isEmpty(cell), true);
    }
  },
  fixture: {
    steps: [
      {
        read: 'list',
        value: [
          { id: 'T-1', title: 'Fix the gate' },
          { id: 'T-2', title: 'Buy wood' },
        ],
      },
    ],
    broken: [
      { id: 'T-1', title: '' },
      { id: 'T-2', title: '' },
    ],
  },
};
