import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { type ExpectMatcherState, type TestInfo, test } from '@playwright/test';
import { readBaseline, writeBaseline } from '../baseline/file.js';
import { grade } from '../baseline/grade.js';
import { Lens } from '../baseline/moment.js';
import { Policy } from '../baseline/policy.js';
import { compareSnapshot, type Snapshot, snapshotBaseline, snapshotOf } from '../baseline/snapshot.js';
import type { Config } from '../core/config.js';
import { circumstancesOf } from '../driver/circumstances.js';
import { WebMCP } from '../driver/webmcp.js';
import { hideCookies } from '../workflows/credentials.js';
import { failingChanges } from './changes.js';
import { settingOf } from './setting.js';
import { requireSubject, verdictOf } from './verdict.js';

/** They add to those of `webmcp.config.yaml`. */
export type BaselineOptions = Pick<Config, 'ignore' | 'severity' | 'failOn'>;

const unnamedCounts = new WeakMap<TestInfo, number>();

/** Playwright's own place for it, without the platform: a baseline is the same on all. */
function fileFor(info: TestInfo, name: string | undefined): string {
  const count = (unnamedCounts.get(info) ?? 0) + (name ? 0 : 1);
  unnamedCounts.set(info, count);
  const { snapshotSuffix } = info;
  info.snapshotSuffix = '';
  const title = info.titlePath.slice(1).join(' ').slice(-120);
  const file = info.snapshotPath(`${name?.replace(/\.json$/, '') ?? `${title} ${count}`}.json`);
  info.snapshotSuffix = snapshotSuffix;
  return file;
}

async function takeSnapshot(webmcp: WebMCP): Promise<Snapshot> {
  const { secrets } = settingOf(webmcp);
  const tools = await webmcp.tools({ settle: true });
  await hideCookies(webmcp.page.context(), secrets);
  const url = webmcp.calls.map((call) => circumstancesOf(call).url).find((one) => one.startsWith('http'));
  const snapshot = snapshotOf(webmcp.calls, tools, new Lens(url ?? webmcp.page.url(), secrets));
  if (snapshot.tools.length === 0)
    throw new Error(`toMatchBaseline has no tools to compare. ${await webmcp.whyNoTools()}`);
  return snapshot;
}

function judge(
  file: string,
  snapshot: Snapshot,
  policy: Policy,
  { config: { updateSnapshots: mode } }: TestInfo,
): string[] {
  const shown = relative('.', file);
  const exists = existsSync(file);
  const changes =
    exists && mode !== 'all' ? grade([compareSnapshot(readBaseline(file), snapshot, policy)], policy) : [];
  const accepts = mode === 'all' || (mode === 'changed' && (!exists || changes.length > 0));
  if (accepts || (!exists && mode === 'missing')) writeBaseline(file, snapshotBaseline(snapshot, policy));
  if (accepts) return [];
  if (!exists)
    return [
      `There was no baseline at ${shown}${mode === 'missing' ? ', so this run is now written there. Review it, and run again' : ''}.`,
    ];
  const failing = failingChanges(changes, policy);
  return failing.length > 0
    ? [failing.join('\n\n'), `\nBaseline: ${shown}\nAccept the changes with --update-snapshots.`]
    : [];
}

export const baselineMatchers = {
  /** Compares the page's tools, and the test's scripted calls so far, with those of an earlier run. */
  async toMatchBaseline(
    this: ExpectMatcherState,
    webmcp: WebMCP,
    nameOrOptions?: string | BaselineOptions,
    options?: BaselineOptions,
  ) {
    requireSubject(webmcp instanceof WebMCP, 'toMatchBaseline', 'the webmcp fixture');
    if (this.isNot) throw new Error('toMatchBaseline cannot be used with .not.');
    const info = test.info();
    const [name, own = {}] =
      typeof nameOrOptions === 'string' ? [nameOrOptions, options] : [undefined, nameOrOptions];
    const { config } = settingOf(webmcp);
    const policy = new Policy({
      failOn: own.failOn ?? config.failOn,
      ignore: [...(config.ignore ?? []), ...(own.ignore ?? [])],
      severity: { ...config.severity, ...own.severity },
    });
    const problems = info.project.ignoreSnapshots
      ? []
      : judge(fileFor(info, name), await takeSnapshot(webmcp), policy, info);
    return verdictOf(this, 'toMatchBaseline', 'webmcp', { problems, otherwise: '' });
  },
};
