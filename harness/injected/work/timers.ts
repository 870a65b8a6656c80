import { spy, wrap } from '../patch.js';
import { after, currentOwner, enter, follow, type Owner, suspend } from './owner.js';

const SLOW_TIMER_MS = 250;
/** Browsers slow nested timers to this, and it keeps a loop of zero delays finite. */
const LEAST_DELAY_MS = 4;

const delayOf = (value: unknown) => Math.max(Number(value) || 0, LEAST_DELAY_MS);

function trackOneShot(
  start: string,
  cancels: string[],
  cost: (args: unknown[], owner: Owner) => number,
): void {
  const releases = new Map<unknown, () => void>();
  wrap(window, start, (proceed, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== 'function') return proceed(...args);
    const parent = currentOwner();
    const delayMs = cost(args, parent);
    const owner = after(parent, delayMs);
    const id = proceed(
      function (this: unknown, ...passed: unknown[]) {
        releases.delete(id);
        release();
        if (delayMs >= SLOW_TIMER_MS) owner.task.beforeSlowTimer?.();
        enter(owner);
        Reflect.apply(callback, this, passed);
      },
      ...rest,
    );
    const release = owner.task.hold(owner.spentMs);
    releases.set(id, () => {
      release();
      // Later, since the code that cancels a timer often starts another.
      setTimeout(() => owner.task.progress.notify());
    });
    return id;
  });
  for (const cancel of cancels) {
    spy(window, cancel, ([id]) => {
      releases.get(id)?.();
      releases.delete(id);
    });
  }
}

/** Intervals never end, so nothing waits for them. Their ticks still have an owner. */
function trackIntervals(): void {
  wrap(window, 'setInterval', (proceed, args) => {
    const [callback, ...rest] = args;
    if (typeof callback !== 'function') return proceed(...args);
    let owner = currentOwner();
    return proceed(
      function (this: unknown, ...passed: unknown[]) {
        owner = after(owner, delayOf(rest[0]));
        enter(owner);
        Reflect.apply(callback, this, passed);
      },
      ...rest,
    );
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
    if (peer?.onmessage) inboxes.get(peer)?.push(suspend(LEAST_DELAY_MS));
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
