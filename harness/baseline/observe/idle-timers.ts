import { PUSH } from '../../injected/protocol.js';

/** The timers that one tool's calls have waited for in vain, on one kind of page. They are known by signature. */
export class IdleTimers {
  readonly #vainWaits = new Map<string, number>();
  /** A push keeps no time, so it is always waited for. */
  readonly #fruitful = new Set([PUSH]);

  note(awaited: string[], broughtSomething: boolean): void {
    for (const signature of new Set(awaited)) {
      if (broughtSomething) this.#fruitful.add(signature);
      else this.#vainWaits.set(signature, (this.#vainWaits.get(signature) ?? 0) + 1);
    }
  }

  /** Those that never brought anything, in at least this many waits. */
  after(waits: number): string[] {
    return [...this.#vainWaits]
      .filter(([signature, count]) => count >= waits && !this.#fruitful.has(signature))
      .map(([signature]) => signature);
  }
}
