import type { NavigationOptions } from './link-tool.js';
import type { Config } from '../config/config.js';
import { merged } from '../util/lists.js';
import type { EndpointOptions } from './endpoint.js';
import type { Permissions } from './permission.js';
import type { ResultOptions } from './results.js';
import type { Attempt } from './run.js';

/** Each applies to one prompt. */
export interface Limits {
  maxTurns: number;
  /** Input and output, summed over the turns. */
  maxTokens: number;
  maxTimeMs: number;
}

export interface AgentOptions
  extends EndpointOptions,
    NavigationOptions,
    Partial<Limits & Permissions & ResultOptions> {
  /** Replaces the system prompt. */
  instructions?: string;
  temperature?: number;
  /** The model that plays the person of a `userScenario`. The default is `model`. */
  userModel?: EndpointOptions['model'];
  /** The model that judges `successCriteria`. The default is `model`. */
  judgeModel?: EndpointOptions['model'];
  /** Also offers the tools that are marked `debugging`. */
  debuggingTools?: boolean;
  /** Called after each call that the model asked for. */
  onAttempt?: (attempt: Attempt) => void;
}

export const AGENT_DEFAULTS = {
  allow: 'read',
  deny: [],
  maxTurns: 12,
  maxTokens: 200_000,
  maxTimeMs: 180_000,
  maxResultCharacters: 20_000,
  revealErrors: false,
} satisfies AgentOptions;

/** One prompt's options over a conversation's. A denied tool stays denied. */
export function optionsOf<Overrides extends AgentOptions>(options: AgentOptions, overrides: Overrides) {
  const deny = [...(options.deny ?? []), ...(overrides.deny ?? [])];
  return { ...AGENT_DEFAULTS, ...merged(options, overrides), deny };
}

/** The config's settings for a model, overridden by `options`. The two `deny` lists are joined. */
export function agentOptionsOf(
  { model, api, allow, deny = [], exclude, pages }: Config,
  options: AgentOptions,
): AgentOptions {
  return {
    ...merged({ model, api, allow, exclude, pages }, options),
    deny: [...deny, ...(options.deny ?? [])],
  };
}
