import { type Call, contextOf } from '../../../records/call.js';
import { aboutSubject, describeAnswer, signalsFailure } from '../../answers.js';
import type { SampledJourney } from '../../evidence.js';
import { NEEDS_RESET, preparesOthers, type Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isWriter } from '../../trial-page.js';

const BARE = { conditions: { secondArgument: false } };

/** The failure counts if the same call works with the argument, and fails again without it. */
async function failureWithoutArgument(trial: TrialPage, subject: Subject): Promise<Call | 'works' | null> {
  const fails = (call: Call | null) => call !== null && signalsFailure(call, subject.call);
  const bare = await trial.call(subject, BARE);
  if (!bare || !fails(bare)) return bare && 'works';
  const usual = await trial.call(subject);
  if (!usual || fails(usual)) return null;
  const again = await trial.call(subject, BARE);
  return again && !fails(again) ? 'works' : bare;
}

async function tryJourney(
  trial: TrialPage,
  { moves }: SampledJourney,
  subjects: Subject[],
): Promise<Observation[]> {
  const observations: Observation[] = [];
  const last = moves.findLastIndex(({ step }) => subjects.some((subject) => subject.step === step));
  for (const move of moves.slice(0, last + 1)) {
    const subject = subjects.find(({ step }) => step === move.step);
    if (!subject) {
      await trial.replay([move].filter(preparesOthers));
      continue;
    }
    const seen = await failureWithoutArgument(trial, subject);
    if (seen === null)
      observations.push(aboutSubject(subject, 'its call could not be made again', 'unchecked'));
    else if (seen !== 'works')
      observations.push(
        aboutSubject(
          subject,
          `Called with no second argument, as Chrome before 156 may call it, it ${describeAnswer(seen)}. With { signal } the same call worked.`,
        ),
      );
  }
  return observations;
}

export const needsSignal: ProbeRule = {
  id: 'needs-signal',
  severity: 'warning',
  needs: 'calls',
  finds:
    'A tool that fails when `execute` gets no second argument, as on Chromium 150 and the polyfill. The harness passes `{ signal }` on every runtime, so other calls do not show this.',
  fix: 'Give the second argument a default, as in `execute(input, { signal } = {})`.',
  example: `async execute(input, { signal } = {}) {
  signal?.throwIfAborted();`,
  async *probe(prober) {
    // The older API has a second argument of its own, which `legacy-api` judges.
    const scripts = prober.subjects.filter(
      ({ call, page }) => contextOf(call).tool.kind === 'script' && !prober.isLegacy(page),
    );
    const spared = scripts.filter((subject) => isWriter(subject) && !prober.mayWrite);
    for (const subject of spared) yield aboutSubject(subject, NEEDS_RESET, 'unchecked');
    for (const journey of prober.journeys) {
      const own = scripts.filter(
        (subject) => !spared.includes(subject) && journey.moves.some(({ step }) => step === subject.step),
      );
      if (own.length > 0) yield* await prober.open(journey.page, (trial) => tryJourney(trial, journey, own));
    }
  },
};
