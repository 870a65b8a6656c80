import { setTimeout as delay } from 'node:timers/promises';
import { escapeLinks } from '../../journey/links.js';
import type { Player } from '../../journey/player.js';
import { groupBy, unique } from '../../util/lists.js';
import { quoted } from '../effects/wording.js';
import type { JourneyContext } from '../observe/journey-context.js';
import type { Normaliser } from '../observe/observed-call.js';
import type { ObservedCall, ObservedJourney, Reloaded } from '../observe/observed-call.js';
import { readAgain, readPageAtRest, reloadPage } from '../observe/reload.js';
import type { JourneyComparison } from './comparison.js';
import { type EffectWaits, LONGEST_WAIT_MS, LOOK_AGAIN_MS } from './effect-waits.js';
import { couldHaveMoved, drawsAsRow, findMovedFacts } from './moved-facts.js';

/** What is compared once a journey's steps are taken: whether its writes lasted, and where missing facts went. */
export class AfterJourney {
  /** By step, the page on which a call was confirmed on screen. */
  readonly confirmedAt = new Map<number, string>();

  constructor(
    private readonly comparison: JourneyComparison,
    private readonly context: JourneyContext,
    private readonly player: Player,
    private readonly normaliser: Normaliser,
    private readonly waits: EffectWaits,
  ) {}

  /** Adds to `observed` what the reloaded page and the server's state show of the journey's writes, and compares it. */
  async compareLasting(url: string, observed: ObservedJourney, toolWaitMs: number): Promise<void> {
    const { comparison, context, normaliser } = this;
    const { steps } = comparison.journey;
    if (steps.some(({ did }) => did?.lasts)) await this.#reload(url, observed, toolWaitMs);
    if (context.readState && steps.some(({ did }) => did?.state !== undefined))
      observed.state = normaliser.reading(await context.readState());
    for (const [number, losses] of comparison.losses()) {
      const { call } = observed.steps[number - 1] as ObservedCall;
      comparison.note(number, losses, call.input);
      const lost = losses.flatMap(({ missing = [] }) => missing);
      if (drawsAsRow(call, lost)) this.confirmedAt.delete(number);
      else if (this.confirmedAt.has(number)) this.confirmedAt.set(number, url);
    }
  }

  async #reload(url: string, observed: ObservedJourney, toolWaitMs: number): Promise<void> {
    const { comparison, context, player, normaliser } = this;
    const { webmcp } = context;
    if (webmcp.page.url() !== url) await player.act({ goto: escapeLinks(url) as string });
    // It loaded when it was recorded, so an error page is compared as any other.
    await reloadPage(player);

    const read = async () => normaliser.reading(await readPageAtRest(webmcp));
    const reloaded: Reloaded = { reading: await read(), answers: {} };
    observed.reloaded = reloaded;
    const goesOn = this.waits.begin();
    const awaited = () =>
      [...comparison.losses()].flatMap(([number, losses]) => {
        const { tool } = (observed.steps[number - 1] as ObservedCall).call;
        return losses.flatMap((one) => (one.mayStillCome ? { ...one, tool } : []));
      });
    while (goesOn(awaited(), LONGEST_WAIT_MS)) {
      await delay(LOOK_AGAIN_MS);
      reloaded.reading = await read();
    }
    const reads = [...comparison.journey.steps.entries()].filter(([, { did }]) => did?.lasts?.answer);
    reloaded.answers = await readAgain(context, player, normaliser, reads, toolWaitMs);
  }

  /** Regrades the missing facts that a page behind a link now shows. */
  async regradeMovedFacts(): Promise<void> {
    const { comparison, confirmedAt } = this;
    const open = comparison.breaking.filter(({ missing, step = 0 }) => missing && confirmedAt.has(step));
    for (const [number = 0, found] of comparison.hasDiverged ? [] : groupBy(open, ({ step }) => step)) {
      const values = unique(found.flatMap(({ missing = [] }) => missing));
      const url = confirmedAt.get(number) ?? '';
      const route =
        couldHaveMoved(values) && (await findMovedFacts(this.context, this.player, { url, values }));
      if (!route) return void confirmedAt.delete(number);
      const moved = { kind: 'fact-moved', message: `${quoted(values)} moved to the linked page ${route}.` };
      for (const one of found) Object.assign(one, moved);
    }
  }
}
