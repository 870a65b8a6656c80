/** The timers and pushes that one tool's calls have waited for, on one kind of page. They are known by signature. */
export class IdleTimers {
  readonly #vainWaits = new Map<string, number>();
  readonly #fruitful = new Set<string>();

  note(awaited: string[], broughtSomething: boolean, waits = 1): void {
    for (const signature of new Set(awaited)) {
      if (broughtSomething) this.#fruitful.add(signature);
      else this.#vainWaits.set(signature, (this.#vainWaits.get(signature) ?? 0) + waits);
    }
  }

  /** Those that never brought anything, in at least this many waits. */
  after(waits: number): string[] {
    return [...this.#vainWaits]
      .filter(([signature, count]) => count >= waits && !this.#fruitful.has(signature))
      .map(([signature]) => signature);
  }
}
