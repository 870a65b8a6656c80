// The calls of one visit, as properties see them: which read, which write, and what lies between two reads.
import { isDeepStrictEqual } from 'node:util';
import { roleOf } from '../meaning/tool-roles.js';
import { routeOfUrl } from '../meaning/routes.js';
import { type Call, contextOf } from '../records/call.js';
import type { Action } from '../records/journey.js';
import type { Tool } from '../records/tool.js';

export interface CallEvent {
  call: Call;
  tool: Tool;
  /** The page that it was made on. One read may answer otherwise on another. */
  page: string;
}

/** A person's step that may write, a reload, or the arrival of another profile. */
export type Event = CallEvent | 'person' | 'reload' | 'other profile';

/** A read that worked, with what came before it. */
export interface Read extends CallEvent {
  /** The same read, when it was last made. */
  before?: CallEvent;
  /** What happened since then, or else since the start, apart from other reads. */
  since: Event[];
  /** The write that alone lies between the two. With no earlier read, it is the latest write. */
  write?: CallEvent;
  /** All that came before. */
  earlier: Event[];
}

export const isCallEvent = (event: Event | undefined): event is CallEvent => typeof event === 'object';

export function eventOfCall(call: Call): CallEvent {
  const { tool, url } = contextOf(call);
  return { call, tool, page: routeOfUrl(url) };
}

export const eventOfAction = (action: Action): Event =>
  'fill' in action || 'click' in action ? 'person' : 'reload';

/** Whether the call wrote to a server or to storage, and not to the page alone. */
export const isKept = ({ call: { effects } }: CallEvent) =>
  effects?.requests.some(({ writes }) => writes) || Boolean(effects?.storage.length);

/** A tool with no mark is taken for a read if it is named as one and was seen to write nothing. */
export function isWrite(event: CallEvent): boolean {
  return !event.tool.readOnly && (isKept(event) || roleOf(event.tool) !== 'reads');
}

const isSameRead = (a: CallEvent, b: CallEvent) =>
  a.call.tool === b.call.tool && a.page === b.page && isDeepStrictEqual(a.call.input, b.call.input);

/** The read at this place of the history, if one is there. */
export function readAt(history: Event[], index: number): Read | undefined {
  const event = history[index];
  if (!isCallEvent(event) || event.call.outcome !== 'ok' || isWrite(event)) return undefined;
  const earlier = history.slice(0, index);
  const last = earlier.findLastIndex(
    (one) => isCallEvent(one) && one.call.outcome === 'ok' && isSameRead(one, event),
  );
  const since = earlier
    .slice(last + 1)
    .filter((one) => !isCallEvent(one) || (isWrite(one) && one.call.outcome === 'ok'));
  const changes = since.filter((one) => one !== 'reload');
  const latest = changes.at(-1);
  const write = isCallEvent(latest) && (last < 0 || changes.length === 1) ? latest : undefined;
  return { ...event, before: earlier[last] as CallEvent | undefined, since, write, earlier };
}
