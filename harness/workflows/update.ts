import type { Baseline } from '../baseline/format.js';
import { isLoopback } from '../browser/target.js';
import { covers } from '../core/allow.js';
import { HarnessError } from '../core/errors.js';
import { type CheckResult, checkBaseline, levelNeededBy, mayWrite } from './check.js';
import { type Recorded, recordBaseline } from './record.js';
import { planUpdate } from './record-plan.js';
import type { Session } from './session.js';
import { type Album, boundsOf } from './stage.js';

/** Records the baseline again, and tells which changes that accepts. */
export async function updateBaseline(
  session: Session,
  baseline: Baseline,
  album?: Album,
): Promise<{ accepted: CheckResult; recorded: Recorded }> {
  const { settings, target } = session;
  const needed = levelNeededBy(baseline);
  if (!covers(boundsOf(settings).allow, needed)) {
    throw new HarnessError(
      `Updating needs --allow ${needed}, or the baseline would lose the calls that need it.`,
    );
  }
  const plan = planUpdate(baseline, settings);
  // Listing the changes takes a run of its own, which must not order a second time.
  const isSafe = isLoopback(target.url) || settings.reset !== undefined;
  const journeys = baseline.journeys.map((journey) =>
    isSafe || !mayWrite(baseline, journey) ? journey : { ...journey, steps: [] },
  );
  const accepted = await checkBaseline(session, baseline, journeys, album);
  if (accepted.error) throw new HarnessError(accepted.error.message);
  return { accepted, recorded: await recordBaseline(session, plan) };
}
