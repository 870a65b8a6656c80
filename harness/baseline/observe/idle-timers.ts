/** A ticker may seem to draw for a call by chance, which earns it only so many more waits. */
const EXTRA_WAITS = 2;

/** The timers and pushes that one tool's calls have waited for, on one kind of page. They are known by signature. */
export class IdleTimers {
  readonly #vainWaits = new Map<string, number>();
  /** Each of these has had an effect after a call's end, and is always waited for. */
  readonly #late = new Set<string>();

  /** `causes` are those among the awaited that had an effect. */
  note(awaited: string[], causes: string[], waits = 1): void {
    for (const signature of new Set(awaited)) {
      if (causes.includes(signature)) this.#late.add(signature);
      else this.#vainWaits.set(signature, (this.#vainWaits.get(signature) ?? 0) + waits);
    }
  }

  /** These drew before a call's end. On a busy machine they may come after the next one's. */
  noteEarly(signatures: string[]): void {
    for (const signature of signatures) this.#vainWaits.set(signature, -EXTRA_WAITS);
  }

  /** The signatures to skip: those that were awaited `waits` times with no effect, or have already drawn for this call. */
  after(waits: number, haveDrawn: string[] = []): string[] {
    return [...this.#vainWaits]
      .filter(
        ([signature, count]) =>
          !this.#late.has(signature) && (count >= waits || haveDrawn.includes(signature)),
      )
      .map(([signature]) => signature);
  }
}
