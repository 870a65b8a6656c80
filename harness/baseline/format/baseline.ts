// The baseline file. docs/baselines.md describes it; a change here needs a new version and a migration.
import type { Outcome } from '../../records/call.js';
import type { DownloadEffect, Look } from '../../records/effects.js';
import type { CleanUpStep, Step } from '../../records/journey.js';
import type { Allow } from '../../records/level.js';
import type { Tool } from '../../records/tool.js';
import type { Json, JsonObject } from '../../util/json.js';

export const FORMAT_VERSION = 3;

export interface Baseline {
  version: typeof FORMAT_VERSION;
  /** The level at which the explorer ran, if it did. */
  explored?: Allow;
  /** The files that it was recorded from, by their paths from its own folder. */
  scenarios?: string[];
  /** By name. Another declaration of the same name is `name (2)`. */
  tools: Record<string, Declaration>;
  journeys: RecordedJourney[];
}

/** A tool without the fields that are false or null. */
export interface Declaration extends Partial<Omit<Tool, 'frame'>> {
  name: string;
  description: string;
  /** Set where two frames offer the name. */
  frame?: string;
  /** Paths to the parts of the input schema that vary, and are left out. */
  varies?: string[][];
}

export interface RecordedJourney {
  name: string;
  path?: string;
  profile?: string;
  /** Its scenario's set-up, by its path from the baseline's folder. */
  setup?: string;
  leaksOnly?: true;
  /** The older format in which it was recorded, and which held less. */
  migratedFrom?: 1 | 2;
  /** Its start page is a sign-in or led to one, so a check that is sent there has lost no session. */
  startsAtSignIn?: true;
  /** The keys of the start page's tools. */
  tools: string[];
  steps: RecordedStep[];
  cleanUp?: CleanUpStep[];
}

export type RecordedStep = Step & {
  /** Null when the two recordings ended in different ways. */
  did: RecordedBehaviour | null;
  /** Then, how each of them ended. */
  either?: Outcome[];
};

export type RecordedCall = Extract<RecordedStep, { call: string }>;

/** What a call returned and did. What is absent did not happen. */
export interface RecordedBehaviour {
  outcome: Outcome;
  /** It was recorded with `data: live`, so it holds shapes in the place of the site's data. */
  live?: true;
  value?: Json;
  /** What an MCP result holds beside its value: the text, and the types of its other blocks. */
  text?: string;
  blocks?: string[];
  /** The places in the value whose dates lay between those of the input. */
  inPeriod?: string[];
  /** The path that it led to. */
  lands?: string;
  /** A slow timer of its own finished its work, so a check waits for such timers before the next step. */
  finishesLate?: true;
  writes?: Write[];
  /** It asked a server for something. */
  fetches?: true;
  /** For a tool that only reads: the path of its first GET. */
  query?: string;
  /** How many keys of the browser's storage it wrote, and which parameters it put there. */
  stores?: { keys: number; holds?: string[] };
  /** It asked the person, and it wrote nothing until the page's own button was pressed. */
  asks?: true;
  waits?: true;
  /** The button's new name, once a rename was accepted. It is pressed instead of the one that the step names. */
  button?: string;
  downloads?: DownloadEffect[];
  errors?: string[];
  /** The keys of tools that came or changed, and the names of those that went. */
  offers?: string[];
  withdraws?: string[];
  seen?: Seen;
  lasts?: Lasting;
  /** Of a read: the claims that held, by their names, each with `true` or its amount. */
  properties?: Record<string, true | number>;
  /** On a journey's last call that wrote: the server's data at the journey's end. */
  state?: Json;
  /** What plugins' rules keep, by their ids. */
  custom?: JsonObject;
}

/** What remained of a call when the page was reloaded at the journey's end. */
export interface Lasting {
  /** Paths in the input and the value whose values the page still showed, and those that stayed away. */
  shows?: string[];
  gone?: string[];
  /** The switches and page colours that it set were still set. */
  states?: true;
  /** It only reads, and was called again. It gave the same answer, or `becomes` after the writes of later steps. */
  answer?: true;
  becomes?: Json;
}

/** A request as a masked tree, in which `‹input.text›` stands for that value of the input. */
export interface Write {
  method: string;
  path: string;
  query?: Json;
  body?: Json;
  /** Replaces `query` and `body` in a migrated baseline: the known fields by name, and under `*` a value of any field. */
  holds?: JsonObject;
  /** The parameters whose values it sent. */
  sends?: string[];
  /** It failed, in both recordings or in one. */
  failed?: 'always' | 'at times';
  /** A recording did not see its response. */
  slow?: true;
  response?: Json;
  /** What came back on its socket before the tool answered. */
  replies?: Json[];
}

export type Sign = Look | 'text' | 'removal' | 'page' | 'something';

/** What the person saw. */
export interface Seen {
  /** The kinds of change. */
  signs: Sign[];
  /** The changes without text that were the call's main feedback, such as a colour. */
  mainly?: Look[];
  /** Paths in the input and the value whose values appeared. Those in `again` were already on the page elsewhere. */
  facts?: string[];
  again?: string[];
  /** With live data, replaces the answer's `facts`: paths of which at least one value is on screen. */
  somewhere?: string[];
  /** Other numbers, dates and names that the call wrote. */
  figures?: string[];
  /** The figures on the panel or page that it opened. */
  background?: string[];
  /** The longest lines that appeared. They count only if a page still holds them, and hides them. */
  lines?: string[];
  /** Lines that the call wrote over, with how many texts were new, and lines that it cleared away. */
  overwritten?: string[];
  texts?: number;
  cleared?: string[];
  /** The input's dates and times that stood in one line with another of its values, once for each such line. */
  paired?: string[];
  /** Styles that took a value of the input. */
  styles?: string[];
  /** Names that the call took off the page. */
  gone?: string[];
  /** Paths in the input whose values a tool that undoes something took off the page. */
  undone?: string[];
  /** Such as `undefined`, shown already when it was recorded. */
  broken?: string[];
  /** Notices of failure that the page held, and kept hidden. */
  withheld?: string[];
  /** The page's language, such as `en`. */
  language?: string;
}
