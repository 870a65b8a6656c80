// What tells trouble with the environment from a change in the site.
import { isSignInUrl } from '../../meaning/failure.js';
import type { Change } from '../../records/change.js';
import type { Faults } from '../../session/faults.js';
import { HarnessError } from '../../util/errors.js';
import type { RecordedJourney } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import type { Outages } from '../observe/outages.js';
import type { Replayed } from './replay.js';

/** A call whose every request found no server says nothing about the page. */
export function assertReachable(
  { steps }: RecordedJourney,
  { found, calls }: Replayed,
  { unreachable }: Faults,
): void {
  for (const { step = 0 } of found) {
    const { fetches, writes } = steps[step - 1]?.did ?? {};
    const tool = calls.get(step)?.tool;
    const urls = calls.get(step)?.effects?.requests.map(({ url }) => url) ?? [];
    if ((fetches ?? writes) && urls[0] && urls.every((url) => unreachable.has(url))) {
      throw new HarnessError(`Cannot reach ${new URL(urls[0]).origin}, which ${tool} needs.`);
    }
  }
}

/** Throws if the start page led to a sign-in, unless it is one or did so when it was recorded. */
export function assertSignedIn(
  { profile, startsAtSignIn }: RecordedJourney,
  start: string,
  landed: string,
): void {
  if (startsAtSignIn || isSignInUrl(start) || !isSignInUrl(landed)) return;
  const { origin, pathname, hash } = new URL(landed);
  const who = profile === undefined ? 'The session' : `The session of the profile "${profile}"`;
  throw new HarnessError(
    `The start page ${new URL(start).pathname} led to a sign-in at ${origin}${pathname}${hash.replace(/[?=].*/, '')}. ${who} has expired, or was not given.`,
  );
}

/** The failing differences with the outage that may account for each: one of its own call, or else one of the page. */
export function withOutages({ found, calls }: Replayed, outages: Outages, policy: Policy): Found[] {
  return found.map((one) => {
    const call = calls.get(one.step ?? 0);
    const isAboutDeclaration = one.step === undefined && policy.ruleOf(one.kind)?.declaration !== undefined;
    const gateway = (call && outages.ofCall(call)) ?? (isAboutDeclaration ? undefined : outages.ofPage);
    return gateway && policy.severityOf(one) !== 'safe' ? { ...one, gateway } : one;
  });
}

export function withGateway(change: Change): Change {
  return change.gateway
    ? { ...change, message: `${change.message} The cause may be an outage: ${change.gateway}.` }
    : change;
}
