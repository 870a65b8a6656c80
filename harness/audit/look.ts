import type { Frame, Page } from 'playwright';
import { trialTokensOf } from '../browser/origin-trial.js';
import { GONE } from '../driver/page-channel.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { Diagnostics } from '../injected/protocol.js';
import { firstToolWait } from '../session/first-tools.js';
import { LATE, within } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import type { LateTool, PageFacts, PageOpener } from './evidence.js';
import { readForms } from './forms.js';
import { watchForLateTools } from './late-tools.js';

/** Asks each frame of the page's own origin. What other sites' frames do is not the page's fault. */
async function inOwnFrames<Answer>(
  { page, timeout }: WebMCP,
  ask: (frame: Frame) => Promise<Answer[]>,
): Promise<Answer[]> {
  const { origin } = new URL(page.url());
  const own = page
    .frames()
    .filter((frame) => frame.url().startsWith('about:') || URL.parse(frame.url())?.origin === origin);
  // A frame may go away, or hang, while it is asked.
  const answers = await Promise.all(own.map((frame) => within(ask(frame), timeout).catch(() => [])));
  return answers.flatMap((answer) => (answer === LATE ? [] : answer));
}

export function diagnosticsOf(webmcp: WebMCP): Promise<Diagnostics[]> {
  return inOwnFrames(webmcp, async (frame) => {
    const answer = await webmcp.channel.ask(frame, 'diagnostics');
    return answer === GONE ? [] : [answer];
  });
}

/** Reads a page as it is now, and changes nothing on it. */
export async function lookAt(webmcp: WebMCP): Promise<PageFacts> {
  const { page } = webmcp;
  const before = await webmcp.tools({ settle: true });
  const [diagnostics, forms, tokens, secure] = await Promise.all([
    diagnosticsOf(webmcp),
    inOwnFrames(webmcp, readForms),
    trialTokensOf(page),
    page.evaluate(() => isSecureContext),
  ]);
  // A form that came or went meanwhile must not pass for one that the browser refused.
  const added = (await webmcp.tools()).filter(({ name }) => !before.some((tool) => tool.name === name));
  const tools = [...before, ...added];
  const whyNoTools = tools.length > 0 ? null : await webmcp.whyNoTools();
  return { url: page.url(), secure, tools, diagnostics, forms, tokens, errors: [], whyNoTools };
}

function errorLog(): { errors: string[]; prepare: (page: Page) => unknown } {
  const errors: string[] = [];
  return { errors, prepare: (page) => page.on('pageerror', ({ message }) => errors.push(message)) };
}

export interface LookOptions {
  legacy: boolean;
  /** Most linked pages have no tools, so only a start page is given time for its first. */
  isStart: boolean;
  /** Also watches for the tools that come later than this after the load. */
  lateAfterMs?: number;
}

export function look(
  visit: PageOpener,
  { legacy, isStart, lateAfterMs }: LookOptions,
): Promise<PageFacts & { late: LateTool[] }> {
  const { errors, prepare } = errorLog();
  return visit({ legacy, intent: 'looks', prepare }, async ({ webmcp }) => {
    const read = async () => {
      if ((await webmcp.tools({ settle: true })).length === 0 && webmcp.hasWebMCP && isStart)
        await webmcp.tools({ wait: firstToolWait(webmcp) });
      return { ...(await lookAt(webmcp)), errors: [...errors] };
    };
    const [seen, late] = await Promise.all([
      read(),
      lateAfterMs ? watchForLateTools(webmcp, lateAfterMs) : [],
    ]);
    // Any finding would only be a result of this.
    if (isStart && webmcp.isVisitor && seen.secure && !webmcp.hasWebMCP)
      throw new HarnessError(`No tools to audit at ${seen.url}. ${seen.whyNoTools}`);
    return { ...seen, late };
  });
}

export function errorsWithoutWebMCP(visit: PageOpener): Promise<string[]> {
  const { errors, prepare } = errorLog();
  return visit({ runtime: 'absent', legacy: false, intent: 'looks', prepare }, async ({ webmcp }) => {
    await webmcp.tools({ settle: true });
    return [...errors];
  });
}

/** An error's message without what differs from one visit to the next: ids, times and ports. */
export function withoutIds(message: string): string {
  return message.replace(/[\w-]*\d[\w-]*/g, '#');
}

/** The errors that `others` lacks. */
export function errorsBeyond(errors: string[], others: string[]): string[] {
  const known = new Set(others.map(withoutIds));
  return errors.filter((message) => !known.has(withoutIds(message)));
}
