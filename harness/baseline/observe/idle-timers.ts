/** The timers and pushes that one tool's calls have waited for, on one kind of page. They are known by signature. */
export class IdleTimers {
  readonly #vainWaits = new Map<string, number>();
  readonly #late = new Set<string>();

  /** `grace`: how many more waits in vain one gets after it has brought something. */
  constructor(private readonly grace: number) {}

  note(awaited: string[], broughtSomething: boolean, waits = 1): void {
    for (const signature of new Set(awaited)) {
      if (broughtSomething) this.#late.add(signature);
      this.#vainWaits.set(signature, (this.#vainWaits.get(signature) ?? 0) + waits);
    }
    if (broughtSomething) this.noteUseful(awaited);
  }

  noteUseful(signatures: string[]): void {
    for (const signature of signatures) this.#vainWaits.set(signature, -this.grace);
  }

  /** Those that brought nothing in so many waits, or that have drawn for this call and never drew after a call's end. */
  after(waits: number, haveDrawn: string[] = []): string[] {
    const isDone = (signature: string) => haveDrawn.includes(signature) && !this.#late.has(signature);
    return [...this.#vainWaits].flatMap(([signature, count]) =>
      count >= waits || isDone(signature) ? signature : [],
    );
  }
}
