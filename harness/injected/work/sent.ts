import { requestKeyOf } from '../../meaning/carried.js';
import type { RawRequest } from '../../records/effects.js';
import { hash } from '../hash.js';
import { background } from './background.js';
import { currentOwner, latestTask, MICROTASK_DEPTH, type Owner, startup } from './owner.js';
import type { Task } from './task.js';
import { noteSender } from './write-guard.js';

// The log of what this document sends, and who sent it.

const MOST_REQUESTS = 200;
const LONGEST_BODY = 2_000_000;
const MOST_REPLIES = 50;

export interface SentRequest {
  request: RawRequest;
  owner: Owner;
}

let log: SentRequest[] = [];
/** The keys of what the page has sent with no call. */
const routines = new Set<string>();

/** Starts a new log, as each call does. */
export function watchRequests(): SentRequest[] {
  log = [];
  return log;
}

/** Past the limit, a change still shows in the hash. */
export function bounded(text: string): string {
  return text.length > LONGEST_BODY ? `${text.slice(0, LONGEST_BODY)} ${hash(text)}` : text;
}

function bodyText(body: unknown): string | null {
  if (typeof body === 'string') return bounded(body);
  if (body instanceof URLSearchParams) return body.toString();
  if (!(body instanceof FormData)) return null;
  return new URLSearchParams(
    [...body].map(([key, value]) => [key, typeof value === 'string' ? value : '']),
  ).toString();
}

/** The bodies that cannot be read at once. Reading is the call's work, so the call waits for it. */
async function laterText(body: unknown): Promise<string | null> {
  if (body instanceof Request) return body.body && (await new Response(body.clone().body).text());
  const isBytes = body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  return isBytes ? await new Blob([body as BlobPart]).slice(0, LONGEST_BODY).text() : null;
}

export function describeRequest(method: string, url: unknown, body: unknown): RawRequest {
  const href = URL.parse(String(url), document.baseURI)?.href ?? '';
  return { method: method.toUpperCase(), url: href, status: null, body: bodyText(body) };
}

export function noteRequest(method: string, url: unknown, body: unknown): RawRequest {
  const request = describeRequest(method, url, body);
  const owner = currentOwner();
  noteSender(request);
  const key = requestKeyOf(request);
  if (owner.task === startup) background.noteActivity(key);
  // One socket carries every kind of message, so its address says nothing.
  if (owner.task === startup && method !== 'SOCKET' && routines.size < MOST_REQUESTS) routines.add(key);
  request.routine = routines.has(key);
  // However much a call reads, and whatever the page sends meanwhile, none of the call's writes is left out.
  const mayBeWrite = request.method !== 'GET' && owner.task === latestTask();
  if (latestTask() === startup || (log.length >= MOST_REQUESTS && !mayBeWrite)) return request;
  log.push({ request, owner });
  // A body that cannot be read fails the page's own request too.
  laterText(body).then(
    (text) => text && Object.assign(request, { body: bounded(text) }),
    () => {},
  );
  return request;
}

/** The server has begun to answer. Gives the task that sent the request, if its tool has yet to answer. */
export function noteStatus(request: RawRequest, status: number): Task | undefined {
  const task = log.find((sent) => sent.request === request)?.owner.task;
  request.status = status || null;
  request.inTime = task?.answered === false;
  return request.inTime ? task : undefined;
}

/** A tool was waiting for a response if it answers, or starts more work, in the promise callbacks that follow it. */
export async function noteWaiting(request: RawRequest, task: Task): Promise<void> {
  await Promise.resolve();
  const { begun } = task;
  for (let depth = 0; depth < MICROTASK_DEPTH; depth++) await Promise.resolve();
  request.awaited ||= task.answered || task.begun > begun;
}

/** What comes back on a socket may answer any frame that the call has sent on it. */
export function noteReply(url: string, text: string): void {
  for (const { request, owner } of log) {
    if (request.method !== 'SOCKET' || request.url !== url) continue;
    request.replies ??= [];
    if (request.replies.length < MOST_REPLIES)
      request.replies.push({ text: bounded(text), awaited: !owner.task.answered });
  }
}

/** Reads a copy of the response to its end, since a streamed one is drawn as it comes. */
export async function readCopy(response: Response): Promise<string> {
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  for (let part = await read(reader); part && !part.done; part = await read(reader)) text += part.value;
  return bounded(text);
}

// oxlint-disable-next-line typescript/unbound-method -- the original, which the harness does not watch
const nativeRead = ReadableStreamDefaultReader.prototype.read;
/** A page may abort its request once it has read enough. What came until then is the response. */
const read = (reader?: ReadableStreamDefaultReader<string>) =>
  reader && (nativeRead.call(reader) as Promise<ReadableStreamReadResult<string>>).catch(() => undefined);
