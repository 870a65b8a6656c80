import { dayOf, TRIAL, type TrialToken, whyNoTrial } from '../../browser/origin-trial.js';
import { isLoopback } from '../../browser/target.js';
import { DAY_MS } from '../../meaning/calendar.js';
import { plural } from '../../util/text.js';
import type { Rule } from '../rule.js';

const SOON_DAYS = 30;

/** One good token is enough, whatever others the page has. */
function tokenProblem(tokens: TrialToken[], isLocal: boolean): string | null {
  if (isLocal && tokens.every(({ says }) => says?.isThirdParty && says.trial !== TRIAL)) return null;
  const ends = tokens.flatMap(({ status, says }) => {
    // A local build has the token of the deployed site.
    const isDeployedSites = isLocal && status === 'WrongOrigin' && !says?.isThirdParty;
    return says?.trial === TRIAL && (status === 'Success' || isDeployedSites) ? says.expiresAt.getTime() : [];
  });
  if (ends.length === 0) return whyNoTrial(tokens);
  const latest = new Date(Math.max(...ends));
  const days = (latest.getTime() - Date.now()) / DAY_MS;
  if (!(days <= SOON_DAYS)) return null;
  return days <= 0
    ? `The origin-trial token expired on ${dayOf(latest)}.`
    : `The origin-trial token expires in ${plural(Math.ceil(days), 'day')}, on ${dayOf(latest)}.`;
}

export const originTrial: Rule = {
  id: 'origin-trial',
  severity: 'warning',
  needs: 'page',
  finds: `Off loopback: no token in the page or its headers, or one for another origin. Anywhere: a token that is unreadable, badly signed, expired, within ${SOON_DAYS} days of expiring, or for another feature. The verdict is Chromium's own, so other browsers give none.`,
  fix: "Serve a current WebMCP token for this origin in an `Origin-Trial` header or meta tag. Without one, visitors' Chrome offers no WebMCP.",
  *check({ today, page, tools }) {
    // A linked page without tools has no use for a token.
    if (!page.isStart && tools.length === 0) return;
    const message = today.tokens && tokenProblem(today.tokens, isLoopback(today.url));
    if (message) yield { tool: null, message };
  },
};

export const insecureOrigin: Rule = {
  id: 'insecure-origin',
  severity: 'error',
  needs: 'page',
  finds: 'A page that is not a secure context.',
  fix: 'Serve it over HTTPS, or from localhost.',
  *check({ today: { secure, url } }) {
    if (!secure)
      yield { tool: null, message: `${new URL(url).origin} is insecure, so browsers offer it no WebMCP.` };
  },
};
