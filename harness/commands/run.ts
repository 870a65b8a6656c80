import { oldLevelNotes } from '../baseline/check/old-site.js';
import { runReport } from '../report/run.js';
import type { Mode } from '../scenario/modes.js';
import { planRun } from '../scenario/run/plan.js';
import { type RunResult, runScenarios } from '../scenario/run/run.js';
import { withSessions } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { commandLine, withoutLogin } from './rerun-command.js';
import { type Answer, execute, fromBrowser, type FromBrowser } from './execute.js';
import { asList, modelOptionsOf, requireOldSite, type RunCommandOptions } from './options.js';
import { reportedAnswer } from './reporting.js';

const MOST_TRIALS = 1000;

function modeOf({ model, record, replay, against }: RunCommandOptions): Mode {
  if (record && replay) throw new HarnessError('--replay cannot be used with --record.');
  if (model === false && (record || replay))
    throw new HarnessError(`--no-model cannot be used with ${record ? '--record' : '--replay'}.`);
  const mode = model === false ? 'no-model' : replay ? 'replay' : record ? 'record' : 'live';
  if (against !== undefined && (mode === 'no-model' || mode === 'replay'))
    throw new HarnessError(`--against compares a model's runs, so it cannot be used with --${mode}.`);
  return mode;
}

export function runCommand(
  target: string,
  files: string[],
  options: RunCommandOptions,
): Promise<Answer<FromBrowser & RunResult>> {
  const { only, trials = 1, minPassRate = 1, against, userModel, judgeModel } = options;
  const models = unique(asList(options.model || undefined) ?? []);
  return execute([target, against], { ...options, model: models[0] }, (settings, outlet) => {
    if (trials > MOST_TRIALS) throw new HarnessError(`--trials must be at most ${MOST_TRIALS}.`);
    requireOldSite(options);
    const how = {
      mode: modeOf(options),
      only: asList(only),
      trials,
      minPassRate,
      models,
      agent: { ...modelOptionsOf(options), userModel, judgeModel },
    };
    const plan = planRun(files, how, settings);
    const targets: [string, ...string[]] = against === undefined ? [target] : [target, against];
    return withSessions(targets, settings, async (site, ...[oldSite]) => {
      const old = oldSite?.asOldSite(site, options.allowOld);
      for (const note of old ? oldLevelNotes(old, []) : []) outlet.progress(note);
      const result = await runScenarios(plan, site, old);
      const report = runReport(result, {
        title: `run ${withoutLogin(target)}`,
        environment: site.browser ? site.environment : 'No browser was started',
        reproduce: ({ file, name, model }) => {
          // The first of several models also plays the person and judges.
          const cast = model && {
            model,
            userModel: userModel ?? models[0],
            judgeModel: judgeModel ?? models[0],
          };
          return commandLine(['run', target, file, '--only', name], { ...options, ...cast });
        },
      });
      return reportedAnswer(outlet, options, fromBrowser(site, result), report);
    });
  });
}
