// What holds once a write has made something.
import { namesAnId } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import { roleOf } from '../meaning/tool-roles.js';
import { type Json, leaves } from '../util/json.js';
import { lazily } from '../util/lazily.js';
import { subtract } from '../util/lists.js';
import { plural } from '../util/text.js';
import { FENCE, GATE } from './fixture-rows.js';
import { type CallEvent, isCallEvent, isWrite, type Read } from './history.js';
import { namesCount } from './of-one-read.js';
import type { Property } from './property.js';
import {
  fieldsOf,
  idsAnsweredBy,
  namesColumn,
  keyOf,
  mayBeCutOff,
  placeOf,
  type Row,
  type Table,
  tableAt,
  tablesOf,
} from './rows.js';
import { isSent, sentBy, sentValues, textOf } from './sent-values.js';

/** The rows of a table that the write made: by the id that it answered, by the text that it sent, or as the only new one. */
function madeRows(write: CallEvent, table: Table, before: Table | undefined): Row[] {
  const key = keyOf(table, before);
  const fresh = subtract(table.rows, before?.rows ?? [], (row) =>
    key === undefined ? textOf(row) : String(row[key]),
  );
  const ids = idsAnsweredBy(write.call);
  const byId = fresh.filter((row) => key !== undefined && ids.includes(String(row[key])));
  if (!before) return byId;
  const texts = sentBy(write).flatMap(([, sent]) =>
    typeof sent === 'string' && sent.length >= 6 ? sent : [],
  );
  const made = fresh.filter(
    (row) =>
      byId.includes(row) || Object.values(row).some((cell) => texts.some((text) => isSent(cell, text))),
  );
  return made.length === 0 && fresh.length === 1 && table.rows.length > before.rows.length ? fresh : made;
}

const holdsId = (answer: Json, id: string) =>
  [...leaves(answer)].some(({ path, value }) => namesAnId(path) && String(value) === id);

export const madeThenFound: Property = {
  id: 'made-then-found',
  holdsWhen: 'What a call made is in the reads that list its kind, once, with the values that were sent.',
  fix: 'Store what was sent, once, or refuse it. Have each read answer from the stored data.',
  *claims(read) {
    const { write, before, call } = read;
    if (!write) return;
    const ids = idsAnsweredBy(write.call);
    if (!before && Object.values(call.input).some((id) => typeof id !== 'object' && ids.includes(String(id))))
      yield* sentValues(write, read, '', fieldsOf(call.value));
    // It may stand in another list, or in one inside a row, as a card does in a board's column.
    const isElsewhere = lazily(() =>
      ids.some((id) => holdsId(call.value, id) && !holdsId(before?.call.value ?? null, id)),
    );
    for (const table of tablesOf(call.value)) {
      const old = tableAt(before?.call.value, table.at);
      const made = madeRows(write, table, old);
      const [row] = made;
      if (!row && mayBeCutOff(table)) continue;
      // A list of this kind has a column for each value that was sent.
      const listsKind = sentBy(write).every(([parameter]) =>
        Object.keys(table.rows[0] ?? {}).some((column) => namesColumn(parameter, column)),
      );
      const isNewThing =
        roleOf(write.tool) === 'makes' &&
        ids.length > 0 &&
        sentBy(write).some(([name]) => !namesAnId([name]));
      yield {
        about: [write.call.tool, table.at],
        says: `${call.tool} lists what ${write.call.tool} made, once`,
        holds: made.length === 1,
        blames: made.length > 1 ? write.call.tool : undefined,
        isExpected:
          old &&
          isNewThing &&
          (made.length > 1 ||
            (listsKind && Object.keys(call.input).length === 0 && (row !== undefined || !isElsewhere()))),
        witness: true,
        instead: `it has ${plural(made.length, 'such row')}`,
        rows: made.length > 0 ? made : undefined,
      };
      if (row) yield* sentValues(write, read, table.at, row);
    }
  },
  fixture: {
    steps: [
      { read: 'list', value: [GATE] },
      { write: 'addTask', input: { title: FENCE.title }, value: { id: 'T-2' } },
      { read: 'list', value: [GATE, FENCE] },
    ],
    broken: [GATE, { ...FENCE, title: 'Paint' }],
  },
};

/** Whether the write makes a row, or acts on one that this visit made. Its effect on other rows depends on their state. */
function actsOnOwnRow(write: CallEvent, { earlier }: Read): boolean {
  const made = earlier
    .filter(isCallEvent)
    .filter(isWrite)
    .flatMap(({ call }) => idsAnsweredBy(call));
  const ids = sentBy(write).filter(([name]) => namesAnId([name]));
  return (
    roleOf(write.tool) === 'makes' || (ids.length > 0 && ids.every(([, id]) => made.includes(String(id))))
  );
}

export const movesBySameAmount: Property = {
  id: 'moves-by-same-amount',
  holdsWhen:
    'A count that a write raised or lowered by one, or by an amount that it was sent, still moves by that.',
  fix: 'Work the count out from the rows each time that it is read.',
  *claims(read) {
    const { write, before, call } = read;
    if (!write || !before) return;
    const was = fieldsOf(before.call.value);
    for (const [field, now] of Object.entries(fieldsOf(call.value))) {
      const old = was[field];
      if (typeof now !== 'number' || typeof old !== 'number' || says(field, 'measurements')) continue;
      const amount = now - old;
      const isOwn = Math.abs(amount) === 1 || sentBy(write).some(([, sent]) => sent === Math.abs(amount));
      yield {
        about: [write.call.tool, placeOf('', field)],
        says: `${write.call.tool} changes ${field || 'the answer'} of ${call.tool} by a fixed amount`,
        holds: amount,
        witness: (amount !== 0 && isOwn && actsOnOwnRow(write, read)) || undefined,
        instead: `it went from ${old} to ${now}`,
      };
      const [table, another] = tablesOf(call.value);
      const had = table && tableAt(before.call.value, table.at)?.rows.length;
      if (!table || another || had !== old || had === table.rows.length || !namesCount(field)) continue;
      yield {
        about: [write.call.tool, placeOf('', field), table.at],
        says: `${write.call.tool} changes ${field} of ${call.tool} along with the number of rows`,
        holds: amount !== 0,
        isExpected: had > 1,
        instead: `it stays ${now}, while the rows go from ${had} to ${table.rows.length}`,
      };
    }
  },
  fixture: {
    steps: [
      { read: 'summary', value: { open: 7 } },
      { write: 'addTask', input: { title: FENCE.title } },
      { read: 'summary', value: { open: 8 } },
    ],
    broken: { open: 7 },
  },
};
