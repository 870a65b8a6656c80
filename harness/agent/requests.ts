import { randomUUID } from 'node:crypto';
import { isObject, type Json, type JsonObject, parseIfJson } from '../util/json.js';
import type { Offer, ToolRequest } from './thread.js';

/** Mistral takes only nine letters and digits. */
export function newCallId(): string {
  return `c${randomUUID().slice(0, 8)}`;
}

/** The input that a model meant, or null when it is not a JSON object. */
export function inputOf(written: unknown): JsonObject | null {
  if (written == null || (typeof written === 'string' && written.trim() === '')) return {};
  const value = typeof written === 'string' ? parseIfJson(written) : written;
  return isObject(value) ? value : null;
}

/** Arguments as they go back in the history, where servers refuse anything but the text of an object. */
export function argumentsText(written: unknown): string {
  const isSound = typeof written === 'string' && isObject(parseIfJson(written));
  return isSound ? written : JSON.stringify(inputOf(written) ?? {});
}

const WRAPPER = /<\/?tool_call>|^```\w*|```$/gm;

/**
 * Calls that a local server left in the message's text. The message must hold nothing else, and name
 * only offered tools: a reply that merely quotes a call, perhaps from a page, runs nothing.
 */
export function requestsInText(text: string, offers: Offer[]): ToolRequest[] {
  const pieces = text.split(WRAPPER).filter((piece) => piece.trim() !== '');
  const requests = pieces.flatMap((piece) => parseIfJson(piece)).map((value) => requestIn(value, offers));
  return requests.every((request) => request !== null) ? requests : [];
}

function requestIn(value: Json, offers: Offer[]): ToolRequest | null {
  if (!isObject(value)) return null;
  const offer = offers.find(({ name }) => name === value.name);
  const input = value.arguments ?? value.parameters;
  return offer && input !== undefined ? { id: newCallId(), name: offer.name, arguments: input } : null;
}
