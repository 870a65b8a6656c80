import { check, record } from 'webmcp-harness';
import { build, install, onFrameworks } from '../../fixtures-sites/frameworks/start.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';

test('on real frameworks, another operation and a refusal are red, and a rebuild is green', async ({
  folder,
}) => {
  const options = { baseline: folder.file('webmcp.baseline.json'), retries: 0 };
  const scenarios = `${ROOT}fixtures-sites/frameworks/scenarios.yaml`;
  await install();
  await build();
  await onFrameworks('', (url) => record(url, { ...options, scenarios, explore: false, pages: 1 }));
  await build();

  const [rebuilt, operation, refusal] = await Promise.all(
    ['', 'operation', 'refusal'].map(async (fault) => {
      const { ok, changes, error } = await onFrameworks(fault, (url) => check(url, options));
      expect(error).toBeUndefined();
      return { ok, changes: changes.map(({ tool, kind, severity }) => `${tool} ${kind} ${severity}`).sort() };
    }),
  );
  expect(rebuilt).toEqual({ ok: true, changes: [] });
  expect(operation).toEqual({
    ok: false,
    changes: [
      'addByBatch write-moved risky',
      'addByFormAction write-moved risky',
      'addBySocket write-changed breaking',
      'addByStreamedBatch write-moved risky',
    ],
  });
  expect(refusal).toEqual({
    ok: false,
    changes: [
      'addByBatch response-changed risky',
      'addByFormAction response-changed risky',
      'addBySocket response-changed risky',
      'addByStreamedBatch response-changed risky',
    ],
  });
});
