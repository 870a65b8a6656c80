import type { Frame, Page, Request } from 'playwright';
import type { RawRequest } from '../records/effects.js';
import { Signal } from '../util/signal.js';
import { rawRequestOf } from './requests.js';

/** One move of a frame to another document, with its redirects. */
export interface Navigation {
  first: RawRequest;
  /** The method of its last request, which a reload would send again. */
  method: string;
  /** Something has already waited for its document to load. */
  wasAwaited?: boolean;
  url: string;
  status: number | null;
  /** `abandoned` leaves the old document in place, as HTTP 204 and downloads do. */
  state: 'under-way' | 'arrived' | 'abandoned' | 'failed';
  failure: string | null;
}

/** Chromium announces a worker's script with a single header, and may never tell the page that it has loaded. */
function startsWorker(request: Request): boolean {
  return Object.keys(request.headers()).join() === 'accept';
}

/** Follows a page's documents and scripts as they load. */
export class Navigations {
  readonly changes = new Signal();
  /** The latest script that did not load, which may be why a page has no tools. */
  missingScript: string | null = null;
  /** How many scripts have loaded or failed. */
  finishedScripts = 0;
  /** How many documents the top frame has had. */
  documents = 0;
  readonly #latest = new WeakMap<Frame, Navigation>();
  readonly #byRequest = new WeakMap<Request, Navigation>();
  readonly #loadingScripts = new Set<Request>();

  constructor(readonly page: Page) {
    page.on('request', (request) => this.#start(request));
    page.on('response', (response) => {
      const request = response.request();
      if (request.resourceType() === 'script' && response.status() >= 400) this.missingScript = request.url();
      const navigation = this.#byRequest.get(request);
      if (!navigation) return;
      navigation.status = response.status();
      navigation.first.status ??= navigation.status;
    });
    page.on('requestfinished', (request) => this.#finish(request));
    page.on('requestfailed', (request) => this.#fail(request));
    page.on('framenavigated', (frame) => this.#arrive(frame));
    page.on('framedetached', () => this.changes.notify());
    page.on('close', () => this.changes.notify());
  }

  latest(frame: Frame): Navigation | undefined {
    return this.#latest.get(frame);
  }

  isUnderWay(frame: Frame): boolean {
    return this.latest(frame)?.state === 'under-way' && !frame.isDetached() && !this.page.isClosed();
  }

  /** Resolves to whether the frame came to rest in time. */
  atRest(frame: Frame, withinMs: number): Promise<boolean> {
    return this.changes.until(() => !this.isUnderWay(frame), withinMs);
  }

  get startedScripts(): number {
    return this.finishedScripts + this.#loadingScripts.size;
  }

  get isLoadingScripts(): boolean {
    return this.#loadingScripts.size > 0;
  }

  #start(request: Request): void {
    if (request.resourceType() === 'script' && !startsWorker(request)) this.#loadingScripts.add(request);
    if (!request.isNavigationRequest()) return;
    const earlier = request.redirectedFrom();
    const first = (earlier && this.#byRequest.get(earlier)?.first) ?? rawRequestOf(request);
    if (earlier) first.redirectedTo = request.url();
    const navigation: Navigation = {
      method: request.method(),
      first,
      url: request.url(),
      status: null,
      state: 'under-way',
      failure: null,
    };
    this.#byRequest.set(request, navigation);
    this.#latest.set(request.frame(), navigation);
    this.changes.notify();
  }

  #arrive(frame: Frame): void {
    const navigation = this.latest(frame);
    // The old document may still change its own URL while the new one has not answered.
    if (navigation?.state === 'under-way' && navigation.status !== null) {
      navigation.state = 'arrived';
      if (!frame.parentFrame()) {
        this.documents++;
        this.#loadingScripts.clear();
        this.missingScript = null;
      }
    }
    this.changes.notify();
  }

  #fail(request: Request): void {
    const navigation = this.#byRequest.get(request);
    const failure = request.failure()?.errorText ?? '';
    const aborted = /ABORTED|cancel/i.test(failure);
    if (request.resourceType() === 'script' && !aborted) this.missingScript = request.url();
    // Chrome shows its own page for an error status without a body.
    if (navigation?.state === 'under-way' && (aborted || navigation.status === null)) {
      Object.assign(navigation, { state: aborted ? 'abandoned' : 'failed', failure });
    }
    this.#finish(request);
  }

  #finish(request: Request): void {
    if (this.#loadingScripts.delete(request)) this.finishedScripts++;
    this.changes.notify();
  }
}
