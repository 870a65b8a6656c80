import type { Call } from '../../records/call.js';
import type { Difference } from '../../records/change.js';
import type { Effects, RequestEffect } from '../../records/effects.js';
import type { Tool } from '../../records/tool.js';
import { compareSight } from '../effects/compare-sight.js';
import { withMeanwhile } from '../effects/meanwhile.js';
import { View } from '../effects/view.js';
import type { RecordedBehaviour, RecordedJourney } from '../format/baseline.js';
import type { Policy } from '../grade/policy.js';
import type { ObservedCall } from '../observe/observed-call.js';
import { type Detected, runRules } from '../rules/rule.js';
import { matchesText } from '../text/match.js';
import { WriteComparison } from '../writes/compare.js';
import { barePathOf, linksOf, withLinksFollowed } from '../writes/sent.js';
import { compareResult } from './compare-result.js';

/** What the baseline says around a call. */
export interface CallContext {
  wasReadOnly: boolean;
  journey: RecordedJourney | undefined;
  /** The ids of its answer that break the journey's renaming. */
  strayIds?: Difference[];
}

/** A recorded call beside a live one, as the rules see them. */
export class CallPair {
  readonly call: Call;
  /** The live declaration. */
  readonly tool: Tool;
  readonly hasSameOutcome: boolean;
  /** How the answer differs. A failure's answer is no changed answer. */
  readonly result: Difference[];
  readonly wasReadOnly: boolean;
  readonly writes: Detected[];
  /** How what the person sees falls short. */
  readonly sight: Detected[];

  constructor(
    readonly did: RecordedBehaviour,
    readonly observed: ObservedCall,
    /** Null when effects are off, or the tool never ran. */
    readonly effects: Effects | null,
    { wasReadOnly, journey, strayIds = [] }: CallContext,
    { ignoresPath: ignores, ignoresRequest }: Policy,
  ) {
    const { call, tool } = observed;
    this.call = call;
    this.tool = tool;
    this.hasSameOutcome = did.outcome === call.outcome;
    this.wasReadOnly = wasReadOnly;
    const result = this.hasSameOutcome ? compareResult(did, observed, ignores) : [];
    // Ids are told by their places, which hold only while nothing else differs.
    const isInPlace = this.hasSameOutcome && result.every(({ kind }) => kind === 'result-field-added');
    this.result = isInPlace ? [...result, ...strayIds] : result;
    const omitsAnalytics = journey?.migratedFrom !== undefined;
    const context = { ignoresPath: ignores, ignoresRequest, wasReadOnly, omitsAnalytics };
    this.writes = effects ? new WriteComparison(did, observed, effects, context).differences() : [];
    const wasShown = did.outcome === 'ok' || (did.outcome === 'awaiting-submit' && this.hasSameOutcome);
    this.sight =
      effects && wasShown
        ? compareSight(did.seen, new View(call, effects), tool, (path) => ignores(call.tool, path))
        : [];
  }
}

/** Runs every rule on one call. What happened meanwhile can meet an expectation, and never raises an alarm. */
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
  if (!effects?.meanwhile || found.length === 0) return found;
  // Only the very write that was recorded will do: the page's own polling is no stand-in for it.
  const isRecorded = ({ method, url }: RequestEffect) =>
    did.writes
      ?.map((write) => withLinksFollowed(write, linksOf(observed)))
      .some(
        (write) => write.method === method && matchesText(write.path, barePathOf(url), observed.call.input),
      );
  const meanwhile = { ...effects.meanwhile, requests: effects.meanwhile.requests.filter(isRecorded) };
  const remaining = judge(withMeanwhile({ ...effects, meanwhile }));
  // If the screen or the writes fall short either way, what is certain tells it best.
  const subjectOf = ({ kind }: Detected) => policy.ruleOf(kind)?.records?.[0];
  const falling = remaining.filter(({ kind }) => policy.ruleOf(kind)?.severity === 'breaking').map(subjectOf);
  return found.filter(
    (one) => falling.includes(subjectOf(one)) || remaining.some(({ kind }) => kind === one.kind),
  );
}
