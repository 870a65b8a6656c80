import type { WebMCP } from '../../driver/webmcp.js';
import { REQUEST } from '../../injected/protocol.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import { pageKindOf, routeOfUrl } from '../../meaning/routes.js';
import { type Call, contextOf } from '../../records/call.js';
import type { Activity } from '../../records/effects.js';
import { inBoth, subtract } from '../../util/lists.js';
import { withConcurrent } from '../effects/concurrent.js';
import { isTimeless } from '../effects/view.js';
import { IdleTimers } from './idle-timers.js';

const CLOCK_TICK_MS = 1000;
/** A poll that comes this long after a call has not come too early. */
const AMPLE_MS = 2000;

/** The call's navigation and its numbers of writes, as a text to compare before and after a wait. */
function deedsOf({ effects, navigation }: Call): string {
  const all = effects && withConcurrent(effects);
  return JSON.stringify([
    navigation,
    all?.requests.filter(({ writes }) => writes).length,
    all?.storage.length,
  ]);
}

/** The texts that came and went during it, apart from those that tell the time. */
function textsOf({ effects }: Call): string[] {
  const { appeared = [], revealed = [], disappeared = [] } = effects ? withConcurrent(effects).seen : {};
  return [...appeared, ...revealed, ...disappeared].filter(isTimeless);
}

/** A timer that draws only such texts as "5 seconds ago" need not be watched for its next tick. */
function isClock({ periodMs, texts = [] }: Activity): boolean {
  return periodMs > 0 && texts.length > 0 && !texts.some(isTimeless);
}

/** What one tool's calls have shown on one kind of page. */
interface Habits {
  own: IdleTimers;
  /** The page's timers, pushes and requests. */
  others: IdleTimers;
}

/** Learns what the pages of one site do by themselves, and how long their calls take to finish. */
export class PatientWatch {
  /** The keys of the activities that come again when the page is left alone. */
  readonly #noise = new Set<string>();
  /** Those that did not, and the pages that have been left alone once. */
  readonly #answering = new Set<string>();
  readonly #habits = new Map<string, Habits>();
  /**
   * The timers that were seen to run out and only take something off the screen, as a toast's does. Other tools' calls
   * may run these early. Any other timer may be a time limit that a late reply would cancel.
   */
  readonly #dismissals = new Set<string>();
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
    const { call } = latest;
    const context = contextOf(call);
    const habits = this.#habitsOf(call);
    const answeredAt = performance.now();
    const skip = [...habits.own.after(1), ...habits.others.after(this.#vainWaitsForOthers, latest.drawnBy)];

    const [deeds, atFirst] = [deedsOf(call), textsOf(call)];
    const own = await latest.drain({ skip, background: false });
    const withOwn = subtract(textsOf(call), atFirst);
    const { drawnLate } = latest;
    const actedLate = deedsOf(call) !== deeds;
    const others = claimsToRead(context.tool) ? [] : await latest.drain({ skip, background: true });
    const waits = performance.now() - answeredAt < AMPLE_MS ? 1 : 2;

    // A scheduler that the call woke may have drawn a ticker too, which then looks like the call's own work.
    const mayHoldTicker = latest.mayChange && Boolean(call.effects?.seen.overwritten.length);
    const page = { key: `page ${new URL(webmcp.page.url()).pathname}`, periodMs: CLOCK_TICK_MS };
    const { activities = [] } = call.effects?.concurrent ?? {};
    await this.#control(webmcp, mayHoldTicker ? [page, ...activities] : activities, true);

    // By now the page's tickers are known, and no longer count as drawn by the call.
    const cameLate = subtract(textsOf(call), atFirst);
    const { requests = [], storage = [] } = call.effects?.concurrent ?? {};
    const othersWrote = requests.length + storage.length > 0 || (!actedLate && deedsOf(call) !== deeds);
    if (actedLate || inBoth(drawnLate, latest.drawnLate).some(isTimeless)) context.finishedLate = true;
    habits.own.note(own, actedLate || inBoth(cameLate, withOwn).length > 0 ? own : []);
    // Late text is put down to whatever drew, so that a push does not make a slow clock worth waiting for.
    const drawers = inBoth(others, latest.drawnBy).length > 0 ? [...latest.drawnBy, REQUEST] : others;
    const causes = othersWrote ? others : subtract(cameLate, withOwn).length > 0 ? drawers : [];
    habits.others.note(others, causes, waits);
    if (latest.drawnBy.length > 0) habits.others.noteEarly([...latest.drawnBy, REQUEST]);
  };

  /** For a call that is known to finish late. It stays so marked when a check's run becomes the recording. */
  async awaitOwnTimers(webmcp: WebMCP): Promise<void> {
    const { latest } = webmcp;
    const awaited = await latest?.drain({ skip: [], background: false });
    if (latest && awaited?.length) contextOf(latest.call).finishedLate = true;
  }

  /**
   * For any other call of a check. A timer may have gained a write, so each is waited for until it once writes nothing.
   * True when there was something to wait for.
   */
  async awaitNewTimers(webmcp: WebMCP): Promise<boolean> {
    const { latest } = webmcp;
    if (!latest) return false;
    const { call } = latest;
    const { own } = this.#habitsOf(call);
    const [deeds, requests] = [deedsOf(call), call.effects?.requests.length];
    const hasten = [...this.#dismissals];
    const awaited = await latest.drain({ skip: own.after(1), hasten, background: false });
    const acted = deedsOf(call) !== deeds;
    own.note(awaited, acted ? awaited : []);
    if (!acted && call.effects?.requests.length === requests && !latest.drawnLate.some(isTimeless))
      for (const signature of inBoth(awaited, latest.ownTimersThatDrew)) this.#dismissals.add(signature);
    return awaited.length > 0;
  }

  #habitsOf(call: Call): Habits {
    const key = `${call.tool} ${pageKindOf(routeOfUrl(contextOf(call).url).replace(/\?.*/, ''))}`;
    const habits = this.#habits.get(key) ?? { own: new IdleTimers(), others: new IdleTimers() };
    this.#habits.set(key, habits);
    return habits;
  }

  /** Watches the idle page to learn which of these it does by itself, and removes them from the latest call's effects. */
  control(webmcp: WebMCP, activities: Activity[]): Promise<void> {
    return this.#control(webmcp, activities, false);
  }

  /** Until the call `isOver`, what changes for the first time may still be its effect. */
  async #control(webmcp: WebMCP, activities: Activity[], isOver: boolean): Promise<void> {
    const { latest } = webmcp;
    for (const { key } of activities.filter(isClock)) this.#noise.add(key);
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
