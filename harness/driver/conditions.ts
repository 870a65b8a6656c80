// Bad conditions for a call. They are made in the browser, so a request that is failed never reaches its server.

import { STATUS_CODES } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { OutgoingRequest, RequestFilters, Ruling } from '../browser/request-filter.js';
import { asksToChange } from '../meaning/writes.js';
import { HarnessError } from '../util/errors.js';
import { didYouMean, show } from '../util/text.js';

/** A request as a condition sees it. */
export type PendingRequest = Pick<OutgoingRequest, 'method' | 'url' | 'body' | 'isNavigation'>;

export interface Conditions {
  /** Answers in the server's place with this HTTP status, or fails as a request does with no network. */
  fail?: number | 'offline';
  /** Keeps each request back for this many milliseconds. */
  delay?: number;
  /** Keeps each request back until this has resolved. If it cancels the call, the request waits until the tool has heard. */
  hold?: (request: PendingRequest) => unknown;
  /** Which requests those apply to. The default is all but the page's scripts, styles, fonts and media. */
  requests?: 'writes' | RegExp | ((request: PendingRequest) => boolean);
  /** False gives `execute` no `{ signal }`, as Chromium 150 does not. */
  secondArgument?: boolean;
}

const KEYS = ['fail', 'delay', 'hold', 'requests', 'secondArgument'];

/** A misspelt condition would let the request through, and the test pass for the wrong reason. */
function requireValidConditions(conditions: Conditions): void {
  const { fail = 'offline', delay = 0, hold = () => {}, requests = 'writes' } = conditions;
  const unknown = Object.keys(conditions).find((key) => !KEYS.includes(key));
  const problems = [
    unknown && `has no key "${unknown}".${didYouMean(unknown, KEYS) || ` It has: ${KEYS.join(', ')}.`}`,
    fail !== 'offline' &&
      !(Number.isInteger(fail) && fail >= 400 && fail < 600) &&
      `takes "offline" or an HTTP status from 400 to 599 for fail, not ${show(fail)}.`,
    !(Number.isFinite(delay) && delay >= 0) && `takes milliseconds for delay, not ${show(delay)}.`,
    typeof hold !== 'function' && `takes a function for hold, not ${show(hold)}.`,
    !(requests === 'writes' || requests instanceof RegExp || typeof requests === 'function') &&
      `takes "writes", a RegExp or a function for requests, not ${show(requests)}.`,
  ];
  const problem = problems.find(Boolean);
  if (problem) throw new HarnessError(`The option "conditions" ${problem}`);
}

function appliesTo(request: PendingRequest, { requests }: Conditions): boolean {
  if (requests === 'writes') return asksToChange(request);
  return requests instanceof RegExp ? request.url.search(requests) >= 0 : (requests?.(request) ?? true);
}

/** The browser lets a page read another origin's answer only if that allows it. */
function errorAnswer(status: number, { headers }: OutgoingRequest): Ruling {
  const origin = new Headers(headers).get('origin');
  return {
    status,
    headers: {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      ...(origin && { 'access-control-allow-origin': origin, 'access-control-allow-credentials': 'true' }),
    },
    body: JSON.stringify({ error: STATUS_CODES[status] ?? 'Error' }),
  };
}

/** The conditions that one page's requests meet. */
export class ConditionedNetwork {
  #imposed: Conditions[] = [];
  #filtering: Promise<void> | undefined;

  constructor(private readonly filters: RequestFilters) {}

  /** They hold until the result is called. Where several apply to a request, the latest rules. */
  async impose(conditions: Conditions): Promise<() => void> {
    this.#filtering ??= this.filters.add((request) => this.#rule(request));
    await this.#filtering;
    this.#imposed.push(conditions);
    return () => {
      this.#imposed = this.#imposed.filter((other) => other !== conditions);
    };
  }

  liftAll(): void {
    this.#imposed = [];
  }

  /** Makes a call under its conditions. `aftermath` waits for what a cancelled tool goes on to do. */
  async during<Result>(
    { conditions = {}, signal }: { conditions?: Conditions; signal?: AbortSignal },
    call: () => Promise<Result>,
    aftermath: () => Promise<unknown>,
  ): Promise<Result> {
    requireValidConditions(conditions);
    const { fail, delay, hold } = conditions;
    if ((fail ?? delay ?? hold) === undefined) return await call();
    const errors: unknown[] = [];
    let calling: Promise<Result> | undefined;
    const lift = await this.impose({
      ...conditions,
      async hold(request) {
        try {
          await hold?.(request);
        } catch (error) {
          errors.push(error);
        }
        if (signal?.aborted) await Promise.allSettled([calling]);
      },
    });
    try {
      calling = call();
      const result = await calling;
      if (signal?.aborted) await aftermath();
      // Such as an assertion of the test's.
      if (errors.length > 0) throw errors[0];
      return result;
    } finally {
      lift();
    }
  }

  async #rule(outgoing: OutgoingRequest): Promise<Ruling> {
    const { method, url, body, isNavigation, isAsset } = outgoing;
    // A preflight changes nothing, and the request that it asks for comes next.
    if (isAsset || method === 'OPTIONS') return undefined;
    const request = { method, url, body, isNavigation };
    const { fail, delay, hold } = this.#imposed.findLast((one) => appliesTo(request, one)) ?? {};
    await hold?.(request);
    if (delay) await setTimeout(delay, undefined, { ref: false });
    if (fail === undefined) return undefined;
    return fail === 'offline' ? 'block' : errorAnswer(fail, outgoing);
  }
}
