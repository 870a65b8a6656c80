import { recordingFileOf, saveRecording } from '../../agent/recording-file.js';
import type { Usage } from '../../agent/thread.js';
import type { Session } from '../../session/session.js';
import { finishAll } from '../../session/write-queue.js';
import { HarnessError } from '../../util/errors.js';
import { unique } from '../../util/lists.js';
import { plural } from '../../util/text.js';
import { type Mode, usesModel } from '../modes.js';
import type { References } from '../play.js';
import { promptsOf, type Scenario } from '../scenario.js';
import { whyNeedsModel } from '../without-model.js';
import { type Score, scoreOf, titleWithModel } from './models.js';
import type { RunPlan } from './plan.js';
import {
  emptyTrial,
  resultOfTrials,
  type ScenarioResult,
  totalUsage,
  type Trial,
  usageOfTrials,
} from './result.js';
import { type Intent, intentOf, playTrial, referencesOn } from './trial.js';

export interface RunResult {
  ok: boolean;
  /** Why some or all of it could not run, which outranks a failure. */
  error?: { message: string };
  mode: Mode;
  scenarios: ScenarioResult[];
  usage: Usage;
  /** Each of several models, over all the scenarios that ask one. */
  models?: (Score & { model: string })[];
  /** The recordings that were written. */
  recorded: string[];
}

/** Plays every scenario on the site, and its prompts on the old site too if there is one. */
export async function runScenarios(plan: RunPlan, site: Session, old?: Session): Promise<RunResult> {
  const recorded = new Set<string>();
  // Prepare every scenario before any starts, so that those which write run in the file's order.
  const jobs = await Promise.all(
    plan.scenarios.map(async (scenario) => {
      const sessions = old ? [site, old] : [site];
      const references = new Map(sessions.map((session) => [session, referencesOn(session, scenario, plan)]));
      // An error in a reference is reported later, with its scenario.
      await Promise.allSettled(references.values());
      const intent = await intentOf(scenario, plan, site);
      return { scenario, plan, site, old, recorded, references, intent };
    }),
  );
  const compared = plan.models.length > 1 ? plan.models : undefined;
  const scenarios = await finishAll(
    jobs.flatMap((job) =>
      ((promptsOf(job.scenario).length > 0 && compared) || [undefined]).map(async (model) => ({
        ...(await runScenario(job, model)),
        ...(model && { model }),
      })),
    ),
  );
  const scoreFor = (model: string) => ({
    model,
    ...scoreOf(scenarios.filter((result) => result.model === model)),
  });
  const message = whyNotRun(scenarios);
  // If no scenario could run, there is no report, only the error.
  if (message && scenarios.every(({ fault }) => fault)) throw new HarnessError(message);
  return {
    ok: !message && scenarios.every(({ status }) => status !== 'failed'),
    ...(message && { error: { message } }),
    mode: plan.mode,
    scenarios,
    usage: totalUsage(scenarios),
    ...(compared && { models: compared.map(scoreFor) }),
    recorded: [...recorded],
  };
}

function whyNotRun(scenarios: ScenarioResult[]): string | null {
  const faults = unique(scenarios.flatMap(({ fault }) => fault ?? []));
  if (faults.length > 0) return faults.join('\n');
  if (scenarios.some(({ status }) => status !== 'skipped')) return null;
  return `Nothing was checked: ${plural(scenarios.length, 'scenario')} skipped. Use a model, or --replay.`;
}

interface ScenarioJob {
  scenario: Scenario;
  references: Map<Session, Promise<References>>;
  plan: RunPlan;
  site: Session;
  old: Session | undefined;
  intent: Intent;
  recorded: Set<string>;
}

async function runScenario(job: ScenarioJob, model: string | undefined): Promise<ScenarioResult> {
  const { scenario, plan, site, old, intent, recorded } = job;
  const skippedResult = (skipped: string) =>
    resultOfTrials(scenario, [emptyTrial({ skipped })], [], plan.minPassRate);
  const skipped = plan.mode === 'no-model' ? whyNeedsModel(scenario) : null;
  if (skipped) return skippedResult(skipped);

  const asksModel = usesModel(plan.mode) && promptsOf(scenario).length > 0;
  const trials: Trial[] = [];
  const oldTrials: Trial[] = [];
  let unsaved = asksModel && plan.mode === 'record';

  // After a fault there will be no pass rate, so further trials would only spend time and tokens.
  const faulted = new AbortController();
  const visit = { intent, prepare: () => faulted.signal.throwIfAborted() };
  const play = async (session: Session, results: Trial[], number: number) => {
    const references = (await job.references.get(session)) ?? new Map();
    const { recording, ...trial } = await playTrial(scenario, plan, session, { ...visit, model, references });
    results[number] = trial;
    if (asksModel)
      site.settings.progress?.(
        progressOf(titleWithModel({ ...scenario, model }), trial, number, session === old),
      );
    if (!unsaved || session === old || trial.failure || !recording) return;
    unsaved = false;
    const file = recordingFileOf(scenario.file);
    await saveRecording(file, scenario.name, recording());
    recorded.add(file);
  };
  // The two sites alternate, so that a model's bad quarter of an hour hits both.
  const plays = Array.from({ length: plan.trials }, (_, number) => [
    play(site, trials, number),
    ...(old && asksModel ? [play(old, oldTrials, number)] : []),
  ]);
  for (const one of plays.flat()) one.catch((error: unknown) => faulted.abort(error));
  try {
    await finishAll(plays.flat());
    return resultOfTrials(scenario, trials, oldTrials, plan.minPassRate);
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    const unplayed = skippedResult('it could not run');
    return { ...unplayed, ...usageOfTrials([...trials, ...oldTrials].filter(Boolean)), fault: error.message };
  }
}

function progressOf(name: string, { failure }: Trial, number: number, onOldSite: boolean): string {
  return `${name}, trial ${number + 1}${onOldSite ? ' on the old site' : ''}: ${failure ? 'failed' : 'passed'}`;
}
