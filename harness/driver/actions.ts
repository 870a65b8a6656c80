import type { Locator, Page } from 'playwright';
import { LONG_TIMERS_MS } from '../injected/protocol.js';
import type { DialogEffect } from '../records/effects.js';
import { type Action, describeStep } from '../records/journey.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import { HarnessError, summaryOf } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { didYouMean, listed, show } from '../util/text.js';
import { watchDialogs } from './effects/dialogs.js';
import { NavigationWatch } from './landing.js';
import { GONE, type PageChannel } from './page-channel.js';
import { settle } from './settle-page.js';

// What a person does on a page, through Playwright's locators.

/** The page lacks what a person's step needs. */
export class ActionError extends HarnessError {
  override name = 'ActionError';
}

/** The step as it reads after "Cannot". */
export function verbPhraseOf(action: Action): string {
  if ('reload' in action) return 'reload the page';
  if ('goto' in action) return `go to ${action.goto}`;
  return `${'follow' in action ? 'follow ' : ''}${describeStep(action)}`;
}

/** Following a link takes the guard in `follow-link.ts`. */
type PlainAction = Exclude<Action, { follow: string }>;

const PRESSABLE = ['link', 'button', 'tab', 'menuitem'] as const;
/** How long a click on a link that the explorer found may be kept waiting, as by a layer over it. */
export const LINK_CLICK_MS = 1500;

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
  const there = listed(names.map((one) => show(one, 60))) || 'none';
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
  // A switch is often a button, which has a type of its own beside its role.
  const kind = await field.evaluate((element: HTMLInputElement) => `${element.type} ${element.role}`);
  if (/checkbox|radio|switch/.test(kind))
    await field.setChecked(value !== false && value !== 'false', { timeout });
  else if (kind.startsWith('select')) await field.selectOption(String(value), { timeout });
  else await field.fill(String(value), { timeout });
}

export async function open(page: Page, url: string, timeout: number): Promise<void> {
  await page.goto(url, { waitUntil: 'domcontentloaded', timeout });
}

/** A page that a POST led to would send it again. */
async function reload({ page, navigations }: PageChannel, timeout: number): Promise<void> {
  if (navigations.latest(page.mainFrame())?.method === 'POST')
    await open(page, page.url().replace(/#.*/s, ''), timeout);
  else await page.reload({ waitUntil: 'domcontentloaded', timeout });
}

async function act(channel: PageChannel, action: PlainAction, base: string, timeout: number): Promise<void> {
  const { page } = channel;
  if ('goto' in action) return await open(page, new URL(action.goto, base).href, timeout);
  if ('reload' in action) return await reload(channel, timeout);
  if ('click' in action) return await click(page, action.click, timeout);
  for (const [label, value] of Object.entries(action.fill)) await fill(page, label, value, timeout);
}

/** Some of a locator's methods have no deadline, and never return while a script spins. */
async function actInTime(
  channel: PageChannel,
  action: Action,
  acting: Promise<unknown>,
  timeout: number,
): Promise<void> {
  const parts = 'fill' in action ? Object.keys(action.fill).length : 1;
  if ((await within(acting, 2 * parts * timeout + LINK_CLICK_MS)) !== LATE) return;
  if ((await channel.awaitOrStop(acting)) === LATE)
    throw new ActionError(`Cannot ${verbPhraseOf(action)}: the page does not answer.`);
}

/** Waits for the work that the action set off, and for the scripts that a router loads for its next view. */
async function finish(channel: PageChannel, watch: NavigationWatch, left: () => number): Promise<void> {
  const { page, navigations } = channel;
  for (let scripts = -1; navigations.startedScripts !== scripts && !watch.hasBegun && !hasRunOut(left); ) {
    await navigations.changes.until(() => !navigations.isLoadingScripts, Math.min(left(), LONG_TIMERS_MS));
    scripts = navigations.startedScripts;
    const ended = await within(channel.ask(page.mainFrame(), 'endAction'), left());
    if (ended === LATE || ended === GONE || ended.leaving) {
      await watch.land(ended !== LATE, false, left);
      return;
    }
  }
  await watch.land(false, false, left);
}

/** Does it, and waits until the page has answered. It gives the status of the document that it led to, if it led to one. */
export function perform(
  channel: PageChannel,
  action: PlainAction,
  base: string,
  timeout: number,
): Promise<number | null> {
  return performAs(channel, action, timeout, () => act(channel, action, base, timeout));
}

/** The same, with `work` as the way to do it. The dialogs that it brings up are added to `asked`. */
export async function performAs(
  channel: PageChannel,
  action: Action,
  timeout: number,
  work: () => Promise<unknown>,
  asked: DialogEffect[] = [],
): Promise<number | null> {
  const { page, navigations } = channel;
  const [top, documents] = [page.mainFrame(), navigations.documents];
  const watch = new NavigationWatch(channel, top);
  // The explorer agrees to nothing.
  const dialogs = watchDialogs(page, !('follow' in action), asked);
  try {
    await channel.askWithin(timeout, top, 'beginAction', { isLink: 'follow' in action });
    await actInTime(channel, action, work(), timeout).catch((error: unknown) => {
      if (error instanceof HarnessError) throw error;
      if ((navigations.latest(top)?.status ?? 0) < 400)
        throw new ActionError(`Cannot ${verbPhraseOf(action)}: ${summaryOf(error)}.`);
    });
    await finish(channel, watch, countdown(timeout));
    await settle(channel, timeout);
    return navigations.documents === documents && !watch.hasBegun
      ? null
      : (navigations.latest(top)?.status ?? null);
  } finally {
    dialogs.stop();
  }
}
