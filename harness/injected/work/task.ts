import { Signal } from '../../util/signal.js';

interface Work {
  dueMs: number;
  signature: string;
  /** Runs a timer before it is due. */
  runNow?: () => void;
}

/** A call, or the page's own start-up, with all the work that it set off. */
export class Task {
  readonly progress = new Signal();
  readonly errors: unknown[] = [];
  /** The workers and sockets that it has sent to. */
  readonly peers = new Set<unknown>();
  /** How many pieces of work it has started. */
  begun = 0;
  interactions = 0;
  downloads = 0;
  scrolled = false;
  /** While the tool has not answered, the time that it spends does not count against its timers. */
  answered = false;
  /** It follows a link, or submits a form that is allowed only as a read. */
  blocksWrites = false;
  /** Runs before a slow timer, which may take away what the call showed. */
  beforeSlowTimer: (() => void) | undefined;
  /** Runs before work that a call does not wait for: a long timer, or a request that takes too long. */
  beforeLateWork: (() => void) | undefined;
  readonly #pending = new Set<Work>();

  /** An endless animation loop should hold up a page's start for a few frames only. */
  constructor(readonly frameCostMs = 16) {}

  /** Notes unfinished work. `dueMs` sums the delays that lead to it, so load does not change what is awaited. */
  hold(dueMs: number, signature = '', runNow?: Work['runNow']): () => void {
    const work = { dueMs, signature, runNow };
    this.begun++;
    this.#pending.add(work);
    return () => this.#pending.delete(work);
  }

  /** The signatures of the work that is due within the horizon. Only slow timers have one that is not empty. */
  pending(horizonMs: number): string[] {
    return [...this.#pending].filter(({ dueMs }) => dueMs <= horizonMs).map(({ signature }) => signature);
  }

  /** Runs the timer of these signatures that is due first. */
  hasten(signatures: string[]): void {
    const timers = [...this.#pending].filter(({ signature }) => signatures.includes(signature));
    timers.sort((a, b) => a.dueMs - b.dueMs)[0]?.runNow?.();
  }

  isIdle(horizonMs: number): boolean {
    return this.pending(horizonMs).length === 0;
  }
}
