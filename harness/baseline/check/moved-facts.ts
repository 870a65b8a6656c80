import { sortLinks, stepAlong } from '../../explorer/safe-links.js';
import { escapeLinks } from '../../journey/links.js';
import { isStop, type Player } from '../../journey/player.js';
import type { Call } from '../../records/call.js';
import { suggestsFact } from '../effects/labels.js';
import type { JourneyContext } from '../observe/journey-context.js';
import { readPageAtRest } from '../observe/reload.js';
import { Passage } from '../text/passage.js';

// A redesign may give facts a page of their own.

const MOST_LINKS = 12;

/** Values that a step no longer showed, and the page on which it did not. */
export interface MissingFacts {
  url: string;
  values: (string | number)[];
}

/** A small number stands on most pages, so finding it proves nothing. */
export function couldHaveMoved(values: MissingFacts['values']): boolean {
  return values.some((value) => String(value).length >= 3);
}

/** Whether the call showed a value as a row of its own, and not inside a message. Such a value has not moved to another page. */
export function drawsAsRow({ effects }: Call, values: MissingFacts['values']): boolean {
  const wordsOf = (text: string) =>
    text
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.join(' ');
  const rows = (effects?.seen.appeared ?? []).map(wordsOf);
  return values.map((value) => wordsOf(String(value))).some((words) => words && rows.includes(words));
}

/**
 * The route of a page that a link leads to, and that shows all the values. Null when there is none, and when their own
 * page shows them once it is loaded anew: then it is only stale.
 */
export async function findMovedFacts(
  { webmcp, exclude }: JourneyContext,
  player: Player,
  { url, values }: MissingFacts,
): Promise<string | null> {
  const { page } = webmcp;
  const showsAll = async () => {
    const passage = new Passage((await readPageAtRest(webmcp)).texts);
    return values.every((value) => suggestsFact(passage, value));
  };
  const goHome = async () => page.url() === url || (await player.act({ goto: escapeLinks(url) as string }));
  await goHome();
  const { safe } = await sortLinks(page, exclude);
  for (const link of safe.slice(0, MOST_LINKS)) {
    await player.play(stepAlong(link)).catch((error: unknown) => {
      if (!isStop(error)) throw error;
    });
    if (await showsAll()) {
      await player.act({ goto: escapeLinks(url) as string });
      return (await showsAll()) ? null : link.path;
    }
    // Back, and not anew, so that a page that keeps its state in memory still has it.
    if (page.url() !== url) await page.goBack({ waitUntil: 'domcontentloaded' }).catch(() => null);
    await goHome();
  }
  return null;
}
