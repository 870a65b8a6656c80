import type { Json, JsonObject } from '../util/json.js';

/** A tool as a model is told of it. */
export interface Offer {
  name: string;
  description: string;
  parameters: JsonObject;
}

/** A call that a model asks for. Servers send `arguments` as JSON text, as an object, or not at all. */
export interface ToolRequest {
  id: string;
  name: string;
  arguments: unknown;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Turn {
  text: string;
  requests: ToolRequest[];
  usage: Usage;
  /** The server ended the answer early, at its own limit or filter. */
  cutOff: boolean;
  /** The model that answered, as the server names it. */
  model: string | undefined;
}

/** One conversation in the wire format of one API. */
export interface Thread {
  say(role: 'user' | 'assistant', text: string): void;
  /** Adds a call to the history, as if the model had made it. */
  recall(request: ToolRequest): void;
  answer(request: ToolRequest, text: string): void;
  next(offers: Offer[], signal: AbortSignal): Promise<Turn>;
}

/** Earlier messages that the model sees. Their calls are never run. */
export type HistoryItem =
  | { type: 'message'; role: 'user' | 'assistant'; text: string }
  | { type: 'call'; tool: string; input: JsonObject; result: Json };

/** What both APIs take. Only what the user set is sent, since reasoning models reject the rest. */
export interface ThreadSettings {
  model: string;
  instructions: string;
  temperature?: number;
}
