import { LONG_TIMERS_MS } from '../../injected/protocol.js';
import { subtract, uniqueBy } from '../../util/lists.js';

/** How long an expected effect is waited for: while the page has work under way, and while it has none. */
export const LONGEST_WAIT_MS = LONG_TIMERS_MS + 500;
export const IDLE_WAIT_MS = 1500;
export const LOOK_AGAIN_MS = 250;

/** Something that the baseline expects, and that has not come yet. */
export interface Awaited {
  tool: string | null;
  kind: string;
  message: string;
}

const keyOf = ({ tool, kind }: Awaited) => `${tool} ${kind}`;

/** Whether to wait on for these, for up to `limitMs` from the start. */
export type GoesOn = (awaited: Awaited[], limitMs: number) => boolean;

interface Loss {
  /** How long it was awaited in vain. */
  waitedMs: number;
  /** `some`: it has come after all for another call. `all`: another call has lacked it too, and none has shown it. */
  inCalls?: 'some' | 'all';
}

/**
 * One check's waits. An effect that was awaited in vain gets the short wait in the tool's next call, as that input may
 * still have it. If it is lost there too, it gets one more look. Neither is less than twice the longest that any effect took.
 */
export class EffectWaits {
  /** By tool and kind. */
  readonly #losses = new Map<string, Loss>();
  #slowestMs = 0;

  begin(): GoesOn {
    const started = performance.now();
    let before: Awaited[] = [];
    let isNoted = false;
    return (awaited, limitMs) => {
      const waitedMs = performance.now() - started;
      const come = subtract(before, awaited, ({ message }) => message);
      if (come.length > 0) this.#slowestMs = Math.max(this.#slowestMs, waitedMs);
      for (const one of subtract(come, awaited, keyOf)) this.#noteCalls(one, 'some');
      before = awaited;
      if (awaited.some((one) => waitedMs < this.#limitFor(one, limitMs))) return true;
      if (!isNoted) for (const one of uniqueBy(awaited, keyOf)) this.#noteLoss(one, limitMs);
      isNoted ||= awaited.length > 0;
      return false;
    };
  }

  #lossOf(one: Awaited, limitMs: number): Loss | undefined {
    const loss = this.#losses.get(keyOf(one));
    return loss && loss.waitedMs >= limitMs ? loss : undefined;
  }

  #limitFor(one: Awaited, limitMs: number): number {
    const loss = this.#lossOf(one, limitMs);
    const leastMs = loss?.inCalls === 'all' ? LOOK_AGAIN_MS : IDLE_WAIT_MS;
    return loss ? Math.min(limitMs, Math.max(leastMs, 2 * this.#slowestMs)) : limitMs;
  }

  #noteLoss(one: Awaited, limitMs: number): void {
    if (this.#lossOf(one, limitMs)) this.#noteCalls(one, 'all');
    else this.#losses.set(keyOf(one), { waitedMs: limitMs });
  }

  #noteCalls(one: Awaited, inCalls: Loss['inCalls']): void {
    const loss = this.#losses.get(keyOf(one));
    if (loss && loss.inCalls !== 'some') loss.inCalls = inCalls;
  }
}
