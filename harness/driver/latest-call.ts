import { setTimeout as delay } from 'node:timers/promises';
import type { Patience } from '../injected/protocol.js';
import type { Call } from '../records/call.js';
import type { Activity } from '../records/effects.js';
import type { Invocation } from './invocation.js';

/** How long a server's pushes are watched for. One that is slower must also say the same in both recordings. */
const CONTROL_MS = 2000;
const TICK_SLACK_MS = 300;
const POLL_MS = 100;

/** A call that has answered, and whose late effects can still be awaited. `call` is updated in place. */
export class LatestCall {
  constructor(
    readonly call: Call,
    private readonly invocation: Invocation,
  ) {}

  /** The call has work left, the page has timers, loops or connections that may yet draw or send, or it is a new page. */
  get mayChange(): boolean {
    return Boolean(this.invocation.pageEffects?.mayChange) || this.#hasLanded;
  }

  get drawnLate(): string[] {
    return this.invocation.pageEffects?.drawnLate ?? [];
  }

  get drawnBy(): string[] {
    return this.invocation.pageEffects?.drawnBy ?? [];
  }

  get ownTimersThatDrew(): string[] {
    return this.invocation.pageEffects?.ownTimersThatDrew ?? [];
  }

  /** Waits for the call to do something more, and updates it. False when nothing more can be learned. */
  async awaitMoreEffects(withinMs: number): Promise<boolean> {
    const { call } = this;
    const updated = await (this.#hasLanded
      ? this.invocation.rereadLanding(withinMs)
      : this.invocation.awaitMoreEffects(withinMs));
    if (updated)
      Object.assign(call, { ...updated, durationMs: call.durationMs, error: call.error ?? updated.error });
    return Boolean(updated);
  }

  /** Waits for all that the call may still do, and gives the signatures of what it waited for. */
  async drain(patience: Patience): Promise<string[]> {
    if (!this.mayChange || this.#hasLanded) return [];
    const awaited = await this.invocation.drain(patience);
    if (awaited.length > 0) await this.awaitMoreEffects(0);
    return awaited;
  }

  /** A cancelled call ends at once, while its tool may go on. */
  async awaitCancelledWork(): Promise<void> {
    await this.invocation.drain({ skip: [], background: false });
    await this.awaitMoreEffects(0);
  }

  /** Watches the page without calling anything, and gives the keys of the activities that happen again by themselves. */
  async recurring(activities: Activity[]): Promise<string[]> {
    const again = new Set<string>();
    const started = performance.now();
    const isOpen = ({ key, periodMs }: Activity) =>
      !again.has(key) &&
      performance.now() - started < (periodMs > 0 ? Math.max(periodMs, 1000) + TICK_SLACK_MS : CONTROL_MS);
    await this.invocation.activity();
    while (activities.some(isOpen)) {
      await delay(POLL_MS);
      for (const key of await this.invocation.activity()) again.add(key);
    }
    return [...again];
  }

  get #hasLanded(): boolean {
    return this.call.navigation?.status != null;
  }
}
