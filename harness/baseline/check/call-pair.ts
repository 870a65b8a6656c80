import type { Call } from '../../records/call.js';
import type { Difference } from '../../records/change.js';
import type { Effects } from '../../records/effects.js';
import type { Tool } from '../../records/tool.js';
import { compareSight } from '../effects/compare-sight.js';
import { View } from '../effects/view.js';
import type { RecordedBehaviour, RecordedJourney } from '../format/baseline.js';
import type { Ignoring } from '../grade/ignoring.js';
import type { ObservedCall } from '../observe/observed-call.js';
import type { Detected } from '../rules/sighting.js';
import { WriteComparison } from '../writes/compare.js';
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
    { ignoresPath: ignores, ignoresRequest }: Ignoring,
  ) {
    const { call, tool } = observed;
    this.call = call;
    this.tool = tool;
    this.hasSameOutcome = did.outcome === call.outcome;
    this.wasReadOnly = wasReadOnly;
    const result = this.hasSameOutcome ? compareResult(did, observed, ignores) : [];
    // Ids are matched by their position, which is reliable only while nothing else differs.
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
