import { GONE } from '../driver/page-channel.js';
import { loaded } from '../driver/settle-page.js';
import type { WebMCP } from '../driver/webmcp.js';
import { countdown, hasRunOut } from '../util/deadline.js';
import type { LateTool, PageOpener } from './evidence.js';

/** How long past the limit a page that is still starting is watched. */
const WATCH_MS = 4000;
const TURN_MS = 200;

/** Runs in the page. A page whose `load` has not come yet is not late. */
function msSinceLoad(): number {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.loadEventStart ? performance.now() - navigation.loadEventStart : 0;
}

/** A tool is late only if a listing that began after the limit lacks it, so a slow machine cannot make it so. */
export async function watchForLateTools(webmcp: WebMCP, limitMs: number): Promise<LateTool[]> {
  const { page, channel, timeout } = webmcp;
  const top = page.mainFrame();
  if (!(await loaded(top, 'load', timeout))) return [];
  const left = countdown(limitMs + WATCH_MS);
  const late: LateTool[] = [];
  const known = new Set<string>();
  // A page that navigates meanwhile starts its clock again.
  const clock = () => page.evaluate(msSinceLoad).catch(() => 0);
  let listedAt = 0;
  for (let isOver = false; !isOver; ) {
    const start = await channel.ask(top, 'startedUp', {
      horizonMs: limitMs + WATCH_MS,
      withinMs: TURN_MS,
    });
    // With `waitForToolsUntil` the page tells the agent to wait.
    if (start === GONE || start.promisesTools) break;
    const isLoading = channel.navigations.isLoadingScripts;
    if (isLoading) await channel.navigations.changes.next(TURN_MS);
    isOver = (start.isDone && !isLoading) || hasRunOut(left);
    const afterMs = await clock();
    for (const tool of await webmcp.tools()) {
      if (!known.has(tool.name) && listedAt >= limitMs) late.push({ tool, afterMs });
      known.add(tool.name);
    }
    listedAt = afterMs;
  }
  return late;
}

/** Those that come late on a second visit too: the first may have met a server that was still cold. */
export async function lateAgain(visit: PageOpener, first: LateTool[], limitMs: number): Promise<LateTool[]> {
  if (first.length === 0) return [];
  const second = await visit({ legacy: false, intent: 'looks' }, ({ webmcp }) =>
    watchForLateTools(webmcp, limitMs),
  );
  return second.filter(({ tool }) => first.some((other) => other.tool.name === tool.name));
}
