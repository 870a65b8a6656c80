import type { WebMCP } from '../../driver/webmcp.js';
import { PUSH } from '../../injected/protocol.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import { pageKindOf, routeOfUrl } from '../../meaning/routes.js';
import { type Call, contextOf } from '../../records/call.js';
import type { Activity } from '../../records/effects.js';
import { inBoth, unique } from '../../util/lists.js';
import { withMeanwhile } from '../effects/meanwhile.js';

/** Where a call is known to have led, and how much it wrote. */
function deedsOf({ effects, navigation }: Call): string {
  const all = effects && withMeanwhile(effects);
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
  /** By tool and kind of page, the timers that were waited for in vain. */
  readonly #idle = new Map<string, string[]>();
  /** Likewise, the page's own timers that brought nothing once. A poll may only have come early that time. */
  readonly #idleOnce = new Map<string, string[]>();

  /** Waits for all that the latest call may still do. A timer that brings nothing is soon waited for no more. */
  readonly afterStep = async (webmcp: WebMCP): Promise<void> => {
    const { latest } = webmcp;
    if (latest?.call.outcome !== 'ok') return;
    const context = contextOf(latest.call);
    const { tool, url } = context;
    const key = `${tool.name} ${pageKindOf(routeOfUrl(url).replace(/\?.*/, ''))}`;
    const skip = this.#idle.get(key) ?? [];
    const inVain = async (background: boolean) => {
      const before = extentOf(latest.call);
      const awaited = await latest.drain({ skip, background });
      // A push keeps no time, so it is always waited for.
      return extentOf(latest.call) === before ? awaited.filter((signature) => signature !== PUSH) : [];
    };
    const atFirst = deedsOf(latest.call);
    const own = await inVain(false);
    if (latest.drewLate || deedsOf(latest.call) !== atFirst) context.finishedLate = true;
    const others = claimsToRead(tool) ? [] : await inVain(true);
    const once = this.#idleOnce.get(key) ?? [];
    this.#idle.set(key, unique([...skip, ...own, ...inBoth(others, once)]));
    this.#idleOnce.set(key, unique([...once, ...others]));
    // A scheduler that the call woke may have drawn a ticker too, which then looks like the call's own work.
    const mayHoldTicker = latest.mayChange && Boolean(latest.call.effects?.seen.overwritten.length);
    const page = { key: `page ${new URL(webmcp.page.url()).pathname}`, periodMs: 0 };
    await this.control(webmcp, mayHoldTicker ? [page] : []);
  };

  /** For a call that is known to finish late. It stays so marked when a check's run becomes the recording. */
  async awaitOwnTimers({ latest }: WebMCP): Promise<void> {
    const awaited = await latest?.drain({ skip: [], background: false });
    if (latest && awaited?.length) contextOf(latest.call).finishedLate = true;
  }

  /** Leaves the page alone to see which of the changes during the latest call are its own, and takes those out. */
  async control(webmcp: WebMCP, suspected: Activity[] = []): Promise<void> {
    const { latest } = webmcp;
    const activities = [...suspected, ...(latest?.call.effects?.meanwhile?.activities ?? [])];
    const unknown = activities.filter(({ key }) => !this.#noise.has(key) && !this.#answering.has(key));
    if (latest && unknown.length > 0) {
      for (const key of await latest.recurring(unknown)) this.#noise.add(key);
      for (const { key } of unknown) this.#answering.add(key);
    }
    const known = webmcp.noise.size;
    for (const key of this.#noise) webmcp.noise.add(key);
    if (webmcp.noise.size > known) await latest?.retell(0);
  }
}
