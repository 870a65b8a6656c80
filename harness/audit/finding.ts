import type { Source } from '../records/tool.js';
import type { JsonObject } from '../util/json.js';

export type Grade = 'error' | 'warning';

/** What a rule saw, before the config grades it. */
export interface Observation {
  tool: string | null;
  message: string;
  /** A `guess` is at most a warning. What is `undecided` or `unchecked` is listed, and is no finding. */
  doubt?: 'guess' | 'undecided' | 'unchecked';
  /** The input of the call that showed it. */
  input?: JsonObject;
  /** The path of the page that showed it. Only a probe has to say. */
  page?: string;
  /** A scenario file's content, which `run` fails on until the fault is fixed. */
  scenario?: string;
}

export interface Finding {
  rule: string;
  severity: Grade;
  tool: string | null;
  message: string;
  fix: string;
  example?: string;
  /** The line that registered its tool. */
  source?: Source;
  input?: JsonObject;
  /** The first page that showed it, when several were audited. */
  page?: string;
  /** A scenario file's content, which `run` fails on until the fault is fixed. */
  scenario?: string;
}

/** Something that the audit could not settle, and why. */
export interface Unsettled {
  /** Null for every rule that needs a call. */
  rule: string | null;
  tool: string | null;
  message: string;
}
