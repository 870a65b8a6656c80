import { isDeepStrictEqual } from 'node:util';
import { failureOf } from '../driver/errors.js';
import { routeOfUrl } from '../meaning/routes.js';
import { type Call, contextOf } from '../records/call.js';
import { type CleanUpStep, isCall, type Journey } from '../records/journey.js';
import { summaryOf } from '../util/errors.js';
import { finishBeforeExit } from '../util/interrupt.js';
import { leaves } from '../util/json.js';
import { escapeLinks, linksOfStep, SENT } from './links.js';
import type { Player } from './player.js';

/** A step of a clean-up that did not work. */
export interface NotUndone {
  step: CleanUpStep;
  reason: string;
  call?: Call;
}

type Plan = Pick<Journey, 'steps' | 'cleanUp'>;

/** Whether the server took a write of the call's. That needs undoing even if the call then failed. */
export function reachedServer({ effects }: Call): boolean {
  return [...(effects?.requests ?? []), ...(effects?.concurrent?.requests ?? [])].some(
    ({ writes, failure }) => writes && !failure,
  );
}

async function undo(player: Player, step: CleanUpStep, { steps }: Plan): Promise<Call | undefined> {
  const { webmcp, named, scope } = player;
  const done = named.get(step.undoes);
  if (!done || (failureOf(done) !== null && !reachedServer(done))) return undefined;
  scope[SENT] = done.input;
  const open = async (route: string, tool: string) => {
    const isThere = routeOfUrl(webmcp.page.url()) === route;
    if (isThere && (await webmcp.tools()).some(({ name }) => name === tool)) return;
    const goto = escapeLinks(new URL(route, contextOf(done).url).href) as string;
    if ((await player.act({ goto, by: 'explorer' })) === null) await player.act({ reload: true });
  };
  const home = routeOfUrl(contextOf(done).url);
  // A journey that was cut right after a write has yet to make the read that names its row.
  const links = linksOfStep(step);
  for (const read of steps.filter(isCall).filter(({ as = '' }) => links.includes(as) && !named.has(as))) {
    await open(home, read.call);
    await player.take(read);
  }
  const input = player.resolve(step.input);
  // The journey has removed the row itself, and a server may give its id to the next row.
  const isGone = webmcp.calls
    .slice(webmcp.calls.indexOf(done) + 1)
    .some(
      (call) =>
        call.tool === step.call &&
        call.tool !== done.tool &&
        failureOf(call) === null &&
        [...leaves(input)].length > 0 &&
        isDeepStrictEqual(call.input, input),
    );
  if (isGone) return undefined;
  await open(step.page === undefined ? home : routeOfUrl(String(player.resolve(step.page))), step.call);
  return await player.take({ ...step, by: 'explorer' });
}

/** Takes back those of the journey's calls that the player has made. No step that fails keeps it from the next. */
export async function cleanUp(player: Player, journey: Plan): Promise<NotUndone[]> {
  const left: NotUndone[] = [];
  for (const step of journey.cleanUp ?? []) {
    try {
      const call = await undo(player, step, journey);
      const reason = call && failureOf(call);
      if (call && typeof reason === 'string') left.push({ step, reason, call });
    } catch (error) {
      left.push({ step, reason: summaryOf(error) });
    }
  }
  return left;
}

/** Remembers the calls to undo as they are now, since later calls may take their names. The result cleans up. */
export function cleanUpLater(player: Player, plan: Plan): () => Promise<NotUndone[]> {
  const then = (plan.cleanUp ?? []).flatMap(({ undoes }) => {
    const call = player.named.get(undoes);
    return call ? [[undoes, call] as const] : [];
  });
  return () => {
    for (const [as, call] of then) player.name({ as }, call);
    return cleanUp(player, plan);
  };
}

/** Runs the journey by `work`, and then its clean-up, however that ends: also by a fault or by Ctrl-C. */
export function withCleanUp(player: Player, journey: Plan, work: () => Promise<void>): Promise<string[]> {
  const run = async () => {
    let left: NotUndone[] = [];
    await work().finally(async () => {
      left = await cleanUp(player, journey);
    });
    return left.map(({ step, reason }) => `${player.named.get(step.undoes)?.tool} (${step.call}: ${reason})`);
  };
  return journey.cleanUp ? finishBeforeExit(run()) : run();
}
