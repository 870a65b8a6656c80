import { setTimeout as delay } from 'node:timers/promises';
import type { Frame, Page } from 'playwright';

const POLL_MS = 50;

/** Waits for a person to be able to see the text, in any frame. */
export async function becomesVisible(page: Page, text: string, timeout: number): Promise<boolean> {
  const deadline = AbortSignal.timeout(timeout);
  const expired = new Promise<false>((resolve) => deadline.addEventListener('abort', () => resolve(false)));
  while (!deadline.aborted && !page.isClosed()) {
    // A frame that navigates away mid-look has not shown the text; the next look sees its new page.
    const looks = Promise.all(page.frames().map((frame) => shows(frame, text).catch(() => false)));
    if (await Promise.race([looks.then((seen) => seen.includes(true)), expired])) return true;
    await delay(POLL_MS);
  }
  return false;
}

/** Playwright's own "visible" takes transparent text for visible, so its waits cannot be used. */
async function shows(frame: Frame, text: string): Promise<boolean> {
  const opaque = await frame
    .getByText(text)
    .filter({ visible: true })
    .evaluateAll((elements) =>
      elements.some((element) => element.checkVisibility({ opacityProperty: true })),
    );
  return opaque && (frame.parentFrame() === null || (await (await frame.frameElement()).isVisible()));
}
