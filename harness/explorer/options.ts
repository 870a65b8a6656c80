import type { WebMCP } from '../driver/webmcp.js';
import type { PlayerOptions } from '../journey/player.js';
import type { Call } from '../records/call.js';
import type { AuthoredCall } from '../records/journey.js';
import type { Bounds } from '../safety/allow.js';
import type { CrawlOptions } from './crawl.js';

export interface ExploreOptions
  extends Bounds,
    Pick<PlayerOptions, 'afterStep'>,
    Omit<CrawlOptions, 'onPage'> {
  /** The most calls to make. The default grows with the tools that are found. */
  budget?: number;
  /** Writes are permanent, so each writing tool gets one call that works. */
  writesArePermanent?: boolean;
  /** No reset undoes a write, so it keeps to rows of its own, and each journey cleans up after itself. */
  sharesData?: boolean;
  /** The data changes by itself, so steps take their ids from fresh answers wherever they can. */
  isLive?: boolean;
  /** Runs after a journey's steps, while what they made is still there. A call made by `take` is undone with them. */
  beforeCleanUp?: (webmcp: WebMCP, take: (step: AuthoredCall) => Promise<Call | null>) => Promise<void>;
  /** Tools whose inputs other journeys have gone through. Each is called until one call shows it at work, or two for a read. */
  guarded?: string[];
  /** Tools that another person's journeys have gone through. Each gets as few calls, and also each option, as a permission may depend on it. */
  guardedForOthers?: string[];
  /** Tools that are known to wait for the page's own confirmation. */
  asking?: string[];
  /** Adds the journeys that only follow links. */
  tours?: boolean;
  /** A site without tools is an error, which names the cause. */
  needsTools?: boolean;
  /** Whether the start page has tools with `--legacy`, which is then said before any link is followed. */
  hasOlderTools?: () => Promise<boolean>;
  onCall?: (call: Call) => void;
}

/** Opens a fresh start page, with effects on, for as long as the work takes. */
export type Open = (work: (webmcp: WebMCP) => Promise<void>) => Promise<unknown>;
