import type { WebMCP } from '../../driver/webmcp.js';
import { withCleanUp } from '../../journey/clean-up.js';
import { isStop, Player } from '../../journey/player.js';
import { isSignInUrl } from '../../meaning/failure.js';
import { type Action, isCall, type Journey } from '../../records/journey.js';
import type { Tool } from '../../records/tool.js';
import { readToTryAtOnce } from './claims.js';
import { stopIfInterrupted } from '../../util/interrupt.js';
import type { JourneyContext } from './journey-context.js';
import { type Acted, Normaliser, type ObservedJourney } from './observed-call.js';
import type { PatientWatch } from './patient-watch.js';
import { readAgain, readPageAtRest, readsToRepeat, reloadPage } from './reload.js';

export interface Observed extends ObservedJourney {
  /** Why the journey stopped short. */
  stop: Error | null;
  /** The calls that its clean-up failed to take back. */
  notUndone: string[];
}

/** Takes a person's step, and says where it led. */
export async function act(player: Player, { page }: WebMCP, action: Action): Promise<Acted> {
  const before = page.url();
  const status = await player.act(action);
  const typed = 'fill' in action ? player.resolve(action.fill) : undefined;
  return {
    status,
    url: page.url(),
    moved: page.url() !== before,
    mayWrite: 'fill' in action || 'click' in action,
    typed,
  };
}

/** Runs a journey as far as it goes. `startTools` are the page's, once it has gone quiet. */
export async function observe(
  journey: Journey,
  context: JourneyContext,
  startTools: Tool[],
  dayShift: number,
  watch: PatientWatch,
  firstRun?: ObservedJourney,
): Promise<Observed> {
  const { webmcp, bounds, secrets } = context;
  const normaliser = new Normaliser(webmcp.page.url(), secrets, context.normalisers);
  const player = new Player(webmcp, { bounds, secrets, dayShift, afterStep: watch.afterStep });
  await context.hideCookies();
  const observed: Observed = {
    startTools: normaliser.tools(startTools),
    steps: [],
    stop: null,
    notUndone: [],
  };
  if (isSignInUrl(webmcp.page.url())) observed.startsAtSignIn = true;
  await context.photograph?.(0);
  const left = await withCleanUp(player, journey, () =>
    takeSteps(journey, context, player, normaliser, observed, firstRun),
  );
  return { ...observed, notUndone: left.map((text) => normaliser.copy(text)) };
}

async function takeSteps(
  journey: Journey,
  context: JourneyContext,
  player: Player,
  normaliser: Normaliser,
  observed: Observed,
  firstRun: ObservedJourney | undefined,
): Promise<void> {
  const { webmcp } = context;
  try {
    for (const step of journey.steps) {
      stopIfInterrupted();
      // A tool that comes late is still one that the page offers before this step.
      if (isCall(step) && step.by === 'person') await webmcp.tool(step.call, step);
      const offered = normaliser.tools(await webmcp.tools());
      const previous = observed.steps.at(-1);
      if (previous) previous.tools = offered;
      else observed.startTools = offered;

      const done = isCall(step)
        ? {
            call: await player.take(step, undefined, {
              readNext: readToTryAtOnce(journey, firstRun, observed.steps.length),
            }),
          }
        : { acted: await act(player, webmcp, step) };
      const tools = await webmcp.tools({ settle: true });
      await context.hideCookies();
      observed.steps.push(
        done.call ? normaliser.observed(done.call, tools) : normaliser.acted(done.acted, tools),
      );
      await context.photograph?.(observed.steps.length);
    }
  } catch (error) {
    if (!isStop(error)) throw error;
    observed.stop = error;
  }
  const reads = observed.stop ? null : readsToRepeat(observed);
  if (reads && (await reloadPage(player))) {
    const reading = normaliser.reading(await readPageAtRest(webmcp));
    const steps = reads.map((index) => [index, journey.steps[index]] as const);
    observed.reloaded = { reading, answers: await readAgain(context, player, normaliser, steps, 0) };
  }
  if (reads && context.readState) observed.state = normaliser.reading(await context.readState());
}
