import type { HistoryItem } from '../agent/thread.js';
import type { Outcome, StepOptions } from '../records/call.js';
import type { Action, Step } from '../records/journey.js';
import type { Json, JsonObject } from '../util/json.js';

/** One call that a model should make. Objects match as subsets, and may hold constraints such as `$gte`. */
export type ExpectedCall = {
  functionName: string;
  /** Absent or null accepts anything. */
  arguments?: JsonObject | null;
  result?: Json;
  /** Without this or `result`, the call must have worked: `ok` or `awaiting-submit`. */
  outcome?: Outcome | 'any';
  optional?: boolean;
  /** @internal `result` may also match the text of an MCP result, as it does in an `evals.json`. */
  alsoAsText?: boolean;
};

export type Expected = ExpectedCall | { ordered: Expected[] } | { unordered: Expected[] };

/** `expect` has one key. */
export type DomAssertion = {
  selector: string;
  expect: { exists?: boolean; count?: Json; text?: Json; attribute?: { name: string; value: Json } };
};

export type Expectations = {
  outcome?: Outcome | 'any';
  value?: Json;
  /** The id of a property that this read must bear out, given the steps before it. */
  holds?: string;
  url?: Json;
  reply?: Json;
  calls?: Expected[];
  exact?: boolean;
  forbidden?: string[];
  /** Steps that leave the state which the model must leave. */
  sameStateAs?: ReferenceStep[];
  assertions?: DomAssertion[];
  /** Prose for a judge. */
  successCriteria?: string;
  /** The HTTP status of the page that a person's step loads. */
  status?: number;
  /** Tools that the page must have after the step. */
  offers?: string[];
  /** Tools that it must not have. */
  lacks?: string[];
};

export interface WrittenCall extends StepOptions {
  call: string;
  input?: JsonObject;
  as?: string;
  expect?: Expectations;
}

/** What a person does on the page. Only the explorer and a model `follow` links. */
export type PersonStep = Exclude<Action, { follow: string }> & { expect?: Expectations };

/** Does nothing, so it checks the page as it is. */
export interface BareExpectation {
  expect: Expectations;
}

export interface SeeStep {
  see: string;
  expect?: Expectations;
}

export type ReferenceStep = WrittenCall | PersonStep;

interface ModelStepOptions {
  /** False offers the forms that wait for a person from the level `write` on, and leaves them waiting. */
  submit?: false;
  /** For the whole step. With it, meeting a limit is no failure: the step is graded on what was done. */
  maxDurationMs?: number;
  expect?: Expectations;
}

export interface PromptStep extends ModelStepOptions {
  /** Empty when the history ends in a tool's result. */
  prompt: string;
  history?: HistoryItem[];
}

/** A talk between the agent and a model that plays the person. */
export interface TalkStep extends ModelStepOptions {
  /** The person's brief. */
  userScenario: string;
  /** How many messages the person may send. The default is 1. */
  maxTurns?: number;
}

export type ModelStep = PromptStep | TalkStep;

export type ScenarioStep = WrittenCall | PersonStep | SeeStep | ModelStep | BareExpectation;

export function isModelStep(step: ScenarioStep): step is ModelStep {
  return 'prompt' in step || 'userScenario' in step;
}

/** The prompt, or the person's brief. */
export function taskOf(step: ModelStep): string {
  return 'prompt' in step ? step.prompt : step.userScenario;
}

/** Whether grading it takes what its calls did besides answering. */
export function needsEffects(scenario: Scenario): boolean {
  return scenario.steps.some(({ expect }) => expect?.sameStateAs ?? expect?.successCriteria ?? expect?.holds);
}

export const PERSON_STEPS = ['goto', 'click', 'fill', 'reload'] as const;

/** Beside `call`, `click` names the button of a confirmation. */
export function isPersonStep(step: ScenarioStep): step is PersonStep {
  return !('call' in step) && PERSON_STEPS.some((kind) => kind in step);
}

/** The step as a journey holds it. */
export function journeyStepOf({ expect: _, ...step }: ReferenceStep): Step {
  return 'call' in step ? { ...step, input: step.input ?? {}, by: 'person' } : { ...step, by: 'person' };
}

/** Prompts, inputs, `see` and expectations may hold links. */
export interface Scenario {
  name: string;
  file: string;
  format: 'scenarios' | 'evals' | 'simulations';
  /** Resolved against the target. Empty for the target itself. */
  path: string;
  /** One of the config's `profiles`. */
  profile?: string;
  /** The path of its set-up, which the file gives from its own folder. */
  setup?: string;
  steps: ScenarioStep[];
}

export function promptsOf({ steps }: Scenario): ModelStep[] {
  return steps.filter(isModelStep);
}

export function childrenOf(group: Exclude<Expected, ExpectedCall>): Expected[] {
  return 'ordered' in group ? group.ordered : group.unordered;
}

/** The calls inside the groups, in written order. */
export function callsIn(expected: Expected[]): ExpectedCall[] {
  return expected.flatMap((node) => ('functionName' in node ? [node] : callsIn(childrenOf(node))));
}

export function requiredCalls(expected: Expected[]): ExpectedCall[] {
  return callsIn(expected).filter((call) => !call.optional);
}
