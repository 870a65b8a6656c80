import { test } from '@playwright/test';
import type { Policy } from '../baseline/grade/policy.js';
import type { Change } from '../records/change.js';
import { entryOf } from '../report/check.js';
import { evidenceLines } from '../report/evidence.js';
import { printable } from '../report/printable.js';

function describe(change: Change, policy: Policy): string {
  const { severity, tool, kind, message } = change;
  const evidence = evidenceLines(entryOf(change, { policy })).map((line) => `  ${line}`);
  return [printable(`${severity} ${tool ?? 'page'} (${kind}): ${message}`), ...evidence].join('\n');
}

/** Adds the changes that pass to the test's annotations, and returns a message for each that fails. */
export function failingChanges(changes: Change[], policy: Policy): string[] {
  for (const { severity, tool, message } of changes.filter((change) => !policy.fails(change.severity))) {
    test
      .info()
      .annotations.push({ type: `webmcp ${severity} change`, description: printable(`${tool}: ${message}`) });
  }
  return changes.filter(({ severity }) => policy.fails(severity)).map((change) => describe(change, policy));
}
