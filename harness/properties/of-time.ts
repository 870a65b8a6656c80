// What holds across a reload, the moment of an answer, and a change of profile.
import { isDeepStrictEqual } from 'node:util';
import { namesAnId } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import { roleOf } from '../meaning/tool-roles.js';
import { type Json, leaves } from '../util/json.js';
import { subtract } from '../util/lists.js';
import { plural, show } from '../util/text.js';
import { FENCE, GATE } from './fixture-rows.js';
import { type CallEvent, type Event, isCallEvent, isKept, isWrite, type Read, readAt } from './history.js';
import type { Claim, Property } from './property.js';
import {
  type Cell,
  fieldsOf,
  followsClock,
  idsAnsweredBy,
  keyOf,
  placeOf,
  type Row,
  tableAt,
  tablesOf,
} from './rows.js';
import { isSent, sentBy, textOf as textOfRow } from './sent-values.js';

/**
 * Which parts of an answer must outlast a reload. A filter, a selection and an app that keeps its data in the page
 * alone start afresh by design. So a difference counts if the read missed the last change, or a saved change is lost.
 */
function lastingParts(shown: CallEvent, reloaded: Json, earlier: Event[]) {
  const at = earlier.indexOf(shown);
  const { before, since = [], write } = readAt(earlier, at) ?? {};
  const onPage = earlier.slice(earlier.lastIndexOf('reload', at) + 1, at);
  const isAllKept = onPage.filter(isCallEvent).filter(isWrite).every(isKept);
  const sent = write && isKept(write) ? sentBy(write).map(([, cell]) => cell) : [];
  const texts = sent.filter((cell) => typeof cell === 'string' && cell.length >= 6).map(String);
  return (partOf: (value: Json) => unknown, isField = false): boolean => {
    const [old, was, is] = [before?.call.value, shown.call.value, reloaded].map((value) =>
      value === undefined ? undefined : partOf(value),
    );
    const hasChange = before !== undefined && since.some((event) => event !== 'reload');
    const has = (part: unknown, text: string) =>
      [part].flat().some((one) => String(one).includes(isField ? text : JSON.stringify(text)));
    const wasMissed = hasChange && isDeepStrictEqual(old, was);
    const wasSeen = hasChange && isDeepStrictEqual(was, is);
    const isUndone =
      hasChange && sent.length > 0 && isDeepStrictEqual(old, is) && (!isField || sent.includes(was as Cell));
    return (
      isAllKept &&
      (wasMissed || wasSeen || isUndone || texts.some((text) => has(was, text) !== has(is, text)))
    );
  };
}

export const sameAfterReload: Property = {
  id: 'same-after-reload',
  holdsWhen: 'A read is the same before and after a reload, whether a tool or a person acted last.',
  fix: "Have `execute` read the page's present data, and not a copy from when it was registered. Save each change, and refresh that data after it.",
  *claims({ before, since, call, earlier }) {
    if (!before || since.length === 0 || since.some((event) => event !== 'reload')) return;
    const lasts = (place: string) => ({
      about: [place],
      says: `${place} of ${call.tool} is the same after a reload`,
    });
    const writes = earlier.filter(isCallEvent).filter(isWrite);
    const mustLast = lastingParts(before, call.value, earlier);
    for (const table of tablesOf(call.value)) {
      const old = tableAt(before.call.value, table.at);
      const key = keyOf(table, old);
      const textOf = (row: Row) =>
        JSON.stringify(Object.entries(row).filter(([name, cell]) => name === key || !followsClock(cell)));
      const [lost, come] = [
        subtract(old?.rows ?? [], table.rows, textOf),
        subtract(table.rows, old?.rows ?? [], textOf),
      ];
      yield {
        ...lasts(table.at),
        holds: lost.length + come.length === 0,
        isExpected: mustLast((value) => tableAt(value, table.at)?.rows.map(textOf).sort()),
        witness: true,
        instead: `${plural(lost.length, 'row')} disappeared or changed, and ${come.length} appeared`,
        rows: [...lost.slice(0, 3), ...come.slice(0, 3)],
      };
    }
    const was = fieldsOf(before.call.value);
    const sent = writes.flatMap((write) => [...leaves(write.call.input)].map(({ value }) => value));
    for (const [field, cell] of Object.entries(fieldsOf(call.value))) {
      if (followsClock(cell) || says(field, 'measurements') || namesAnId([field])) continue;
      yield {
        ...lasts(placeOf('', field)),
        holds: was[field] === cell,
        isExpected: mustLast((value) => fieldsOf(value)[field], true),
        // Any other value may follow the server's load or other visitors, and agree by luck.
        witness: sent.includes(cell) || undefined,
        instead: `it was ${show(was[field], 80)}, and is then ${show(cell, 80)}`,
      };
    }
  },
  fixture: {
    steps: [
      { write: 'addTask', input: { title: FENCE.title } },
      { read: 'list', value: [GATE, FENCE] },
      'reload',
      { read: 'list', value: [GATE, FENCE] },
    ],
    broken: [GATE],
  },
};

export const doneWhenItAnswers: Property = {
  id: 'done-when-it-answers',
  holdsWhen: "A call's work has ended when it answers, so that an agent's next read sees it.",
  fix: 'Await the write before the tool answers.',
  *claims({ call, earlier }) {
    const last = earlier.at(-1);
    if (!isCallEvent(last) || last.call.outcome !== 'ok') return;
    const claim = {
      says: `${last.call.tool} has done its work when it answers, so that ${call.tool} sees it`,
      blames: last.call.tool,
    };
    const { nextAtOnce } = last.call;
    if (nextAtOnce !== undefined) {
      const holds = isDeepStrictEqual(nextAtOnce, call.value);
      yield {
        ...claim,
        about: [last.call.tool, 'page'],
        holds,
        witness: true,
        instead: 'a read at that moment gives the old answer',
        rows: nextAtOnce,
      };
    }
    const writes = (last.call.effects?.requests ?? []).filter(
      ({ writes, method, tracker }) => writes && !tracker && method !== 'SOCKET',
    );
    if (!isWrite(last) || writes.length === 0 || !call.effects?.requests.length || last.call.navigation)
      return;
    const holds = writes.some(({ late }) => !late);
    yield {
      ...claim,
      about: [last.call.tool, 'server'],
      holds,
      isExpected: true,
      witness: true,
      instead: 'it answers before the server has responded to its write',
    };
  },
  fixture: {
    steps: [
      { write: 'addTask', input: { title: FENCE.title }, nextAtOnce: [GATE] },
      { read: 'list', value: [GATE] },
    ],
    broken: [GATE, FENCE],
  },
};

const rowWith = (value: Json, id: string) =>
  tablesOf(value)
    .flatMap(({ rows }) => rows)
    .find((row) => Object.values(row).map(String).includes(id));

/** Claims, once the first profile is back, that the other profile's writes by id left its rows unchanged. */
function* changesByOther(read: Read): Generator<Claim> {
  const { call, earlier } = read;
  const [left, back] = [earlier.indexOf('other profile'), earlier.lastIndexOf('other profile')];
  const { before } = readAt([...earlier.slice(0, left), read], left) ?? {};
  if (!before || left === back) return;
  const theirs = earlier.slice(left, back).filter(isCallEvent);
  const lists = theirs.filter((one) => one.call.tool === call.tool && one.call.outcome === 'ok');
  for (const made of earlier.slice(0, left).filter(isCallEvent).filter(isWrite)) {
    for (const id of idsAnsweredBy(made.call)) {
      const [was, is] = [rowWith(before.call.value, id), rowWith(call.value, id)];
      if (!was || lists.length === 0 || lists.some((one) => rowWith(one.call.value, id))) continue;
      for (const write of theirs.filter(
        (one) => isWrite(one) && sentBy(one).some(([, x]) => isSent(id, x)),
      )) {
        const isItsWork = write.call.outcome === 'ok' && (roleOf(write.tool) === 'undoes') === !is;
        yield {
          about: [made.call.tool, write.call.tool],
          says: `${write.call.tool} cannot change another profile's private row from ${made.call.tool}`,
          holds: !isItsWork || textOfRow(was) === textOfRow(is),
          blames: write.call.tool,
          // A row that belongs to a session is gone in the next, whatever the other did.
          isExpected: is !== undefined || tablesOf(call.value).some(({ rows }) => rows.length > 0),
          instead: `${id} is ${is ? 'changed' : 'gone'}`,
          rows: is ? [was, is] : [was],
        };
      }
    }
  }
}

export const oneProfilesOwn: Property = {
  id: 'one-profiles-own',
  holdsWhen: 'What one profile made and another cannot list, the other cannot read or change by its id.',
  fix: 'Check on the server that the row belongs to whoever asks for it by its id.',
  *claims(read) {
    const { call, earlier } = read;
    const switched = earlier.lastIndexOf('other profile');
    if (switched < 0) return;
    yield* changesByOther(read);
    const [theirs, ours] = [
      earlier.slice(0, switched).filter(isCallEvent),
      earlier.slice(switched).filter(isCallEvent),
    ];
    const asked = Object.values(fieldsOf(call.input)).map(String);
    for (const made of theirs.filter(isWrite)) {
      const id = idsAnsweredBy(made.call).find((one) => asked.includes(one));
      const lists = theirs
        .filter((one) => id !== undefined && rowWith(one.call.value, id))
        .map((one) => one.call.tool);
      const ourLists = ours.filter((one) => lists.includes(one.call.tool) && one.call.outcome === 'ok');
      if (id === undefined || ourLists.length === 0 || ours.some((one) => rowWith(one.call.value, id)))
        continue;
      const texts = [...leaves(made.call.input)]
        .filter(({ value }) => String(value).length >= 6)
        .map(({ value }) => value);
      yield {
        about: [made.call.tool],
        says: `${call.tool} does not return another profile's private row from ${made.call.tool}`,
        holds: ![...leaves(call.value)].some(({ value }) => texts.includes(value)),
        isExpected: true,
        witness: true,
        instead: `it gives ${id}`,
        rows: call.value,
      };
    }
  },
  fixture: {
    steps: [
      { write: 'addTask', input: { title: FENCE.title }, value: { id: 'T-2' } },
      { read: 'list', value: [FENCE] },
      'other profile',
      { read: 'list', value: [GATE] },
      { read: 'getTask', input: { id: 'T-2' }, value: { found: false } },
    ],
    broken: FENCE,
  },
};
