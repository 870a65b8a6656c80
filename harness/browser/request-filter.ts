import type { CDPSession, Page } from 'playwright';

// Playwright's own `route` would not do: it answers CORS preflights itself, so a request that a browser refuses would
// work, and it sends added headers on to wherever a redirect leads.

export interface OutgoingRequest {
  method: string;
  url: string;
  body: string | null;
  headers: Record<string, string>;
  /** It is to load a document into a frame. */
  isNavigation: boolean;
  /** It is for a script, a style, a font or media. */
  isAsset: boolean;
  /** That frame is the page's top one. */
  isTopNavigation: boolean;
}

/** What becomes of a request. Undefined lets it go as it is. */
export type Ruling =
  { headers: Record<string, string> } | { url: string } | MadeUpAnswer | 'block' | undefined;

/** A response that is sent instead of asking the server. */
interface MadeUpAnswer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

const ASSET = /^(script|stylesheet|font|image|media|texttrack|manifest)$/i;

type Filter = (request: OutgoingRequest) => Ruling | Promise<Ruling>;

async function intercept(
  cdp: CDPSession,
  urlPattern: string,
  filter: Filter,
  isOurs: (frameId: string) => Promise<boolean>,
  topFrameId?: string,
): Promise<void> {
  cdp.on('Fetch.requestPaused', ({ requestId, frameId, resourceType, request }) => {
    const { method, url, headers, postData: body = null } = request;
    const isNavigation = resourceType === 'Document';
    const rule = async () => {
      const ruling = (await isOurs(frameId))
        ? await filter({
            method,
            url,
            body,
            headers,
            isNavigation,
            isAsset: ASSET.test(resourceType),
            isTopNavigation: isNavigation && frameId === topFrameId,
          })
        : undefined;
      // An aborted navigation leaves the page in place.
      if (ruling === 'block')
        return await cdp.send('Fetch.failRequest', {
          requestId,
          errorReason: isNavigation ? 'Aborted' : 'BlockedByClient',
        });
      if (ruling && 'url' in ruling) return await cdp.send('Fetch.continueRequest', { requestId, ...ruling });
      const entries = ruling && Object.entries(ruling.headers).map(([name, value]) => ({ name, value }));
      if (ruling && 'status' in ruling)
        return await cdp.send('Fetch.fulfillRequest', {
          requestId,
          responseCode: ruling.status,
          responseHeaders: entries,
          body: Buffer.from(ruling.body).toString('base64'),
        });
      return await cdp.send('Fetch.continueRequest', { requestId, headers: entries });
    };
    // It fails only when the page has dropped the request.
    rule().catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern }] });
}

/**
 * A session of the browser itself, for as long as the page's context lasts. A worker's requests never reach a session
 * that was not intercepting when the worker started, so this one intercepts at once, with a pattern that fits no URL.
 */
async function browserSessionOf(page: Page): Promise<CDPSession | undefined> {
  const browser = page.context().browser();
  if (browser?.browserType().name() !== 'chromium') return undefined;
  const cdp = await browser.newBrowserCDPSession();
  page.context().once('close', () => void cdp.detach().catch(() => {}));
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: 'none' }] });
  return cdp;
}

/** Service workers, other sites' frames and popups send requests that only the browser's own session sees. */
async function interceptOtherTargets(
  cdp: CDPSession,
  ours: { targetId: string; browserContextId?: string },
  urlPattern: string,
  filter: Filter,
): Promise<void> {
  await intercept(cdp, urlPattern, filter, async (targetId) => {
    if (targetId === ours.targetId) return false;
    // A frame that shares the page's process is no target.
    const { targetInfo } = await cdp
      .send('Target.getTargetInfo', { targetId })
      .catch(() => ({ targetInfo: undefined }));
    return (
      targetInfo !== undefined &&
      targetInfo.browserContextId === ours.browserContextId &&
      (targetInfo.type !== 'page' || targetInfo.openerId === ours.targetId)
    );
  });
}

/** For a browser without CDP. */
async function route(page: Page, start: string, filter: Filter): Promise<void> {
  await page.route(
    ({ href }) => href.startsWith(start),
    async (route, request) => {
      const ruling = await filter({
        method: request.method(),
        url: request.url(),
        body: request.postData(),
        headers: request.headers(),
        isNavigation: request.isNavigationRequest(),
        isAsset: ASSET.test(request.resourceType()),
        isTopNavigation: request.isNavigationRequest() && request.frame() === page.mainFrame(),
      });
      if (ruling === 'block') return await route.abort('aborted');
      if (!ruling || 'url' in ruling) return await route.fallback(ruling);
      if ('status' in ruling) return await route.fulfill(ruling);
      await route.fulfill({ response: await route.fetch({ headers: ruling.headers, maxRedirects: 0 }) });
    },
  );
}

/** Passes each request whose URL starts with `start` to the filter, also those of workers that start later. */
export async function filterRequests(
  page: Page,
  start: string,
  filter: Filter,
  browserSession = browserSessionOf(page),
): Promise<void> {
  const [cdp, beside] = await Promise.all([
    page
      .context()
      .newCDPSession(page)
      .catch(() => null),
    browserSession,
  ]);
  if (!cdp) return await route(page, start, filter);
  const { targetInfo } = await cdp.send('Target.getTargetInfo');
  await Promise.all([
    intercept(cdp, `${start}*`, filter, () => Promise.resolve(true), targetInfo.targetId),
    beside && interceptOtherTargets(beside, targetInfo, `${start}*`, filter),
  ]);
}

/** Filters that may be added at any time, and still reach the workers that are running by then. Make it before the page loads. */
export class RequestFilters {
  readonly browserSession: Promise<CDPSession | undefined>;
  readonly #filters: Filter[] = [];
  #filtering: Promise<void> | undefined;

  constructor(private readonly page: Page) {
    // It fails only when the browser has gone, which the page's next use reports.
    this.browserSession = browserSessionOf(page).catch(() => undefined);
  }

  /** The first filter that has a ruling decides. */
  async add(filter: Filter): Promise<void> {
    this.#filters.push(filter);
    this.#filtering ??= filterRequests(
      this.page,
      'http',
      (request) => this.#rule(request),
      this.browserSession,
    );
    await this.#filtering;
  }

  async #rule(request: OutgoingRequest): Promise<Ruling> {
    for (const filter of this.#filters) {
      const ruling = await filter(request);
      if (ruling) return ruling;
    }
    return undefined;
  }
}
