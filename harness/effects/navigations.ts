import type { Frame, Page, Request } from 'playwright';
import type { RequestEffect } from '../core/effects.js';
import { describeRequest } from '../core/requests.js';
import { Signal } from '../core/signal.js';

/** One move of a frame to another document, with its redirects. */
export interface Trip {
  first: RequestEffect;
  url: string;
  status: number | null;
  /** `abandoned` leaves the old document in place, as HTTP 204 and downloads do. */
  state: 'under-way' | 'arrived' | 'abandoned' | 'failed';
  failure: string | null;
}

/** Follows a page's documents and scripts as they load. */
export class Navigations {
  readonly changes = new Signal();
  /** The latest script that did not load, which may be why a page has no tools. */
  missingScript: string | null = null;
  /** How many scripts have loaded or failed. */
  finishedScripts = 0;
  readonly #latest = new WeakMap<Frame, Trip>();
  readonly #trips = new WeakMap<Request, Trip>();
  readonly #loadingScripts = new Set<Request>();

  constructor(readonly page: Page) {
    page.on('request', (request) => this.#start(request));
    page.on('response', (response) => {
      const request = response.request();
      if (request.resourceType() === 'script' && response.status() >= 400) this.missingScript = request.url();
      const trip = this.#trips.get(request);
      if (!trip) return;
      trip.status = response.status();
      trip.first.status ??= trip.status;
    });
    page.on('requestfinished', (request) => this.#finish(request));
    page.on('requestfailed', (request) => this.#fail(request));
    page.on('framenavigated', (frame) => this.#arrive(frame));
    page.on('framedetached', () => this.changes.notify());
    page.on('close', () => this.changes.notify());
  }

  latest(frame: Frame): Trip | undefined {
    return this.#latest.get(frame);
  }

  isUnderWay(frame: Frame): boolean {
    return this.latest(frame)?.state === 'under-way' && !frame.isDetached() && !this.page.isClosed();
  }

  /** Resolves to whether the frame came to rest in time. */
  atRest(frame: Frame, withinMs: number): Promise<boolean> {
    return this.changes.until(() => !this.isUnderWay(frame), withinMs);
  }

  get isLoadingScripts(): boolean {
    return this.#loadingScripts.size > 0;
  }

  #start(request: Request): void {
    if (request.resourceType() === 'script') this.#loadingScripts.add(request);
    if (!request.isNavigationRequest()) return;
    const earlier = request.redirectedFrom();
    const first =
      (earlier && this.#trips.get(earlier)?.first) ??
      describeRequest(request.method(), request.url(), request.postData());
    const trip: Trip = { first, url: request.url(), status: null, state: 'under-way', failure: null };
    this.#trips.set(request, trip);
    this.#latest.set(request.frame(), trip);
    this.changes.notify();
  }

  #arrive(frame: Frame): void {
    const trip = this.latest(frame);
    // The old document may still change its own URL while the new one has not answered.
    if (trip?.state === 'under-way' && trip.status !== null) {
      trip.state = 'arrived';
      if (!frame.parentFrame()) {
        this.#loadingScripts.clear();
        this.missingScript = null;
      }
    }
    this.changes.notify();
  }

  #fail(request: Request): void {
    const trip = this.#trips.get(request);
    const failure = request.failure()?.errorText ?? '';
    const aborted = /ABORTED|cancel/i.test(failure);
    if (request.resourceType() === 'script' && !aborted) this.missingScript = request.url();
    // Chrome shows its own page for an error status without a body.
    if (trip?.state === 'under-way' && (aborted || trip.status === null)) {
      Object.assign(trip, { state: aborted ? 'abandoned' : 'failed', failure });
    }
    this.#finish(request);
  }

  #finish(request: Request): void {
    if (this.#loadingScripts.delete(request)) this.finishedScripts++;
    this.changes.notify();
  }
}
