import { existsSync } from 'node:fs';
import { type Outcome, OUTCOMES } from '../records/call.js';
import type { Action, AuthoredCall } from '../records/journey.js';
import { readDocument } from '../schema/document.js';
import { writeText } from '../util/files.js';
import type { JsonObject } from '../util/json.js';
import { whileLocked } from '../util/lock.js';
import type { Reliance } from './reliance.js';
import { STOP_REASONS, type StopReason } from './run.js';

export const RECORDING_SUFFIX = '.recording.json';
const VERSION = 1;

export interface RecordedModelCall extends Omit<AuthoredCall, 'by'>, Reliance {
  outcome: Outcome;
}

/** A link that the model followed. */
export type RecordedLink = Extract<Action, { follow: string }>;

/** What a model read about a tool. The schema is a digest. */
export interface Wording {
  description: string;
  schema: string;
}

/** A model's answer to one prompt. */
export interface RecordedPrompt {
  /** As written, with its links. */
  prompt: string;
  /** Which of a played person's messages this answers, counted from 1. `prompt` is then that person's brief. */
  exchange?: number;
  /** That message. */
  said?: string;
  /** A digest of the messages that came with the prompt. */
  history?: string;
  model: string;
  scripted: boolean;
  /** The calls before this prompt that its steps link to: the `nth` call of `tool`, counted from 1. */
  earlier?: Record<string, { tool: string; nth: number }>;
  steps: (RecordedModelCall | RecordedLink)[];
  reply: string;
  /** Absent when the model finished. */
  stop?: StopReason;
  tools: Record<string, Wording>;
}

/** The prompts of each scenario or test, by its name. */
export type Recordings = Map<string, RecordedPrompt[]>;

const text = { type: 'string' };
const mapOf = (value: JsonObject) => ({ type: 'object', additionalProperties: value });
const listOf = (items: JsonObject) => ({ type: 'array', items });
const record = (required: JsonObject, optional: JsonObject = {}) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
  additionalProperties: false,
});

const STEP = record(
  { call: text, input: { type: 'object' }, outcome: { enum: [...OUTCOMES] } },
  {
    gave: listOf(text),
    quoted: listOf(text),
    as: text,
    frame: text,
    click: text,
    submit: { type: 'boolean' },
    dialog: { enum: ['accept', 'dismiss'] },
  },
);
const PROMPT = record(
  {
    prompt: text,
    model: text,
    scripted: { type: 'boolean' },
    steps: listOf({
      if: { type: 'object', required: ['follow'] },
      // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
      then: record({ follow: text }, { name: text }),
      else: STEP,
    }),
    reply: text,
    tools: mapOf(record({ description: text, schema: text })),
  },
  {
    stop: { enum: Object.keys(STOP_REASONS) },
    history: text,
    exchange: { type: 'integer', minimum: 1 },
    said: text,
    earlier: mapOf(record({ tool: text, nth: { type: 'integer', minimum: 1 } })),
  },
);
const FILE = record({ version: { const: VERSION }, recordings: mapOf(listOf(PROMPT)) });

/** `agent.yaml` is recorded in `agent.recording.json`. */
export function recordingFileOf(scenarioFile: string): string {
  return scenarioFile.replace(/\.(ya?ml|json)$/i, '') + RECORDING_SUFFIX;
}

/** The prompts by the step that asked them. A played person asks several in one step. */
export function promptsByStep(prompts: RecordedPrompt[]): RecordedPrompt[][] {
  const steps: RecordedPrompt[][] = [];
  for (const prompt of prompts) {
    if ((prompt.exchange ?? 1) === 1) steps.push([]);
    steps.at(-1)?.push(prompt);
  }
  return steps;
}

/** Empty when there is no such file. */
export function readRecordings(file: string): Recordings {
  if (!existsSync(file)) return new Map();
  const { value } = readDocument<{ recordings: Record<string, RecordedPrompt[]> }>(file, FILE);
  return new Map(Object.entries(value.recordings));
}

/** Replaces one recording and keeps the others. They are sorted, so that diffs stay small. */
export function saveRecording(file: string, name: string, prompts: RecordedPrompt[]): Promise<void> {
  return whileLocked(file, () => {
    const sorted = [...readRecordings(file).set(name, prompts)].sort(([a], [b]) => (a < b ? -1 : 1));
    const recordings = Object.fromEntries(sorted);
    writeText(file, `${JSON.stringify({ version: VERSION, recordings }, null, 2)}\n`);
  });
}
