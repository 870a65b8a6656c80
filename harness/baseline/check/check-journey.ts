import type { Page } from 'playwright';
import { contextOf } from '../../records/call.js';
import type { Change } from '../../records/change.js';
import { isCall, titleOfJourney } from '../../records/journey.js';
import type { Session } from '../../session/session.js';
import { setupFileOf } from '../../session/setup.js';
import type { Visit } from '../../session/session.js';
import { StartPageError } from '../../session/start-page.js';
import { HarnessError } from '../../util/errors.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import { grade } from '../grade/grade.js';
import type { Policy } from '../grade/policy.js';
import { journeyContextOf } from '../observe/journey-context.js';
import { Outages } from '../observe/outages.js';
import { photographed, type Screenshots } from '../observe/screenshots.js';
import { EffectWaits } from './effect-waits.js';
import { assertReachable, assertSignedIn, withGateway, withOutages } from './environment.js';
import { mayWrite } from './levels.js';
import { type Replayed, replayJourney, type ReplayRun } from './replay.js';
import type { Traces } from './traces.js';

/** One journey's replay. */
export interface CheckedJourney extends Replayed {
  journey: RecordedJourney;
  /** Why it could not run. */
  fault?: HarnessError;
  durationMs: number;
  /** What went wrong on each earlier try. */
  earlier: string[];
  /** It failed, and another try could have written twice. */
  unsafeToRetry?: boolean;
}

export interface CheckOptions {
  screenshots?: Screenshots;
  /** How many times a failed journey is replayed. */
  retries?: number;
  traces?: Traces;
}

type CheckRun = CheckOptions & ReplayRun;

const NOT_REPLAYED = () => ({
  found: [],
  calls: new Map(),
  observed: { startTools: [], steps: [] },
  skipped: null,
});

export function failuresOf({ found }: Replayed, policy: Policy): Change[] {
  return grade([found], policy).filter(({ severity }) => policy.fails(severity));
}

function startPageChange({ name, profile }: RecordedJourney, { status }: StartPageError): Replayed {
  const message = `The start page now answers HTTP ${status}.`;
  return {
    ...NOT_REPLAYED(),
    found: [{ kind: 'start-page-error', tool: null, message, journey: name, profile }],
  };
}

async function replayOnce(
  session: Session,
  baseline: Baseline,
  journey: RecordedJourney,
  { screenshots, traces, ...shared }: CheckRun,
): Promise<Omit<CheckedJourney, 'earlier'>> {
  const { settings, target } = session;
  const { policy } = shared;
  const title = titleOfJourney(journey);
  const start = new URL(journey.path ?? '', target.url);
  const intent = journey.steps.length === 0 ? 'looks' : mayWrite(baseline, journey) ? 'writes' : 'reads';
  const outages = new Outages(policy, settings.exclude);
  let started = performance.now();
  let lastLoaded = start.href;
  const prepare = async (page: Page) => {
    started = performance.now();
    settings.progress?.(`Checking ${title}`);
    outages.watch(page, start.origin);
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        lastLoaded = response.url();
    });
    await traces?.start(page.context(), title);
  };

  const replay = async (visit: Visit) => {
    const { webmcp, faults } = visit;
    let fails = true;
    try {
      await webmcp.tools({ settle: true });
      const landed = webmcp.page.url();
      const context = photographed(journeyContextOf(visit, session), title, screenshots);
      const replayed = await replayJourney(journey, baseline, context, shared);
      assertReachable(journey, replayed, faults);
      fails = failuresOf(replayed, policy).length > 0;
      // Format 1 does not say where a journey started, but the same tools as then do.
      const isAsRecorded =
        journey.migratedFrom === 1 &&
        journey.tools.length > 0 &&
        !replayed.found.some(({ kind }) => kind === 'tool-removed');
      // A router may send the visitor away late, and a single sign-on may send them back: the first step's page counts.
      const first = replayed.calls.get(1);
      const startedAt = first
        ? contextOf(first).url
        : replayed.observed.steps.length > 0
          ? landed
          : webmcp.page.url();
      if (fails && !isAsRecorded) assertSignedIn(journey, start.href, startedAt);
      return { ...replayed, found: withOutages(replayed, outages, policy) };
    } finally {
      await traces?.stop(webmcp.page.context(), title, fails);
    }
  };

  const { path, profile = null } = journey;
  const result = await session
    .visit({ path, profile, setup: setupFileOf(journey, settings), effects: true, intent, prepare }, replay)
    .catch((error: unknown) => {
      if (!(error instanceof StartPageError)) throw error;
      assertSignedIn(journey, start.href, lastLoaded);
      return startPageChange(journey, error);
    })
    .catch((error: unknown) => {
      if (!(error instanceof HarnessError)) throw error;
      return { ...NOT_REPLAYED(), skipped: 'it could not run', fault: error };
    });
  return { ...result, journey, durationMs: Math.round(performance.now() - started) };
}

/** A reset undoes the first try. Without one, the journey must have had no way to write to a server. */
function cannotWriteTwice(
  { settings, target, writesArePermanent }: Session,
  baseline: Baseline,
  tried: Omit<CheckedJourney, 'earlier'>,
): boolean {
  const { journey, calls, found, fault } = tried;
  const isUndone = settings.reset !== undefined && !writesArePermanent;
  if (isUndone || found.some(({ kind }) => kind === 'start-page-error')) return true;
  const requests = [...calls.values()].flatMap(({ effects }) => effects?.requests ?? []);
  // A search may POST, so what counts for a tool that reads is a write that its recording lacks.
  if (!mayWrite(baseline, journey))
    return !found.some(({ kind }) => kind === 'read-only-writes' || kind === 'read-only-lost');
  const wrote =
    requests.some(({ writes }) => writes) || journey.steps.some((step) => !isCall(step) || step.did?.writes);
  return target.isStatic && !wrote && !fault;
}

/** Replays a journey, and again while it fails, as far as `retries` allows. */
export async function checkJourney(
  session: Session,
  baseline: Baseline,
  journey: RecordedJourney,
  run: CheckRun,
): Promise<CheckedJourney> {
  const earlier: string[] = [];
  // A retry waits in full again, also for effects that were found lost.
  for (let { waits } = run; ; waits = new EffectWaits()) {
    const tried = await replayOnce(session, baseline, journey, { ...run, waits });
    const [failure] = failuresOf(tried, run.policy);
    const trouble =
      tried.fault?.message ?? (failure && `${failure.tool ?? 'the page'}: ${withGateway(failure).message}`);
    if (trouble === undefined || earlier.length >= (run.retries ?? 0)) return { ...tried, earlier };
    if (!cannotWriteTwice(session, baseline, tried)) return { ...tried, earlier, unsafeToRetry: true };
    earlier.push(trouble);
  }
}
