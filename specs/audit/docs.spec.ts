import { readFileSync, writeFileSync } from 'node:fs';
import { RULES } from '../../harness/audit/rules/index.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';
import { HISTORY_FAULTS } from './history-app.js';
import { PIECES, WHOLE_PAGE_RULES } from './pages.js';
import { PROBE_PIECES } from './probe-pages.js';

const FILE = `${ROOT}docs/audit.md`;
const MARK = '<!-- The rest is generated: npx playwright test specs/audit/docs --update-snapshots -->\n';

test('docs/audit.md lists the rules as they are', () => {
  const rows = RULES.map(({ id, severity, finds }) => `| \`${id}\` | ${severity} | ${finds} |\n`);
  const [manual] = readFileSync(FILE, 'utf8').split(MARK);
  const current = `${manual}${MARK}\n| Rule | Grade | Finds |\n|---|---|---|\n${rows.join('')}`;
  if (['all', 'changed'].includes(test.info().config.updateSnapshots)) writeFileSync(FILE, current);
  expect(readFileSync(FILE, 'utf8')).toBe(current);
});

test('every rule has a page that trips it', () => {
  expect(RULES.map(({ id }) => id).sort()).toEqual(
    [
      ...Object.keys(PIECES),
      ...Object.keys(PROBE_PIECES),
      ...WHOLE_PAGE_RULES,
      ...HISTORY_FAULTS.map(([rule]) => rule),
    ].sort(),
  );
});
