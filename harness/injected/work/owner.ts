// Whose code is running? Browsers do not say, so each callback carries the owner that scheduled it.
import { background, type PageTimer } from './background.js';
import { Task } from './task.js';

export interface Owner {
  task: Task;
  spentMs: number;
  /** The slowest of the page's own timers that led to this code. */
  timer?: PageTimer;
  /** The task that was the latest when the first of those timers was set. */
  timerSetDuring?: Task;
  /** When the first of the timers and requests that led to this code was started. */
  scheduledAt?: number;
}

/** Promise chains longer than this, with no timer or request between, fall back to the latest task. */
export const MICROTASK_DEPTH = 32;
/** Work that goes on for longer is a loop, and belongs to the page. */
const LOOP_MS = 10_000;

export const startup = new Task(200);
startup.answered = true;

let latest = startup;
let running: Owner | undefined;
const entered = new Set<Task>();

/** The page's own work after its start, which nothing waits for. */
export const BACKGROUND: Owner = { task: startup, spentMs: Infinity };

/** A message from a server or a worker is the latest call's only if that has asked for one. */
function isPush(): boolean {
  const { type, target } = (Reflect.get(window, 'event') ?? {}) as Partial<Event>;
  if (!target || latest === startup) return false;
  if (latest.peers.has(target)) return target instanceof WebSocket && latest.answered;
  return (
    target instanceof EventSource ||
    (type === 'message' && target !== window && !(target instanceof MessagePort))
  );
}

function runningOwner(): Owner {
  return running ?? (isPush() ? BACKGROUND : { task: latest, spentMs: 0 });
}

export function currentOwner(): Owner {
  const owner = runningOwner();
  return owner.task.answered ? owner : { task: owner.task, spentMs: 0 };
}

export function currentTask(): Task {
  return runningOwner().task;
}

export function latestTask(): Task {
  return latest;
}

/** Code of unknown origin, such as an event handler, is taken to be this task's from now on. */
export function beginTask(): Task {
  latest = new Task();
  return latest;
}

/** The owner of work that the running code schedules `delayMs` ahead. */
export function after({ task, spentMs, ...timers }: Owner, delayMs: number): Owner {
  return {
    task: spentMs > LOOP_MS ? startup : task,
    spentMs: spentMs + delayMs,
    scheduledAt: performance.now(),
    ...timers,
  };
}

/** Whether this is the first turn of a timer that a call set, such as the one that takes its toast away. */
export function isCallsTimer({ task, spentMs, timer }: Owner): boolean {
  return task !== startup && timer !== undefined && spentMs < 2 * timer.delayMs;
}

/** Makes `owner` the owner of the running code and of the promise callbacks that follow it. */
export function enter(owner: Owner): void {
  const turn = { ...owner };
  running = turn;
  if (owner.task === startup) background.noteTurn();
  entered.add(owner.task);
  let depth = 0;
  const tick = () => {
    if (running !== turn) return;
    if (++depth < MICROTASK_DEPTH) return void Promise.resolve().then(tick);
    running = undefined;
    // Only now is it known whether the callbacks started more work.
    for (const task of entered) task.progress.notify();
    entered.clear();
  };
  void Promise.resolve().then(tick);
}

/** Holds the running code's task. Call the result when the work is done, to go on as its owner. */
export function suspend(delayMs = 0): () => void {
  const owner = after(currentOwner(), delayMs);
  const release = owner.task.hold(owner.spentMs);
  return () => {
    release();
    enter(owner);
  };
}

/** The same promise, held as work of the running code's task. */
export function follow<Value>(promise: Promise<Value>, delayMs = 0): Promise<Value> {
  return promise.finally(suspend(delayMs));
}

/** Lets the browser run the tasks that it has queued. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
