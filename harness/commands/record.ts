import { existsSync } from 'node:fs';
import { levelNeededBy } from '../baseline/check/levels.js';
import type { Baseline, RecordedJourney } from '../baseline/format/baseline.js';
import { DEFAULT_BASELINE, readBaseline, requireReplaceable, writerOf } from '../baseline/format/file.js';
import { recordBaseline } from '../baseline/record/recorder.js';
import { recordResult, type RecordResult, recordText } from '../report/record.js';
import { writeStarters } from '../report/starter-scenario.js';
import { boundsOf, covers } from '../safety/allow.js';
import { withSession } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { type Answer, answerOf, execute, fromBrowser, type FromBrowser } from './execute.js';
import type { RecordCommandOptions } from './options.js';
import { planRecord } from './record-plan.js';
import { scenarioFilesOf, withScenarioFiles } from './stale-scenarios.js';
import { withJourneysOf } from './update.js';

/** A damaged baseline may be recorded over, unless some of its journeys have to be kept. */
function baselineAt(file: string, isKept: boolean): Baseline | undefined {
  requireReplaceable(file);
  try {
    return existsSync(file) ? readBaseline(file) : undefined;
  } catch (error) {
    if (isKept || !(error instanceof HarnessError)) throw error;
    return undefined;
  }
}

export function recordCommand(
  target: string,
  options: RecordCommandOptions,
): Promise<Answer<FromBrowser & RecordResult>> {
  return execute([target], options, async (settings, outlet) => {
    const file = settings.baseline ?? DEFAULT_BASELINE;
    const write = writerOf(file);
    const old = baselineAt(file, Boolean(options.add ?? settings.profile));
    const addsTo = options.add ? old : undefined;
    const scenarios = settings.scenarios ?? (addsTo && scenarioFilesOf(addsTo, file));
    const plan = planRecord({ ...settings, scenarios }, options.explore !== false, addsTo);
    // All profiles share the file, so recording some of them keeps the others' journeys.
    const isReplaced = ({ profile }: RecordedJourney) =>
      !addsTo && (profile === undefined || (settings.profile?.includes(profile) ?? true));
    const needed = old ? levelNeededBy(old, old.journeys.filter(isReplaced)) : 'read';
    if (!covers(boundsOf(settings).allow, needed))
      throw new HarnessError(
        `${file} guards calls that need --allow ${needed}, and recording at a lower level would lose them. Give that level, or delete the file first.`,
      );
    return await withSession(target, settings, async (session) => {
      const recorded = await recordBaseline(session, plan);
      const whole =
        old && !old.journeys.every(isReplaced)
          ? withJourneysOf(recorded.baseline, old, isReplaced)
          : recorded.baseline;
      const files = addsTo
        ? [...scenarioFilesOf(addsTo, file), ...(settings.scenarios ?? [])]
        : settings.scenarios;
      if (recorded.baseline.journeys.length > 0) await write(withScenarioFiles(whole, file, files));
      const starter = writeStarters(recorded, file, outlet);
      return answerOf(
        outlet,
        fromBrowser(session, recordResult(recorded, file, session, { starter, addsTo })),
        (result) => recordText(result, session.environment),
      );
    });
  });
}
