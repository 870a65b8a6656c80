import { isDeepStrictEqual } from 'node:util';
import type { Exploration } from '../../explorer/exploration.js';
import type { Starter } from '../../explorer/starters.js';
import type { Variation } from '../../injected/protocol.js';
import { OutOfBounds } from '../../journey/player.js';
import { isCall, type Journey, type Step, titleOfJourney } from '../../records/journey.js';
import { boundsOf, levelNeeded } from '../../safety/allow.js';
import { quietTools, requireTools } from '../../session/first-tools.js';
import type { Session } from '../../session/session.js';
import { setupFileOf } from '../../session/setup.js';
import { finishAll } from '../../session/write-queue.js';
import { HarnessError } from '../../util/errors.js';
import { groupBy } from '../../util/lists.js';
import type { Baseline } from '../format/baseline.js';
import { Policy } from '../grade/policy.js';
import { journeyContextOf } from '../observe/journey-context.js';
import { observe, type Observed } from '../observe/observe-journey.js';
import { callsOf, type ObservedJourney } from '../observe/observed-call.js';
import { Outages } from '../observe/outages.js';
import { PatientWatch } from '../observe/patient-watch.js';
import { photographed, type Screenshots } from '../observe/screenshots.js';
import { requireAdmittedCall } from './admitted.js';
import { baselineOf, type Runs } from './baseline.js';
import { type ExploredRuns, exploredRuns, newSeed, type SeededRuns } from './explored.js';
import { foreignPagesJourney } from './foreign-pages.js';
import { guardedTools, hasJourney, lackingRuns } from './lacking.js';
import { contradictionsIn } from './properties.js';

/** What to record. It is made before any browser starts, so that a mistake in a file shows at once. */
export interface RecordPlan {
  journeys: Journey[];
  explore: boolean;
  /** Without exploring, it still follows links and records each page's declarations. */
  tours?: boolean;
  /** A step that can no longer be taken cuts its journey, instead of being an error. */
  lenient: boolean;
  /** Of the explorer's journeys, only those are kept that guard something which this one does not. */
  addsTo?: Baseline;
  notes: string[];
}

export interface Recorded {
  baseline: Baseline;
  /** Why the explorer got no call of these to work. */
  unexercised: Exploration['unexercised'];
  starters: (Starter & { profile?: string })[];
  /** By tool, how many of the explorer's writes to shared data stay there. */
  notUndone: Record<string, number>;
  /** The journeys that were run only once. */
  once: string[];
  notes: string[];
  /** What the baseline was made from. */
  runs: Runs[];
}

/** Far enough to change the day, the hour and the minute. Backwards, so that no token expires. */
const CLOCK_SHIFT_MS = -((24 + 7) * 60 + 7) * 60_000;

const writes = (run: ObservedJourney) => callsOf(run).some(({ tool }) => levelNeeded(tool) !== 'read');

function toolsAtWork(runs: Runs[]): string[] {
  const calls = runs.flatMap(({ first }) => callsOf(first));
  return calls.flatMap(({ call }) => (call.outcome === 'ok' ? call.tool : []));
}

function toolsThatAsk(runs: Runs[]): string[] {
  return runs
    .flatMap(({ journey }) => journey.steps.filter(isCall))
    .flatMap(({ call, click }) => (click ? call : []));
}

function courseOf(run: ObservedJourney): string {
  const outcomes = run.steps.map((step) => ('call' in step ? step.call.outcome : step.status));
  return JSON.stringify([run.startTools.map(({ name }) => name), outcomes]);
}

/** A write that the next visitor does not see, as to a session's cart, needs no undoing. */
function lasting(leftovers: ExploredRuns['leftovers'], runs: Runs[]): Recorded['notUndone'] {
  const isUnseen = (witness: Step | undefined) =>
    runs.some(({ journey, first, second }) => {
      const [a, b] = [first, second].map((run) => witness && run?.steps[journey.steps.indexOf(witness)]);
      return a && b && 'call' in a && 'call' in b && isDeepStrictEqual(a.call.value, b.call.value);
    });
  const byTool = [...groupBy(leftovers, ({ tool }) => tool)].filter(
    ([, [first]]) => !isUnseen(first?.witness),
  );
  return Object.fromEntries(byTool.map(([tool, all]) => [tool, all.length]));
}

/** Runs each journey twice where that is safe, and keeps what both runs have in common. */
export async function recordBaseline(
  session: Session,
  plan: RecordPlan,
  screenshots?: Screenshots,
): Promise<Recorded> {
  return await new Recorder(session, plan, screenshots).record();
}

class Recorder {
  readonly #notes: string[];
  readonly #leftovers: ExploredRuns['leftovers'] = [];
  readonly #starters: Recorded['starters'] = [];
  readonly #policy: Policy;
  readonly #watch = new PatientWatch();
  /** Every write is real and stays: recording must not order twice. */
  readonly #writesArePermanent: boolean;

  constructor(
    private readonly session: Session,
    private readonly plan: RecordPlan,
    private readonly screenshots: Screenshots | undefined,
  ) {
    this.#notes = [...plan.notes];
    this.#policy = new Policy(session.settings);
    this.#writesArePermanent = session.writesArePermanent;
  }

  async record(): Promise<Recorded> {
    const { session, plan } = this;
    const intents = await Promise.all(
      plan.journeys.map(async ({ path, profile, steps }) =>
        steps.every(isCall)
          ? session.intentOf(
              path,
              steps.map(({ call }) => call),
              profile,
            )
          : ('writes' as const),
      ),
    );
    const written = await finishAll(
      plan.journeys.map((journey, index) => this.#runFirst(journey, intents[index])),
    );
    const { runs: explored, unexercised } = await this.#explore(
      plan.explore || plan.tours ? session.profiles : [],
    );
    const runs = [...written, ...explored];
    if (
      !plan.addsTo &&
      !written.some(({ first }) => first.steps.length > 0) &&
      !explored.some(({ first }) => callsOf(first).length > 0) &&
      (plan.explore || written.some(({ journey }) => journey.steps.length > 0))
    ) {
      const reasons = [...unexercised.map(({ tool, reason }) => `${tool}: ${reason}`), ...this.#notes].slice(
        0,
        20,
      );
      throw new HarnessError(
        [
          'No tool was called, so nothing was recorded. Raise --allow, give --scenarios, or record declarations only with --no-explore.',
          ...reasons,
        ].join('\n  '),
      );
    }

    requireAdmittedCall(runs);

    // Only after every first run, so that what one journey leaves on the server shows as a difference in another.
    const once = runs.filter(({ first }) => this.#writesArePermanent && writes(first));
    this.#watch.beginRepeats();
    await finishAll(runs.filter((run) => !once.includes(run)).map((run) => this.#runSecond(run)));
    const level = plan.explore ? boundsOf(session.settings).allow : undefined;
    const baseline = baselineOf(runs, this.#policy, level);
    return {
      baseline,
      unexercised,
      starters: unexercised.flatMap(({ tool }) => this.#starters.find((one) => one.tool === tool) ?? []),
      notUndone: lasting(this.#leftovers, runs),
      once: once.map(({ journey }) => titleOfJourney(journey)),
      notes: [...this.#notes, ...contradictionsIn(runs)],
      runs,
    };
  }

  /** A tool is unexercised when no profile got a call of it to work. */
  async #explore(profiles: (string | undefined)[]) {
    const runs: SeededRuns[] = [];
    const unexercised: Exploration['unexercised'] = [];
    // One role of several may rightly be offered nothing.
    const needsTools = (this.plan.journeys.length === 0 || Boolean(this.plan.tours)) && profiles.length === 1;
    const { addsTo } = this.plan;
    for (const profile of profiles) {
      // The same person's inputs have the same outcomes on any device, so a few calls will do to record the screen.
      const elsewhere = runs.filter(({ journey }) => this.session.isSamePerson(journey.profile, profile));
      const guarded = [...(addsTo ? guardedTools(addsTo, profile) : []), ...toolsAtWork(elsewhere)];
      const found = await exploredRuns(this.session, {
        profile,
        policy: this.#policy,
        calls: this.plan.explore,
        needsTools,
        guarded,
        guardedForOthers: toolsAtWork(runs),
        asking: toolsThatAsk(elsewhere),
        afterStep: this.#watch.afterStep,
      });
      this.#notes.push(...found.notes.filter((note) => !this.#notes.includes(note)));
      this.#leftovers.push(...found.leftovers);
      this.#starters.push(...found.starters.map((starter) => ({ ...starter, profile })));
      runs.push(...found.runs.map((run) => ({ ...run, journey: { ...run.journey, profile } })));
      const told = [...guarded, ...unexercised.map(({ tool }) => tool)];
      unexercised.push(...found.unexercised.filter(({ tool }) => !told.includes(tool)));
      // Its empty start page is recorded, so that a tool which it is offered later shows.
      if (found.runs.length === 0 && profiles.length > 1 && this.plan.explore)
        runs.push(await this.#runFirst({ name: 'explorer 1', path: '', profile, steps: [] }, 'reads'));
    }
    const foreign = profiles
      .flatMap((profile) => foreignPagesJourney(profile, runs) ?? [])
      .filter((journey) => !addsTo || !hasJourney(addsTo, journey));
    const leaks = await finishAll(foreign.map((journey) => this.#runFirst(journey, 'reads')));
    const worked = toolsAtWork([...runs, ...leaks]);
    const isLeft = ({ tool }: { tool: string }) => profiles.length === 1 || !worked.includes(tool);
    const kept = addsTo ? lackingRuns(runs, addsTo, this.#policy) : runs;
    return { runs: [...kept, ...leaks], unexercised: unexercised.filter(isLeft) };
  }

  async #runFirst(journey: Journey, intent: 'reads' | 'writes' | undefined): Promise<SeededRuns> {
    const seed = newSeed();
    const first = await this.#run(journey, { clockShiftMs: 0, randomSeed: seed, randomShift: 0 }, intent);
    if (first.stop) {
      const place = `"${titleOfJourney(journey)}", step ${first.steps.length + 1}`;
      if (
        !(first.stop instanceof OutOfBounds) &&
        !this.plan.lenient &&
        journey.steps.some(({ by }) => by !== 'explorer')
      )
        throw new HarnessError(`Cannot record ${place}: ${first.stop.message}`);
      this.#notes.push(`Recording stopped at ${place}: ${first.stop.message}`);
    }
    return { journey: { ...journey, steps: journey.steps.slice(0, first.steps.length) }, first, seed };
  }

  async #runSecond(run: SeededRuns): Promise<void> {
    const intent = writes(run.first) ? 'writes' : 'reads';
    const again = (clockShiftMs: number) =>
      this.#run(run.journey, { clockShiftMs, randomSeed: run.seed, randomShift: 0.5 }, intent, run.first);
    run.second = await again(CLOCK_SHIFT_MS);
    // Some sites turn away a visitor whose clock is wrong.
    if (courseOf(run.second) !== courseOf(run.first)) run.second = await again(0);
  }

  #run(
    journey: Journey,
    variation: Variation,
    intent: 'reads' | 'writes' | undefined,
    firstRun?: ObservedJourney,
  ): Promise<Observed> {
    const { session } = this;
    const isFirst = !firstRun;
    const outages = new Outages(this.#policy, session.settings.exclude);
    return session.visit(
      {
        path: journey.path,
        profile: journey.profile,
        setup: setupFileOf(journey, session.settings),
        effects: true,
        variation,
        intent: journey.steps.length > 0 ? intent : 'looks',
        prepare: (page) => outages.watch(page, session.target.url),
      },
      async (visit) => {
        const { webmcp } = visit;
        session.settings.progress?.(`Recording ${titleOfJourney(journey)}${isFirst ? '' : ' again'}`);
        const context = photographed(
          journeyContextOf(visit, session),
          titleOfJourney(journey),
          this.screenshots,
        );
        const tools = await (isFirst &&
        session.profiles.length === 1 &&
        !this.plan.tours &&
        journey.steps.every(isCall)
          ? requireTools(webmcp)
          : quietTools(webmcp));
        const observed = await observe(
          journey,
          context,
          tools,
          variation.clockShiftMs === 0 ? 0 : 1,
          this.#watch,
          firstRun,
        );
        this.#notes.push(
          ...observed.notUndone.map((what) => `Not undone in "${titleOfJourney(journey)}": ${what}.`),
        );
        // How a profile is turned away is no part of the baseline.
        if (!journey.leaksOnly) outages.assertNone(webmcp.calls);
        return observed;
      },
    );
  }
}
