import { randomInt } from 'node:crypto';
import type { Page } from 'playwright';
import type { Config } from '../../config/config.js';
import type { WebMCP } from '../../driver/webmcp.js';
import { explore } from '../../explorer/explorer.js';
import type { ExploreOptions, Open } from '../../explorer/options.js';
import type { Exploration } from '../../explorer/exploration.js';
import type { ExploredJourney } from '../../explorer/kept-journeys.js';
import { explorationNotes } from '../../explorer/notes.js';
import { exploreOptionsOf } from '../../explorer/survey.js';
import { isSignInUrl } from '../../meaning/failure.js';
import { contextOf } from '../../records/call.js';
import type { Step } from '../../records/journey.js';
import type { Secrets } from '../../safety/secrets.js';
import type { Session, Visit } from '../../session/session.js';
import type { Json } from '../../util/json.js';
import type { Policy } from '../grade/policy.js';
import { Normaliser, type ObservedJourney } from '../observe/observed-call.js';
import { Outages } from '../observe/outages.js';
import { leftSomething } from '../observe/reload.js';
import type { BaselinePlugins } from '../rules/plugged.js';
import type { Runs } from './baseline.js';

/** A journey's runs, and the seed of the first one's random numbers. */
export interface SeededRuns extends Runs {
  seed: number;
}

export const newSeed = () => randomInt(1, 2 ** 30);

export interface ExploredRunsOptions
  extends Pick<ExploreOptions, 'afterStep' | 'needsTools' | 'guarded' | 'guardedForOthers' | 'asking'> {
  profile?: string;
  policy: Policy;
  /** False only follows links. */
  calls: boolean;
}

export interface ExploredRuns extends Pick<Exploration, 'unexercised' | 'starters'> {
  runs: SeededRuns[];
  /** The tools whose writes were not undone, each with the step of a read that the first one changed. */
  leftovers: { tool: string; witness?: Step }[];
  notes: string[];
}

function observationOf(
  { startTools, startUrl, taken }: ExploredJourney,
  state: Json | undefined,
  secrets: Secrets,
  { normalisers }: Config & BaselinePlugins,
): ObservedJourney {
  const normaliser = new Normaliser(startUrl, secrets, normalisers);
  return {
    startsAtSignIn: isSignInUrl(startUrl) || undefined,
    startTools: normaliser.tools(startTools),
    steps: taken.map(({ call, status, url, tools }, index) => {
      const moved = url !== (taken[index - 1]?.url ?? startUrl);
      return call ? normaliser.observed(call, tools) : normaliser.acted({ status, url, moved }, tools);
    }),
    state: state && normaliser.reading(state),
  };
}

/** The exploration is its journeys' first run. */
export async function exploredRuns(
  session: Session,
  { profile, policy, calls, ...options }: ExploredRunsOptions,
): Promise<ExploredRuns> {
  const { settings, secrets } = session;
  const visits = new Map<WebMCP, { seed: number; state?: Json } & Pick<Visit, 'readState'>>();
  const open: Open = (work) => {
    const randomSeed = newSeed();
    const variation = { clockShiftMs: 0, randomSeed, randomShift: 0 };
    const outages = new Outages(policy, settings.exclude);
    const prepare = (page: Page) => outages.watch(page, session.target.url);
    return session.visit(
      { profile, effects: true, variation, intent: calls ? 'writes' : 'looks', prepare },
      async ({ webmcp, readState }) => {
        visits.set(webmcp, { seed: randomSeed, readState });
        // An outage outranks what it made of the work, such as a page with no tools.
        await work(webmcp).finally(() => outages.assertNone(webmcp.calls));
      },
    );
  };
  const beforeCleanUp = async (webmcp: WebMCP) => {
    const visit = visits.get(webmcp);
    const wrote = webmcp.calls.some((call) => leftSomething({ call, tool: contextOf(call).tool }));
    if (visit && wrote) visit.state = await visit.readState?.();
  };
  const exploration = await explore(open, {
    ...exploreOptionsOf(session),
    ...options,
    ...(!calls && { budget: 0 }),
    tours: true,
    beforeCleanUp,
    onCall: ({ tool, outcome }) => settings.progress?.(`Exploring ${tool}: ${outcome}`),
  });
  const runs = exploration.journeys
    .filter(({ startTools, taken }) => taken.length > 0 || (calls && startTools.length > 0))
    .map((explored) => ({
      journey: explored.journey,
      first: observationOf(explored, visits.get(explored.webmcp)?.state, secrets, settings),
      seed: visits.get(explored.webmcp)?.seed ?? newSeed(),
    }));
  const unexercised = calls ? exploration.unexercised : [];
  const leftovers = exploration.leftovers.map(({ write, witness }) => ({
    tool: write.call.tool,
    witness: witness?.step,
  }));
  return {
    runs,
    unexercised,
    leftovers,
    starters: exploration.starters,
    notes: explorationNotes(exploration),
  };
}
