import type { Page, Response } from 'playwright';
import { HarnessError, summaryOf } from '../util/errors.js';

/** A cold server may take longer over a page than a tool over a call. */
const LOAD_TIMEOUT_MS = 30_000;

/** The start page answered with an error status. For `check` that is a change, not a fault. */
export class StartPageError extends HarnessError {
  override name = 'StartPageError';

  constructor(
    url: string,
    readonly status: number,
  ) {
    super(`${url} answered HTTP ${status}.`);
  }
}

export async function openStartPage(page: Page, url: string, timeout = LOAD_TIMEOUT_MS): Promise<void> {
  let status: number | undefined;
  // An error status without a body fails the navigation.
  const note = (response: Response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
      status = response.status();
  };
  page.on('response', note);
  try {
    const response = await page.goto(url, {
      waitUntil: 'domcontentloaded',
      timeout: Math.max(timeout, LOAD_TIMEOUT_MS / 3),
    });
    if (!response || response.status() < 400) return;
  } catch (error) {
    const cause = summaryOf(error).replace(/ at http.*/, '');
    const advice = cause.includes('ERR_CERT_')
      ? ' For a development certificate, set ignoreHTTPSErrors: true in the config.'
      : '';
    if ((status ?? 0) < 400) throw new HarnessError(`Cannot reach ${url}: ${cause}.${advice}`);
  } finally {
    page.off('response', note);
  }
  throw new StartPageError(url, status ?? 0);
}
