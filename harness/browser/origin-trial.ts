// Asks the browser whether a page's origin-trial token and permissions policy allow WebMCP.
import type { CDPSession, Page } from 'playwright';
import { LATE, within } from '../util/deadline.js';
import { unique } from '../util/lists.js';
import { clip, listed } from '../util/text.js';

export const TRIAL = 'WebMCP';
const ANSWER_MS = 5000;

export interface TrialToken {
  /** The browser's verdict, such as `Success`, `Expired` or `WrongOrigin`. */
  status: string;
  /** Absent when the browser cannot read the token, or does not trust its signature. */
  says?: { trial: string; origin: string; isThirdParty: boolean; expiresAt: Date };
}

/** Undefined outside Chromium, and for a page that does not answer. */
async function askAboutTopFrame<Answer>(
  page: Page,
  ask: (cdp: CDPSession, frameId: string) => Promise<Answer>,
): Promise<Answer | undefined> {
  const asking = async () => {
    const cdp = await page.context().newCDPSession(page);
    try {
      return await ask(cdp, (await cdp.send('Page.getFrameTree')).frameTree.frame.id);
    } finally {
      await cdp.detach();
    }
  };
  const answer = await within(asking(), ANSWER_MS).catch(() => undefined);
  return answer === LATE ? undefined : answer;
}

/** The tokens in the page's headers, tags and scripts. Undefined if the browser does not validate tokens. */
export async function trialTokensOf(page: Page): Promise<TrialToken[] | undefined> {
  const answer = await askAboutTopFrame(page, (cdp, frameId) =>
    cdp.send('Page.getOriginTrials', { frameId }),
  );
  const tokens = answer?.originTrials.flatMap((trial) =>
    trial.tokensWithStatus.map(({ status, parsedToken: parsed }) => ({
      // A sound token may be for a trial that this browser does not run.
      status: status === 'Success' && trial.status !== 'Enabled' ? trial.status : status,
      says: parsed && {
        trial: parsed.trialName,
        origin: parsed.origin,
        isThirdParty: parsed.isThirdParty,
        expiresAt: new Date(parsed.expiryTime * 1000),
      },
    })),
  );
  return tokens?.some(({ status }) => status === 'NotSupported') ? undefined : tokens;
}

export const dayOf = (date: Date) => date.toISOString().slice(0, 10);

function faultOf({ status, says }: TrialToken): string {
  if (status === 'InvalidSignature') return 'has a bad signature';
  if (!says) return 'cannot be read';
  if (status === 'Expired') return `expired on ${dayOf(says.expiresAt)}`;
  if (status !== 'WrongOrigin') return 'is refused';
  return says.isThirdParty
    ? `is a third party's, which counts only when a script from ${says.origin} adds it`
    : `is for another origin, ${says.origin}`;
}

/** Why none of the tokens turns WebMCP on, or null when one does. */
export function whyNoTrial(tokens: TrialToken[]): string | null {
  const ours = tokens.filter(({ says }) => says?.trial === TRIAL);
  if (ours.some(({ status }) => status === 'Success')) return null;
  const refused = ours.length > 0 ? ours : tokens.filter(({ says }) => !says);
  const faults = refused.map((token) => `The origin-trial token ${faultOf(token)} (${token.status}).`);
  if (faults.length > 0) return clip(unique(faults).join(' '), 600);
  const others = unique(tokens.flatMap(({ says }) => (says && !says.isThirdParty ? says.trial : [])));
  const beside = others.length > 0 ? ` It has one for another feature: ${listed(others)}.` : '';
  return `No origin-trial token for ${TRIAL} is in the page or its headers.${beside}`;
}

export async function isBlockedByPolicy(page: Page): Promise<boolean> {
  const answer = await askAboutTopFrame(page, (cdp, frameId) =>
    cdp.send('Page.getPermissionsPolicyState', { frameId }),
  );
  const blocked = answer?.states.filter(({ locator }) => locator?.blockReason === 'Header') ?? [];
  return blocked.some(({ feature }) => (feature as string) === 'tools');
}
