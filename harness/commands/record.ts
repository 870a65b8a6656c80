import { existsSync } from 'node:fs';
import { levelNeededBy } from '../baseline/check/levels.js';
import type { Baseline, RecordedJourney } from '../baseline/format/baseline.js';
import { DEFAULT_BASELINE, readBaseline, requireReplaceable, writerOf } from '../baseline/format/file.js';
import { recordBaseline } from '../baseline/record/recorder.js';
import type { Settings } from '../config/settings.js';
import { recordResult, type RecordResult, recordText } from '../report/record.js';
import { writeStarters } from '../report/starter-scenario.js';
import { boundsOf, covers } from '../safety/allow.js';
import { withSession } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { type Answer, answerOf, execute, fromBrowser, type FromBrowser } from './execute.js';
import type { RecordCommandOptions } from './options.js';
import { planRecord } from './record-plan.js';
import { withScenarioFiles } from './stale-scenarios.js';
import { withJourneysOf } from './update.js';

/** A damaged baseline may be recorded over, unless the journeys of other profiles have to be kept from it. */
function baselineAt(file: string, { profile }: Settings): Baseline | undefined {
  requireReplaceable(file);
  try {
    return existsSync(file) ? readBaseline(file) : undefined;
  } catch (error) {
    if (profile || !(error instanceof HarnessError)) throw error;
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
    const old = baselineAt(file, settings);
    const plan = planRecord(settings, options.explore !== false);
    // All profiles share the file, so recording some of them keeps the others' journeys.
    const isReplaced = ({ profile }: RecordedJourney) =>
      profile === undefined || (settings.profile?.includes(profile) ?? true);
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
      await write(withScenarioFiles(whole, file, settings.scenarios));
      const starter = writeStarters(recorded, file, outlet);
      return answerOf(
        outlet,
        fromBrowser(session, recordResult(recorded, file, session, starter)),
        (result) => recordText(result, session.environment),
      );
    });
  });
}
