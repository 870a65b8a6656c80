import type { Page } from 'playwright';
import type { TrialToken } from '../browser/origin-trial.js';
import type { AuditLimits } from '../config/config.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { SafeLink } from '../explorer/safe-links.js';
import type { Diagnostics } from '../injected/protocol.js';
import type { Call } from '../records/call.js';
import type { AuthoredCall, Journey, Step } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { FormFacts } from './forms.js';
import type { Unsettled } from './finding.js';

export interface PassOptions {
  /** The default is the start page. */
  path?: string;
  /** The default is the profile that the audit runs as. */
  profile?: string;
  runtime?: 'absent';
  legacy: boolean;
  effects?: boolean;
  intent: 'looks' | 'reads' | 'writes';
  /** Runs before the page is opened. */
  prepare?: (page: Page) => unknown;
}

/** Opens the page in a fresh context, for as long as the work takes. */
export type PageOpener = <Result>(
  options: PassOptions,
  work: (visit: { webmcp: WebMCP }) => Promise<Result>,
) => Promise<Result>;

/** One page of the site, and the way to it. */
export interface AuditedPage {
  /** Such as `/tickets/7`. Empty for the start page, when no link is followed. */
  path: string;
  /** What to open, and which links to follow from there. There are none if the page loads by its own URL. */
  entry: Pick<Journey, 'path' | 'steps'>;
  /** The links that lead to it from the start page. */
  route: Step[];
  isStart: boolean;
  /** False once a visit has shown that the page does not use the older API. */
  mayUseOlderApi: boolean;
  links: SafeLink[];
}

/** A call of the explorer's that worked. */
export interface Sample {
  step: AuthoredCall;
  call: Call;
  /** Later steps may depend on it: it changed the tools, navigated, or returned a value that they use. */
  enablesLaterSteps: boolean;
  /** The clean-up that undoes it, where the data is shared and has no reset. */
  undo?: Pick<Journey, 'steps' | 'cleanUp'>;
}

/** What the explorer did on one fresh page, without the calls that failed. */
export interface SampledJourney {
  page: AuditedPage;
  moves: (Sample | { step: Step; call?: undefined })[];
}

/** A tool that a first look at the page missed. */
export interface LateTool {
  tool: Tool;
  /** How long after the load it was first listed. */
  afterMs: number;
}

/** One look at a page, with no call. */
export interface PageFacts {
  url: string;
  secure: boolean;
  tools: Tool[];
  diagnostics: Diagnostics[];
  forms: FormFacts[];
  /** Origin-trial tokens, from the page and its headers. */
  tokens: TrialToken[] | undefined;
  /** Uncaught errors and unhandled rejections. */
  errors: string[];
  whyNoTools: string | null;
}

/** What calling the tools showed. */
export interface Exercise {
  /** Calls with valid inputs. */
  calls: Call[];
  /** Calls with inputs that the schema forbids, and what it says of each. */
  forbidden: { call: Call; problem: string }[];
  /** Calls of read-only tools that changed what another tool, `probe`, answers to the same request. */
  probed: { call: Call; probe: string }[];
  /** Each list of tools that the page offered, and how it used the API meanwhile. */
  lists: Tool[][];
  diagnostics: Diagnostics[];
  journeys: SampledJourney[];
  gaps: Unsettled[];
}

/** What looking at a page showed. */
export interface Looks {
  page: AuditedPage;
  /** As today's Chrome sees the page. */
  today: PageFacts;
  /** With the older API offered too. */
  older: PageFacts;
  /** The tools that only the older API brings. With any, the calls were made with that API on. */
  olderOnly: Tool[];
  /** Errors that the page raises without WebMCP, and not with it. */
  errorsWhenAbsent: string[];
  late: LateTool[];
}

/** All that a rule's `check` judges of one page. */
export interface Evidence extends Looks, Exercise {
  /** Every tool that was met, once for each frame. */
  tools: Tool[];
  /** The page whose forms are judged, with the tools that it had at that moment. */
  present: PageFacts;
  limits: AuditLimits;
}

/** What a rule cannot judge without. */
export type Need =
  | 'page'
  | 'secure page'
  | 'forms'
  | 'output schemas'
  | 'tools'
  | 'calls'
  | 'forbidden inputs'
  | 'writes'
  | 'a longer look'
  | 'pages';
