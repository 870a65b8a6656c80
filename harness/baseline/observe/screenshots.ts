import type { JourneyContext } from './journey-context.js';

/** Screenshots as `data:` URLs, by journey and then by step. Step 0 is the start page. */
export type Screenshots = Map<string, (string | undefined)[]>;

const SCREENSHOT_TIMEOUT_MS = 3000;

/** The context, taking screenshots if there is a place for them. */
export function photographed(
  context: JourneyContext,
  journey: string,
  screenshots: Screenshots | undefined,
): JourneyContext {
  if (!screenshots) return context;
  const pictures: (string | undefined)[] = [];
  screenshots.set(journey, pictures);
  const photograph = async (step: number) => {
    const options = { type: 'jpeg', quality: 60, caret: 'initial', timeout: SCREENSHOT_TIMEOUT_MS } as const;
    // A page that has closed or hangs has no picture, and the call's outcome says so.
    const image = await context.webmcp.page.screenshot(options).catch(() => null);
    pictures[step] = image ? `data:image/jpeg;base64,${image.toString('base64')}` : undefined;
  };
  return { ...context, photograph };
}
