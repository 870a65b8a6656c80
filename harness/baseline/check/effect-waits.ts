import { LONG_TIMERS_MS } from '../../injected/protocol.js';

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

/** Whether to wait on for these, for up to `limitMs` from the start. */
type GoesOn = (awaited: Awaited[], limitMs: number) => boolean;

/** One check's waits. An effect that was awaited in vain then gets the short wait, or twice the longest that any effect took. */
export class EffectWaits {
  /** By tool and kind, how long it was awaited. */
  readonly #lost = new Map<string, number>();
  #slowestMs = 0;

  begin(): GoesOn {
    const started = performance.now();
    let before: string | undefined;
    return (awaited, limitMs) => {
      const waitedMs = performance.now() - started;
      const now = awaited.map(({ message }) => message).join('\n');
      if (now !== (before ?? now)) this.#slowestMs = Math.max(this.#slowestMs, waitedMs);
      before = now;
      const keys = awaited.map(({ tool, kind }) => `${tool} ${kind}`);
      if (keys.length === 0) return false;
      if (keys.every((key) => (this.#lost.get(key) ?? 0) >= limitMs))
        return waitedMs < Math.min(limitMs, Math.max(IDLE_WAIT_MS, 2 * this.#slowestMs));
      if (waitedMs < limitMs) return true;
      for (const key of keys) this.#lost.set(key, Math.max(this.#lost.get(key) ?? 0, limitMs));
      return false;
    };
  }
}
