import { SHORT_TIMERS_MS } from '../protocol.js';
import { background } from './background.js';
import type { Task } from './task.js';

/** A request that is open for longer after the tool has answered is taken to be a long poll. */
const LONGEST_SETTLE_MS = 5000;

/** Waits for a task's requests and short timers, and for the frames and schedulers that draw for it. */
export async function settleTask(task: Task, isCutShort: () => boolean): Promise<void> {
  const idle = () =>
    task.progress.until(() => isCutShort() || task.isIdle(SHORT_TIMERS_MS), LONGEST_SETTLE_MS);
  if (!(await idle())) task.beforeLateWork?.();
  else if (!isCutShort() && background.isAtWork) await background.sharedWork(task).then(idle);
}
