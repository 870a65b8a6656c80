import type { Locator, Page } from 'playwright';
import { LONG_TIMERS_MS } from '../injected/protocol.js';
import { type Action, describeStep } from '../records/journey.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import { HarnessError, summaryOf } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { clip, didYouMean, show } from '../util/text.js';
import { watchDialogs } from './effects/dialogs.js';
import { Departure } from './landing.js';
import { bestLinkTo, linksOf } from './links.js';
import type { PageChannel } from './page-channel.js';
import { GONE } from './page-channel.js';
import { settle } from './settle-page.js';

// What a person does on a page, through Playwright's locators.

/** The page lacks what a person's step needs. */
export class ActionError extends HarnessError {
  override name = 'ActionError';
}

const PRESSABLE = ['link', 'button', 'tab', 'menuitem'] as const;
/** How long a click on a link that the explorer found may be kept waiting, as by a layer over it. */
const LINK_CLICK_MS = 1500;

/** Runs in the page, so it may use nothing from outside. */
function namesOfElements(elements: Element[]): string[] {
  return elements.map((element) => {
    const { labels, placeholder, value } = element as Partial<HTMLInputElement>;
    const name =
      element.ariaLabel || labels?.[0]?.textContent || placeholder || element.textContent || value || '';
    return name.replace(/\s+/g, ' ').trim();
  });
}

/** The best of the locators that finds something in time: an exact name before a part of one. */
async function find(
  candidates: Locator[],
  all: Locator,
  sought: string,
  name: string,
  timeout: number,
): Promise<Locator> {
  const any = candidates.reduce((either, other) => either.or(other)).first();
  await any.waitFor({ timeout }).catch(() => {});
  for (const candidate of candidates) if ((await candidate.count()) > 0) return candidate;
  const names = unique(await all.evaluateAll(namesOfElements)).filter(Boolean);
  const there = clip(names.map((one) => show(one, 60)).join(', '), 600) || 'none';
  throw new ActionError(
    `The page has no ${sought} ${show(name, 80)}.${didYouMean(name, names)} It has: ${there}.`,
  );
}

async function click(page: Page, name: string, timeout: number): Promise<void> {
  const pressable = (scope: Page | Locator, options: { name?: string; exact?: boolean }) =>
    PRESSABLE.map((role) => scope.getByRole(role, options)).reduce((either, other) => either.or(other));
  const dialog = page.getByRole('dialog').or(page.getByRole('alertdialog'));
  const candidates = [
    pressable(dialog, { name, exact: true }),
    pressable(page, { name, exact: true }),
    pressable(page, { name }),
  ];
  const found = await find(candidates, pressable(page, {}), 'link or button named', name, timeout);
  await found.first().click({ timeout, noWaitAfter: true });
}

async function fill(
  page: Page,
  label: string,
  value: string | number | boolean,
  timeout: number,
): Promise<void> {
  const fields = page
    .locator('input, textarea, select, [contenteditable], [role=checkbox], [role=switch]')
    .filter({ visible: true });
  const candidates = [
    page.getByLabel(label, { exact: true }),
    page.getByLabel(label),
    page.getByPlaceholder(label),
  ];
  const field = (
    await find(
      candidates.map((one) => one.and(fields)),
      fields,
      'field labelled',
      label,
      timeout,
    )
  ).first();
  const kind = await field.evaluate((element) => (element as HTMLInputElement).type ?? element.role);
  if (/checkbox|radio|switch/.test(kind))
    await field.setChecked(value !== false && value !== 'false', { timeout });
  else if (kind?.startsWith('select')) await field.selectOption(String(value), { timeout });
  else await field.fill(String(value), { timeout });
}

/** A link that cannot be clicked, as in a closed menu, still goes through the page's router. */
async function follow(page: Page, path: string, name: string | undefined, timeout: number): Promise<void> {
  const link = bestLinkTo(await linksOf(page), path, name, page.url());
  if (!link && path.includes('*')) throw new ActionError(`The page has no link to ${path}.`);
  if (!link || link.opensWindow)
    return await open(page, link?.url ?? new URL(path, page.url()).href, timeout);
  const locator = page.locator(link.selector).nth(link.index);
  // A click that timed out may still have landed, so only the trial has the short deadline.
  const isInReach =
    link.isVisible &&
    (await locator.click({ trial: true, timeout: LINK_CLICK_MS }).then(
      () => true,
      () => false,
    ));
  if (isInReach) await locator.click({ force: true, timeout, noWaitAfter: true });
  else await locator.evaluate((element: HTMLElement) => element.click(), undefined, { timeout });
}

async function open(page: Page, url: string, timeout: number): Promise<void> {
  await page.goto(url, { waitUntil: 'domcontentloaded', timeout });
}

/** A page that a POST led to would send it again. */
async function reload({ page, navigations }: PageChannel, timeout: number): Promise<void> {
  if (navigations.latest(page.mainFrame())?.method === 'POST')
    await open(page, page.url().replace(/#.*/s, ''), timeout);
  else await page.reload({ waitUntil: 'domcontentloaded', timeout });
}

async function act(channel: PageChannel, action: Action, base: string, timeout: number): Promise<void> {
  const { page } = channel;
  if ('goto' in action) return await open(page, new URL(action.goto, base).href, timeout);
  if ('reload' in action) return await reload(channel, timeout);
  if ('follow' in action) return await follow(page, action.follow, action.name, timeout);
  if ('click' in action) return await click(page, action.click, timeout);
  for (const [label, value] of Object.entries(action.fill)) await fill(page, label, value, timeout);
}

/** Some of a locator's methods have no deadline, and never return while a script spins. */
async function actInTime(channel: PageChannel, action: Action, base: string, timeout: number): Promise<void> {
  const acting = act(channel, action, base, timeout);
  const parts = 'fill' in action ? Object.keys(action.fill).length : 1;
  if ((await within(acting, 2 * parts * timeout + LINK_CLICK_MS)) !== LATE) return;
  if ((await channel.awaitOrStop(acting)) === LATE)
    throw new ActionError(`Cannot ${describeStep(action)}: the page does not answer.`);
}

/** Waits for the work that the action set off, and for the scripts that a router loads for its next view. */
async function finish(channel: PageChannel, departure: Departure, left: () => number): Promise<void> {
  const { page, navigations } = channel;
  for (
    let scripts = -1;
    navigations.startedScripts !== scripts && !departure.hasBegun && !hasRunOut(left);
  ) {
    await navigations.changes.until(() => !navigations.isLoadingScripts, Math.min(left(), LONG_TIMERS_MS));
    scripts = navigations.startedScripts;
    const ended = await within(channel.ask(page.mainFrame(), 'endAction'), left());
    if (ended === LATE || ended === GONE || ended.leaving) {
      await departure.land(ended !== LATE, false, left);
      return;
    }
  }
  await departure.land(false, false, left);
}

/** Does it, and waits until the page has answered. It gives the status of the document that it led to, if it led to one. */
export async function perform(
  channel: PageChannel,
  action: Action,
  base: string,
  timeout: number,
): Promise<number | null> {
  const { page, navigations } = channel;
  const [top, documents] = [page.mainFrame(), navigations.documents];
  const departure = new Departure(channel, top);
  // The explorer agrees to nothing.
  const dialogs = watchDialogs(page, !('follow' in action), []);
  try {
    await within(channel.ask(top, 'beginAction'), timeout);
    await actInTime(channel, action, base, timeout).catch((error: unknown) => {
      if (error instanceof HarnessError) throw error;
      if ((navigations.latest(top)?.status ?? 0) < 400)
        throw new ActionError(`Cannot ${describeStep(action)}: ${summaryOf(error)}.`);
    });
    await finish(channel, departure, countdown(timeout));
    await settle(channel, timeout);
    return navigations.documents === documents && !departure.hasBegun
      ? null
      : (navigations.latest(top)?.status ?? null);
  } finally {
    dialogs.stop();
  }
}
