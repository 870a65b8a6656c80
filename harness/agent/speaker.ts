import { ModelError, modelError, openThread } from './connect.js';
import { type Endpoint, resolveEndpoint } from './endpoint.js';
import { AGENT_DEFAULTS, type AgentOptions } from './options.js';
import { ProviderFailure } from './failure-body.js';
import type { Thread, Usage } from './thread.js';

/** A model that has no tools and only talks: the one that plays the person, or the judge. */
export class Speaker {
  /** As the server names it. */
  model: string;
  readonly #endpoint: Endpoint;
  readonly #maxTimeMs: number;
  #thread?: Thread;

  /** Its tokens are added to `usage`. */
  constructor(
    private readonly role: string,
    private readonly instructions: string,
    options: AgentOptions,
    private readonly usage: Usage,
  ) {
    this.#endpoint = resolveEndpoint(options);
    this.#maxTimeMs = options.maxTimeMs ?? AGENT_DEFAULTS.maxTimeMs;
    this.model = this.#endpoint.model;
  }

  async answer(text: string, budget?: AbortSignal): Promise<string> {
    const settings = { model: this.#endpoint.model, instructions: this.instructions };
    this.#thread ??= await openThread(this.#endpoint, settings, this.#maxTimeMs);
    this.#thread.say('user', text);
    const timeLimit = AbortSignal.timeout(this.#maxTimeMs);
    const signal = AbortSignal.any([timeLimit, ...(budget ? [budget] : [])]);
    const turn = await this.#thread.next([], signal).catch((error: unknown) => {
      throw this.#fault(signal.aborted ? 'nothing came in time' : error);
    });
    this.usage.inputTokens += turn.usage.inputTokens;
    this.usage.outputTokens += turn.usage.outputTokens;
    this.model = turn.model || this.model;
    if (turn.cutOff) throw this.unusable('the server cut it short');
    return turn.text.trim();
  }

  unusable(why: string): ModelError {
    return this.#fault(new ProviderFailure(why));
  }

  #fault(error: unknown): ModelError {
    const { message } = modelError(error, this.#endpoint);
    return new ModelError(`${this.role} (${this.#endpoint.model}) failed. ${message}`);
  }
}
