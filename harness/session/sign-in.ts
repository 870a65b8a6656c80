import type { BrowserContext, Page } from 'playwright';
import type { Trust } from '../browser/dispatcher.js';
import { sendHeaders } from '../browser/headers.js';
import { urlOfPath } from '../browser/target.js';
import type { AttachOptions } from '../driver/options.js';
import { attach, type WebMCP } from '../driver/webmcp.js';
import { resolveEnvLinks } from '../journey/links.js';
import { Player } from '../journey/player.js';
import { isFailureNotice, isSignInUrl } from '../meaning/failure.js';
import { routeOfUrl } from '../meaning/routes.js';
import { describeStep } from '../records/journey.js';
import { boundsOf } from '../safety/allow.js';
import type { Secrets } from '../safety/secrets.js';
import { HarnessError, messageOf, summaryOf } from '../util/errors.js';
import { show } from '../util/text.js';
import { hideCookies, hideStored } from './credentials.js';
import type { Identity } from './profiles.js';
import { openStartPage } from './start-page.js';

/** How long a form may stay after the page has gone quiet, before it counts as a refusal. */
const FORM_STAYS_MS = 3000;

export type SessionStorage = [name: string, value: string][];

/** All that a sign-in left in the browser. */
export interface SignedIn {
  storageState: Awaited<ReturnType<BrowserContext['storageState']>>;
  /** The target's. It belongs to a tab, so no storage state holds it. */
  sessionStorage: SessionStorage;
}

async function stateOf(page: Page, origin: string): Promise<SignedIn> {
  const isHome = new URL(page.url()).origin === origin;
  return {
    storageState: await page.context().storageState({ indexedDB: true }),
    sessionStorage: isHome ? await page.evaluate(() => Object.entries(sessionStorage)) : [],
  };
}

/** Where the last field was filled. */
interface Form {
  route: string;
  hasPassword: boolean;
}

const passwordsOf = (page: Page) => page.locator('input[type=password]').filter({ visible: true });

/** A site that turns a visitor away shows its form again, and most answer HTTP 200 with it. */
async function isSignInRefused(page: Page, form: Form | undefined, timeout: number): Promise<boolean> {
  const isOnForm = () => routeOfUrl(page.url()) === form?.route || isSignInUrl(page.url());
  const waiting = { timeout: Math.min(timeout, FORM_STAYS_MS) };
  if (!form || !isOnForm()) return false;
  const leaving = form.hasPassword
    ? passwordsOf(page)
        .first()
        .waitFor({ state: 'detached', ...waiting })
    : page.waitForURL(({ href }) => !isSignInUrl(href), { waitUntil: 'commit', ...waiting });
  return await leaving.then(() => false, isOnForm);
}

async function noticeOn(page: Page): Promise<string> {
  const alerts = await page.getByRole('alert').allInnerTexts();
  const lines = (await page.locator('body').allInnerTexts()).flatMap((text) => text.split('\n'));
  const notice = alerts.find((text) => text.trim()) ?? lines.find(isFailureNotice);
  return notice ? ` It says ${show(notice.trim())}.` : '';
}

async function takeSteps(
  webmcp: WebMCP,
  { signIn: steps }: Identity,
  target: string,
  secrets: Secrets,
): Promise<void> {
  const { page, timeout } = webmcp;
  const [first] = steps;
  const goto = first && 'goto' in first ? first.goto : undefined;
  await openStartPage(page, urlOfPath(resolveEnvLinks(goto ?? '', secrets), target), timeout);
  // A form that is filled before its scripts have run may lose what was typed.
  await webmcp.tools({ settle: true });
  const player = new Player(webmcp, { bounds: boundsOf({}), secrets });
  let form: Form | undefined;
  for (const [index, step] of steps.entries()) {
    if (index === 0 && goto !== undefined) continue;
    const place = `Step ${index + 1}, ${describeStep(step)}`;
    const action = 'goto' in step ? { goto: new URL(player.resolve(step.goto), target).href } : step;
    const status = await player.act(action).catch((error: unknown) => {
      throw new HarnessError(`${place}: ${messageOf(error)}`);
    });
    if (status !== null && status >= 400)
      throw new HarnessError(`${place}: the site answered HTTP ${status}.${await noticeOn(page)}`);
    if ('fill' in step)
      form = { route: routeOfUrl(page.url()), hasPassword: (await passwordsOf(page).count()) > 0 };
  }
  if (await isSignInRefused(page, form, timeout))
    throw new HarnessError(
      `After its last step, ${routeOfUrl(page.url())} still shows the form.${await noticeOn(page)}`,
    );
}

interface SignInOptions extends Pick<AttachOptions, 'runtime' | 'timeout'>, Trust {
  secrets: Secrets;
}

/** Takes the profile's steps in a tab of their own, so that nothing which watches or varies a journey's page sees them. */
export async function signIn(
  context: BrowserContext,
  identity: Identity,
  target: string,
  { secrets, runtime, timeout, ignoreHTTPSErrors }: SignInOptions,
): Promise<SignedIn> {
  const { origin } = new URL(target);
  const page = await context.newPage();
  try {
    await sendHeaders(page, origin, identity.headers, { ignoreHTTPSErrors });
    const webmcp = await attach(page, { runtime, timeout });
    await takeSteps(webmcp, identity, target, secrets);
    const signedIn = await stateOf(page, origin);
    const { cookies, origins } = signedIn.storageState;
    if (cookies.length + origins.length + signedIn.sessionStorage.length === 0)
      throw new HarnessError(`Its steps left no cookie and nothing in storage.${await noticeOn(page)}`);
    await hideCookies(context, secrets);
    hideStored(
      [
        ...origins.flatMap(({ localStorage }) => localStorage),
        ...signedIn.sessionStorage.map(([name, value]) => ({ name, value })),
      ],
      secrets,
    );
    return signedIn;
  } catch (error) {
    const cause = secrets.redact(error instanceof HarnessError ? error.message : `${summaryOf(error)}.`);
    throw new HarnessError(`The profile "${identity.name}" cannot sign in. ${cause}`);
  } finally {
    await page.close().catch(() => {});
  }
}

/** Fills a new tab's session storage, on a blank page of the origin that no server is asked for. */
export async function restoreSessionStorage(
  page: Page,
  origin: string,
  entries: SessionStorage,
): Promise<void> {
  if (entries.length === 0) return;
  const blank = `${origin}/webmcp-harness-blank`;
  await page.route(blank, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(blank);
  await page.evaluate((given) => {
    for (const [name, value] of given) sessionStorage.setItem(name, value);
  }, entries);
  await page.unroute(blank);
}
