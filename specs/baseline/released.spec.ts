import { readFileSync } from 'node:fs';
import { check } from 'webmcp-harness';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';
import { writingPage } from './writing-page.js';

for (const release of ['7a65bc3', '308b642'])
  test(`a baseline that ${release} recorded passes its site, and fails a broken one`, async ({
    folder,
    site,
  }) => {
    folder.write({ 'old.json': readFileSync(`${ROOT}specs/baseline/shop-by-${release}.json`, 'utf8') });
    const checkOn = async (variant) =>
      check((await site('shop', { variant })).url, { baseline: folder.file('old.json'), overlap: true });

    const same = await checkOn('original');
    expect(same).toMatchObject({ ok: true, changes: [] });
    expect(same.notes.join()).toContain('A new recording would add');
    const { changes } = await checkOn('breaking');
    expect(changes.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['result-changed', 'not-seen']));
  });

test('a journey that a change puts out of bounds is no pass', async ({ folder, site }) => {
  const baseline = JSON.parse(readFileSync(`${ROOT}specs/baseline/shop-by-7a65bc3.json`, 'utf8'));
  const [browsing] = baseline.journeys;
  for (const step of browsing.steps) step.by = 'explorer';
  folder.write({ 'b.json': JSON.stringify({ ...baseline, journeys: [browsing] }) });
  const { url } = await site('shop', {
    edits: [{ file: 'tools.js', find: 'readOnlyHint: true', replace: '' }],
  });

  const { ok, changes, uncompared } = await check(url, { baseline: folder.file('b.json'), allow: 'read' });
  expect(changes.filter(({ severity }) => severity === 'breaking')).toMatchObject([
    { kind: 'journey-cut', step: 1 },
  ]);
  expect([ok, uncompared.calls]).toEqual([false, browsing.steps.length]);
});

test('the writes that 308b642 recorded are checked for all that it held of them', async ({
  folder,
  serve,
}) => {
  folder.write({ 'old.json': readFileSync(`${ROOT}specs/baseline/writes-by-308b642.json`, 'utf8') });
  const changesOn = async (edits) => {
    const { url } = await serve({ '/': writingPage(edits), '/api': '{}', '/api/collect': '' });
    const { changes } = await check(url, { baseline: folder.file('old.json') });
    return changes.map(({ tool, kind }) => `${tool} ${kind}`).sort();
  };
  expect(await changesOn([])).toEqual([]);
  const edits = [
    ["'draft'", "'publish'"],
    ['addNote(', 'dropNote('],
    ['shared: false', 'shared: true'],
    ['from: i.from, to: i.to', 'from: i.to, to: i.from'],
  ];
  expect(await changesOn(edits)).toEqual(
    ['mutate', 'save', 'share', 'transfer'].map((tool) => `${tool} write-changed`),
  );
});
