import { isBlockedByPolicy, trialTokensOf, whyNoTrial } from '../browser/origin-trial.js';
import type { PageOptions } from '../injected/protocol.js';
import { frameNameOf, type Tool } from '../records/tool.js';
import { unique } from '../util/lists.js';
import { clip, didYouMean, listed } from '../util/text.js';
import { ToolNotFoundError } from './errors.js';
import type { Listing, Located } from './listing.js';
import { GONE, type PageChannel } from './page-channel.js';

export const HIDDEN_CONTEXT =
  "The page replaced document.modelContext with a store of its own, which passes no tool on, so Chrome's agent gets none. Install the page's polyfill only if the browser has no document.modelContext.";

/** A frame is named by its `name`, or else by a part of its URL. */
export function matching(tools: Located[], name: string, frame: string | undefined): Located[] {
  const named = tools.filter(({ tool }) => tool.name === name);
  if (frame === undefined) return named;
  const exact = named.filter(({ tool }) => frameNameOf(tool) === frame);
  return exact.length > 0 ? exact : named.filter(({ tool }) => tool.frame?.url.includes(frame));
}

export function ambiguousToolError(name: string, found: Located[]): ToolNotFoundError {
  const frames = found.map(({ tool }) => `"${frameNameOf(tool)}"`).join(', ');
  return new ToolNotFoundError(
    `"${name}" is offered by ${found.length} frames: ${frames}. Choose one with the "frame" option.`,
  );
}

export function missingToolError(
  name: string,
  frame: string | undefined,
  tools: Tool[],
  cause: string | null = null,
): ToolNotFoundError {
  const names = unique(tools.map((tool) => tool.name));
  const elsewhere = tools.filter((tool) => tool.name === name).map(frameNameOf);
  if (elsewhere.length > 0) {
    return new ToolNotFoundError(
      `"${name}" is not in the frame "${frame}", but in: ${elsewhere.join(', ')}.`,
    );
  }
  return new ToolNotFoundError(
    `The page has no tool "${name}".${didYouMean(name, names)} It has: ${listed(names)}.${cause ? ` ${cause}` : ''}`,
  );
}

/** The most likely reason why the page offers nothing, and what to do about it. */
export async function whyNoTools(
  channel: PageChannel,
  { top }: Listing,
  { legacy, runtime }: PageOptions,
): Promise<string> {
  const url = channel.page.url();
  if (channel.isDead) return `The page has ${channel.crashed ? 'crashed' : 'closed'}.`;
  if (url === 'about:blank') return 'The page is still about:blank: navigate to the site first.';
  if (!top) return 'The page loaded without the harness: attach before the first navigation.';
  if (!top.secure)
    return `${url} is an insecure origin, where browsers offer no WebMCP. Use HTTPS or localhost.`;
  if (runtime === 'visitor' && !top.runtime) {
    const tokens = await trialTokensOf(channel.page);
    const cause = tokens
      ? whyNoTrial(tokens)
      : 'Run this in Chrome, which reports why an origin trial is off.';
    return `A visitor's browser offers this page no WebMCP. ${cause ?? 'It accepts the origin-trial token, though.'}`;
  }
  if (top.runtime === 'native' && (await isBlockedByPolicy(channel.page)))
    return 'Its Permissions-Policy header turns "tools" off. Allow them there, as with tools=(self).';

  const seen = await channel.ask(channel.page.mainFrame(), 'diagnostics');
  if (seen === GONE) return 'The page is navigating.';
  const [older] = seen.legacyUses;
  const [failed] = seen.failedRegistrations;
  if (seen.listingError) return `getTools failed with ${seen.listingError}`;
  if (seen.hidesContext) return HIDDEN_CONTEXT;
  if (older && !legacy) {
    return (
      `It looked for ${older.member}, the older API that today's Chrome lacks. Register with ` +
      'document.modelContext.registerTool, or test the older API with --legacy (webmcpLegacy in Playwright).'
    );
  }
  if (failed) return `Registering "${failed.name}" failed: ${failed.message}`;
  const { missingScript } = channel.navigations;
  if (missingScript) return `Its script ${missingScript} did not load.`;
  const [thrown] = await channel.page.pageErrors({ filter: 'since-navigation' });
  return thrown
    ? `It registered nothing, and threw: ${clip(thrown.message)}`
    : 'Nothing called document.modelContext.registerTool, and no form has toolname and tooldescription.';
}
