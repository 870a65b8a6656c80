import type OpenAI from 'openai';
import type {
  ChatCompletion,
  ChatCompletionMessage,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { messageOf } from '../util/errors.js';
import { isCutOff, rejectFailure } from './failure-body.js';
import { argumentsText, newCallId, requestsInText } from './requests.js';
import type { Offer, Thread, ThreadSettings, ToolRequest, Turn } from './thread.js';

/** What Gemini documents as the signature of a call that it did not make itself. */
const UNSIGNED = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } };

/** Chat Completions, which every compatible server speaks, each with its own quirks. */
export class ChatThread implements Thread {
  readonly #messages: ChatCompletionMessageParam[];
  /** The calls of the history that have no signature. */
  readonly #unsigned: object[] = [];

  constructor(
    private readonly client: OpenAI,
    private readonly settings: ThreadSettings,
  ) {
    this.#messages = [{ role: 'system', content: settings.instructions }];
  }

  say(role: 'user' | 'assistant', text: string): void {
    this.#messages.push({ role, content: text });
  }

  recall(request: ToolRequest): void {
    const call = toolCall(request);
    this.#unsigned.push(call);
    this.#messages.push({ role: 'assistant', content: null, tool_calls: [call] });
  }

  answer({ id }: ToolRequest, text: string): void {
    this.#messages.push({ role: 'tool', tool_call_id: id, content: text });
  }

  async next(offers: Offer[], signal: AbortSignal): Promise<Turn> {
    const completion = await this.#complete(offers, signal);
    const choice = completion?.choices?.[0];
    rejectFailure(completion, choice);
    if (!choice?.message) throw new TypeError('The answer holds no message');
    const { refusal, tool_calls } = choice.message;
    const content = textOf(choice.message.content);
    const cutOff = isCutOff(
      'finish_reason',
      choice.finish_reason,
      !(content || refusal || tool_calls?.length),
    );
    // `finish_reason` does not tell whether there are calls: it may be `stop` beside some, or `tool_calls` without any.
    const requests = this.#keep(choice.message, offers);
    const inText = requests.length > 0 && !choice.message.tool_calls?.length;
    return {
      text: inText ? '' : content || (refusal ?? ''),
      requests,
      usage: {
        inputTokens: completion.usage?.prompt_tokens ?? 0,
        outputTokens: completion.usage?.completion_tokens ?? 0,
      },
      cutOff,
      model: completion.model,
    };
  }

  async #complete(offers: Offer[], signal: AbortSignal): Promise<ChatCompletion> {
    const { model, temperature } = this.settings;
    const tools = offers.map((offer) => ({ type: 'function' as const, function: offer }));
    try {
      return await this.client.chat.completions.create(
        { model, temperature, messages: this.#messages, ...(tools.length > 0 && { tools }) },
        { signal },
      );
    } catch (error) {
      // Other servers refuse a field that they do not know, so only one that asks for a signature gets it.
      if (this.#unsigned.length === 0 || !/thought.?signature/i.test(messageOf(error))) throw error;
      for (const call of this.#unsigned.splice(0)) Object.assign(call, UNSIGNED);
      return await this.#complete(offers, signal);
    }
  }

  /**
   * Stores the message unchanged, as Gemini wants its own fields back. Only ids and arguments that servers refuse are
   * fixed.
   */
  #keep(message: ChatCompletionMessage, offers: Offer[]): ToolRequest[] {
    const { tool_calls: received, ...rest } = message;
    const calls = (received ?? []).filter((call) => 'function' in call);
    if (calls.length === 0) {
      const written = requestsInText(textOf(rest.content), offers);
      const asCalls = written.length > 0 && { content: null, tool_calls: written.map(toolCall) };
      this.#messages.push({ ...rest, content: rest.content ?? '', ...asCalls });
      return written;
    }

    const requests: ToolRequest[] = [];
    const mended = calls.map((call) => {
      const id = call.id && !requests.some((earlier) => earlier.id === call.id) ? call.id : newCallId();
      requests.push({ id, name: call.function.name, arguments: call.function.arguments });
      return {
        ...call,
        id,
        function: { ...call.function, arguments: argumentsText(call.function.arguments) },
      };
    });
    this.#messages.push({ ...rest, tool_calls: mended });
    return requests;
  }
}

/** Mistral may send a list of chunks, some of which are its thinking. */
function textOf(content: string | { type: string; text?: string }[] | null): string {
  if (!Array.isArray(content)) return content ?? '';
  return content.map((chunk) => (chunk.type === 'text' ? chunk.text : '')).join('');
}

function toolCall(request: ToolRequest) {
  const { id, name } = request;
  return { id, type: 'function' as const, function: { name, arguments: argumentsText(request.arguments) } };
}
