import { recordingFileOf } from '../agent/recording-file.js';
import { sideBySideLines } from '../report/evidence.js';
import { printable } from '../report/printable.js';
import { type Failure, failureText } from '../scenario/failure.js';
import { loadScenarios } from '../scenario/load.js';
import { playScenario } from '../scenario/play.js';
import { referencesOn } from '../scenario/run/trial.js';
import { needsEffects, type Scenario } from '../scenario/scenario.js';
import { whyNeedsModel } from '../scenario/without-model.js';
import { chosenProfiles, inProfiles } from '../session/profiles.js';
import { callerOf } from './caller.js';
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

function describeFailure(failure: Failure): string {
  const { calls: rows } = failure;
  const calls = rows ? ['', ...sideBySideLines({ headings: ['Expected', 'Actual'], rows })] : [];
  return printable([failureText(failure), ...calls].join('\n'));
}

/** Declares a test for each scenario of a scenario file or an `evals.json`. The target is `baseURL`. */
export function defineScenarioTests(file: string | URL, options: DeclaredTestOptions = {}): void {
  const caller = callerOf(defineScenarioTests);
  const path = filePathOf(file);
  const settings = settingsFor(caller, options);
  const all = loadScenarios(path);
  const scenarios = settings.profile ? inProfiles(all, chosenProfiles(settings)) : all;
  declareTests(
    scenarios.map((scenario) => ({ name: scenario.name, profile: scenario.profile, body: bodyOf(scenario) })),
    {
      ...options,
      caller,
      file: path,
      use: all.some(needsEffects) ? { webmcpEffects: true } : undefined,
      // One scenario's reset would wipe the server under another.
      mode: settings.reset !== undefined && !settings.overlap ? 'default' : undefined,
      profileFor: (chosen) => chosen ?? chosenProfiles(settings)[0],
    },
  );
}

function bodyOf(scenario: Scenario): TestBody {
  return async ({ baseURL, webmcp, agent }, testInfo) => {
    const conversation = agent.mode === 'no-model' ? null : agent;
    const whyNot = conversation ? null : whyNeedsModel(scenario);
    if (whyNot) testInfo.skip(true, whyNot);

    const target = requireBaseURL(baseURL);
    const setting = settingOf(webmcp);
    const { outlet, settings } = setting;
    agent.recording = { file: recordingFileOf(scenario.file), name: scenario.name };
    const played = await setting.playing(scenario.steps, async () => {
      const references = await referencesOn(setting.sessionAt(target, webmcp.page), scenario, agent);
      const context = { ...settings, webmcp, conversation, references, secrets: outlet.secrets };
      return await sessionOn(webmcp, target).visit({ path: scenario.path, setup: scenario.setup }, () =>
        playScenario(scenario, context),
      );
    });
    const { failure, skipped, warnings } = outlet.release(played);
    for (const warning of warnings)
      testInfo.annotations.push({ type: 'warning', description: printable(warning) });
    if (failure) throw plainError(`${scenario.file}, "${scenario.name}"\n${describeFailure(failure)}`);
    if (skipped) testInfo.skip(true, skipped);
  };
}
