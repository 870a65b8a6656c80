import type { NextRead, PageOptions, Variation } from '../injected/protocol.js';
import type { Author, Call, StepOptions } from '../records/call.js';
import { RUNTIME_CHOICES, type RuntimeChoice } from '../records/tool.js';
import { HarnessError } from '../util/errors.js';
import type { JsonObject } from '../util/json.js';
import { didYouMean } from '../util/text.js';
import type { Conditions } from './conditions.js';

export const DEFAULT_TIMEOUT_MS = 10_000;

export interface AttachOptions {
  /** The default is `WEBMCP_RUNTIME`, or else `auto`. `absent` is a browser without WebMCP. */
  runtime?: RuntimeChoice | 'absent';
  /** Offers the older API too. */
  legacy?: boolean;
  /** Watches what each call does besides returning. */
  effects?: boolean;
  /** The default for each call, in milliseconds. */
  timeout?: number;
  /** Shifts the page's clock and its random numbers. */
  variation?: Variation;
  /** Runs around each call, as a test runner's step does. */
  around?: (tool: string, input: JsonObject, call: () => Promise<Call>) => Promise<Call>;
}

export interface CallOptions extends StepOptions {
  /** How long the tool may take, in milliseconds. */
  timeout?: number;
  /** How long to wait for the tool to be offered. The default is `timeout`. */
  wait?: number;
  /** Cancels the call. */
  signal?: AbortSignal;
  /** Keeps a form's call pending until the test itself submits the form. */
  awaitSubmit?: boolean;
  /** A failing backend, held or slowed requests, or an older browser's way of calling. */
  conditions?: Conditions;
  /** Who wrote the call. */
  by?: Author;
  /** @internal The tool is a form that was allowed as a read: no write of it may leave the page. */
  blockWrites?: boolean;
  /** @internal If `click` names no button, one that plainly gives the same answer will do. */
  clicksAlike?: boolean;
  /** @internal */
  readNext?: NextRead;
}

export function runtimeChoice(
  given: string | undefined = process.env.WEBMCP_RUNTIME || 'auto',
): RuntimeChoice {
  const choice = RUNTIME_CHOICES.find((one) => one === given);
  if (choice) return choice;
  throw new HarnessError(
    `The runtime must be one of ${RUNTIME_CHOICES.join(', ')}, not "${given}".${didYouMean(given, RUNTIME_CHOICES)}`,
  );
}

export function pageOptionsOf({
  runtime,
  legacy = false,
  effects = false,
  variation,
}: AttachOptions): PageOptions {
  const choice = runtime === 'absent' ? runtime : runtimeChoice(runtime);
  // No visitor is given the older API.
  return { runtime: choice, legacy: legacy && choice !== 'visitor', effects, variation };
}
