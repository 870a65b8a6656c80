import type { RawRequest } from '../../records/effects.js';
import { spy, wrap } from '../patch.js';
import { UNSENT } from '../protocol.js';
import { background } from './background.js';
import { isLeaving } from './leaving.js';
import {
  BACKGROUND,
  currentOwner,
  currentTask,
  enter,
  follow,
  latestTask,
  startup,
  suspend,
} from './owner.js';
import { bounded, noteReply, noteRequest, noteStatus, noteWaiting, readCopy } from './sent.js';
import { holdsBack } from './write-guard.js';

/** What a request adds to its chain, so that a loop of requests ends as a loop of timers does. */
const REQUEST_COST_MS = 50;

const ENDLESS = /event-stream|ndjson|^(audio|video|multipart)\//;

/** The page's own requests may bring what a call has caused. */
function beginRequest(): () => void {
  return currentTask() === startup ? background.begin('request') : () => {};
}

function noteResponse(request: RawRequest, response: Response, isCalls: boolean): void {
  const task = noteStatus(request, response.status);
  if (task) void noteWaiting(request, task);
  if (response.redirected) request.redirectedTo = response.url;
  if (!isCalls || ENDLESS.test(response.headers.get('content-type') ?? '')) return;
  follow(readCopy(response)).then(
    (answer) => {
      request.awaited ||= response.bodyUsed;
      if (request.method !== 'GET') request.answer = answer;
    },
    () => {},
  );
}

function trackFetch(): void {
  wrap(window, 'fetch', (proceed, args) => {
    const [resource, init] = args as [unknown, RequestInit | undefined];
    const given = resource instanceof Request ? resource : undefined;
    const request = noteRequest(
      init?.method ?? given?.method ?? 'GET',
      given?.url ?? resource,
      init?.body ?? given,
    );
    const owner = currentOwner();
    const isWatched = owner.task !== startup || (latestTask() !== startup && request.method !== 'GET');
    const answered = follow((proceed(...args) as Promise<Response>).finally(beginRequest()), REQUEST_COST_MS);
    return answered.then(
      (response) => {
        noteResponse(request, response, isWatched);
        return response;
      },
      (error: unknown) => {
        if (error instanceof TypeError && !isLeaving(owner.task)) request.error = UNSENT;
        throw error;
      },
    );
  });
  for (const read of ['json', 'text', 'blob', 'arrayBuffer', 'formData', 'bytes']) {
    wrap(Response.prototype, read, (proceed) => follow(proceed() as Promise<unknown>));
  }
}

function trackXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  spy(XMLHttpRequest.prototype, 'open', (args, xhr) => opened.set(xhr, args));
  wrap(XMLHttpRequest.prototype, 'send', (proceed, args, xhr) => {
    const [method, url] = opened.get(xhr) ?? [];
    const request = noteRequest(String(method), url, args[0]);
    const [resume, end] = [suspend(REQUEST_COST_MS), beginRequest()];
    const finish = () => {
      request.status = xhr.status || null;
      if (xhr.responseURL && xhr.responseURL !== request.url) request.redirectedTo = xhr.responseURL;
      if (request.method !== 'GET' && ['', 'text', 'json'].includes(xhr.responseType))
        request.answer = bounded(
          typeof xhr.response === 'string' ? xhr.response : JSON.stringify(xhr.response),
        );
      end();
      resume();
    };
    // Its handlers may run before ours, so any tool that is still at work counts as waiting.
    xhr.addEventListener('readystatechange', () => {
      if (xhr.readyState >= xhr.HEADERS_RECEIVED && request.inTime === undefined)
        request.awaited = noteStatus(request, xhr.status) !== undefined;
    });
    xhr.addEventListener('error', () => Object.assign(request, { error: UNSENT }), { once: true });
    xhr.addEventListener('loadend', finish, { once: true });
    try {
      return proceed(...args);
    } catch (error) {
      finish();
      throw error;
    }
  });
}

function trackConnections(): void {
  for (const name of ['WebSocket', 'EventSource', 'Worker', 'SharedWorker']) {
    const original: unknown = Reflect.get(window, name);
    if (typeof original !== 'function') continue;
    const construct: ProxyHandler<typeof original>['construct'] = (target, args, newTarget) => {
      const connection = Reflect.construct(target, args, newTarget) as EventTarget;
      connection.addEventListener('close', background.begin('connection'));
      if (connection instanceof WebSocket)
        connection.addEventListener(
          'message',
          ({ data }) => typeof data === 'string' && noteReply(connection.url, data),
        );
      return connection;
    };
    Reflect.set(window, name, new Proxy(original, { construct }));
  }
  spy(
    Worker.prototype,
    'postMessage',
    (_, worker) => currentTask() !== startup && currentTask().peers.add(worker),
  );
  wrap(WebSocket.prototype, 'send', (proceed, args, socket) => {
    const request = noteRequest('SOCKET', socket.url, args[0]);
    if (socket.readyState !== WebSocket.OPEN) request.error = 'its socket is not open';
    if (currentTask() !== startup) currentTask().peers.add(socket);
    return holdsBack(request) ? undefined : proceed(...args);
  });
  // A page may also listen to its server through a response that never ends.
  wrap(ReadableStreamDefaultReader.prototype, 'read', (proceed) => {
    const part = proceed() as Promise<unknown>;
    if (currentTask() !== startup) return part;
    const end = background.begin('connection');
    return part.finally(() => {
      end();
      if (latestTask() !== startup) enter(BACKGROUND);
    });
  });
}

export function trackNetwork(): void {
  trackFetch();
  trackXhr();
  trackConnections();
  wrap(Navigator.prototype, 'sendBeacon', (proceed, args) => {
    noteRequest('POST', args[0], args[1]).beacon = true;
    return proceed(...args);
  });
}
