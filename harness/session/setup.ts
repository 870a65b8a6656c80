import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Jiti } from 'jiti';
import type { BrowserContext, Page } from 'playwright';
import type { Settings } from '../config/settings.js';
import type { Secrets } from '../safety/secrets.js';
import { LATE, within } from '../util/deadline.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { hidingCredentialsSetBy } from './credentials.js';

const SETUP_TIMEOUT_MS = 120_000;

export interface SetupArguments {
  /** It is still blank. */
  page: Page;
  context: BrowserContext;
  /** The URL of the site under test. */
  target: string;
  profile: string | undefined;
  /** The config's and the profile's, for the set-up's own requests to the target. */
  headers: Record<string, string>;
}

/** What a `setup` module exports by default. A function that it returns cleans up. */
export type Setup = (given: SetupArguments) => unknown;

export interface SetupModule {
  file: string;
  run: Setup;
  /** It says that it changes nothing on a server. */
  readOnly: boolean;
}

/** The file that a journey names by its path from the baseline's folder. */
export function setupFileOf({ setup }: { setup?: string }, { baseline = '.' }: Settings): string | undefined {
  return setup && resolve(dirname(baseline), setup);
}

/** The stack down to where the harness called. */
function ownFramesOf(error: unknown): string {
  const frames = (error instanceof Error && error.stack?.match(/\n {4}at .*/g)) || [];
  const end = frames.findIndex((frame) => /session[\\/]setup\.js:|[\\/]jiti[\\/]/.test(frame));
  return frames.slice(0, end < 0 ? undefined : end).join('');
}

/** Runs the user's code. Its failure is a fault of the run, told with the frames of that code. */
async function attempt<Result>(what: string, work: () => Result): Promise<Awaited<Result>> {
  try {
    const result = await within(Promise.resolve(work()), SETUP_TIMEOUT_MS);
    if (result !== LATE) return result;
  } catch (error) {
    throw new HarnessError(`${what} failed: ${messageOf(error)}${ownFramesOf(error)}`);
  }
  throw new HarnessError(`${what} did not end within ${SETUP_TIMEOUT_MS / 1000} s.`);
}

let loader: Promise<Jiti> | undefined;

export async function loadSetup(file: string): Promise<SetupModule> {
  if (!existsSync(file)) throw new HarnessError(`The set-up ${file} does not exist.`);
  // A cache would leave copies of the user's code, with any secret in it, in a shared folder.
  loader ??= import('jiti').then(({ createJiti }) => createJiti(import.meta.url, { fsCache: false }));
  const jiti = await loader;
  const exports = await attempt(`Loading the set-up ${file}`, () =>
    jiti.import<{ default?: unknown; readOnly?: unknown }>(resolve(file)),
  );
  const run = exports.default ?? exports;
  if (typeof run !== 'function')
    throw new HarnessError(`The set-up ${file} must have a function as its default export.`);
  return { file, run: run as Setup, readOnly: exports.readOnly === true };
}

/** The set-ups that have run on one page. */
export class Setups {
  readonly #cleanUps: (() => Promise<unknown>)[] = [];

  async run(modules: SetupModule[], given: SetupArguments, secrets: Secrets): Promise<void> {
    if (modules.length === 0) return;
    await hidingCredentialsSetBy(given.page, secrets, async () => {
      for (const { file, run } of modules) {
        const cleanUp = await attempt(`The set-up ${file}`, () => run(given));
        if (typeof cleanUp === 'function')
          this.#cleanUps.unshift(() => attempt(`The clean-up of ${file}`, cleanUp as () => unknown));
      }
    });
  }

  /** Cleans up after the work however it ends, the last set-up first. The first fault is the one that is thrown. */
  async around<Result>(work: () => Promise<Result>): Promise<Result> {
    const working = work();
    const faults: unknown[] = [];
    const note = (error: unknown) => faults.push(error);
    await working.catch(note);
    for (const cleanUp of this.#cleanUps.splice(0)) await cleanUp().catch(note);
    if (faults.length > 0) throw faults[0];
    return await working;
  }
}
