// A 429 or a 5xx says how a server is today, and nothing of how a site should behave.
import type { Page } from 'playwright';
import { routeOfUrl } from '../../meaning/routes.js';
import { thirdPartyAt } from '../../meaning/third-parties.js';
import { looksLikeAnalytics } from '../../meaning/writes.js';
import type { Call } from '../../records/call.js';
import type { RequestEffect } from '../../records/effects.js';
import { isExcluded } from '../../safety/exclude.js';
import { HarnessError } from '../../util/errors.js';
import type { Ignoring } from '../grade/ignoring.js';
import { pathOf } from '../text/tokens.js';

const NEEDED_BY_PAGES = ['document', 'script', 'fetch', 'xhr'];

type Answered = Pick<RequestEffect, 'method' | 'url' | 'status'>;

/** The first request whose last try ended in an outage, as "GET /api/cart answered HTTP 503". */
function outageAmong(requests: Answered[]): string | undefined {
  const lastTries = new Map(requests.map((request) => [`${request.method} ${request.url}`, request]));
  const failed = [...lastTries.values()].find(({ status }) => status === 429 || (status ?? 0) >= 500);
  return (
    failed && `${failed.method} ${pathOf(failed.url).replace(/[?#].*/s, '')} answered HTTP ${failed.status}`
  );
}

/** Hears how the servers answer one page. */
export class Outages {
  readonly #heard = new Map<string, Answered>();

  constructor(
    private readonly ignoring: Ignoring,
    private readonly exclude: string[] = [],
  ) {}

  watch(page: Page, target: string): void {
    const { origin } = new URL(target);
    page.on('response', (response) => {
      const sent = response.request();
      const request = { method: sent.method(), url: response.url(), status: response.status(), body: null };
      const key = `${request.method} ${request.url}`;
      if (!this.#heard.has(key) && !outageAmong([request])) return;
      const isNeeded =
        NEEDED_BY_PAGES.includes(sent.resourceType()) &&
        !thirdPartyAt(request.url, origin) &&
        !(request.method !== 'GET' && looksLikeAnalytics(request)) &&
        !isExcluded(routeOfUrl(request.url), this.exclude) &&
        !this.ignoring.ignoresRequest(null, request);
      if (isNeeded) this.#heard.set(key, request);
    });
  }

  get ofPage(): string | undefined {
    return outageAmong([...this.#heard.values()]);
  }

  ofCall({ tool, effects }: Call): string | undefined {
    const requests = effects?.requests ?? [];
    return outageAmong(requests.filter((one) => !one.background && !this.ignoring.ignoresRequest(tool, one)));
  }

  /** A recording must not make an outage the expected behaviour. */
  assertNone(calls: Call[]): void {
    const call = calls.find((one) => this.ofCall(one));
    const outage = call ? this.ofCall(call) : this.ofPage;
    if (outage === undefined) return;
    const remedy = call
      ? `put ${call.tool} under "deny" in the config, or leave it out of the scenarios`
      : 'put its page under "exclude" in the config, or the request under "ignore"';
    throw new HarnessError(
      `Nothing was recorded: ${outage}${call ? ` in a call of ${call.tool}` : ''}. Try again once the server has recovered. To record the rest without it, ${remedy}.`,
    );
  }
}
