import { within } from './deadline.js';

// Ctrl-C must not leave a journey's rows on a server.

/** How long the work under way is given to clean up. */
const GRACE_MS = 30_000;

const held = new Set<Promise<unknown>>();
let isInterrupted = false;

/** An interrupt waits for this work, which must call `stopIfInterrupted` between its steps. */
export function finishBeforeExit<Result>(work: Promise<Result>): Promise<Result> {
  held.add(work);
  return work.finally(() => held.delete(work));
}

export function stopIfInterrupted(): void {
  if (isInterrupted) throw new Error('Interrupted.');
}

/** Runs `end` once the work under way has cleaned up, or at once if there is none. */
export function afterCleanUp(end: () => void): void {
  if (held.size === 0) return end();
  isInterrupted = true;
  void within(Promise.allSettled(held), GRACE_MS).then(end);
}
