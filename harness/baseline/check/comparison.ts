import { linksOfStep } from '../../journey/links.js';
import { describeStep, isCall } from '../../records/journey.js';
import type { Tool } from '../../records/tool.js';
import type { JsonObject } from '../../util/json.js';
import type { Baseline, RecordedJourney, RecordedStep } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import type { ObservedJourney, ObservedStep } from '../observe/observed-call.js';
import { placeOf } from '../record/behaviour.js';
import { type Detected, runRules } from '../rules/rule.js';
import { compareCall } from './call-pair.js';
import { ExpectedTools } from './tool-availability.js';

/** Compares a journey's steps with its recording, one at a time. It knows no browser. */
export class JourneyComparison {
  readonly found: Found[] = [];
  readonly expected: ExpectedTools;

  constructor(
    baseline: Pick<Baseline, 'tools' | 'journeys'>,
    readonly journey: RecordedJourney,
    private readonly policy: Policy,
  ) {
    this.expected = new ExpectedTools(baseline, journey.profile, policy.rules);
    this.expected.advance({ offers: journey.tools });
  }

  get breaking(): Found[] {
    return this.found.filter((found) => this.policy.severityOf(found) === 'breaking');
  }

  /** A break has left the page in another state, so what differs from here on is told as following from it. */
  get isDerailed(): boolean {
    return this.breaking.some(
      ({ kind, leavesState }) => this.policy.ruleOf(kind)?.derails && leavesState !== false,
    );
  }

  /** How the live step differs. It notes nothing, so it can be asked again while effects come. Steps count from 1. */
  differences(number: number, observed: ObservedStep): Detected[] {
    const step = this.#step(number);
    if (!('call' in observed)) {
      if (step.did?.outcome !== 'ok' || (observed.status ?? 0) < 400) return [];
      const message = `After ${describeStep(step)}, ${placeOf(observed.url)} now answers HTTP ${observed.status}.`;
      return [{ kind: 'error-page', message }];
    }
    const { outcome, tool, error } = observed.call;
    if (step.did)
      return compareCall(
        step.did,
        observed,
        Boolean(this.expected.declarationOf(tool)?.readOnly),
        this.policy,
      );
    if (!step.either || step.either.includes(outcome)) return [];
    const before = step.either.join(' or ');
    const kind = outcome === 'ok' ? 'outcome-changed' : 'call-failed';
    return [
      {
        kind,
        message: `The call was ${before}, and now ends as ${outcome}.`,
        before,
        after: error?.message ?? outcome,
      },
    ];
  }

  note(number: number, differences: Detected[], input?: JsonObject): void {
    const step = this.#step(number);
    const names = linksOfStep(step);
    const where = {
      tool: isCall(step) ? step.call : null,
      journey: this.journey.name,
      profile: this.journey.profile,
      step: number,
      input,
      leavesState:
        !isCall(step) || !this.expected.declarationOf(step.call)?.readOnly || step.did?.lands !== undefined,
      linksTo: this.journey.steps.flatMap((one, index) =>
        isCall(one) && one.as && names.includes(one.as) ? [index + 1] : [],
      ),
    };
    this.#add(differences.map((difference) => ({ ...difference, ...where })));
  }

  /** Compares the tools on offer with those that are expected by now. */
  noteTools(tools: Tool[], after?: RecordedStep): void {
    const { name: journey, profile } = this.journey;
    this.#add(this.expected.compare(tools, after).map((difference) => ({ ...difference, journey, profile })));
  }

  /** For each step, what lasted when it was recorded and does not now. */
  losses({ steps, reloaded }: ObservedJourney): Map<number, Detected[]> {
    const losses = new Map<number, Detected[]>();
    for (const [index, { did }] of this.journey.steps.entries()) {
      const observed = steps[index];
      if (!reloaded || !did?.lasts || !observed || !('call' in observed)) continue;
      const { reading, answers } = reloaded;
      const pair = { did, observed, reading, again: answers[index], ignores: this.policy.ignoresPath };
      const found = runRules(this.policy.rules, (rule) => rule.reload?.(pair));
      if (found.length > 0) losses.set(index + 1, found);
    }
    return losses;
  }

  #add(found: Found[]): void {
    this.found.push(...found.filter(({ kind }) => !this.journey.leaksOnly || kind === 'tool-leaked'));
  }

  #step(number: number): RecordedStep {
    return this.journey.steps[number - 1] as RecordedStep;
  }
}
