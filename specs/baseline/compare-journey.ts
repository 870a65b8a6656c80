import { JourneyComparison } from '../../harness/baseline/check/comparison.js';

/** What differs in a run that is already over. Steps that could not be taken, and facts that moved, need a browser. */
export function compareJourney(baseline, journey, observed, policy) {
  const comparison = new JourneyComparison(baseline, journey, observed, policy);
  comparison.noteTools(observed.startTools);
  for (const [index, step] of journey.steps.entries()) {
    const live = observed.steps[index];
    if (live) comparison.note(index + 1, comparison.differences(index + 1, live));
    comparison.expected.advance(step.did ?? {});
    if (live && step.did) comparison.noteTools(live.tools, step);
  }
  for (const [number, losses] of comparison.losses()) comparison.note(number, losses);
  comparison.clearWrites();
  return comparison.found;
}
