import type OpenAI from 'openai';
import type { ChatCompletionMessage, ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import { argumentsText, newCallId, requestsInText } from './requests.js';
import type { Offer, Thread, ThreadSettings, ToolRequest, Turn } from './thread.js';

/** Chat Completions, which every compatible server speaks, each with its own quirks. */
export class ChatThread implements Thread {
  readonly #messages: ChatCompletionMessageParam[];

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
    this.#messages.push({ role: 'assistant', content: null, tool_calls: [toolCall(request)] });
  }

  answer({ id }: ToolRequest, text: string): void {
    this.#messages.push({ role: 'tool', tool_call_id: id, content: text });
  }

  async next(offers: Offer[], signal: AbortSignal): Promise<Turn> {
    const { model, temperature } = this.settings;
    const tools = offers.map((offer) => ({ type: 'function' as const, function: offer }));
    const completion = await this.client.chat.completions.create(
      { model, temperature, messages: this.#messages, ...(tools.length > 0 && { tools }) },
      { signal },
    );
    const choice = completion.choices?.[0];
    if (!choice?.message) throw new TypeError('The answer holds no message');

    // `finish_reason` is no guide: it may be `stop` beside calls, or `tool_calls` without any.
    const requests = this.#keep(choice.message, offers);
    const inText = requests.length > 0 && !choice.message.tool_calls?.length;
    return {
      text: inText ? '' : (choice.message.content ?? choice.message.refusal ?? ''),
      requests,
      usage: {
        inputTokens: completion.usage?.prompt_tokens ?? 0,
        outputTokens: completion.usage?.completion_tokens ?? 0,
      },
      cutOff: choice.finish_reason === 'length' || choice.finish_reason === 'content_filter',
      model: completion.model,
    };
  }

  /** Stores the message as it came, since Gemini wants its own fields back, and mends only what would be refused. */
  #keep(message: ChatCompletionMessage, offers: Offer[]): ToolRequest[] {
    const { tool_calls: received, ...rest } = message;
    const calls = (received ?? []).filter((call) => 'function' in call);
    if (calls.length === 0) {
      const written = requestsInText(rest.content ?? '', offers);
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

function toolCall(request: ToolRequest) {
  const { id, name } = request;
  return { id, type: 'function' as const, function: { name, arguments: argumentsText(request.arguments) } };
}
