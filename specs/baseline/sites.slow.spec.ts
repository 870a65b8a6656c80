import { baselineText } from '../../harness/baseline/format/file.js';
import { checkBaseline } from '../../harness/baseline/check/check.js';
import { recordBaseline } from '../../harness/baseline/record/recorder.js';
import { planRecord } from '../../harness/commands/record-plan.js';
import { withSession, withSessions } from '../../harness/session/session.js';
import { SITES } from '../../fixtures-sites/serve.js';

import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';

const settingsFor = (name) => ({
  legacy: name === 'legacy',
  overlap: true,
  scenarios: [`${ROOT}fixtures-sites/${name}/scenarios.yaml`],
});
const record = async (session) =>
  (await recordBaseline(session, planRecord(session.settings, false))).baseline;
const check = (session, baseline) => checkBaseline(session, baseline, baseline.journeys);

for (const name of SITES) {
  test(`${name}: the harmless redesign passes, and the breaking one fails`, async ({ site }) => {
    const sites = await Promise.all(
      ['original', 'harmless', 'breaking'].map((variant) => site(name, { variant })),
    );
    const settings = settingsFor(name);
    await withSessions(
      sites.map(({ url }) => url),
      settings,
      async (original, ...redesigns) => {
        const recorded = await record(original);
        const [harmless, breaking] = await Promise.all(redesigns.map((session) => check(session, recorded)));
        expect(harmless.changes.filter(({ severity }) => severity === 'breaking')).toEqual([]);
        expect([harmless.ok, breaking.ok, breaking.error]).toEqual([true, false, undefined]);
        // Its declarations are unchanged, so every change is a call's.
        expect(breaking.changes.filter(({ step }) => step === undefined)).toEqual([]);
      },
    );
  });
}

test('recording the shop again, on another port and runtime, gives the same bytes', async ({ site }) => {
  const [first, second] = await Promise.all(
    ['native', 'polyfill'].map(async (runtime) =>
      withSession(
        (await site('shop')).url,
        { ...settingsFor('shop'), allow: 'all', runtime },
        async (session) =>
          baselineText((await recordBaseline(session, planRecord(session.settings, true))).baseline),
      ),
    ),
  );
  expect(second).toBe(first);
  expect(first).not.toContain('127.0.0.1');
});
