import { isObject } from '../util/json.js';
import { show } from '../util/text.js';

/** Says that the provider did answer, so that the advice does not blame the address. */
export class ProviderFailure extends Error {
  override name = 'ProviderFailure';
}

/** The ways in which servers say that a model finished, or was cut off. Any other reason is no answer. */
const FINISHED =
  /^(stop|tool_calls?|function_call|tool_use|end_turn|stop_sequence|eos|eos_token|completed?)$/i;
const CUT_OFF = /^(length|model_length|max_tokens|content_filter|incomplete)$/i;

/** The provider's error message, if the body has one. It may be wrapped in a list, or stand beside the choices. */
export function failureIn(body: unknown): string | null {
  if (Array.isArray(body)) return body.map(failureIn).find((words) => words !== null) ?? null;
  if (!isObject(body) || !body.error) return null;
  const { error } = body;
  const words = isObject(error) ? error.message : error;
  return typeof words === 'string' && words !== '' ? words : JSON.stringify(error);
}

export function rejectFailure(...bodies: unknown[]): void {
  const words = failureIn(bodies);
  if (words !== null) throw new ProviderFailure(words);
}

/** Throws for an ending that is neither finished nor cut off. With no reason given, the answer must hold something. */
export function isCutOff(key: string, reason: string | null | undefined, isEmpty: boolean): boolean {
  if (reason && CUT_OFF.test(reason)) return true;
  if (reason ? FINISHED.test(reason) : !isEmpty) return false;
  throw new ProviderFailure(reason ? `its ${key} is ${show(reason)}` : `it is empty, and has no ${key}`);
}
