import type { JsonObject } from '../util/json.js';
import { show } from '../util/text.js';
import type { Author, StepOptions } from './call.js';

export interface CallStep extends StepOptions {
  call: string;
  /** May hold links, such as `${order.id}`. */
  input: JsonObject;
  /** The name by which later steps link to this step's value. */
  as?: string;
}

/** What a person does on a page, apart from asking an agent. Texts may hold links. */
export type Action =
  | { goto: string }
  /** A link or a button, by its name. */
  | { click: string }
  /** Fields by their labels. */
  | { fill: Record<string, string | number | boolean> }
  | { reload: true }
  /** The explorer follows a link. It is found by its path, or else by its name. */
  | { follow: string; name?: string };

export type AuthoredCall = CallStep & { by: Author };
export type AuthoredAction = Action & { by: Author };
export type Step = AuthoredCall | AuthoredAction;

/** Undoes a step's write, once the journey has been compared. `${sent}` is that step's input. */
export interface CleanUpStep extends CallStep {
  /** The `as` of that step. If it was not taken, this one is not either. */
  undoes: string;
  /** Where the tool is, unless on that step's page. May hold links. */
  page?: string;
}

/** A start page, a profile, and steps in order. It replays with no model and no key. */
export interface Journey {
  name: string;
  /** Resolved against the target. Empty for the target itself. */
  path: string;
  profile?: string;
  /** Its scenario's set-up, by its path from the baseline's folder. */
  setup?: string;
  /** It visits a page that this profile may not see. The refusal is free to change, so only `tool-leaked` is checked. */
  leaksOnly?: true;
  steps: Step[];
  /** Taken however the steps ended. */
  cleanUp?: CleanUpStep[];
}

export function isCall<Given extends object>(step: Given): step is Extract<Given, { call: string }> {
  return 'call' in step;
}

/** Such as `addToCart`, or `click "Settings"`. */
export function describeStep(step: CallStep | Action): string {
  if ('call' in step) return step.call;
  if ('goto' in step) return `goto ${step.goto}`;
  if ('follow' in step) return `the link to ${step.follow}`;
  if ('fill' in step)
    return `fill ${Object.keys(step.fill)
      .map((label) => show(label))
      .join(', ')}`;
  return 'click' in step ? `click ${show(step.click, 80)}` : 'a reload';
}

/** Tells apart the journeys of one name in several profiles. */
export function titleOfJourney({ name, profile }: { name: string; profile?: string | null }): string {
  return profile == null ? name : `${name} [${profile}]`;
}
