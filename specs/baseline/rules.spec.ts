import { readFileSync, writeFileSync } from 'node:fs';
import { BASELINE_RULES } from '../../harness/baseline/rules/index.js';
import { JOURNEY_RULES } from '../../harness/baseline/rules/journey.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';
import { kinds } from './judge.js';

test('each rule is tripped by one of its fixtures, and not by the other', () => {
  for (const { id, fixtures } of BASELINE_RULES.filter((rule) => rule.fixtures)) {
    expect.soft(kinds(fixtures.was, {}), `${id}, unchanged`).toEqual([]);
    expect.soft(kinds(fixtures.was, fixtures.trips), `${id} trips`).toContain(id);
    expect.soft(kinds(fixtures.was, fixtures.passes), `${id} passes`).not.toContain(id);
  }
});

test('only the rules that the replay itself raises have no fixtures', () => {
  expect(BASELINE_RULES.filter(({ fixtures }) => !fixtures)).toEqual(JOURNEY_RULES);
});

test('docs/changes.md lists the rules as they are', () => {
  const file = `${ROOT}docs/changes.md`;
  const mark =
    '<!-- The rest is generated: npx playwright test specs/baseline/rules --update-snapshots -->\n';
  const rows = BASELINE_RULES.map(
    ({ id, severity, finds, example }) => `| \`${id}\` | ${severity} | ${finds} | ${example} |\n`,
  );
  const [manual] = readFileSync(file, 'utf8').split(mark);
  const current = `${manual}${mark}\n| Kind | Severity | When | For example |\n|---|---|---|---|\n${rows.join('')}`;
  if (['all', 'changed'].includes(test.info().config.updateSnapshots)) writeFileSync(file, current);
  expect(readFileSync(file, 'utf8')).toBe(current);
});
