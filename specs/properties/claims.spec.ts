import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { toolOf } from '../../harness/baseline/declaration.js';
import { claimsAt, PROPERTIES } from '../../harness/properties/index.js';
import { ROOT } from '../support/cli.js';

function eventOf(step) {
  if (typeof step === 'string') return step;
  const { read, write, input = {}, value = {}, parameters = [], nextAtOnce } = step;
  const inputSchema = { properties: Object.fromEntries(parameters.map((name) => [name, {}])) };
  const effects = { requests: write ? [{ method: 'POST', writes: true }] : [], storage: [] };
  return {
    page: '/',
    tool: toolOf({ name: read ?? write, description: '', readOnly: Boolean(read), inputSchema }),
    call: { tool: read ?? write, input, value, outcome: 'ok', effects, nextAtOnce },
  };
}

const claimsOf = (steps) => claimsAt(steps.map(eventOf), steps.length - 1);
const bugsIn = (...steps) =>
  claimsOf(steps).flatMap(({ holds, isExpected, name }) => (holds === false && isExpected ? name : []));

for (const { id, fixture } of PROPERTIES) {
  test(`${id} holds in its fixture, which shows no bug, and is contradicted by the broken answer`, () => {
    const held = claimsOf(fixture.steps).filter(
      ({ property, holds, witness }) => property === id && holds && witness !== undefined,
    );
    const broken = claimsOf(fixture.steps.with(-1, { ...fixture.steps.at(-1), value: fixture.broken }));
    expect(bugsIn(...fixture.steps)).toEqual([]);
    expect(
      broken.some(({ name, holds }) => held.some((claim) => claim.name === name && claim.holds !== holds)),
    ).toBe(true);
  });
}

test('what healthy sites do is no bug', () => {
  const rows = (length, more) =>
    Array.from({ length }, (_, id) => ({ id: `T-${id}`, title: `Task ${id}`, ...more }));
  const add = { write: 'addTask', input: { title: 'Sweep the yard' }, value: { id: 'T-99' } };
  const healthy = {
    'a new row is not on the first page': [
      { read: 'list', value: rows(20) },
      add,
      { read: 'list', value: rows(20) },
    ],
    'a new row stands in a list inside a row': [
      { read: 'board', value: [{ title: 'To do', tasks: rows(2) }] },
      add,
      { read: 'board', value: [{ title: 'To do', tasks: [...rows(2), { ...add.input, ...add.value }] }] },
    ],
    'a total counts other pages': [{ read: 'list', value: { count: 57, items: rows(7) } }],
    '"all" is no status': [{ read: 'list', input: { status: 'all' }, value: rows(3, { status: 'open' }) }],
    'a title is searched for': [
      { read: 'list', input: { title: 'Task 1' }, value: [{ title: 'Task 1' }, { title: 'Task 12' }] },
    ],
    'what leaves the cart stays in the catalogue': [
      { read: 'searchProducts', value: rows(2) },
      { write: 'removeProductFromCart', input: { productId: 'T-1' } },
      { read: 'searchProducts', value: rows(2) },
    ],
    'a reload clears what a person typed into a filter': [
      { read: 'list', value: rows(3) },
      'person',
      { read: 'list', value: rows(1) },
      'reload',
      { read: 'list', value: rows(3) },
    ],
    'an amount is added': [
      { read: 'list', value: rows(2, { stock: 5 }) },
      { write: 'updateStock', input: { id: 'T-1', stock: 2 } },
      { read: 'list', value: rows(2, { stock: 5 }).with(1, { id: 'T-1', title: 'Task 1', stock: 7 }) },
    ],
    'a cancelled row stays': [
      { read: 'list', value: rows(2, { status: 'open' }) },
      { write: 'removeTask', input: { id: 'T-1' } },
      {
        read: 'list',
        value: rows(2, { status: 'open' }).with(1, { id: 'T-1', title: 'Task 1', status: 'removed' }),
      },
    ],
  };
  for (const [name, steps] of Object.entries(healthy)) expect.soft(bugsIn(...steps), name).toEqual([]);
});

test('docs/properties.md lists the properties as they are', () => {
  const file = `${ROOT}docs/properties.md`;
  const text = readFileSync(file, 'utf8');
  const rows = PROPERTIES.map(({ id, holdsWhen }) => `| \`${id}\` | ${holdsWhen} |\n`).join('');
  const current = text.replace(/(?<=\| Property \| Holds when \|\n\|---\|---\|\n)(?:\|.*\n)*/, rows);
  if (['all', 'changed'].includes(test.info().config.updateSnapshots)) writeFileSync(file, current);
  expect(readFileSync(file, 'utf8')).toContain(rows);
});

test('new data breaks no claim, and a lost row does', () => {
  const rows = (...titles) => titles.map((title) => ({ id: `T-${title}`, title }));
  const brokenBy = (before, was, now) => {
    const held = claimsOf([...before, was]).filter(({ holds, witness }) => holds && witness !== undefined);
    return claimsOf([...before, { ...was, value: now }])
      .filter(({ name, holds }) => !holds && held.some((claim) => claim.name === name))
      .map(({ property }) => property);
  };
  const sorted = { read: 'list', input: { sort: 'title' }, value: rows('Ale', 'Bread', 'Milk') };
  expect(brokenBy([], sorted, rows('Ale', 'Bread', 'Milk', 'eggs'))).toEqual([]);
  const counted = { read: 'list', value: { total: 3, items: rows('a', 'b', 'c') } };
  expect(brokenBy([], counted, { total: 13, items: rows(...Array(12).keys()) })).toEqual([]);

  const list = { read: 'list', value: rows('Wood', 'Nails') };
  const search = { read: 'search', input: { query: 'Wood' }, value: rows('Wood') };
  expect(brokenBy([list], search, rows('Wood', 'Wood glue'))).toEqual([]);
  expect(brokenBy([list], search, [])).toEqual(['filter']);
  const rename = { write: 'updateTask', input: { id: 'T-Wood', title: 'Oak' } };
  const after = { read: 'list', value: [{ id: 'T-Wood', title: 'Oak' }, ...rows('Nails')] };
  expect(brokenBy([list, rename], after, rows('Nails'))).toEqual(['changed-only-that']);
});
