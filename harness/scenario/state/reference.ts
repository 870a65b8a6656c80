import { Policy } from '../../baseline/grade/policy.js';
import type { Config } from '../../config/config.js';
import type { WebMCP } from '../../driver/webmcp.js';
import { isStop } from '../../journey/player.js';
import { routeOfUrl } from '../../meaning/routes.js';
import { frameNameOf } from '../../records/tool.js';
import { quietTools } from '../../session/first-tools.js';
import { HarnessError } from '../../util/errors.js';
import { merged, unique } from '../../util/lists.js';
import { clip } from '../../util/text.js';
import { titleOf } from '../failure.js';
import { type References, type ScenarioContext, ScenarioPlayer } from '../play.js';
import {
  isModelStep,
  isPersonStep,
  promptsOf,
  type ReferenceStep,
  type Scenario,
  type ScenarioStep,
} from '../scenario.js';
import { changesOf, compareState, type ExpectedState, expectedStateOf, looksSame } from './expected-state.js';
import { type Asking, isOffRoute, isReader, type Probe, probesFor, type OfferedReader } from './probes.js';
import { serverWritesOf, type StateSnapshot } from './snapshot.js';

/** Runs the work on the scenario's start page, in a fresh context after `reset`, with effects watched. */
export type FreshVisit = <Result>(work: (webmcp: WebMCP) => Promise<Result>) => Promise<Result>;

/** Two runs may agree on a random value by luck. So many reads with no write between them show which values vary. */
const CONTROL_READINGS = 6;

type ReferenceSettings = Omit<ScenarioContext, 'webmcp' | 'conversation' | 'references'> &
  Pick<Config, 'reset' | 'ignore'>;

interface ReferenceRun {
  snapshot: StateSnapshot;
  /** The control's second reading, such as a model's run would get. */
  onRoutes?: StateSnapshot;
  probes: Probe[];
}

/** A step of the reference failed, which is the page's fault until shown otherwise. */
class BrokenReference extends Error {}

/** What each `sameStateAs` of the scenario expects. It throws for one that could not tell a good run from an idle one. */
export async function referencesOf(
  scenario: Scenario,
  visit: FreshVisit,
  settings: ReferenceSettings,
): Promise<References> {
  const references: References = new Map();
  for (const step of promptsOf(scenario)) {
    const steps = step.expect?.sameStateAs;
    if (!steps) continue;
    const before = scenario.steps.slice(0, scenario.steps.indexOf(step)).flatMap(withoutChecks);
    const run = (own: ReferenceStep[], probes?: Probe[]) =>
      visit((webmcp) => runReference(before, own, probes, { ...settings, webmcp, conversation: null }));
    try {
      references.set(step, await expectedOf(steps, run, scenario.name, settings));
    } catch (error) {
      if (!(error instanceof BrokenReference)) throw error;
      references.set(step, { problems: [error.message] });
    }
  }
  return references;
}

/** An earlier step without its checks. A prompt is replaced by its own reference or its expected calls. */
function withoutChecks(step: ScenarioStep): ScenarioStep[] {
  const { outcome, status, lacks, calls, sameStateAs } = step.expect ?? {};
  if (isModelStep(step)) return [{ ...step, expect: merged({}, { calls, sameStateAs }) }];
  return 'call' in step || isPersonStep(step)
    ? [{ ...step, expect: merged({}, { outcome, status, lacks }) }]
    : [];
}

async function expectedOf(
  steps: ReferenceStep[],
  run: (steps: ReferenceStep[], probes?: Probe[]) => Promise<ReferenceRun>,
  name: string,
  { reset, ignore }: ReferenceSettings,
): Promise<ExpectedState> {
  const first = await run(steps);
  const second = await run(steps);
  // It comes last, so that it shows what a server has kept of the other two.
  const { snapshot: control, onRoutes } = await run([], first.probes);
  const routes = second.probes.map(({ route }) => route);
  const moved = first.probes.map(({ route }) => route).filter((route) => !routes.includes(route));
  const { ignoresPath } = new Policy({
    ignore: ignore?.filter((entry) => typeof entry === 'string' || !entry.kind),
  });
  const state = expectedStateOf(first.probes, [first.snapshot, second.snapshot], control, moved, ignoresPath);
  const writes = unique(first.snapshot.calls.flatMap(serverWritesOf));
  const advice = 'If the server keeps what was written, set "reset", so that each run starts alike.';
  const kept = state.probes.filter(({ label, madeId }) => {
    const [once, twice] = [first, second].map(({ snapshot }) => snapshot.answers.get(label));
    const varying = control.varying.get(label);
    return (
      !madeId && !looksSame(once, twice, varying) && looksSame(twice, control.answers.get(label), varying)
    );
  });
  const passesIdle =
    onRoutes && compareState(state, { ...control, answers: onRoutes.answers }).problems.length === 0;
  if (changesOf(state).length === 0 || passesIdle) {
    const asked = state.probes.map(({ label }) => label).join(', ') || 'none';
    throw new HarnessError(
      `The "sameStateAs" of "${name}" changes nothing observable, so a model that did nothing would pass. ` +
        `Neither what the page stores nor what its reading tools answer (${clip(asked, 300)}) differs.` +
        (writes.length > 0 ? ` It sent ${writes.join(', ')}. ${advice}` : ''),
    );
  }
  if (kept[0] && writes.length > 0 && reset === undefined)
    throw new HarnessError(
      `In "${name}", ${kept[0].label} still shows an earlier run of "sameStateAs". ${advice}`,
    );
  return state;
}

async function runReference(
  before: ScenarioStep[],
  steps: ReferenceStep[],
  given: Probe[] | undefined,
  context: ScenarioContext,
): Promise<ReferenceRun> {
  const { webmcp } = context;
  const player = new ScenarioPlayer(context);
  const sightings = new Map<string, OfferedReader>();
  const look = async () => {
    const tools = await quietTools(webmcp);
    const route = routeOfUrl(webmcp.page.url());
    for (const tool of tools.filter(isReader))
      sightings.set(`${tool.name} ${frameNameOf(tool)}`, { tool, route });
  };
  const take = async (some: ScenarioStep[]) => {
    for (const step of some) {
      const { problems } = await player.take(step);
      if (player.skipped)
        throw new HarnessError(`"sameStateAs" cannot repeat an earlier prompt: ${player.skipped}.`);
      if (problems.length > 0)
        throw new BrokenReference(`The reference failed at ${titleOf(step)}: ${problems.join(' ')}`);
      await look();
    }
  };
  await look();
  await take(before);
  const start = webmcp.calls.length;
  await take(steps);
  // A form would leave the page to answer.
  const readers = [...sightings.values()].filter(({ tool }) => tool.kind === 'script' && !tool.debugging);
  const probes = given ?? probesFor(readers, steps);
  const read = (asking: Asking) =>
    player.snapshot(probes, webmcp.calls.slice(start), asking).catch((error: unknown) => {
      throw isStop(error) ? new BrokenReference(`After the reference: ${error.message}`) : error;
    });
  const snapshot = await read({ times: given ? CONTROL_READINGS : 1 });
  return {
    probes,
    snapshot,
    onRoutes: given && isOffRoute(probes, webmcp) ? await read({ onRoutes: true }) : undefined,
  };
}
