import { readFileSync, writeFileSync } from 'node:fs';
import { accept } from 'webmcp-harness';
import { acceptAll, acceptNamed } from '../../harness/baseline/accept/accept.js';
import { pendingChangesOf } from '../../harness/baseline/accept/pending-changes.js';
import { acceptedBaseline, writePending } from '../../harness/baseline/accept/pending-file.js';
import { listedChanges } from '../../harness/baseline/check/check.js';
import { compareJourney } from '../baseline/compare-journey.js';
import { baselineText, readBaseline, writeBaseline } from '../../harness/baseline/format/file.js';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { baselineOf } from '../../harness/baseline/record/baseline.js';
import { BASELINE_RULES } from '../../harness/baseline/rules/index.js';
import { runOf, runsOf } from '../baseline/sketch.js';
import { expect, test } from '../support/test.js';

const policy = new Policy({});
const recorded = (was, second) => baselineOf(runsOf(was, second), policy);

/** What a check leaves, with one sketch for each of the first journeys. */
function pendingOf(baseline, ...sketches) {
  const checked = sketches.map((sketch, index) => {
    const [journey, observed] = [baseline.journeys[index], runOf(sketch)];
    return { journey, observed, found: compareJourney(baseline, journey, observed, policy) };
  });
  const changes = pendingChangesOf(baseline, checked, listedChanges(checked, policy), policy);
  return JSON.parse(JSON.stringify({ checked: baseline, changes, accepted: [] }));
}

const label = ({ kind, path }) => (path ? `${kind} ${path}` : kind);
const leftAfter = (pending, ...sketches) =>
  pendingOf(acceptedBaseline(pending), ...sketches).changes.map(label);
const withAccepted = (pending, ...labels) =>
  acceptNamed(
    pending,
    labels.map((one) => pending.changes.find((change) => label(change) === one).id),
  );
const didOf = (pending) => acceptedBaseline(pending).journeys[0].steps[0].did;

test("accepting ends each rule's change, and starts no other", () => {
  for (const { id, fixtures } of BASELINE_RULES.filter((rule) => rule.fixtures)) {
    const now = { ...fixtures.was, ...fixtures.trips };
    const pending = pendingOf(recorded(fixtures.was), now);
    const own = pending.changes.filter(({ kind }) => kind === id);
    expect
      .soft(
        own.map(({ edits }) => edits !== null),
        id,
      )
      .toContain(true);
    const others = pending.changes.filter(({ kind }) => kind !== id).map(label);
    // A renamed tool is first compared with its old self once the new name is accepted.
    if (id === 'tool-renamed') others.push('description-changed');
    const ids = own.filter(({ edits }) => edits).map((change) => change.id);
    expect.soft(others, id).toEqual(expect.arrayContaining(leftAfter(acceptNamed(pending, ids), now)));
  }
});

test('each of many changes to one call and its tool is accepted alone, in any order', () => {
  const schema = (properties, required) => ({ inputSchema: { type: 'object', properties, required } });
  const text = { type: 'string' };
  const row = (name, price, more) => ({ name, price, ...more });
  const was = {
    tool: schema({ text, tag: { enum: ['home', 'work'] }, due: text }, ['text']),
    value: { total: 5, owner: 'ann', old: true, rows: [row('Mug', 2), row('Pan', 3)] },
    before: ['search'],
  };
  const now = {
    tool: {
      description: 'Writes a note.',
      ...schema({ text, tag: { enum: ['home'] }, due: text }, ['text', 'due']),
    },
    value: {
      total: 6,
      owner: 'bob',
      fresh: 1,
      rows: [row('Mug', 4, { sku: 'a' }), row('Pan', 5, { sku: 'b' })],
    },
    before: ['search', 'sort'],
  };
  const pending = pendingOf(recorded(was), now);
  const all = pending.changes.map(label);
  expect(all).toHaveLength(10);
  for (const one of all)
    expect(leftAfter(withAccepted(pending, one), now).sort(), one).toEqual(
      all.filter((other) => other !== one).sort(),
    );
  expect(leftAfter(withAccepted(pending, ...all.toReversed()), now)).toEqual([]);
  // The check tells one changed value of a tool, and the others stay within reach.
  expect(pending.changes.filter(({ kind, toldUnder }) => kind === 'result-changed' && toldUnder)).not.toEqual(
    [],
  );
});

test('what the recording found unstable stays masked', () => {
  const value = (n, more) => ({
    views: n,
    say: `Note N-${n}0 was saved.`,
    rows: [{ name: 'Mug', rank: n }],
    ...more,
  });
  const baseline = recorded({ value: value(1) }, { value: value(2) });
  const changed = (n) => ({
    value: value(n, {
      say: `Sorry, note N-${n}0 is late.`,
      rows: [
        { name: 'Mug', rank: n },
        { name: 'Pan', rank: n },
      ],
    }),
  });
  const accepted = acceptAll(pendingOf(baseline, changed(3)));
  expect(accepted.accepted).toHaveLength(2);
  expect(leftAfter(accepted, changed(4))).toEqual([]);
  expect(didOf(accepted).value.rows[1]).toEqual({ name: 'Pan', rank: '‹number›' });
});

test("a value's echo on the screen goes with it, and another figure does not", () => {
  const priced = (price, shown) => ({ value: { price }, seen: { appeared: [`Price: $${shown}`] } });
  const baseline = recorded(priced(12.5, '12.50'));
  const accepting = (now) => leftAfter(withAccepted(pendingOf(baseline, now), 'result-changed price'), now);
  expect(accepting(priced(14.5, '14.50'))).toEqual([]);
  expect(accepting(priced(14.5, '1,450.00'))).toEqual(['fact-not-seen']);
});

test('a value that the tool passes on from the server is one change', () => {
  const sketch = (total) => ({ value: { total }, sends: [`POST /api/notes 200 {} -> {"total":${total}}`] });
  const pending = pendingOf(recorded(sketch(5)), sketch(6));
  expect(pending.changes.filter(({ toldUnder }) => !toldUnder).map(label)).toEqual(['result-changed total']);
  expect(leftAfter(withAccepted(pending, 'result-changed total'), sketch(6))).toEqual([]);
});

test('a field is accepted alone in a list that is reordered or grows', () => {
  const rows = (names, price, stock) => names.map((name) => ({ name, price: price + name.length, stock }));
  const [few, more] = [
    ['Mug', 'Kettle', 'Fork'],
    ['Mug', 'Kettle', 'Fork', 'Spoon'],
  ];
  const reordered = { value: rows(few.toReversed(), 20, 2) };
  const pending = pendingOf(recorded({ value: rows(few, 10, 1) }), reordered);
  const price = pending.changes.find(({ path }) => path?.endsWith('price'));
  expect(leftAfter(acceptNamed(pending, [price.id]), reordered)).toEqual([
    expect.stringContaining('stock'),
    'result-reordered',
  ]);
  const moved = withAccepted(pending, 'result-reordered');
  expect(didOf(moved).value).toEqual(rows(few.toReversed(), 10, 1));
  expect(didOf(acceptAll(moved)).value).toEqual(reordered.value);

  const growing = recorded({ value: rows(few, 10, 1) }, { value: rows(more, 10, 1) });
  const accepted = acceptAll(pendingOf(growing, { value: rows(more, 20, 1) }));
  expect(leftAfter(accepted, { value: rows([...more, 'Pan'], 20, 1) })).toEqual([]);
  expect(leftAfter(accepted, { value: rows(more, 30, 1) })).not.toEqual([]);
});

test('a call that now fails becomes expected only by its id', () => {
  const was = { sends: ['POST /api/notes 200 {"text":"Buy milk"}'] };
  const now = { outcome: 'timed-out', tool: { description: 'Writes a note.' } };
  const pending = acceptAll(pendingOf(recorded(was), now));
  expect(didOf(pending)).toMatchObject({ outcome: 'ok', writes: [{ path: '/api/notes' }] });
  expect(leftAfter(pending, now)).not.toContain('description-changed');
  expect(leftAfter(withAccepted(pending, 'call-failed'), now)).toEqual([]);
});

test('a declaration that changed for one profile stays as it was for the other', () => {
  const [run] = runsOf({});
  const as = (profile) => ({ ...run, journey: { ...run.journey, profile } });
  const baseline = baselineOf([as('admin'), as('member')], policy);
  const now = { tool: { description: 'Writes a note.' } };
  const pending = pendingOf(baseline, now, now);
  expect(pending.changes.map(({ profile }) => profile)).toEqual(['admin', 'member']);
  const [admin, member] = pending.changes.map(({ id }) => id);
  const left = pendingOf(acceptedBaseline(acceptNamed(pending, [admin])), now, now).changes;
  expect(left).toMatchObject([{ id: member }]);
  expect(Object.keys(acceptedBaseline(acceptAll(pending)).tools)).toEqual(['addNote']);
});

test('accepting leaves the rest of a released baseline as it was read', () => {
  const checked = readBaseline('specs/baseline/version-1.json');
  const pending = { checked, changes: [{ id: 'a', edits: [] }], accepted: ['a'] };
  const written = acceptedBaseline(pending);
  expect(written).toEqual(checked);
  expect(baselineText(acceptedBaseline({ ...pending, checked: written }))).toBe(baselineText(written));
});

test('results are used up one change at a time, and refused for another baseline', async ({
  folder,
  cli,
}) => {
  const baseline = folder.file('webmcp.baseline.json');
  const pending = pendingOf(recorded({ value: { a: 1, b: 1 } }), { value: { c: 1 } });
  const [first, second, third] = pending.changes.map(({ id }) => id);
  writeBaseline(baseline, pending.checked);
  await expect(accept(first, { baseline })).rejects.toThrow('There are no results of a check');
  writePending(baseline, pending);
  const original = readFileSync(baseline, 'utf8');

  await expect(accept([first, 'fffffff'], { baseline })).rejects.toThrow('has no change "fffffff"');
  await expect(accept([], { baseline })).rejects.toThrow('give --all');
  expect(await cli(['review'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs a terminal'),
  });
  expect(readFileSync(baseline, 'utf8')).toBe(original);
  expect(await accept(first, { baseline })).toMatchObject({
    ok: true,
    remaining: [{ id: second }, { id: third }],
  });
  expect((await accept(second, { baseline })).remaining).toHaveLength(1);

  writeFileSync(baseline, `\ufeff${original.replaceAll('\n', '\r\n')}`);
  expect((await accept({ all: true, baseline })).accepted).toHaveLength(3);
  writeFileSync(baseline, original.replace('"a": 1', '"a": 2'));
  await expect(accept(first, { baseline })).rejects.toThrow('belong to another baseline');
  folder.write({ '.webmcp-pending/webmcp.baseline.json': '{"version": 1, "changes": [' });
  await expect(accept(first, { baseline })).rejects.toThrow('is damaged');
});
