import type { Call } from '../records/call.js';
import type { AuthoredCall, Step } from '../records/journey.js';
import type { Tool } from '../records/tool.js';

/** A step as it went. */
export interface TakenStep {
  step: Step;
  /** Null for a person's step. */
  call: Call | null;
  /** Of the document that a person's step loaded. */
  status: number | null;
  /** Where the page was afterwards, and what it offered. */
  url: string;
  tools: Tool[];
  /** What the page offered before. */
  toolsBefore: Tool[];
  /** A journey keeps it, whatever came of it. */
  isNeeded?: boolean;
}

export interface TakenCall extends TakenStep {
  step: AuthoredCall;
  call: Call;
}

/** The steps that a draft has taken so far. */
export interface StepLog {
  taken: TakenStep[];
  calls: TakenCall[];
  startUrl: string;
  startTools: Tool[];
  /** The name by which later steps link to the call. */
  nameOf(taken: TakenCall): string;
}
