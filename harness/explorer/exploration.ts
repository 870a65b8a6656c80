import type { Call } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import type { SiteMap } from './crawl.js';
import type { Leftover } from './footprint.js';
import type { ExploredJourney } from './kept-journeys.js';
import type { Starter } from './starters.js';

export interface Exploration {
  journeys: ExploredJourney[];
  /** Every call that was made, also those that no journey keeps. */
  calls: Call[];
  tools: Tool[];
  map: SiteMap;
  unexercised: { tool: string; reason: string }[];
  /** What is weak about the calls of tools that did work. */
  doubts: { tool: string; reason: string }[];
  /** The writes to shared data that could not be undone. */
  leftovers: Leftover[];
  /** How to reach each tool that it was allowed to call, but never called successfully. */
  starters: Starter[];
}
