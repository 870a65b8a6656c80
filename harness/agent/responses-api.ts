import type OpenAI from 'openai';
import type { Response, ResponseInputItem, ResponseOutputItem } from 'openai/resources/responses/responses';
import { messageOf } from '../util/errors.js';
import { isCutOff, rejectFailure } from './failure-body.js';
import { argumentsText } from './requests.js';
import type { Offer, Thread, ThreadSettings, ToolRequest, Turn } from './thread.js';

/** The Responses API. The whole conversation is sent each time, so the server need store nothing. */
export class ResponsesThread implements Thread {
  readonly #items: ResponseInputItem[] = [];
  #mayReason = true;

  constructor(
    private readonly client: OpenAI,
    private readonly settings: ThreadSettings,
  ) {}

  say(role: 'user' | 'assistant', text: string): void {
    this.#items.push({ role, content: text });
  }

  recall(request: ToolRequest): void {
    const { id, name } = request;
    this.#items.push({
      type: 'function_call',
      call_id: id,
      name,
      arguments: argumentsText(request.arguments),
    });
  }

  answer({ id }: ToolRequest, text: string): void {
    this.#items.push({ type: 'function_call_output', call_id: id, output: text });
  }

  async next(offers: Offer[], signal: AbortSignal): Promise<Turn> {
    const response = await this.#respond(offers, signal);
    rejectFailure(response);
    if (!Array.isArray(response.output)) throw new TypeError('The answer holds no output');

    const cutOff = isCutOff('status', response.status, response.output.length === 0);
    // Reasoning items must come back with the calls that follow them.
    this.#items.push(...(response.output as ResponseInputItem[]));
    return {
      text: response.output.flatMap(textsOf).join('\n'),
      requests: response.output
        .filter((item) => item.type === 'function_call')
        .map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments })),
      usage: {
        inputTokens: response.usage?.input_tokens ?? 0,
        outputTokens: response.usage?.output_tokens ?? 0,
      },
      cutOff,
      model: response.model,
    };
  }

  async #respond(offers: Offer[], signal: AbortSignal): Promise<Response> {
    // In strict mode, which is this API's default, a model fills in every optional field.
    const tools = offers.map((offer) => ({ type: 'function' as const, ...offer, strict: false }));
    try {
      return await this.client.responses.create(
        {
          ...this.settings,
          input: this.#items,
          ...(tools.length > 0 && { tools }),
          store: false,
          ...(this.#mayReason && { include: ['reasoning.encrypted_content'] }),
        },
        { signal },
      );
    } catch (error) {
      // A model's name does not tell whether it reasons. One that does not says so.
      const isRefused =
        (error as { status?: number }).status === 400 &&
        /encrypted.content|\binclude\b/i.test(messageOf(error));
      if (!this.#mayReason || !isRefused) throw error;
      this.#mayReason = false;
      return await this.#respond(offers, signal);
    }
  }
}

function textsOf(item: ResponseOutputItem): string[] {
  if (item.type !== 'message') return [];
  return item.content.map((part) => (part.type === 'refusal' ? part.refusal : part.text));
}
