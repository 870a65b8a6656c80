import { DEFAULT_TIMEOUT_MS } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { Tool } from '../records/tool.js';
import { HarnessError } from '../util/errors.js';

/** How long a page with no tools yet is given for its first, beyond going quiet. */
export const FIRST_TOOL_MS = 3000;

/** That wait, which grows with the timeout, since an app that is slow to answer may be slow to start too. */
export function firstToolWait({ timeout }: WebMCP): number {
  return Math.min(timeout, FIRST_TOOL_MS * Math.max(1, timeout / DEFAULT_TIMEOUT_MS));
}

/** The page's tools once it has gone quiet. */
export async function quietTools(webmcp: WebMCP): Promise<Tool[]> {
  const tools = await webmcp.tools({ settle: true });
  return tools.length > 0 ? tools : await webmcp.tools({ settle: true, wait: firstToolWait(webmcp) });
}

/** The same, but having none is an error that names the cause. */
export async function requireTools(webmcp: WebMCP): Promise<Tool[]> {
  const tools = await quietTools(webmcp);
  if (tools.length === 0)
    throw new HarnessError(`No tools at ${webmcp.page.url()}. ${await webmcp.whyNoTools()}`);
  return tools;
}
