// What holds within one answer, given its input.
import { namesAnId } from '../meaning/ids.js';
import { plural, show, wordsOfName } from '../util/text.js';
import { isCallEvent, isWrite, type Read } from './history.js';
import type { Claim, Property } from './property.js';
import {
  type Cell,
  columnsOf,
  fieldsOf,
  followsClock,
  namesColumn,
  placeOf,
  type Row,
  type Table,
  tablesOf,
} from './rows.js';

const MOST_SHOWN = 5;
const SMALLEST_PAGE = 10;
const COUNTS = /^(?:count|total|length|size|(?:total|result|num) ?(?:count|results|items|matches))$/;
const LIMITS = /^(?:limit|max|max results|top|take|first|count|page size|per page)$/;

const OPEN = { id: 'T-1', title: 'Fix the gate', status: 'open', rank: 1 };
const DONE = { id: 'T-2', title: 'Paint the fence', status: 'done', rank: 2 };
const LATER = { id: 'T-3', title: 'Buy wood', status: 'open', rank: 3 };

const wordsOf = (path: string) => wordsOfName(path.split('.').at(-1) ?? '');
export const namesCount = (field: string) => COUNTS.test(wordsOf(field).join(' '));
const sameCell = (a: Cell | undefined, b: Cell) => String(a).toLowerCase() === String(b).toLowerCase();
const mentions = (text: Cell | undefined, part: Cell) =>
  String(text).toLowerCase().includes(String(part).toLowerCase());

/** A claim that every row passes a test. */
function ofEveryRow(
  { rows }: Table,
  passes: (row: Row) => boolean,
): Pick<Claim, 'holds' | 'instead' | 'rows'> {
  const failing = rows.filter((row) => !passes(row));
  return {
    holds: failing.length === 0,
    instead: `${failing.length} of ${rows.length} rows do not`,
    rows: failing.slice(0, MOST_SHOWN),
  };
}

export const rowAskedFor: Property = {
  id: 'row-asked-for',
  holdsWhen: 'A read by id answers with that id.',
  fix: 'Look the row up by the id that was given, and refuse an id that has none.',
  *claims({ call: { tool, input, value } }) {
    const fields = Object.entries(fieldsOf(value));
    for (const [parameter, id] of Object.entries(fieldsOf(input)).filter(([name]) => namesAnId([name]))) {
      const ids = fields.filter(([field]) => namesAnId([field]));
      for (const [field, cell] of ids) {
        const holds = sameCell(cell, id);
        yield {
          about: [field, parameter],
          says: `${tool} answers with the ${field} that it was asked for`,
          holds,
          // An answer has other ids too, such as its owner's.
          isExpected:
            namesColumn(parameter, field) &&
            (holds || !ids.some(([, other]) => sameCell(other, id))) &&
            ids.length === 1,
          witness: namesColumn(parameter, field) || String(id).length >= 3 || id,
          instead: `it was asked for ${show(id)}, and gives ${show(cell)}`,
        };
      }
    }
  },
  fixture: { steps: [{ read: 'getTask', input: { taskId: 'T-2' }, value: DONE }], broken: OPEN },
};

function* filterClaims(tool: string, table: Table, parameter: string, asked: Cell): Generator<Claim> {
  for (const column of columnsOf(table.rows)) {
    const place = placeOf(table.at, column);
    const cells = table.rows.map((row) => row[column]);
    const isNamed = namesColumn(parameter, column);
    yield {
      about: [place, parameter],
      says: `each row of ${tool} has a ${column || 'value'} equal to the parameter ${parameter}`,
      ...ofEveryRow(table, (row) => sameCell(row[column], asked)),
      // A text may be searched for, and "all" is no row's value.
      isExpected:
        isNamed &&
        cells.some((cell) => sameCell(cell, asked)) &&
        !cells.some((cell) => !sameCell(cell, asked) && mentions(cell, asked)) &&
        typeof asked === 'string' &&
        !followsClock(asked) &&
        column !== 'id',
      // One row that was found by its whole title says nothing of how a search matches.
      witness: table.rows.length > 1 ? isNamed || asked : isNamed ? asked : undefined,
    };
    const name = wordsOf(column).at(-1);
    if (typeof asked !== 'number' || isNamed || !wordsOf(parameter).some((word) => word === name)) continue;
    const isCeiling = /max|most|below|under|to$/i.test(parameter);
    yield {
      about: [place, isCeiling ? '≤' : '≥', parameter],
      says: `each row of ${tool} has a ${column} of at ${isCeiling ? 'most' : 'least'} ${parameter}`,
      ...ofEveryRow(table, (row) =>
        isCeiling ? Number(row[column]) <= asked : Number(row[column]) >= asked,
      ),
      isExpected: /^(?:min|max)/i.test(parameter) && cells.every((cell) => typeof cell === 'number'),
      witness: true,
    };
  }
}

/** Claims that a search for a text from the previous read's rows finds at least one row. */
function* findsWhatWasListed({ call: { tool, input }, earlier }: Read, holds: boolean): Generator<Claim> {
  const fields = fieldsOf(input);
  const [parameter = '', ...others] = Object.keys(fields);
  const asked = fields[parameter];
  const last = earlier.at(-1);
  if (typeof asked !== 'string' || asked.length < 3 || others.length > 0) return;
  if (!last || !isCallEvent(last) || isWrite(last)) return;
  const listed = tablesOf(last.call.value).flatMap(({ rows }) => rows.flatMap(Object.values) as Cell[]);
  if (listed.some((cell) => mentions(cell, asked)))
    yield {
      about: ['finds', parameter],
      says: `${tool} finds a ${parameter} that ${last.call.tool} has just shown`,
      holds,
      witness: true,
      instead: `it finds nothing for ${show(asked)}`,
    };
}

export const filter: Property = {
  id: 'filter',
  holdsWhen:
    'Rows have the value that was asked for, lie within its bound, or mention the text that was sought.',
  fix: 'Apply the parameter, or take it out of the schema.',
  *claims(read) {
    const { tool, input, value } = read.call;
    const tables = tablesOf(value).filter(({ rows }) => rows.length > 0);
    yield* findsWhatWasListed(read, tables.length > 0);
    for (const table of tables) {
      for (const [parameter, asked] of Object.entries(fieldsOf(input))) {
        // Beside the rows that were sought, an answer may list related ones, or every option with its count.
        const alike = tables.filter(({ rows }) => columnsOf(rows).some((one) => namesColumn(parameter, one)));
        for (const claim of filterClaims(tool, table, parameter, asked))
          yield { ...claim, isExpected: claim.isExpected && alike.length <= 1 };
        if (typeof asked !== 'string' || asked.length < 3) continue;
        const isMatch = (row: Row) => mentions(Object.values(row).join(' '), asked);
        const every = ofEveryRow(table, isMatch);
        yield {
          about: [table.at, 'mentions', parameter],
          says: `the rows of ${tool} contain the text of the parameter ${parameter}`,
          ...every,
          // A search may also look at text that its rows do not show.
          holds: table.rows.filter(isMatch).length >= table.rows.length / 2,
          witness: every.holds === true || undefined,
        };
      }
    }
  },
  fixture: {
    steps: [{ read: 'search', input: { status: 'open' }, value: [OPEN, LATER] }],
    broken: [OPEN, DONE, LATER],
  },
};

export const order: Property = {
  id: 'order',
  holdsWhen: 'Rows are sorted by the field that the input names.',
  fix: 'Sort the rows by the field that was asked for, and numbers as numbers.',
  *claims({ call: { tool, input, value } }) {
    const asked = Object.values(fieldsOf(input)).map((cell) => wordsOfName(String(cell)).join(' '));
    const isSorting = Object.keys(input).some((name) => /sort|order_?by/i.test(name));
    for (const { at, rows } of tablesOf(value)) {
      for (const column of columnsOf(rows).filter(
        (one) => one && asked.some((text) => ` ${text} `.includes(` ${wordsOf(one).join(' ')} `)),
      )) {
        const cells = rows.map((row) => row[column]);
        const compare = (a: Cell | undefined, b: Cell | undefined) => {
          if (typeof a === 'number') return a - Number(b);
          // A server may sort by language or by bytes, so two texts on which those disagree are in order.
          const byLanguage = String(a).localeCompare(String(b));
          return byLanguage > 0 === String(a) > String(b) ? byLanguage : 0;
        };
        const steps = cells.slice(1).map((cell, index) => Math.sign(compare(cell, cells[index])));
        for (const [direction, sign] of [
          ['rising', 1],
          ['falling', -1],
        ] as const) {
          const holds = !steps.includes(-sign);
          yield {
            about: [placeOf(at, column), direction],
            says: `${tool} gives its rows by ${direction} ${column} for this input`,
            holds,
            // Texts such as "low" and "high" have an order of their own.
            isExpected:
              isSorting &&
              sign === 1 &&
              steps.includes(1) &&
              steps.includes(-1) &&
              typeof cells[0] === 'number',
            witness: steps.filter((step) => step === sign).length > 1 || undefined,
            instead: 'they are out of that order',
            rows: cells.slice(0, 2 * MOST_SHOWN).map((cell) => cell ?? null),
          };
        }
      }
    }
  },
  fixture: {
    steps: [{ read: 'list', input: { sort: 'rank' }, value: [OPEN, DONE, LATER] }],
    broken: [DONE, OPEN, LATER],
  },
};

export const count: Property = {
  id: 'count',
  holdsWhen: 'A count in an answer is the number of its rows.',
  fix: 'Count the rows that the answer holds.',
  *claims({ call: { tool, input, value } }) {
    const tables = tablesOf(value);
    for (const table of tables) {
      const { length } = table.rows;
      const isPage =
        length >= SMALLEST_PAGE ||
        Object.values(fieldsOf(input)).some((cell) => typeof cell === 'number' && cell >= length);
      for (const [field, number] of Object.entries(fieldsOf(value))) {
        if (typeof number !== 'number' || (number > length && isPage)) continue;
        const isNamed = tables.length === 1 && namesCount(field);
        yield {
          about: [field, table.at],
          says: `the ${field} of ${tool} is the number of its rows`,
          holds: number === length,
          // A greater one may count quantities, money, or the rows of other pages.
          isExpected: isNamed && number < length && !/total$/i.test(field),
          witness: length > 0 ? (isNamed && length > 1) || length : undefined,
          instead: `it is ${number}, and the answer has ${plural(length, 'row')}`,
        };
      }
    }
  },
  fixture: {
    steps: [{ read: 'list', value: { count: 2, items: [OPEN, DONE] } }],
    broken: { count: 0, items: [OPEN, DONE] },
  },
};

export const limit: Property = {
  id: 'limit',
  holdsWhen: 'There are no more rows than were asked for.',
  fix: 'Cut the list off at the limit that was given.',
  *claims({ call: { tool, input, value } }) {
    const tables = tablesOf(value);
    for (const { at, rows } of tables) {
      for (const [parameter, most] of Object.entries(fieldsOf(input))) {
        if (typeof most !== 'number' || most < 1) continue;
        const isNamed = LIMITS.test(wordsOf(parameter).join(' '));
        yield {
          about: [at, parameter],
          says: `${tool} gives no more rows than the parameter ${parameter} asks for`,
          holds: rows.length <= most,
          isExpected: isNamed && tables.length === 1,
          witness: rows.length === most ? isNamed || most : undefined,
          instead: `it gives ${rows.length} where ${most} were asked for`,
        };
      }
    }
  },
  fixture: {
    steps: [{ read: 'list', input: { limit: 2 }, value: [OPEN, DONE] }],
    broken: [OPEN, DONE, LATER],
  },
};
