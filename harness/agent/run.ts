import type { SafeLink } from '../explorer/safe-links.js';
import { type Call, contextOf, type StepOptions } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import type { JsonObject } from '../util/json.js';
import { onlyReads } from './permission.js';
import type { HistoryItem, Usage } from './thread.js';

export const STOP_REASONS = {
  done: 'The model finished.',
  'max-turns': 'The model was stopped at the limit on turns.',
  'max-tokens': 'The model was stopped at the limit on tokens.',
  'max-time': 'The model was stopped at the limit on time.',
  'cut-off': "The server cut the model's answer short.",
  'page-gone': 'The page closed.',
} as const;
export type StopReason = keyof typeof STOP_REASONS;

/** A call that a model asked for, whether or not it reached the page. */
export interface Attempt {
  tool: string;
  input: JsonObject;
  manner: StepOptions;
  /** Null when the harness did not make the call. */
  call: Call | null;
  /** Why the harness did not make the call. */
  rejection: string | null;
  /** It could change nothing: the tool is read-only or unknown, or the input was unusable. */
  harmless: boolean;
}

export type TranscriptEntry =
  | { type: 'user' | 'model'; text: string }
  | { type: 'link'; path: string; told: string }
  /** `told` is what the model heard. `error` is the real one, which it may not have heard. */
  | { type: 'call'; tool: string; input: JsonObject; outcome: string; told: string; error: string | null };

/** What came of one prompt. */
export interface AgentRun {
  prompt: string;
  reply: string;
  stop: StopReason;
  /** The calls that reached the page's driver. */
  calls: Call[];
  /** Every call that was asked for, in order. */
  attempts: Attempt[];
  /** The links that the model followed, each `after` so many attempts. */
  links: (SafeLink & { after: number })[];
  turns: number;
  usage: Usage;
  transcript: TranscriptEntry[];
  model: string;
  /** No model chose these calls: `scriptedModel` did. */
  scripted: boolean;
  /** The calls came from a recording. */
  replayed: boolean;
  /** Every tool that the page had during the run. */
  tools: Tool[];
  leftOut: { tool: string; reason: string }[];
  warnings: string[];
}

export interface PromptOptions {
  /** Earlier messages, added before the prompt. */
  history?: HistoryItem[];
  /** Forms to leave waiting for a person, even at the level `all`. */
  leaveWaiting?: string[];
  /** Offers every form that waits for a person from the level `write` on, and submits none. */
  leavesForms?: boolean;
  /** Ends the run when the time for a whole conversation is spent. */
  budget?: AbortSignal;
  /** Which of a played person's messages this is, counted from 1. `written` is then that person's brief. */
  exchange?: number;
  /** Tools that are offered even if they are marked `debugging`, since the task names them. */
  wanted?: string[];
  /** The prompt before its links were resolved, which is what a recording stores. */
  written?: string;
}

export function emptyRun(prompt: string, model: string): AgentRun {
  return {
    prompt,
    reply: '',
    stop: 'done',
    calls: [],
    attempts: [],
    links: [],
    turns: 0,
    usage: { inputTokens: 0, outputTokens: 0 },
    transcript: [{ type: 'user', text: prompt }],
    model,
    scripted: false,
    replayed: false,
    tools: [],
    leftOut: [],
    warnings: [],
  };
}

/** Two runs of one conversation as one, which ends as the later did. */
export function joinRuns(earlier: AgentRun, later: AgentRun): AgentRun {
  const joined = {
    ...later,
    tools: [...earlier.tools],
    calls: [...earlier.calls, ...later.calls],
    attempts: [...earlier.attempts, ...later.attempts],
    transcript: [...earlier.transcript, ...later.transcript],
  };
  addTools(joined, later.tools);
  return joined;
}

/** A call that was made, as an attempt. */
export function attemptOf(call: Call): Attempt {
  const { tool, options } = contextOf(call);
  const harmless = onlyReads(tool) || call.outcome === 'invalid-input';
  return { tool: call.tool, input: call.input, manner: options, call, rejection: null, harmless };
}

export function addLink(run: AgentRun, link: SafeLink, told: string): void {
  run.links.push({ ...link, after: run.attempts.length });
  run.transcript.push({ type: 'link', path: link.path, told });
}

export function addAttempt(run: AgentRun, attempt: Attempt, told: string): void {
  const { tool, input, call } = attempt;
  run.attempts.push(attempt);
  if (call) run.calls.push(call);
  const error = call?.error ? (call.error.stack ?? call.error.message) : null;
  run.transcript.push({ type: 'call', tool, input, outcome: call?.outcome ?? 'not run', told, error });
}

/** Keeps the first declaration seen of each name. */
export function addTools(run: AgentRun, tools: Tool[]): void {
  const known = new Set(run.tools.map(({ name }) => name));
  run.tools.push(...tools.filter(({ name }) => !known.has(name)));
}

export function addWarning(run: AgentRun, warning: string): void {
  if (!run.warnings.includes(warning)) run.warnings.push(warning);
}
