import type { TestInfo } from '@playwright/test';
import { checkBaseline } from '../baseline/check/check.js';
import { levelNeededBy, mayWrite } from '../baseline/check/levels.js';
import { journeysOfProfiles } from '../baseline/check/profiles.js';
import type { Baseline, RecordedJourney } from '../baseline/format/baseline.js';
import { DEFAULT_BASELINE, readBaselineFor, writerOf } from '../baseline/format/file.js';
import { Policy } from '../baseline/grade/policy.js';
import { isLoopback } from '../browser/target.js';
import { updateBaseline } from '../commands/update.js';
import { titleOfJourney } from '../records/journey.js';
import type { Allow } from '../records/level.js';
import { printable } from '../report/printable.js';
import { covers } from '../safety/allow.js';
import { Outlet } from '../safety/outlet.js';
import { loadSecretLiterals } from '../scenario/journeys.js';
import type { Session } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { callerOf } from './caller.js';
import { failingChanges } from './changes.js';
import {
  type DeclaredTestOptions,
  declareTests,
  filePathOf,
  plainError,
  requireBaseURL,
  sessionOn,
  settingsFor,
  type TestBody,
} from './declared-tests.js';
import { settingOf } from './setting.js';

/** Declares a test for each journey of a baseline. The target is `baseURL`. */
export function defineBaselineTests(file?: string | URL, options: DeclaredTestOptions = {}): void {
  const caller = callerOf(defineBaselineTests);
  const settings = settingsFor(caller, options);
  const path = filePathOf(file ?? settings.baseline ?? DEFAULT_BASELINE);
  const baseline = readBaselineFor(settings, path);
  const write = writerOf(path);
  loadSecretLiterals(baseline, path);
  const journeys = journeysOfProfiles(baseline, settings);
  const shareState = settings.reset !== undefined || journeys.some((journey) => mayWrite(baseline, journey));

  const tests = journeys.map((journey, index) => {
    const body: TestBody = async ({ baseURL, webmcp }, testInfo) => {
      const target = requireBaseURL(baseURL);
      const setting = settingOf(webmcp);
      const updates = isUpdating(testInfo);
      const needed = levelNeededBy(baseline, updates ? journeys : [journey]);
      const allow = setting.settings.allow ?? defaultLevel(needed, target);
      const own = { allow, baseline: path };
      const steps = (updates ? journeys : [journey]).flatMap((one) => one.steps);
      await setting.playing(steps, async () => {
        if (!updates)
          return await checkAsTest(sessionOn(webmcp, target, own), path, baseline, journey, testInfo);
        testInfo.skip(index > 0, 'The first journey updates the whole baseline.');
        testInfo.setTimeout(0);
        const session = setting.sessionAt(target, webmcp.page, { ...own, profile: settings.profile });
        const { recorded, refusals } = await updateBaseline(session, baseline);
        await write(recorded.baseline);
        if (refusals.length > 0)
          throw plainError(printable(refusals.map((refusal) => `Not updated: ${refusal}`).join('\n')));
      });
    };
    return { name: journey.name, profile: journey.profile, body };
  });
  declareTests(tests, {
    ...options,
    caller,
    file: path,
    use: { webmcpEffects: true },
    mode: shareState && !settings.overlap ? 'default' : 'parallel',
    // An update visits as every profile, and must not pass one's device on to the others.
    profileFor: (chosen, info) => (isUpdating(info) ? undefined : chosen),
  });
}

/** A journey that needs more than the default is an error, so that it is never skipped unseen. */
function defaultLevel(needed: Allow, target: string): Allow {
  const allow = isLoopback(target) ? 'write' : 'read';
  if (covers(allow, needed)) return allow;
  throw new HarnessError(
    `The explorer or a model chose calls in this journey that need webmcpAllow: '${needed}'. Set that, or a lower level to skip them.`,
  );
}

function isUpdating({ config }: TestInfo): boolean {
  return config.updateSnapshots === 'all' || config.updateSnapshots === 'changed';
}

async function checkAsTest(
  session: Session,
  file: string,
  baseline: Baseline,
  journey: RecordedJourney,
  testInfo: TestInfo,
): Promise<void> {
  const visited = { ...journey, profile: session.settings.profile?.[0] };
  const result = new Outlet(session.secrets).release(await checkBaseline(session, baseline, [visited]));
  const { changes, error } = result;
  const [outcome] = result.journeys;
  if (changes.length > 0)
    await testInfo.attach('webmcp changes', {
      body: JSON.stringify(changes, null, 2),
      contentType: 'application/json',
    });
  const failing = failingChanges(changes, new Policy(session.settings));
  if (failing.length > 0)
    throw plainError([printable(`${file}, "${titleOfJourney(visited)}"`), ...failing].join('\n\n'));
  testInfo.skip(outcome?.status === 'skipped', outcome?.reason ?? undefined);
  if (!result.ok)
    throw new HarnessError(error?.message ?? outcome?.reason ?? 'The journey could not be compared.');
}
