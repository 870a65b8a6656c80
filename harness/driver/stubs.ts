import type { Call } from '../core/call.js';
import { messageOf } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import { callOf, failed } from './ending.js';

export type Stub<Input = JsonObject> =
  ((input: Input) => unknown) | object | string | number | boolean | null;

/** Answers in a tool's place, with what the browser would make of the stub's result. */
export async function stubbedCall(name: string, input: JsonObject, stub: Stub): Promise<Call> {
  try {
    const result: unknown = typeof stub === 'function' ? await stub(input) : stub;
    const raw = typeof result === 'string' ? result : (JSON.stringify(result) ?? 'undefined');
    return callOf(name, input, { outcome: 'ok', raw }, { stubbed: true });
  } catch (error) {
    return callOf(name, input, failed('threw', messageOf(error)), { stubbed: true });
  }
}
