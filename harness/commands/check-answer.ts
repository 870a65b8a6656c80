import type { CheckResult } from '../baseline/check/check.js';
import { Policy } from '../baseline/grade/policy.js';
import { titleOfJourney } from '../records/journey.js';
import type { Report } from '../records/report.js';
import { checkReport, type ReportContext } from '../report/check.js';
import type { Outlet } from '../safety/outlet.js';
import type { Session } from '../session/session.js';
import { commandLine, withoutLogin } from './rerun-command.js';
import { fromBrowser, type FromBrowser } from './execute.js';
import type { CheckCommandOptions } from './options.js';

/** What `check` and `compare` resolve to. */
export interface CheckCommandResult extends FromBrowser, CheckResult {
  notes: string[];
  /** The baseline was written again. */
  updated?: true;
}

/** @internal */
export interface CheckRun {
  /** The command's name and its targets. */
  words: string[];
  options: CheckCommandOptions;
  session: Session;
  outlet: Outlet;
}

/** @internal What `check` or `compare` found, as a result and its report. */
export async function checkFindings(
  { words, options, session }: CheckRun,
  found: CheckResult,
  framing: Partial<ReportContext>,
): Promise<{ result: CheckCommandResult; report: Report }> {
  const changes = (await session.sources.added(found.changes)).map((change) => {
    const title = titleOfJourney({ name: change.journey ?? '', profile: change.profile });
    return { ...change, reproduce: commandLine([...words, '--only', title], options) };
  });
  const result = fromBrowser(session, { ...found, changes, notes: framing.notes ?? [] });
  const report = checkReport(result, {
    ...framing,
    title: words.map(withoutLogin).join(' '),
    environment: session.environment,
    policy: new Policy(session.settings),
  });
  return { result, report };
}
