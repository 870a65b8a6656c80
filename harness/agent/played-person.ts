import type { AgentOptions } from './options.js';
import { Speaker } from './speaker.js';
import type { Usage } from './thread.js';

const END = '[[END_CONVERSATION]]';

const INSTRUCTIONS = [
  'You play a person who uses a website through an AI assistant. Stay in that role, and write only what this person',
  'would type: one short message at a time. Give the facts of your brief when they are needed, and invent none.',
  'You cannot see or use the website yourself. When your goal is met, or plainly cannot be met, and you have',
  `nothing more for the assistant to do, write ${END} alone. The assistant does not receive that message.`,
].join(' ');

const OPENING = '(The assistant is waiting for your first message.)';
const SILENCE = '(The assistant gave no reply.)';

/** A model that plays the user. It knows its brief and the assistant's replies, and never a call or a criterion. */
export class PlayedPerson {
  readonly #speaker: Speaker;

  constructor(brief: string, options: AgentOptions, usage: Usage) {
    const own = { ...options, model: options.userModel ?? options.model };
    this.#speaker = new Speaker(
      'The model that plays the person',
      `${INSTRUCTIONS}\n\nYour brief:\n${brief}`,
      own,
      usage,
    );
  }

  /** The person's first message. It throws if there is none, since nothing would be tested. */
  async open(budget: AbortSignal): Promise<string> {
    const message = (await this.#speaker.answer(OPENING, budget)).replaceAll(END, '').trim();
    if (message === '') throw this.#speaker.unusable('it asked for nothing');
    return message;
  }

  /** Null when the person is done, or the time is spent. */
  async respond(reply: string, budget: AbortSignal): Promise<string | null> {
    const message = await this.#speaker.answer(reply.trim() || SILENCE, budget).catch((error: unknown) => {
      if (budget.aborted) return END;
      throw error;
    });
    if (message === '') throw this.#speaker.unusable('its message is empty');
    return message.includes(END) ? null : message;
  }
}
