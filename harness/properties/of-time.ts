// What holds across a reload, the moment of an answer, and a change of profile.
import { isDeepStrictEqual } from 'node:util';
import { namesAnId } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import { leaves } from '../util/json.js';
import { subtract } from '../util/lists.js';
import { plural, show } from '../util/text.js';
import { isCallEvent, isWrite } from './history.js';
import type { Property } from './property.js';
import {
  fieldsOf,
  followsClock,
  idsAnsweredBy,
  keyOf,
  placeOf,
  type Row,
  tableAt,
  tablesOf,
} from './rows.js';

const GATE = { id: 'T-1', title: 'Fix the gate' };
const FENCE = { id: 'T-2', title: 'Paint the fence' };

export const sameAfterReload: Property = {
  id: 'same-after-reload',
  holdsWhen: 'A read is the same before and after a reload, whether a tool or a person acted last.',
  *claims({ before, since, call, earlier }) {
    if (!before || since.length === 0 || since.some((event) => event !== 'reload')) return;
    const lasts = (place: string) => ({
      about: [place],
      says: `${place} of ${call.tool} is the same after a reload`,
    });
    const writes = earlier.filter(isCallEvent).filter(isWrite);
    // An app that keeps its data in the page alone starts afresh by design.
    const isKept =
      earlier.includes('person') ||
      writes.some(
        ({ call: { effects } }) => effects?.requests.some((one) => one.writes) || effects?.storage.length,
      );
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
        isExpected: isKept,
        witness: true,
        instead: `${plural(lost.length, 'row')} went or changed, and ${come.length} came`,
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
        isExpected: isKept,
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
      witness: true,
      instead: 'it answers before the server has',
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

export const oneProfilesOwn: Property = {
  id: 'one-profiles-own',
  holdsWhen: 'What one profile made and another cannot list, the other cannot read by its id.',
  *claims({ call, earlier }) {
    const switched = earlier.lastIndexOf('other profile');
    if (switched < 0) return;
    const [theirs, ours] = [
      earlier.slice(0, switched).filter(isCallEvent),
      earlier.slice(switched).filter(isCallEvent),
    ];
    const asked = Object.values(fieldsOf(call.input)).map(String);
    const holdsId = (value: typeof call.value, id: string) =>
      tablesOf(value).some(({ rows }) => rows.some((row) => Object.values(row).map(String).includes(id)));
    for (const made of theirs.filter(isWrite)) {
      const id = idsAnsweredBy(made.call).find((one) => asked.includes(one));
      const lists = theirs
        .filter((one) => id !== undefined && holdsId(one.call.value, id))
        .map((one) => one.call.tool);
      const ourLists = ours.filter((one) => lists.includes(one.call.tool) && one.call.outcome === 'ok');
      if (id === undefined || ourLists.length === 0 || ours.some((one) => holdsId(one.call.value, id)))
        continue;
      const texts = [...leaves(made.call.input)]
        .filter(({ value }) => String(value).length >= 6)
        .map(({ value }) => value);
      yield {
        about: [made.call.tool],
        says: `${call.tool} does not give what another profile made with ${made.call.tool}, and this one cannot list`,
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
