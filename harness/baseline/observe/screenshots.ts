import type { Picture, Region } from '../../records/report.js';
import { LATE, within } from '../../util/deadline.js';
import type { JourneyContext } from './journey-context.js';

/** A picture of the viewport, and where each text stands in it. */
export interface Screenshot extends Omit<Picture, 'outlines'> {
  texts: (Region & { text: string })[];
}

/** By journey and then by step. Step 0 is the start page. */
export type Screenshots = Map<string, (Screenshot | undefined)[]>;

const SCREENSHOT_TIMEOUT_MS = 3000;

/** Runs in the page. */
function textsInView(elements: Element[]): Omit<Screenshot, 'url'> {
  const texts = elements.flatMap((element) => {
    const own = [...element.childNodes].filter((node) => node instanceof Text);
    const text = own.map(({ data }) => data).join('');
    if (text.trim() === '' || !element.checkVisibility({ visibilityProperty: true })) return [];
    const range = new Range();
    range.selectNodeContents(element);
    const { x, y, width, height } = range.getBoundingClientRect();
    const isInView = width > 0 && x + width > 0 && x < innerWidth && y + height > 0 && y < innerHeight;
    return isInView ? [{ text, x, y, width, height }] : [];
  });
  return { width: innerWidth, height: innerHeight, texts };
}

/** The context, taking screenshots if there is a place for them. */
export function photographed(
  context: JourneyContext,
  journey: string,
  screenshots: Screenshots | undefined,
): JourneyContext {
  if (!screenshots) return context;
  const pictures: (Screenshot | undefined)[] = [];
  screenshots.set(journey, pictures);
  const take = async (): Promise<Screenshot> => {
    const { page } = context.webmcp;
    const options = { type: 'jpeg', quality: 60, caret: 'initial', timeout: SCREENSHOT_TIMEOUT_MS } as const;
    const url = `data:image/jpeg;base64,${(await page.screenshot(options)).toString('base64')}`;
    return { url, ...(await page.locator('body *').evaluateAll(textsInView)) };
  };
  const photograph = async (step: number) => {
    // A page that has closed or hangs has no picture, and the call's outcome says so.
    const taken = await within(take(), SCREENSHOT_TIMEOUT_MS).catch(() => undefined);
    pictures[step] = taken === LATE ? undefined : taken;
  };
  return { ...context, photograph };
}
