import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type ExpectMatcherState, test, type TestInfo } from '@playwright/test';
import { isFailure } from '../baseline/accept/failing.js';
import { readBaseline, writeBaseline } from '../baseline/format/file.js';
import { grade } from '../baseline/grade/grade.js';
import { Policy } from '../baseline/grade/policy.js';
import { Normaliser } from '../baseline/observe/observed-call.js';
import { compareSnapshot, type Snapshot, snapshotBaseline, snapshotOf } from '../baseline/snapshot.js';
import { failsOnNewSnapshot } from '../browser/playwright-version.js';
import type { Plugged } from '../commands/plugins.js';
import type { Config } from '../config/config.js';
import { WebMCP } from '../driver/webmcp.js';
import { contextOf } from '../records/call.js';
import type { Change } from '../records/change.js';
import { printable } from '../report/printable.js';
import { hideCookies } from '../session/credentials.js';
import { HarnessError } from '../util/errors.js';
import { writeText } from '../util/files.js';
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
  const { secrets } = settingOf(webmcp).outlet;
  const { normalisers } = settingOf(webmcp).settings as Plugged;
  const tools = await webmcp.tools({ settle: true });
  await hideCookies(webmcp.page.context(), secrets);
  const url = webmcp.calls.map((call) => contextOf(call).url).find((one) => one.startsWith('http'));
  const snapshot = snapshotOf(
    webmcp.calls,
    tools,
    new Normaliser(url ?? webmcp.page.url(), secrets, normalisers),
  );
  if (snapshot.tools.length === 0)
    throw new Error(`toMatchBaseline has no tools to compare. ${await webmcp.whyNoTools()}`);
  return snapshot;
}

/** Writes a baseline that is missing, and by default fails. A mark in this run's output makes its retries fail too. */
function judgeNew(file: string, write: () => void, { config, project, testId }: TestInfo): string[] | null {
  const mark = join(project.outputDir, '.webmcp-new-baselines', `${testId}-${basename(file)}`.slice(-200));
  const missing = `There was no baseline at ${relative('.', file)}`;
  if (existsSync(file) && !existsSync(mark)) return null;
  if (config.updateSnapshots === 'none') return [`${missing}.`];
  write();
  if (!failsOnNewSnapshot(config.updateSnapshots)) return [];
  writeText(mark, '');
  return [`${missing}, so this run is now written there. Review it, and run again.`];
}

/** The calls that now fail. `--update-snapshots` must not store those as expected. */
function failuresIn(file: string, snapshot: Snapshot, policy: Policy): Change[] {
  try {
    const found = compareSnapshot(readBaseline(file), snapshot, policy);
    return grade([found.filter((one) => isFailure(one, { steps: snapshot.calls }))], policy);
  } catch (error) {
    // A file that cannot be read expects nothing, and may be written over.
    if (error instanceof HarnessError) return [];
    throw error;
  }
}

function judge(file: string, snapshot: Snapshot, policy: Policy, info: TestInfo): string[] {
  const mode = info.config.updateSnapshots;
  const write = () => writeBaseline(file, snapshotBaseline(snapshot, policy));
  const asNew = judgeNew(file, write, info);
  if (asNew) return asNew;
  const changes =
    mode === 'all' ? [] : grade([compareSnapshot(readBaseline(file), snapshot, policy)], policy);
  if (mode === 'all' || (mode === 'changed' && changes.length > 0)) {
    const failures = failuresIn(file, snapshot, policy).map(({ tool, message }) =>
      printable(`${tool}: ${message}`),
    );
    if (failures.length > 0)
      return [
        ...failures,
        `\nNot updated, as a call now fails. If that is meant, delete ${relative('.', file)}.`,
      ];
    write();
    return [];
  }
  const failing = failingChanges(changes, policy);
  const advice = `\nBaseline: ${relative('.', file)}\nAccept the changes with --update-snapshots.`;
  return failing.length > 0 ? [failing.join('\n\n'), advice] : [];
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
    const config = settingOf(webmcp).settings;
    const policy = new Policy({
      ...config,
      failOn: own.failOn ?? config.failOn,
      ignore: [...(config.ignore ?? []), ...(own.ignore ?? [])],
      severity: { ...config.severity, ...own.severity },
    });
    const problems = info.project.ignoreSnapshots
      ? []
      : judge(fileFor(info, name), await takeSnapshot(webmcp), policy, info);
    return verdictOf(this, 'toMatchBaseline', webmcp, { problems, otherwise: '' });
  },
};
