import type { Conversation } from '../agent/conversation.js';
import type { ConversationOptions } from '../agent/conversation.js';
import { AGENT_DEFAULTS } from '../agent/options.js';
import { PlayedPerson } from '../agent/played-person.js';
import { type AgentRun, joinRuns, type PromptOptions, type StopReason } from '../agent/run.js';
import type { Usage } from '../agent/thread.js';
import { type ModelStep, type PromptStep, taskOf } from './scenario.js';
import { DEFAULT_DURATION_MS } from './simulations.js';

/** Who answers the prompts: a `Conversation`, or the fixture that wraps one. */
export type Answerer = Pick<Conversation, 'run' | 'runs'> & { options: Omit<ConversationOptions, 'secrets'> };

/** Whether the step has its own time limit. Reaching a limit is then a warning, and not a failure. */
export function hasBudget(step: ModelStep): boolean {
  return 'userScenario' in step || step.maxDurationMs !== undefined;
}

/** Has the agent answer the step's prompt, or talk with a played person, whose tokens are added to `usage`. */
export async function talk(
  step: ModelStep,
  task: string,
  conversation: Answerer,
  given: PromptOptions,
  usage: Usage,
): Promise<AgentRun> {
  const options = { ...given, written: taskOf(step), leavesForms: step.submit === false };
  const { replay, maxTimeMs } = conversation.options;
  if (!hasBudget(step))
    return await conversation.run(task, { ...options, history: (step as PromptStep).history });
  const { maxDurationMs = DEFAULT_DURATION_MS } = step;
  const budget = AbortSignal.timeout(maxDurationMs);
  const limited = {
    ...options,
    budget,
    maxTimeMs: maxTimeMs ?? Math.max(maxDurationMs, AGENT_DEFAULTS.maxTimeMs),
  };
  if ('prompt' in step) return await conversation.run(task, limited);

  const person = replay ? null : new PlayedPerson(task, conversation.options, usage);
  const recorded = () => replay?.[conversation.runs.length];
  const next = async (last: AgentRun, exchange: number): Promise<string | null> => {
    if (!person) return recorded()?.exchange === exchange ? (recorded()?.said ?? '') : null;
    const isOver = exchange > (step.maxTurns ?? 1) || budget.aborted || !isWithinBudget(last.stop);
    return isOver ? null : await person.respond(last.reply, budget);
  };
  const opening = (await person?.open(budget)) ?? recorded()?.said ?? task;
  let run = await conversation.run(opening, { ...limited, exchange: 1 });
  for (let exchange = 2; ; exchange++) {
    const message = await next(run, exchange);
    if (message === null) return run;
    run = joinRuns(run, await conversation.run(message, { ...limited, exchange }));
  }
}

/** The model finished or met a limit, and nothing broke. */
export function isWithinBudget(stop: StopReason): boolean {
  return stop !== 'cut-off' && stop !== 'page-gone';
}
