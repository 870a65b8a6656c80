import type { Page } from 'playwright';
import { HarnessError } from '../util/errors.js';

const NETWORK_FAULT =
  /ERR_(CONNECTION_|EMPTY_RESPONSE|NAME_NOT_RESOLVED|INTERNET_DISCONNECTED|NETWORK_|ADDRESS_|TIMED_OUT|SOCKET_|INCOMPLETE_|CONTENT_LENGTH_|PROXY_|TUNNEL_)/;
const NEEDED = new Set(['document', 'script', 'stylesheet', 'fetch', 'xhr']);

/** Notices faults of the machine and the network, which must pass neither for a success nor for a change. */
export class Faults {
  /** The URLs on other origins that could not be reached. Most are adverts and analytics. */
  readonly unreachable = new Set<string>();
  #first: string | null = null;

  constructor(
    private readonly page: Page,
    origin: string,
  ) {
    page.on('crash', () => {
      this.#first ??= "The page's renderer crashed.";
    });
    page.on('requestfailed', (request) => {
      const failure = request.failure()?.errorText ?? '';
      if (!NETWORK_FAULT.test(failure) || !NEEDED.has(request.resourceType())) return;
      const url = new URL(request.url());
      if (url.origin === origin)
        this.#first ??= `The server stopped answering: ${origin}${url.pathname} gave ${failure}.`;
      else this.unreachable.add(url.href);
    });
  }

  assertNone(): void {
    if (this.page.context().browser()?.isConnected() === false)
      throw new HarnessError('The browser crashed or was closed.');
    if (this.#first) throw new HarnessError(this.#first);
  }
}
