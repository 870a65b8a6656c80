import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { HarnessError, messageOf } from './errors.js';

/** Long enough to outlast a lock that a killed run left behind, which goes stale after 10 s. */
const RETRIES = { retries: 300, minTimeout: 10, maxTimeout: 50 };

/** Runs `update` while no other process does so for this file, since two at once would lose an update. */
export async function whileLocked<Result>(file: string, update: () => Result): Promise<Result> {
  const { lock } = await import('proper-lockfile');
  let unlock: () => Promise<void>;
  try {
    mkdirSync(dirname(file), { recursive: true });
    unlock = await lock(file, { realpath: false, retries: RETRIES });
  } catch (error) {
    throw new HarnessError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
  try {
    return update();
  } finally {
    await unlock();
  }
}
