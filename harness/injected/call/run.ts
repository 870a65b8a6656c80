import { LIMITS } from '../../util/limits.js';
import type { Ending } from '../protocol.js';
import type { CatalogueEntry } from '../runtime/catalogue.js';
import { describeError } from '../work/errors.js';
import { beginTask, enter } from '../work/owner.js';

/** A result as Chrome hands it to an agent. A circular one throws, as it does there. */
export function serialize(value: unknown): string {
  const raw =
    (typeof value === 'object' && value !== null ? JSON.stringify(value) : undefined) ?? String(value);
  if (raw.length > LIMITS.resultCharacters) {
    throw new Error(
      `The result has ${raw.length} characters, over the harness's limit of ${LIMITS.resultCharacters}.`,
    );
  }
  return raw;
}

/** One run of one tool. It ends once: whatever is learned first stands. */
export class Run {
  readonly task = beginTask();
  readonly abort = new AbortController();
  ending: Ending | 'stale' | undefined;
  /** Node has given up waiting, so the reply must not wait for the page to settle. */
  stopped = false;

  constructor(readonly entry: CatalogueEntry) {}

  end(ending: Ending | 'stale'): void {
    if (this.ending) return;
    this.ending = ending;
    this.task.answered = true;
    this.resume();
  }

  fail(error: unknown, outcome: Ending['outcome'] = 'threw'): void {
    this.end({ outcome, error: describeError(error) });
  }

  /** Goes on as this run's code, and wakes whoever waits for it. */
  resume(): void {
    enter({ task: this.task, spentMs: 0 });
  }

  stop(outcome: 'timed-out' | 'cancelled'): void {
    this.stopped = true;
    if (this.ending) return this.resume();
    this.end({ outcome });
    this.abort.abort();
  }

  async execute(input: object, { context, handle } = this.entry): Promise<unknown> {
    // Some runtimes take only an object and some only its JSON. This is both, so nothing is tried twice.
    const json = JSON.stringify(input);
    const either = Object.defineProperty({ ...input }, Symbol.toPrimitive, { value: () => json });
    return await context.executeTool(handle, either, { signal: this.abort.signal });
  }
}
