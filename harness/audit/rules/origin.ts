import { isLoopback } from '../../browser/target.js';
import type { TrialToken } from '../../injected/protocol.js';
import { isObject, parseIfJson } from '../../util/json.js';
import { plural } from '../../util/text.js';
import type { Rule } from '../rule.js';
import { listOf } from '../message-parts.js';

const FEATURE = 'WebMCP';
const DAY_MS = 86_400_000;
const SOON_DAYS = 30;
/** A version byte, a signature and a length come before a token's JSON. */
const HEADER_BYTES = 1 + 64 + 4;

interface Token {
  origin: string;
  feature: string;
  expiresAt: Date;
  isSubdomain: boolean;
  /** It names the origin of the script that adds it, not the page's. */
  isThirdParty: boolean;
  /** The origin of the script that added it to the page, if one did. */
  addedBy: string | undefined;
}

function readToken({ text, script }: TrialToken): Token | null {
  const payload = parseIfJson(Buffer.from(text, 'base64').subarray(HEADER_BYTES).toString());
  if (!isObject(payload)) return null;
  const { origin, feature, expiry, isSubdomain, isThirdParty } = payload;
  if (typeof origin !== 'string' || typeof feature !== 'string' || typeof expiry !== 'number') return null;
  const expiresAt = new Date(expiry * 1000);
  return {
    origin,
    feature,
    expiresAt,
    isSubdomain: isSubdomain === true,
    isThirdParty: isThirdParty === true,
    addedBy: URL.parse(script ?? '')?.origin,
  };
}

/** A third party's token counts only when a script of that party adds it, never in the page's own HTML or headers. */
function isValidOn({ origin, isSubdomain, isThirdParty, addedBy }: Token, page: URL): boolean {
  const [named, holder] = [URL.parse(origin), isThirdParty ? URL.parse(addedBy ?? '') : page];
  const isUnder =
    isSubdomain && holder?.protocol === named?.protocol && holder?.host.endsWith(`.${named?.host}`);
  return holder !== null && (isUnder || named?.origin === holder.origin);
}

/** One good token is enough, whatever others the page has. */
function tokenProblem(texts: TrialToken[], url: string): string | null {
  const page = new URL(url);
  const isLocal = isLoopback(url);
  const tokens = texts.map(readToken).filter((token) => token !== null);
  const ours = tokens.filter(({ feature }) => feature === FEATURE);
  if (ours.length === 0) {
    const others = tokens.filter(({ isThirdParty }) => !isThirdParty).map(({ feature }) => feature);
    if (tokens.length < texts.length) return 'An origin-trial token of the page cannot be read.';
    if (others.length > 0) return `The origin-trial token is for another feature: ${listOf(others)}.`;
    return isLocal ? null : `No origin-trial token for ${FEATURE} is in the page or its headers.`;
  }
  const [latest] = ours
    .filter((token) => (isLocal && !token.isThirdParty) || isValidOn(token, page))
    .map(({ expiresAt }) => expiresAt)
    .sort((a, b) => b.getTime() - a.getTime());
  if (!latest && ours.every(({ isThirdParty }) => isThirdParty))
    return `The origin-trial token is a third party's, which counts only when a script from ${listOf(ours.map(({ origin }) => origin))} adds it.`;
  if (!latest)
    return `The origin-trial token is for another origin, ${listOf(ours.map(({ origin }) => origin))}, not ${page.origin}.`;
  const days = (latest.getTime() - Date.now()) / DAY_MS;
  if (!(days <= SOON_DAYS)) return null;
  const date = latest.toISOString().slice(0, 10);
  return days <= 0
    ? `The origin-trial token expired on ${date}.`
    : `The origin-trial token expires in ${plural(Math.ceil(days), 'day')}, on ${date}.`;
}

export const originTrial: Rule = {
  id: 'origin-trial',
  severity: 'warning',
  needs: 'page',
  finds: `Off loopback: no token in the page or its headers, or one for another origin. Anywhere: a token that is unreadable, expired, within ${SOON_DAYS} days of expiring, or for another feature. Signatures are not verified.`,
  fix: "Serve a current WebMCP token for this origin in an `Origin-Trial` header or meta tag. Without one, visitors' Chrome offers no WebMCP.",
  *check({ today, page, tools }) {
    // A linked page without tools has no use for a token.
    if (!page.isStart && tools.length === 0) return;
    const message = tokenProblem(today.tokens, today.url);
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
