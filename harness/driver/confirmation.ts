import { setTimeout as delay } from 'node:timers/promises';
import type { Frame, Locator } from 'playwright';
import { BRIDGE, LONG_TIMERS_MS } from '../injected/protocol.js';
import {
  agreeingButton,
  ANY_AGREEING,
  ANY_DECLINING,
  decliningButton,
  isWorded,
} from '../meaning/confirm-buttons.js';
import { says } from '../meaning/lexicon.js';
import { labelRequest, looksLikeAnalytics } from '../meaning/writes.js';
import type { DialogEffect, RawRequest } from '../records/effects.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import { summaryOf } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { listed, show } from '../util/text.js';
import type { PageChannel } from './page-channel.js';

/** A tool may return at once and leave its question open. */
const AFTER_ANSWER_MS = 1000;
/** How long a confirmation has to appear, before a button of its name that was always there is pressed. */
const APPEAR_MS = 300;
const POLL_MS = 50;
/** Both waits start again while a request or a script is loading, for up to this long. */
const LOADING_MS = LONG_TIMERS_MS;

interface Button {
  index: number;
  name: string;
  /** It came into sight after the call began. */
  isFresh: boolean;
  isDefault: boolean;
}

/** The button to press. */
interface Sought {
  name: string;
  /** One that plainly gives the same answer will do. */
  clicksAlike: boolean;
}

export interface Confirmation {
  /** Why nothing was pressed. */
  miss?: string;
  /** Set when the page really asked: with a new button, or by waiting for one. */
  asked?: DialogEffect;
}

/** Runs in the page, so it may use nothing from outside. */
function describeButtons(elements: Element[], bridge: string): Button[] {
  const { isFreshButton } = Reflect.get(window, bridge) as { isFreshButton: (button: Element) => boolean };
  return elements.map((element, index) => ({
    index,
    name: (element.ariaLabel || element.textContent || (element as HTMLInputElement).value || '')
      .replace(/\s+/g, ' ')
      .trim(),
    isFresh: isFreshButton(element),
    isDefault: element.matches(
      '[type=submit], [class*=primary], [class*=danger], [class*=destructive], [class*=confirm]',
    ),
  }));
}

/** A frame that is navigating has no buttons. */
const buttonsOf = (locator: Locator) =>
  locator.evaluateAll(describeButtons, BRIDGE).catch((): Button[] => []);

/** A confirmation is drawn over the page, so it follows any other button of its name. */
function choose(buttons: Button[], name: string, acceptsOldButton: boolean): Button | undefined {
  const fresh = buttons.filter(({ isFresh }) => isFresh);
  if (name === ANY_AGREEING)
    return (
      agreeingButton(fresh) ??
      (acceptsOldButton && fresh.length === 1 && !says(fresh[0]?.name ?? '', 'declines', 'start')
        ? fresh[0]
        : undefined)
    );
  if (name === ANY_DECLINING) return decliningButton(fresh);
  return fresh.at(-1) ?? (acceptsOldButton ? buttons.at(-1) : undefined);
}

/** The reworded yes or no of a question with just those two buttons. Among more, a guess could do harm. */
function equivalentButton(buttons: Button[], name: string): Button | undefined {
  const choices = buttons.filter((button) => button.isFresh && isWorded(button));
  const [yes, no] = [agreeingButton(choices), decliningButton(choices)];
  if (choices.length !== 2 || !yes || !no) return undefined;
  return says(name, 'declines', 'whole') ? no : says(name, 'agrees', 'start') ? yes : undefined;
}

function describeMiss(name: string, buttons: Button[]): string {
  const namesOf = (some: Button[]) => listed(unique(some.map((button) => show(button.name, 60))), 400);
  const fresh = buttons.filter(({ isFresh }) => isFresh);
  const answer = { [ANY_AGREEING]: 'agrees', [ANY_DECLINING]: 'declines' }[name];
  if (answer && fresh.length > 0)
    return `The harness cannot tell which of these buttons ${answer}: ${namesOf(fresh)}. Name one in place of "${name}".`;
  const sought = answer ? 'No button' : `No button named "${name}"`;
  const there =
    fresh.length > 0
      ? ` These appeared: ${namesOf(fresh)}.`
      : buttons.length > 0
        ? ` The page has: ${namesOf(buttons)}.`
        : '';
  return `${sought} appeared, so nothing was confirmed.${there}`;
}

async function sentBy(channel: PageChannel, frame: Frame, left: () => number): Promise<RawRequest[]> {
  return (await channel.askWithin(left(), frame, 'sent')) ?? [];
}

const isOpen = ({ method, status, error, beacon }: RawRequest) =>
  status === null && !error && !beacon && method !== 'SOCKET';

/** Presses the page's own confirmation as it appears. */
export async function confirm(
  channel: PageChannel,
  frame: Frame,
  { name, clicksAlike }: Sought,
  answered: Promise<unknown>,
  timeout: number,
): Promise<Confirmation> {
  const all = frame.getByRole('button');
  const named = name === ANY_AGREEING || name === ANY_DECLINING ? all : frame.getByRole('button', { name });
  const [deadline, loading] = [countdown(timeout), countdown(Math.min(LOADING_MS, timeout / 2))];
  let timeToAppear = countdown(APPEAR_MS);
  let left = deadline;
  let isPending = true;
  const stopWaiting = () => {
    isPending = false;
    left = countdown(Math.min(deadline(), AFTER_ANSWER_MS));
  };
  void answered.then(stopWaiting, stopWaiting);

  // Read while the call waits, since a question may go when its call is cancelled.
  let offered: Button[] = [];
  for (; !hasRunOut(left) && !channel.isDead; await delay(POLL_MS)) {
    // Read first: on a busy machine the wait could run out between the look at requests and the look at buttons.
    let acceptsOldButton = hasRunOut(timeToAppear);
    if (
      !hasRunOut(loading) &&
      (channel.navigations.isLoadingScripts || (await sentBy(channel, frame, left)).some(isOpen))
    ) {
      timeToAppear = countdown(APPEAR_MS);
      acceptsOldButton = false;
      if (!isPending) stopWaiting();
    }
    const buttons = await within(buttonsOf(named), left());
    const exact = buttons === LATE ? undefined : choose(buttons, name, acceptsOldButton);
    const everyButton = exact ? LATE : await within(buttonsOf(all), left());
    if (
      everyButton !== LATE &&
      (isPending || offered.length === 0 || everyButton.some(({ isFresh }) => isFresh))
    )
      offered = everyButton;
    const button = exact ?? (clicksAlike && acceptsOldButton ? equivalentButton(offered, name) : undefined);
    if (!button) continue;

    const afterWriting = (await sentBy(channel, frame, deadline)).some(
      (request) =>
        labelRequest(request, {}, URL.parse(frame.url())?.origin).writes && !looksLikeAnalytics(request),
    );
    const asks = button.isFresh || (isPending && !afterWriting);
    const failure = await (exact ? named : all)
      .nth(button.index)
      .click({ timeout: deadline(), noWaitAfter: true })
      .then(() => null, summaryOf);
    if (failure) return { miss: `The button ${show(button.name, 60)} could not be pressed: ${failure}.` };
    const isRenamed = !exact && !button.name.toLowerCase().includes(name.toLowerCase());
    const details = { ...(afterWriting && { afterWriting }), ...(isRenamed && { pressed: button.name }) };
    return asks ? { asked: { type: 'button', message: name, ...details } } : {};
  }
  return { miss: describeMiss(name, offered) };
}
