import type { Page, Request, Response, WebSocket } from 'playwright';
import { UNSENT } from '../../injected/protocol.js';
import { requestKeyOf } from '../../meaning/carried.js';
import type { RawRequest } from '../../records/effects.js';
import { groupBy, subtract } from '../../util/lists.js';
import { Signal } from '../../util/signal.js';
import { methodAndUrlOf, rawRequestOf } from '../requests.js';

const MOST_REQUESTS = 200;
const SENDS = new Set(['fetch', 'xhr', 'ping', 'other']);

interface Logged {
  request: RawRequest;
  fromServiceWorker: boolean;
  isOver: boolean;
}

/** What leaves a page, as the browser sees it. The page's own log lacks what its workers and other frames send. */
export class NetworkLog {
  readonly changes = new Signal();
  #log: Logged[] = [];
  #isOpen = () => false;
  readonly #byRequest = new WeakMap<Request, Logged>();
  readonly #activities = new Set<string>();

  constructor(page: Page) {
    const context = page.context();
    const isOurs = (request: Request) => request.serviceWorker() !== null || request.frame().page() === page;
    const listeners = {
      request: (request: Request) =>
        SENDS.has(request.resourceType()) && isOurs(request) && this.#start(request),
      response: (response: Response) => void this.#answer(response),
      requestfailed: (request: Request) => this.#fail(request),
    };
    context
      .on('request', listeners.request)
      .on('response', listeners.response)
      .on('requestfailed', listeners.requestfailed);
    page.once('close', () =>
      context
        .off('request', listeners.request)
        .off('response', listeners.response)
        .off('requestfailed', listeners.requestfailed),
    );
    page.on('websocket', (socket) => this.#listen(socket));
  }

  /** Starts a new log, as each call does. It takes requests for as long as `isOpen`. */
  restart(isOpen: () => boolean): void {
    this.#log = [];
    this.#isOpen = isOpen;
  }

  /** The requests that are not among those that the page noted. A service worker's copy of one is no other request. */
  beyond(noted: RawRequest[]): RawRequest[] {
    return this.#beyond(noted).map(({ request }) => request);
  }

  /** Waits until those have their answers. */
  answers(noted: RawRequest[], withinMs: number): Promise<boolean> {
    // Only those sent by now: a page that polls always has another on its way.
    const open = this.#beyond(noted);
    return this.changes.until(() => open.every(({ isOver }) => isOver), withinMs);
  }

  /** The keys of what was sent since this was last asked. */
  takeActivities(): string[] {
    const keys = [...this.#activities];
    this.#activities.clear();
    return keys;
  }

  #beyond(noted: RawRequest[]): Logged[] {
    const keyOf = ({ request }: Logged) => methodAndUrlOf(request);
    const known = noted.map((request) => ({ request, fromServiceWorker: false, isOver: true }));
    const byWorker = groupBy(this.#log, ({ fromServiceWorker }) => fromServiceWorker);
    const direct = byWorker.get(false) ?? [];
    return [...subtract(direct, known, keyOf), ...subtract(byWorker.get(true) ?? [], direct, keyOf)];
  }

  #add(logged: Logged): void {
    if (this.#activities.size < MOST_REQUESTS) this.#activities.add(requestKeyOf(logged.request));
    if (this.#isOpen() && this.#log.length < MOST_REQUESTS) this.#log.push(logged);
  }

  #start(request: Request): void {
    const earlier = request.redirectedFrom();
    const first = earlier && this.#byRequest.get(earlier);
    if (first) first.request.redirectedTo = request.url();
    else if (request.method() === 'GET') return;
    const beacon = request.resourceType() === 'ping' || undefined;
    const logged = first ?? {
      request: { ...rawRequestOf(request), beacon },
      fromServiceWorker: request.serviceWorker() !== null,
      isOver: Boolean(beacon),
    };
    this.#byRequest.set(request, logged);
    if (!first) this.#add(logged);
  }

  async #answer(response: Response): Promise<void> {
    const logged = this.#byRequest.get(response.request());
    if (!logged || (response.status() >= 300 && response.status() < 400)) return;
    logged.request.status = response.status();
    // A body goes with its page or worker, and a redirect has none.
    if (this.#log.includes(logged)) logged.request.answer = await response.text().catch(() => undefined);
    logged.isOver = true;
    this.changes.notify();
  }

  #fail(request: Request): void {
    const logged = this.#byRequest.get(request);
    if (!logged) return;
    if (!/ABORTED|cancel/i.test(request.failure()?.errorText ?? '')) logged.request.error = UNSENT;
    logged.isOver = true;
    this.changes.notify();
  }

  #listen(socket: WebSocket): void {
    socket.on('framesent', ({ payload }) => {
      const request = { method: 'SOCKET', url: socket.url(), status: null, body: String(payload) };
      this.#add({ request, fromServiceWorker: false, isOver: true });
    });
  }
}
