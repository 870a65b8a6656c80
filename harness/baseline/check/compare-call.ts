import type { Effects, RequestEffect } from '../../records/effects.js';
import { withConcurrent } from '../effects/concurrent.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import type { Policy } from '../grade/policy.js';
import type { ObservedCall } from '../observe/observed-call.js';
import { runRules } from '../rules/rule.js';
import type { Detected } from '../rules/sighting.js';
import { matchesText } from '../text/match.js';
import { barePathOf, linksOf, withLinksFollowed } from '../writes/sent.js';
import { type CallContext, CallPair } from './call-pair.js';

/** Runs every rule on one call. A concurrent effect can meet an expectation, but is never reported as a change. */
export function compareCall(
  did: RecordedBehaviour,
  observed: ObservedCall,
  context: CallContext,
  policy: Policy,
): Detected[] {
  const judge = (effects: Effects | null) => {
    const pair = new CallPair(did, observed, effects, context, policy);
    return runRules(policy.rules, (rule) => rule.call?.(pair));
  };
  const { effects } = observed.call;
  const found = judge(effects);
  if (!effects?.concurrent || found.length === 0) return found;
  // Only the very write that was recorded will do: the page's own polling is no stand-in for it.
  const isRecorded = ({ method, url }: RequestEffect) =>
    did.writes
      ?.map((write) => withLinksFollowed(write, linksOf(observed)))
      .some(
        (write) => write.method === method && matchesText(write.path, barePathOf(url), observed.call.input),
      );
  const concurrent = { ...effects.concurrent, requests: effects.concurrent.requests.filter(isRecorded) };
  const remaining = judge(withConcurrent({ ...effects, concurrent }));
  // If it fails with and without the concurrent effects, report the result without them.
  const subjectOf = ({ kind }: Detected) => policy.ruleOf(kind)?.records?.[0];
  const falling = remaining.filter(({ kind }) => policy.ruleOf(kind)?.severity === 'breaking').map(subjectOf);
  return found.flatMap((one) => {
    const twins = remaining.filter(({ kind }) => kind === one.kind);
    if (twins.length > 0 && twins.every(({ cleared }) => cleared))
      return { ...one, cleared: twins[0]?.cleared };
    return falling.includes(subjectOf(one)) || twins.length > 0 ? one : [];
  });
}
