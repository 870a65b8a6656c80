import { linksOfStep } from '../../journey/links.js';
import { doneWhenItAnswers } from '../../properties/of-time.js';
import { describeStep, isCall } from '../../records/journey.js';
import type { Tool } from '../../records/tool.js';
import type { JsonObject } from '../../util/json.js';
import { lazily } from '../../util/lazily.js';
import type { Baseline, RecordedJourney, RecordedStep } from '../format/baseline.js';
import type { Found } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import { claimsOf } from '../observe/claims.js';
import type { ObservedJourney, ObservedStep } from '../observe/observed-call.js';
import { runRules } from '../rules/rule.js';
import type { Detected } from '../rules/sighting.js';
import { placeOf } from '../text/tokens.js';
import { IdRenaming } from '../value/ids.js';
import { countMasked } from '../value/marks.js';
import { clearWrites, shareClearings } from '../writes/read-back.js';
import { compareState } from '../writes/state.js';
import { compareCall } from './compare-call.js';
import { ExpectedTools } from './tool-availability.js';

/** Compares a journey's steps with its recording, one at a time. It knows no browser. */
export class JourneyComparison {
  readonly found: Found[] = [];
  readonly expected: ExpectedTools;

  constructor(
    baseline: Pick<Baseline, 'tools' | 'journeys'>,
    readonly journey: RecordedJourney,
    /** The live run, as far as it has come. */
    private readonly observed: ObservedJourney,
    private readonly policy: Policy,
  ) {
    this.expected = new ExpectedTools(baseline, journey, policy.rules);
    this.expected.advance({ offers: journey.tools });
  }

  get breaking(): Found[] {
    return this.found.filter((found) => this.policy.severityOf(found) === 'breaking');
  }

  /** A break has left the page in another state, so what differs from here on is told as following from it. */
  get hasDiverged(): boolean {
    return this.breaking.some(
      ({ kind, leavesState, clearedBy }) =>
        this.policy.ruleOf(kind)?.affectsLaterSteps && leavesState !== false && !clearedBy,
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
    if (step.did) {
      const wasReadOnly = Boolean(this.expected.declarationOf(tool)?.readOnly);
      const strayIds = this.#idsBefore(number).add(step.did.value ?? null, observed.call.value);
      return compareCall(step.did, observed, { wasReadOnly, journey: this.journey, strayIds }, this.policy);
    }
    if (!step.either || step.either.includes(outcome)) return [];
    const before = step.either.join(' or ');
    const kind = outcome === 'ok' ? 'outcome-changed' : 'call-failed';
    return [
      {
        kind,
        message: `The call's outcome changed from ${before} to ${outcome}.`,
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

  /** For each step, what lasted when it was recorded and does not now: after a reload, in the server's state, and in properties. */
  losses(): Map<number, Detected[]> {
    const { steps, reloaded, state } = this.observed;
    const { rules, ignoresPath: ignores } = this.policy;
    const claimed = lazily(() => claimsOf(this.observed));
    const losses = new Map<number, Detected[]>();
    for (const [index, { did }] of this.journey.steps.entries()) {
      const observed = steps[index];
      if (!did || !observed || !('call' in observed)) continue;
      const pair = reloaded &&
        did.lasts && { did, observed, ...reloaded, again: reloaded.answers[index], ignores };
      const inState =
        did.state === undefined || state === undefined
          ? []
          : compareState(did.state, state, observed.call.tool, ignores);
      const isMasked = countMasked([did.value ?? null, did.lasts?.becomes ?? null]).masked > 0;
      // Where no value is masked, the answer shows all that a property could, apart from when work is done.
      const claims = (did.properties ? (claimed().get(index) ?? []) : []).filter(
        ({ property }) => isMasked || property === doneWhenItAnswers.id,
      );
      const found = [
        ...(pair ? runRules(rules, (rule) => rule.reload?.(pair)) : []),
        ...runRules(rules, (rule) => rule.end?.({ did, state: inState, claims })),
      ];
      if (found.length > 0) losses.set(index + 1, found);
    }
    return losses;
  }

  /** Once all is compared, marks the differences in writes that the journey's evidence clears. */
  clearWrites(): void {
    clearWrites(this.journey, this.observed, this.found, this.policy.ignoresPath);
    shareClearings(this.found);
  }

  #idsBefore(number: number): IdRenaming {
    const renaming = new IdRenaming();
    const hasChanged = (index: number) =>
      this.found.some(({ step, kind }) => step === index + 1 && /^result-(?!field-added)/.test(kind));
    for (const [index, { did }] of this.journey.steps.slice(0, number - 1).entries()) {
      const live = this.observed.steps[index];
      if (live && 'call' in live && !hasChanged(index)) renaming.add(did?.value ?? null, live.call.value);
    }
    return renaming;
  }

  #add(found: Found[]): void {
    this.found.push(...found.filter(({ kind }) => !this.journey.leaksOnly || kind === 'tool-leaked'));
  }

  #step(number: number): RecordedStep {
    return this.journey.steps[number - 1] as RecordedStep;
  }
}
