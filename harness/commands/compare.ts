import { judgeReplays, replayBaseline } from '../baseline/check/check.js';
import { planCheck } from '../baseline/check/plan.js';
import { oldLevelNotes } from '../baseline/check/old-site.js';
import { Traces } from '../baseline/check/traces.js';
import { DEFAULT_BASELINE } from '../baseline/format/file.js';
import { Policy } from '../baseline/grade/policy.js';
import { recordBaseline } from '../baseline/record/recorder.js';
import { recordingNotes } from '../report/record.js';
import { withSessions } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { type CheckCommandResult, checkFindings } from './check-answer.js';
import { type Answer, execute } from './execute.js';
import { asList, type CompareCommandOptions } from './options.js';
import { planRecord } from './record-plan.js';
import { reportedAnswer } from './reporting.js';
import { traceNotes, withTraceFiles } from './trace-files.js';

export function compareCommand(
  oldTarget: string,
  newTarget: string,
  options: CompareCommandOptions,
): Promise<Answer<CheckCommandResult>> {
  return execute([oldTarget, newTarget], options, (given, outlet) => {
    const settings = { allow: 'read' as const, ...given };
    const plan = planRecord(settings, options.explore !== false);
    const [oldScreenshots, screenshots] = options.html ? [new Map(), new Map()] : [];
    const traces = options.trace ? new Traces() : undefined;
    return withSessions([oldTarget, newTarget], settings, async (oldSite, session) => {
      const old = oldSite.asOldSite(session, options.allowOld);
      const recorded = await recordBaseline(old, plan, oldScreenshots).catch((error: unknown) => {
        if (error instanceof HarnessError)
          error.message = [error.message, ...oldLevelNotes(old, [])].join('\n');
        throw error;
      });
      const journeys = planCheck(recorded.baseline, settings, asList(options.only));
      const checked = await replayBaseline(session, recorded.baseline, journeys, {
        screenshots,
        traces,
        retries: settings.retries,
      });
      const found = await withTraceFiles(
        judgeReplays(recorded.baseline, checked, new Policy(settings)),
        traces,
        settings.baseline ?? DEFAULT_BASELINE,
        outlet,
      );
      const notes = [
        ...recordingNotes(recorded, old),
        ...oldLevelNotes(old, found.uncompared.tools),
        ...traceNotes(found),
      ];
      const run = { words: ['compare', oldTarget, newTarget], options, session, outlet };
      const { result, report } = await checkFindings(run, found, { screenshots, oldScreenshots, notes });
      return reportedAnswer(outlet, options, result, report);
    });
  });
}
