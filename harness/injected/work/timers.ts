import { hash } from '../hash.js';
import { spy, wrap } from '../patch.js';
import { SHORT_TIMERS_MS } from '../protocol.js';
import { background, type PageTimer } from './background.js';
import { after, currentOwner, enter, follow, latestTask, type Owner, startup, suspend } from './owner.js';

const SLOW_TIMER_MS = 250;
const LONGEST_THROTTLE_MS = 500;
/** Browsers slow nested timers to this, and it keeps a loop of zero delays finite. */
const LEAST_DELAY_MS = 4;

const delayOf = (value: unknown) => Math.max(Number(value) || 0, LEAST_DELAY_MS);

const MOST_SIGNATURES = 1000;
const timers = new Map<string, PageTimer>();

/** Knows a timer again by its code and delay, also on another visit. */
function timerOf(callback: unknown, delayMs: number, isInterval: boolean): PageTimer {
  const signature = `${delayMs}:${hash(Function.prototype.toString.call(callback).slice(0, 500))}`;
  const known = timers.get(signature);
  if (known) known.recurs = true;
  else if (timers.size >= MOST_SIGNATURES) timers.clear();
  const timer = known ?? { signature, delayMs, recurs: isInterval };
  timers.set(signature, timer);
  return timer;
}

function withTimer(owner: Owner, timer: PageTimer | undefined): Owner {
  if (!timer || timer.delayMs < (owner.timer?.delayMs ?? 0)) return owner;
  return { ...owner, timer, timerSetDuring: owner.timerSetDuring ?? latestTask() };
}

/** Whether a scheduler that other code woke is putting off its drawing, as React does after a Suspense fallback. */
function isThrottle({ task }: Owner, delayMs: number, timer: PageTimer | undefined): boolean {
  const { target } = (Reflect.get(window, 'event') ?? {}) as Partial<Event>;
  return (
    target instanceof MessagePort && task !== latestTask() && delayMs <= LONGEST_THROTTLE_MS && !timer?.recurs
  );
}

/** Ends the work of each timer that is cancelled. */
function trackCancelling(cancels: string[]): Map<unknown, () => void> {
  const releases = new Map<unknown, () => void>();
  for (const cancel of cancels) {
    spy(window, cancel, ([id]) => {
      releases.get(id)?.();
      releases.delete(id);
    });
  }
  return releases;
}

function trackOneShot(
  start: string,
  cancels: string[],
  cost: (args: unknown[], owner: Owner) => number,
): void {
  const releases = trackCancelling(cancels);
  wrap(window, start, (proceed, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== 'function') return proceed(...args);
    const parent = currentOwner();
    const delayMs = cost(args, parent);
    const timer =
      start === 'setTimeout' && delayMs >= SLOW_TIMER_MS ? timerOf(callback, delayMs, false) : undefined;
    const owner = withTimer(after(parent, delayMs), timer);
    const run = function (this: unknown, ...passed: unknown[]) {
      releases.delete(id);
      release();
      if (delayMs >= SLOW_TIMER_MS) owner.task.beforeSlowTimer?.();
      if (owner.spentMs > SHORT_TIMERS_MS) owner.task.beforeLateWork?.();
      enter(owner);
      Reflect.apply(callback, this, passed);
    };
    const id = proceed(run, ...rest);
    const runNow = () => {
      clearTimeout(id as number);
      // In a turn of its own, as a timer has. The page may cancel it until then.
      setTimeout(() => releases.has(id) && run.apply(window, rest.slice(1)));
    };
    const ends = [owner.task.hold(owner.spentMs, timer?.signature, runNow)];
    if (owner.task === startup) ends.push(timer ? background.beginTimer(timer) : background.begin('frame'));
    else if (start === 'requestAnimationFrame') ends.push(background.beginAnimation(owner.task));
    if (isThrottle(owner, delayMs, timer)) ends.push(background.begin('throttle'));
    const release = () => {
      for (const end of ends) end();
    };
    releases.set(id, () => {
      release();
      // Later, since the code that cancels a timer often starts another.
      setTimeout(() => owner.task.progress.notify());
    });
    return id;
  });
}

/** Intervals never end, so no call waits for them. Their ticks still have an owner. */
function trackIntervals(): void {
  const releases = trackCancelling(['clearTimeout', 'clearInterval']);
  wrap(window, 'setInterval', (proceed, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== 'function') return proceed(...args);
    const timer = timerOf(callback, delayOf(rest[0]), true);
    let owner = withTimer(currentOwner(), timer);
    const id = proceed(
      function (this: unknown, ...passed: unknown[]) {
        owner = after(owner, timer.delayMs);
        enter(owner);
        Reflect.apply(callback, this, passed);
      },
      ...rest,
    );
    releases.set(id, background.beginTimer(timer));
    return id;
  });
}

/** React and others schedule their rendering by posting to their own channel. */
function trackChannels(): void {
  const peers = new WeakMap<object, MessagePort>();
  const inboxes = new WeakMap<MessagePort, (() => void)[]>();
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(target, args, newTarget) {
      const channel = Reflect.construct(target, args, newTarget) as MessageChannel;
      peers.set(channel.port1, channel.port2).set(channel.port2, channel.port1);
      return channel;
    },
  });
  spy(MessagePort.prototype, 'postMessage', (_, port) => {
    const peer = peers.get(port);
    if (!peer?.onmessage) return;
    const [resume, end] = [suspend(LEAST_DELAY_MS), background.begin('message')];
    inboxes.get(peer)?.push(() => {
      resume();
      // Once the handler has run, which may post again.
      setTimeout(end);
    });
  });

  const handlers = new WeakMap<MessagePort, unknown>();
  const native = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    ...native,
    get(this: MessagePort) {
      return handlers.get(this) ?? null;
    },
    set(this: MessagePort, handler: unknown) {
      handlers.set(this, handler);
      if (!inboxes.has(this)) inboxes.set(this, []);
      native?.set?.call(this, (event: MessageEvent) => {
        inboxes.get(this)?.shift()?.();
        if (typeof handler === 'function') Reflect.apply(handler, this, [event]);
      });
    },
  });
}

export function trackTimers(): void {
  trackOneShot('setTimeout', ['clearTimeout', 'clearInterval'], ([, delay]) => delayOf(delay));
  trackOneShot('requestAnimationFrame', ['cancelAnimationFrame'], (_, { task }) => task.frameCostMs);
  trackOneShot('requestIdleCallback', ['cancelIdleCallback'], () => 100);
  trackIntervals();
  trackChannels();
  wrap(Document.prototype, 'startViewTransition', (proceed, args) => {
    const transition = proceed(...args) as ViewTransition;
    follow(transition.updateCallbackDone).catch(() => {});
    return transition;
  });
}
