import type { Frame } from 'playwright';
import { countdown, hasRunOut } from '../util/deadline.js';
import type { PageChannel } from './page-channel.js';

/** A page that never goes idle is read as it is after this long. */
const LONGEST_MS = 5000;
const ANSWER_MS = 100;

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
export async function settle(channel: PageChannel, withinMs: number): Promise<void> {
  const { page, navigations } = channel;
  const top = page.mainFrame();
  const left = countdown(Math.min(withinMs, LONGEST_MS));
  // A page that says that more tools are coming is given all the time there is.
  const patience = countdown(withinMs);
  let finished: number | undefined;
  for (let busy = true; busy && !hasRunOut(left) && !channel.isDead; ) {
    await navigations.atRest(top, left());
    const navigation = navigations.latest(top);
    const isNew = navigation !== undefined && !navigation.wasAwaited;
    if (isNew) await loaded(top, 'load', left());
    finished ??= navigations.finishedScripts;
    await navigations.changes.until(() => !navigations.isLoadingScripts, left());
    const ask = { withinMs: left(), afterScript: navigations.finishedScripts !== finished };
    finished = navigations.finishedScripts;
    const quiet = async (frame: Frame) => {
      const answer = await channel.askWithin(left() + ANSWER_MS, frame, 'quiet', ask);
      if (answer?.promisesTools) await channel.askWithin(patience(), frame, 'promisedTools', patience());
    };
    await Promise.all(channel.frames.map(quiet));
    if (navigation) navigation.wasAwaited = true;
    busy =
      navigations.isLoadingScripts ||
      navigations.finishedScripts !== finished ||
      navigations.latest(top) !== navigation;
  }
}
