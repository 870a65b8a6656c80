import type { Frame } from 'playwright';
import { countdown, hasRunOut, within } from '../core/deadline.js';
import type { Trip } from '../effects/navigations.js';
import type { Line } from './line.js';

/** A page that never goes idle is read as it is after this long. */
const LONGEST_MS = 5000;

const waitedFor = new WeakSet<Trip>();

export async function loaded(
  frame: Frame,
  state: 'load' | 'domcontentloaded',
  timeout: number,
): Promise<boolean> {
  return await frame.waitForLoadState(state, { timeout }).then(
    () => true,
    () => false,
  );
}

/** Waits until the page has loaded its scripts, and its tools have stopped changing. */
export async function settle(line: Line, withinMs: number): Promise<void> {
  const { page, navigations } = line;
  const top = page.mainFrame();
  const left = countdown(Math.min(withinMs, LONGEST_MS));
  let finished: number | undefined;
  for (let busy = true; busy && !hasRunOut(left) && !line.isDead; ) {
    await navigations.atRest(top, left());
    const trip = navigations.latest(top);
    const isNew = trip !== undefined && !waitedFor.has(trip);
    if (isNew) await loaded(top, 'load', left());
    finished ??= navigations.finishedScripts;
    await navigations.changes.until(() => !navigations.isLoadingScripts, left());
    const ask = { withinMs: left(), afterScript: navigations.finishedScripts !== finished };
    finished = navigations.finishedScripts;
    const frames = page.frames().filter((frame) => frame.url() !== '');
    await within(Promise.all(frames.map((frame) => line.ask(frame, 'quiet', ask))), left());
    if (trip) waitedFor.add(trip);
    busy =
      navigations.isLoadingScripts ||
      navigations.finishedScripts !== finished ||
      navigations.latest(top) !== trip;
  }
}
