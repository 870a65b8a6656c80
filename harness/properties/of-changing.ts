// What holds between the same read before and after a write to a row that was there.
import { shareNoun } from '../meaning/fields.js';
import { namesAnId } from '../meaning/ids.js';
import { roleOf } from '../meaning/tool-roles.js';
import { isObject } from '../util/json.js';
import { plural, show, wordsOfName } from '../util/text.js';
import { FENCE, GATE } from './fixture-rows.js';
import { type CallEvent, isCallEvent, isWrite, type Read } from './history.js';
import type { Claim, Property } from './property.js';
import {
  type Cell,
  fieldsOf,
  followsClock,
  idsAnsweredBy,
  namesColumn,
  keyOf,
  placeOf,
  type Row,
  tableAt,
  tablesOf,
} from './rows.js';
import { isSent, sentBy, sentValues, textOf } from './sent-values.js';

interface Target {
  at: string;
  was: Row;
  is: Row | undefined;
  /** The other rows that differ, as they were. */
  otherChanges?: Row[];
}

/** In each table, the row whose key the write was sent. */
function targetsOf({ write, before, call }: Read): Target[] {
  return tablesOf(before?.call.value).flatMap((old) => {
    const table = tableAt(call.value, old.at);
    const key = keyOf(old, table);
    if (!write || !table || key === undefined) return [];
    const isNamed = (row: Row) =>
      sentBy(write).some(
        ([name, sent]) => isSent(row[key], sent) && (typeof sent === 'string' || namesAnId([name])),
      );
    const [was, another] = old.rows.filter(isNamed);
    if (!was || another) return [];
    const now = new Map(table.rows.map((row) => [row[key], row]));
    const otherChanges = old.rows.filter((row) => row !== was && textOf(row) !== textOf(now.get(row[key])));
    return { at: old.at, was, is: now.get(was[key]), otherChanges };
  });
}

function* otherRows(write: CallEvent, read: Read, { at, otherChanges = [] }: Target): Generator<Claim> {
  yield {
    about: [write.call.tool, at, 'other rows'],
    says: `${write.call.tool} leaves the other rows of ${read.call.tool} as they were`,
    holds: otherChanges.length === 0,
    blames: write.call.tool,
    witness: true,
    instead: `${plural(otherChanges.length, 'other row')} changed or disappeared`,
    rows: otherChanges.slice(0, 5),
  };
}

/** Claims that the fields whose parameters were left out of the call are unchanged. */
function* otherFields(write: CallEvent, { at, was, is = {} }: Target): Generator<Claim> {
  const declared = write.tool.inputSchema?.properties;
  const unsent = Object.keys(isObject(declared) ? declared : {}).filter(
    (name) => !(name in write.call.input),
  );
  for (const column of Object.keys(was).filter((one) => unsent.some((name) => namesColumn(name, one)))) {
    yield {
      about: [write.call.tool, placeOf(at, column), 'unsent'],
      says: `${write.call.tool} leaves ${column} as it was when it is not given`,
      holds: was[column] === is[column],
      blames: write.call.tool,
      isExpected: !namesAnId([column]) && !followsClock(was[column]),
      witness: !followsClock(was[column]) || undefined,
      instead: `it went from ${show(was[column], 80)} to ${show(is[column], 80)}`,
      rows: [was, is],
    };
  }
}

export const changedOnlyThat: Property = {
  id: 'changed-only-that',
  holdsWhen: 'An update shows in a read. Other fields and other rows are as before.',
  fix: 'Store the fields that were given, as they were given, and leave the rest as they are.',
  *claims(read) {
    const { write, before, call } = read;
    if (!write || !before) return;
    // An answer's own fields are a row too, unless the write names another.
    const own = { at: '', was: fieldsOf(before.call.value), is: fieldsOf(call.value) };
    const ids = sentBy(write).filter(([name]) => namesAnId([name]));
    const isAboutIt =
      roleOf(write.tool) !== 'makes' &&
      ids.every(([, id]) => Object.values(own.was).some((cell) => isSent(cell, id)));
    for (const target of [...targetsOf(read), ...(isAboutIt ? [own] : [])] as Target[]) {
      if (target.otherChanges && sentBy(write).length > ids.length)
        yield {
          about: [write.call.tool, target.at, 'stays'],
          says: `${call.tool} still lists the row that ${write.call.tool} changed`,
          holds: target.is !== undefined,
          witness: true,
          instead: 'it is gone',
          rows: [target.was],
        };
      if (!target.is || (sentBy(write).length === ids.length && textOf(target.was) === textOf(target.is)))
        continue;
      // Without an id, the write is known to be about this answer only if the answer changed.
      const isSure =
        roleOf(write.tool) === 'changes' && (ids.length > 0 || textOf(target.was) !== textOf(target.is));
      for (const claim of [
        ...sentValues(write, read, target.at, target.is, target.was),
        ...otherFields(write, target),
      ])
        yield { ...claim, isExpected: claim.isExpected && isSure };
      if (target.otherChanges) yield* otherRows(write, read, target);
    }
  },
  fixture: {
    steps: [
      { read: 'list', value: [GATE, FENCE] },
      { write: 'updateTask', input: { id: 'T-1', status: 'done' }, parameters: ['id', 'status', 'rank'] },
      { read: 'list', value: [{ ...GATE, status: 'done' }, FENCE] },
    ],
    broken: [{ ...GATE, status: 'done', rank: 1 }, FENCE],
  },
};

/**
 * Whether the read lists what the tool removes from: their names share a noun, or this visit made the row. A product
 * that is removed from the cart rightly stays in the catalogue.
 */
function isItsList(removal: CallEvent, { call, earlier }: Read, at: string): boolean {
  const place = wordsOfName(removal.call.tool)
    .join(' ')
    .replace(/^.* from /, '');
  const writes = earlier.filter(isCallEvent).filter((one) => one !== removal && isWrite(one));
  const firstToName = ([, id]: [string, Cell]) =>
    writes.find(
      (one) => idsAnsweredBy(one.call).includes(String(id)) || sentBy(one).some(([, sent]) => sent === id),
    );
  const maker = sentBy(removal).map(firstToName)[0];
  const isMadeHere =
    maker !== undefined && sentBy(removal).every(([, id]) => idsAnsweredBy(maker.call).includes(String(id)));
  return isMadeHere || shareNoun(place, call.tool) || shareNoun(place, at);
}

export const removedThenGone: Property = {
  id: 'removed-then-gone',
  holdsWhen: 'The row that a call removed is gone, and no other.',
  fix: 'Remove the row from the data that the reads use, or answer that it was not removed.',
  *claims(read) {
    const { write, call } = read;
    for (const target of targetsOf(read)) {
      if (!write) return;
      // A row that is cancelled or archived stays, and says so.
      const isRemoval = roleOf(write.tool) === 'undoes' && sentBy(write).length === 1;
      yield {
        about: [write.call.tool, target.at],
        says: `${call.tool} no longer lists what ${write.call.tool} was given`,
        holds: !target.is,
        blames: write.call.tool,
        isExpected:
          isRemoval &&
          isItsList(write, read, target.at) &&
          /delete|remove/i.test(write.call.tool) &&
          JSON.stringify(target.was) === JSON.stringify(target.is),
        witness: true,
        instead: 'it is still there',
        rows: target.is && [target.is],
      };
      if (!target.is) yield* otherRows(write, read, target);
    }
  },
  fixture: {
    steps: [
      { read: 'list', value: [GATE, FENCE] },
      { write: 'deleteTask', input: { id: 'T-1' } },
      { read: 'list', value: [FENCE] },
    ],
    broken: [GATE, FENCE],
  },
};
