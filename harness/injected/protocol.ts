// What Node and the page say to each other. Every message crosses as one JSON string.
import type { Outcome } from '../records/call.js';
import type { Effects, ConcurrentEffects, RawRequest, Reading, Sight } from '../records/effects.js';
import type { Runtime, RuntimeChoice, Tool } from '../records/tool.js';
import type { JsonObject } from '../util/json.js';

export const BRIDGE = '__webmcpHarness';

/** A call waits for the one-shot timers that it started, while their delays add up to this at most. */
export const SHORT_TIMERS_MS = 1000;

/** A recording waits for them while they add up to this, as a debounced save's do. */
export const LONG_TIMERS_MS = 5500;

/** What a write that `--allow read` keeps back fails with. */
export const BLOCKED_BY_LEVEL = 'the harness blocked it, as --allow read sends no write';

export const UNSENT = 'it is blocked, or finds no server';

export interface PageOptions {
  /** `absent` hides WebMCP, as in a browser without it. */
  runtime: RuntimeChoice | 'absent';
  legacy: boolean;
  effects: boolean;
  variation?: Variation;
}

/** Shifts `Date` and `Math.random`, so that values made from them differ between two recordings. */
export interface Variation {
  clockShiftMs: number;
  randomSeed: number;
  randomShift: number;
}

export interface Listed {
  /** Of the `registerTool` that made it. */
  stack?: string;
  tool: Omit<Tool, 'frame'>;
  /** Changes with the declaration, so that a call can tell that Node validated against an old one. */
  stamp: number;
}

export interface FrameListing {
  /** Null where the document has no WebMCP. */
  runtime: Runtime | null;
  secure: boolean;
  /** The browser has WebMCP for scripts, and not for forms. */
  lacksForms: boolean;
  /** The `name` of the frame's element, where its origin lets it be read. */
  frameName: string;
  version: string;
  /** Null when the asker already has this version. */
  tools: Listed[] | null;
}

/** A read that has no effects, to make as soon as a call has answered, as an agent would. */
export interface NextRead {
  name: string;
  input: JsonObject;
  afterMs: number;
}

export interface InvocationRequest {
  id: number;
  name: string;
  stamp: number;
  input: JsonObject;
  /** For a form that waits: press its button, stay pending, or report that it waits. */
  person: 'presses' | 'comes' | 'absent';
  /** A button of the page's own confirmation is to be pressed. */
  awaitsButton: boolean;
  blocksWrites: boolean;
  readNext?: NextRead;
  /** Whether `execute` gets `{ signal }`. */
  secondArgument: boolean;
  /** The keys of the activities that are known to be the page's own. */
  noise: string[];
}

/** On a large page the harness looks before the tool runs, and accounts for the changes afterwards. */
export type Phase = 'looking' | 'running' | 'accounting' | 'ended';

export interface Ending {
  outcome: Outcome;
  raw?: string;
  error?: { message: string; stack: string | null };
  /** A form went to another document, whose JSON-LD is the answer. */
  answersByLanding?: boolean;
  /** The name of the frame that the form was sent to, when it is not its own. */
  target?: string;
}

export interface PageEffects extends Pick<Effects, 'storage' | 'pageErrors' | 'seen'> {
  requests: RawRequest[];
  interactions: number;
  /** How many links with `download` it has clicked. */
  downloads: number;
  /** What other code than the call's did since it began. */
  others: Omit<ConcurrentEffects, 'requests'> & { requests: (RawRequest & { periodMs: number })[] };
  /** The texts that were drawn by work that a call does not wait for, such as a long timer of its own. */
  drawnLate: string[];
  /** The signatures of the page's own timers, and of its pushes, that may have drawn for the call. */
  drawnBy: string[];
  /** The signatures of the call's own slow timers that have changed the page. */
  ownTimersThatDrew: string[];
  /** The call has work left, or the page has timers, loops or connections that may yet draw or send. */
  mayChange: boolean;
}

export type AfterEffects = Omit<Reply, keyof Ending | 'nextRaw'>;

/** How to wait for what a call may still do. Each thing waited for has a signature, by which it can be skipped. */
export interface Patience {
  skip: string[];
  /** These timers are run at once, if the call has no other work left. */
  hasten?: string[];
  /** Also for the page's polling, pushes and workers, which may show or send what the call changed. */
  background: boolean;
}

/** The signature of the wait for a server's or a worker's message. */
export const PUSH = 'push';
/** The signature of the wait for a request of the page's own that is under way. */
export const REQUEST = 'request';

export interface Reply extends Ending {
  /** The result of `readNext`. */
  nextRaw?: string;
  /** The document has begun to unload. */
  leaving: boolean;
  /** The new URL, when the call changed it without leaving the document. */
  movedTo: string | null;
  effects: PageEffects | null;
}

/** What the observer saw of the page's use of the API. Scripts are named by URL. */
export interface Diagnostics {
  /** Older members that the page used, or looked for and did not find. */
  legacyUses: { member: string; script: string | null }[];
  failedRegistrations: { name: string; message: string; script: string | null }[];
  /** Tools that `provideContext`, `clearContext` or `unregisterTool` took from another script. */
  replacements: { name: string; script: string | null; by: string | null; member: string }[];
  /** The annotations of each script tool as the page wrote them, with the type of each. */
  annotationTypes: Record<string, Record<string, string>>;
  /** The page put a `modelContext` of its own in the browser's place, which passes no tool on. */
  hidesContext: boolean;
  /** Why `getTools` failed, if it did. */
  listingError: string | null;
}

export interface HeldRequest extends RawRequest {
  /** A link's click sent it, and not a form's call. */
  byLink: boolean;
}

/** The page's side. `stale` means that the tool did not run, and must be looked up again. */
export interface Bridge {
  list(knownVersion: string | null): Promise<FrameListing>;
  changed(ask: { version: string; withinMs: number }): Promise<null>;
  quiet(ask: { withinMs: number; afterScript: boolean }): Promise<{ promisesTools: boolean }>;
  /** Waits for the promises that the page gave to `waitForToolsUntil`. */
  promisedTools(withinMs: number): Promise<null>;
  /** Waits for the page's start: its requests, and its timers that add up to `horizonMs` at most. */
  startedUp(ask: {
    horizonMs: number;
    withinMs: number;
  }): Promise<{ isDone: boolean; promisesTools: boolean }>;
  invoke(invocation: InvocationRequest): Promise<Reply | 'stale'>;
  /** Waits until the call is in this phase or a later one, and gives that. On a small page it only ends. */
  reach(ask: { id: number; phase: Phase }): Promise<Phase>;
  stop(ask: { id: number; outcome: 'timed-out' | 'cancelled' }): null;
  /** Waits for the latest call to do something more, and describes its effects again. */
  awaitMoreEffects(ask: { withinMs: number; noise: string[] }): Promise<AfterEffects>;
  /** Waits for the latest call's short work, after a script that it asked for has come. */
  settleAgain(): Promise<AfterEffects>;
  /** Waits for all that the latest call may still do. It gives the signatures of what it waited for. */
  drain(patience: Patience): Promise<string[]>;
  /** The keys of what the page has changed by itself since this was last asked. */
  activity(): string[];
  /** Whether a write may leave, as the code that sent it is not a form's that was let in as a read. */
  allowsWrite(request: { method: string; url: string }): boolean;
  /** What guarded code has tried to send since this was last asked, and whether a link's click has work left. */
  heldBack(): { requests: HeldRequest[]; isLinkAtWork: boolean };
  /** What the latest call has sent so far. */
  sent(): RawRequest[];
  /** A person is about to act, or the harness to follow a link. What follows is no call's work. */
  beginAction(action: { isLink: boolean }): null;
  /** Waits for the short work that the person set off, and says whether the document has begun to unload. */
  endAction(): Promise<{ leaving: boolean }>;
  reading(): Reading;
  landing(withText: boolean): { jsonLd: string; text: Partial<Sight> | null };
  visibleText(): string;
  /** The values that the page itself holds for parameters: fields, options and `data-` attributes. */
  values(): Record<string, string[]>;
  diagnostics(): Promise<Diagnostics>;
}
