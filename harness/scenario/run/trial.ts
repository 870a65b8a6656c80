import { Conversation } from '../../agent/conversation.js';
import { agentOptionsOf } from '../../agent/options.js';
import type { RecordedPrompt } from '../../agent/recording-file.js';
import type { Session, VisitOptions } from '../../session/session.js';
import { StartPageError } from '../../session/start-page.js';
import { merged } from '../../util/lists.js';
import { usesModel } from '../modes.js';
import { playScenario, type References } from '../play.js';
import { needsEffects, promptsOf, requiredCalls, type Scenario } from '../scenario.js';
import { type FreshVisit, referencesOf } from '../state/reference.js';
import type { RunPlan } from './plan.js';
import { emptyTrial, type Trial } from './result.js';

export type Intent = 'reads' | 'writes';

/** Scenarios that only read may share a server. */
export async function intentOf(scenario: Scenario, plan: RunPlan, session: Session): Promise<Intent> {
  const prompts = promptsOf(scenario);
  const modelMayWrite =
    usesModel(plan.mode) && prompts.length > 0 && (session.settings.allow ?? 'read') !== 'read';
  // Finding out takes a page load, which is wasted if only one trial runs.
  const personMayWrite = scenario.steps.some(
    (step) => 'fill' in step || 'click' in step || step.expect?.sameStateAs,
  );
  if (modelMayWrite || personMayWrite || plan.scenarios.length * plan.trials === 1) return 'writes';
  const expected = plan.mode === 'no-model' ? prompts.flatMap(({ expect }) => expect?.calls ?? []) : [];
  const steps = [...scenario.steps, ...(plan.recordings.get(scenario) ?? []).flatMap(({ steps }) => steps)];
  const names = [
    ...steps.flatMap((step) => ('call' in step ? [step.call] : [])),
    ...requiredCalls(expected).map(({ functionName }) => functionName),
  ];
  return await session.intentOf(scenario.path, names, scenario.profile);
}

export interface PlayedTrial extends Trial {
  /** Absent when no prompt could be answered. */
  recording?: () => RecordedPrompt[];
}

/** Runs the references of the scenario's `sameStateAs`, which serve all its trials on this site. */
export async function referencesOn(
  session: Session,
  scenario: Scenario,
  plan: Pick<RunPlan, 'mode'>,
): Promise<References> {
  if (plan.mode === 'no-model') return new Map();
  const { secrets, settings } = session;
  const reset = session.writesArePermanent ? undefined : settings.reset;
  const options = { path: scenario.path, profile: scenario.profile, setup: scenario.setup, effects: true };
  const visit: FreshVisit = (work) => session.visit(options, ({ webmcp }) => work(webmcp));
  try {
    return await referencesOf(scenario, visit, { ...settings, secrets, reset });
  } catch (error) {
    // Each trial meets the same page, and reports it.
    if (!(error instanceof StartPageError)) throw error;
    return new Map(promptsOf(scenario).map((step) => [step, { problems: [error.message] }]));
  }
}

/** What differs between the trials of one scenario. */
export interface TrialOptions extends Pick<VisitOptions, 'intent' | 'prepare'> {
  /** One of several models that are compared. */
  model: string | undefined;
  references: References;
}

/** Plays the scenario once, in a fresh context. It throws when it cannot run. */
export async function playTrial(
  scenario: Scenario,
  plan: RunPlan,
  session: Session,
  { model, references, ...visit }: TrialOptions,
): Promise<PlayedTrial> {
  const { secrets, settings } = session;
  // Every model meets the same person and the same judge.
  const cast = merged({ userModel: settings.model, judgeModel: settings.model, model }, plan.agent);
  const effects = needsEffects(scenario);
  const options = { ...agentOptionsOf(settings, cast), secrets, replay: plan.recordings.get(scenario) };
  try {
    return await session.visit(
      { ...visit, effects, path: scenario.path, profile: scenario.profile, setup: scenario.setup },
      async ({ webmcp }) => {
        const start = performance.now();
        const conversation = plan.mode === 'no-model' ? null : new Conversation(webmcp, options);
        const played = await playScenario(scenario, {
          ...settings,
          webmcp,
          conversation,
          secrets,
          references,
        });
        return {
          ...played,
          calls: webmcp.calls,
          runs: conversation?.runs ?? [],
          durationMs: performance.now() - start,
          recording: conversation?.recording.bind(conversation),
        };
      },
    );
  } catch (error) {
    // A page that the scenario names is part of what it tests. The target itself is not.
    if (!(error instanceof StartPageError) || scenario.path === '') throw error;
    return emptyTrial({ failure: { step: 0, title: `open ${scenario.path}`, problems: [error.message] } });
  }
}
