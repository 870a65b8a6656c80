import { Signal } from '../../util/signal.js';
import { LONG_TIMERS_MS, PUSH, REQUEST } from '../protocol.js';
import type { Task } from './task.js';

// The page's own machinery, through which a call's effect may come late: loops, polling, pushes and workers.

/** How long a server or a worker is given to push what a call has caused. */
const PUSH_MS = 1200;
const LONGEST_REQUEST_MS = 2000;
const LONGEST_FRAMES_MS = 250;
const LONGEST_RENDER_MS = 1000;
const FRAMES_MS = 40;

/** All the timers of one callback and delay. */
export interface PageTimer {
  signature: string;
  delayMs: number;
  /** It is an interval, or was set more than once. */
  recurs: boolean;
}

type Work = 'frame' | 'message' | 'throttle' | 'request' | 'connection';

/** What the page has under way. Each `begin` gives the function that ends it. */
class Background {
  readonly #changes = new Signal();
  readonly #counts: Record<Work, number> = { frame: 0, message: 0, throttle: 0, request: 0, connection: 0 };
  readonly #timers = new Set<{ timer: PageTimer; since: number }>();
  /** The frames that calls have asked for. */
  readonly #animations = new Set<{ task: Task }>();
  readonly #activities = new Set<string>();

  #turns = 0;

  noteTurn(): void {
    this.#turns++;
  }

  /** Gives the function that says whether the page's own code may have run since. */
  watchTurns(): () => boolean {
    const turns = this.#turns;
    return () => this.#turns > turns || this.#counts.connection > 0;
  }

  begin(work: Work): () => void {
    this.#counts[work]++;
    let isOver = false;
    return () => {
      if (!isOver) this.#counts[work]--;
      isOver = true;
      this.#changes.notify();
    };
  }

  beginTimer(timer: PageTimer): () => void {
    const live = { timer, since: performance.now() };
    if (timer.delayMs <= LONG_TIMERS_MS) this.#timers.add(live);
    return () => this.#timers.delete(live);
  }

  beginAnimation(task: Task): () => void {
    const frame = { task };
    this.#animations.add(frame);
    return () => this.#animations.delete(frame);
  }

  get isAtWork(): boolean {
    return this.#timers.size + this.#animations.size > 0 || Object.values(this.#counts).some(Boolean);
  }

  noteActivity(key: string): void {
    if (this.#activities.size < 1000) this.#activities.add(key);
  }

  takeActivities(): string[] {
    const keys = [...this.#activities];
    this.#activities.clear();
    return keys;
  }

  /** A scheduler or a frame loop that was already running draws for the call too. */
  async sharedWork(call: Task): Promise<void> {
    if (this.#counts.frame > 0) await nextFrames();
    for (const work of ['message', 'throttle', 'message'] as const)
      await this.#changes.until(() => this.#counts[work] === 0, LONGEST_RENDER_MS);
    // An animation library has one loop for all. One that an earlier call woke also fades in what this call drew.
    const end = performance.now() + LONGEST_RENDER_MS;
    while ([...this.#animations].some(({ task }) => task !== call) && performance.now() < end)
      await nextFrames();
  }

  /** Waits until each timer and connection has had its turn, and gives their signatures. */
  async cycle(skip: string[]): Promise<string[]> {
    const answered = () => this.#changes.until(() => this.#counts.request === 0, LONGEST_REQUEST_MS);
    const hadRequest = this.#counts.request > 0 && !skip.includes(REQUEST);
    // An answer that is on its way may be from before the call, and its next timer is not set yet.
    if (hadRequest) await answered();
    const turns = [...this.#timers].map(({ timer: { signature, delayMs }, since }) => ({
      signature,
      ms: delayMs - ((performance.now() - since) % delayMs),
    }));
    if (this.#counts.connection > 0) turns.push({ signature: PUSH, ms: PUSH_MS });
    const awaited = turns.filter(({ signature }) => !skip.includes(signature));
    if (awaited.length > 0) {
      await pause(Math.max(...awaited.map(({ ms }) => ms)) + FRAMES_MS);
      await answered();
      await pause(FRAMES_MS);
    }
    return [...awaited.map(({ signature }) => signature), ...(hadRequest ? [REQUEST] : [])];
  }
}

const nextFrame = requestAnimationFrame.bind(window);

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A page in the background draws none. */
function nextFrames(): Promise<unknown> {
  return Promise.race([
    new Promise((resolve) => nextFrame(() => nextFrame(resolve))),
    pause(LONGEST_FRAMES_MS),
  ]);
}

export const background = new Background();
