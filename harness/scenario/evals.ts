import type { HistoryItem } from '../agent/thread.js';
import { escapeLinks } from '../journey/links.js';
import type { Json, JsonObject } from '../util/json.js';
import { clip, freeName } from '../util/text.js';
import type { Expected, Scenario } from './scenario.js';

type Message =
  | { type: 'message'; role: 'user' | 'model' | 'assistant'; content: string }
  | { type: 'functioncall'; name: string; arguments?: JsonObject | null }
  | { type: 'functionresponse'; name: string; response?: Json };

/** A case of the `evals.json` format of Google's webmcp-evals. */
export interface EvalCase {
  name?: string;
  messages: Message[];
  expectedCall: Expected[] | null;
}

const MESSAGE_SCHEMA: JsonObject = {
  type: 'object',
  required: ['type'],
  properties: {
    type: { enum: ['message', 'functioncall', 'functionresponse'] },
    role: { enum: ['user', 'model', 'assistant'] },
    content: { type: 'string', minLength: 1 },
    name: { type: 'string' },
    arguments: { type: ['object', 'null'] },
  },
  if: { properties: { type: { const: 'message' } } },
  // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
  then: { required: ['role', 'content'] },
  else: { required: ['name'] },
};

/** Refers to the definitions of the scenario schema. */
export const EVAL_CASE_SCHEMA: JsonObject = {
  type: 'object',
  required: ['messages', 'expectedCall'],
  properties: {
    name: { type: 'string' },
    messages: { type: 'array', minItems: 1, items: MESSAGE_SCHEMA },
    expectedCall: { type: ['array', 'null'], items: { $ref: '#/definitions/expectedCall' } },
  },
};

/** The format has no links, so a `${` in it is escaped. */
export function scenariosOfEvals(cases: EvalCase[], file: string): Scenario[] {
  const taken = new Set<string>();
  return cases.map(({ name, messages, expectedCall }, index) => {
    const last = messages.at(-1);
    const prompt = last?.type === 'message' && last.role === 'user' ? last.content : '';
    const step = {
      prompt: escapeLinks(prompt) as string,
      history: historyOf(prompt ? messages.slice(0, -1) : messages),
      expect: { calls: asUpstream(escapeLinks(expectedCall ?? []) as Expected[]), exact: true },
    };
    const title = freeName(name || clip(prompt, 60) || `case ${index + 1}`, taken);
    return { name: title, file, format: 'evals', path: '', steps: [step] };
  });
}

function asUpstream(expected: Expected[]): Expected[] {
  return expected.map((node) => {
    if ('functionName' in node) return node.result === undefined ? node : { ...node, alsoAsText: true };
    return 'ordered' in node
      ? { ordered: asUpstream(node.ordered) }
      : { unordered: asUpstream(node.unordered) };
  });
}

/** Pairs each call with its response, since model APIs refuse one without the other. */
function historyOf(messages: Message[]): HistoryItem[] {
  const history: HistoryItem[] = [];
  const unanswered: Extract<HistoryItem, { type: 'call' }>[] = [];
  const addCall = (tool: string, input: JsonObject) => {
    const call = { type: 'call' as const, tool, input, result: null as Json };
    history.push(call);
    return call;
  };
  for (const message of messages) {
    if (message.type === 'message') {
      const role = message.role === 'user' ? 'user' : 'assistant';
      history.push({ type: 'message', role, text: message.content });
    } else if (message.type === 'functioncall') {
      unanswered.push(addCall(message.name, message.arguments ?? {}));
    } else {
      const at = unanswered.findIndex(({ tool }) => tool === message.name);
      const [call = addCall(message.name, {})] = at < 0 ? [] : unanswered.splice(at, 1);
      call.result = message.response ?? null;
    }
  }
  return history;
}
