import type { WebMCP } from '../../driver/webmcp.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import { pageKindOf, routeOfUrl } from '../../meaning/routes.js';
import { type Call, contextOf } from '../../records/call.js';
import type { Activity } from '../../records/effects.js';
import { inBoth } from '../../util/lists.js';
import { withConcurrent } from '../effects/concurrent.js';
import { isTimeless } from '../effects/view.js';
import { IdleTimers } from './idle-timers.js';

const CLOCK_TICK_MS = 1000;

/** Where a call is known to have led, and how much it wrote. */
function deedsOf({ effects, navigation }: Call): string {
  const all = effects && withConcurrent(effects);
  return JSON.stringify([
    navigation,
    all?.requests.filter(({ writes }) => writes).length,
    all?.storage.length,
  ]);
}

/** That and what it showed, without what a timer only takes away again. */
function extentOf(call: Call): string {
  const { appeared, revealed } = call.effects?.seen ?? {};
  return JSON.stringify([deedsOf(call), appeared, revealed]);
}

/** Learns what the pages of one site do by themselves, and how long their calls take to finish. */
export class PatientWatch {
  /** The keys of the activities that come again when the page is left alone. */
  readonly #noise = new Set<string>();
  /** Those that did not, and the pages that have been left alone once. */
  readonly #answering = new Set<string>();
  /** By tool and kind of page: the call's own timers, and the page's. */
  readonly #idle = new Map<string, { own: IdleTimers; others: IdleTimers }>();
  /** A poll that brought nothing once may only have come early. */
  #vainWaitsForOthers = 2;

  /** From here on journeys run for the second time. Only what both runs saw is kept, so one wait in vain is enough. */
  beginRepeats(): void {
    this.#vainWaitsForOthers = 1;
  }

  /** Waits for all that the latest call may still do. A timer that brings nothing is soon waited for no more. */
  readonly afterStep = async (webmcp: WebMCP): Promise<void> => {
    const { latest } = webmcp;
    if (latest?.call.outcome !== 'ok') return;
    const context = contextOf(latest.call);
    const { tool } = context;
    const idle = this.#idleTimersOf(latest.call);
    const skip = [...idle.own.after(1), ...idle.others.after(this.#vainWaitsForOthers)];

    const [deeds, atFirst] = [deedsOf(latest.call), extentOf(latest.call)];
    const own = await latest.drain({ skip, background: false });
    const afterOwn = extentOf(latest.call);
    idle.own.note(own, afterOwn !== atFirst);
    const { drawnLate } = latest;
    const actedLate = deedsOf(latest.call) !== deeds;

    const others = claimsToRead(tool) ? [] : await latest.drain({ skip, background: true });
    // A scheduler that the call woke may have drawn a ticker too, which then looks like the call's own work.
    const mayHoldTicker = latest.mayChange && Boolean(latest.call.effects?.seen.overwritten.length);
    const page = { key: `page ${new URL(webmcp.page.url()).pathname}`, periodMs: CLOCK_TICK_MS };
    await this.#control(webmcp, mayHoldTicker ? [page] : [], true);
    // By now the page's tickers are known, and no longer count as drawn by the call.
    if (actedLate || inBoth(drawnLate, latest.drawnLate).some(isTimeless)) context.finishedLate = true;
    idle.others.note(others, extentOf(latest.call) !== afterOwn || Boolean(latest.call.effects?.concurrent));
  };

  /** For a call that is known to finish late. It stays so marked when a check's run becomes the recording. */
  async awaitOwnTimers(webmcp: WebMCP): Promise<void> {
    const { latest } = webmcp;
    const awaited = await latest?.drain({ skip: [], background: false });
    if (latest && awaited?.length) contextOf(latest.call).finishedLate = true;
  }

  /** For any other call of a check. Its timers may now send a write, so each is waited for until it once has not. */
  async awaitNewTimers(webmcp: WebMCP): Promise<void> {
    const { latest } = webmcp;
    if (!latest) return;
    const { own } = this.#idleTimersOf(latest.call);
    const before = deedsOf(latest.call);
    const awaited = await latest.drain({ skip: own.after(1), background: false });
    own.note(awaited, deedsOf(latest.call) !== before);
  }

  #idleTimersOf(call: Call) {
    const key = `${call.tool} ${pageKindOf(routeOfUrl(contextOf(call).url).replace(/\?.*/, ''))}`;
    const idle = this.#idle.get(key) ?? { own: new IdleTimers(), others: new IdleTimers() };
    this.#idle.set(key, idle);
    return idle;
  }

  /** Leaves the page alone to see which of the changes during the latest call are its own, and takes those out. */
  control(webmcp: WebMCP): Promise<void> {
    return this.#control(webmcp, [], false);
  }

  /** Until the call `isOver`, what changes for the first time may still be its effect. */
  async #control(webmcp: WebMCP, suspected: Activity[], isOver: boolean): Promise<void> {
    const { latest } = webmcp;
    const activities = [...suspected, ...(latest?.call.effects?.concurrent?.activities ?? [])];
    const unknown = activities.filter(({ key }) => !this.#noise.has(key) && !this.#answering.has(key));
    if (latest && unknown.length > 0) {
      const asked = unknown.map(({ key }) => key);
      const again = await latest.recurring(unknown);
      for (const key of isOver ? again : inBoth(again, asked)) this.#noise.add(key);
      for (const key of asked) this.#answering.add(key);
    }
    const known = webmcp.noise.size;
    for (const key of this.#noise) webmcp.noise.add(key);
    if (webmcp.noise.size > known) await latest?.awaitMoreEffects(0);
  }
}
