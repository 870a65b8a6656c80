import type { RawRequest } from '../../records/effects.js';
import { BLOCKED_BY_LEVEL, type HeldRequest } from '../protocol.js';
import { beginTask, currentOwner, currentTask, latestTask, startup } from './owner.js';
import type { Task } from './task.js';

// The page's part in keeping a link, or a form that was let in as a read, from writing. Node blocks requests as they
// leave, and asks here whose they are. Frames on a socket and late submissions can only be held back here.

const MOST_REMEMBERED = 50;

let isArmed = false;
const allowed: string[] = [];
const held: { request: RawRequest; byLink: boolean }[] = [];
const links = new Set<Task>();

export function blockWritesOf(task: Task): void {
  task.blocksWrites = true;
  allowed.length = 0;
  if (isArmed) return;
  isArmed = true;
  // What a person does afterwards is not the form's doing.
  const onInput = ({ isTrusted }: Event) => {
    if (isTrusted && latestTask().blocksWrites && latestTask().answered) beginTask();
  };
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, onInput, true);
}

export function blockWritesOfLink(task: Task): void {
  links.add(task);
  blockWritesOf(task);
}

/** A loop that a link's view has started is the page's own. */
function isGuarded(): boolean {
  const { task, timer } = currentOwner();
  return task.blocksWrites && !(links.has(task) && timer?.recurs);
}

function hold(request: RawRequest): void {
  held.push({ request, byLink: links.has(currentTask()) });
}

/** The page's own loops may be sending what the form left for them. */
function mayWriteNow(): boolean {
  const task = currentTask();
  return !isArmed || (task !== startup && !task.blocksWrites);
}

/** Notes whether a write comes from code that may write, for Node to ask when the request leaves. */
export function noteSender(request: RawRequest): void {
  const { method, url } = request;
  // Node will block it, and learns here that it was guarded code that sent it.
  if (!['GET', 'SOCKET'].includes(method) && isGuarded()) hold(request);
  if (method !== 'GET' && mayWriteNow() && allowed.push(`${method} ${url}`) > MOST_REMEMBERED)
    allowed.shift();
}

export function allowsWrite({ method, url }: { method: string; url: string }): boolean {
  const index = allowed.indexOf(`${method} ${url}`);
  return index >= 0 && allowed.splice(index, 1).length > 0;
}

/** Whether the write must not be made. The page's own heartbeats are left alone. */
export function holdsBack(request: RawRequest): boolean {
  if (!isGuarded()) return false;
  request.error = BLOCKED_BY_LEVEL;
  hold(request);
  return true;
}

export function takeHeldBack(): { requests: HeldRequest[]; isLinkAtWork: boolean } {
  return {
    requests: held.splice(0).map(({ request, byLink }) => ({ ...request, byLink })),
    isLinkAtWork: [...links].some((task) => !task.isIdle(Infinity)),
  };
}
