import type { Json } from '../util/json.js';

export interface RequestEffect {
  /** `SOCKET` for a frame that was sent over a WebSocket. */
  method: string;
  url: string;
  /** Null when no response came, or the browser hides it. */
  status: number | null;
  /** It asks the server to change something, and is no background traffic. */
  writes: boolean;
  body: string | null;
  /** It was sent with `sendBeacon`, which hears no answer. */
  beacon?: true;
  /** It looks like a write, but is a beacon, goes to a third party, or is also sent without a call. */
  background?: true;
  /** It looks like analytics. That is a guess, good for advice and never for a verdict. */
  tracker?: true;
  /** Why a write failed: it was blocked, sent to a sign-in page, or answered with an error. */
  failure?: string;
  /** Of a write: the tool answered before the server had. */
  late?: true;
  /** Of a write: its body and its response, parsed. */
  fields?: Json;
  response?: Json;
  /** Of a WebSocket message: the messages that came back, and whether each came before the tool answered. */
  replies?: { message: Json; awaited: boolean }[];
}

/** A request as it was seen, before it is labelled. */
export interface RawRequest extends Pick<RequestEffect, 'method' | 'url' | 'status' | 'body' | 'beacon'> {
  /** Why it never reached a server. */
  error?: string;
  redirectedTo?: string;
  /** The response's body, for a request that is no GET. */
  answer?: string;
  replies?: { text: string; awaited: boolean }[];
  /** The page has also sent to this address by itself, with no call. */
  routine?: boolean;
  /** The page read its response, or the tool went on once that had come. */
  awaited?: boolean;
  /** Its response came before the tool answered. */
  inTime?: boolean;
}

/** Values are left out, as they may be secrets. */
export interface StorageEffect {
  area: 'local' | 'session' | 'cookie' | 'indexedDB';
  key: string;
  action: 'set' | 'remove';
  /** The input's parameters whose values the stored value holds. */
  holds?: string[];
}

export interface DialogEffect {
  /** `interaction` is the older API's `requestUserInteraction`, and `button` the page's own confirmation. */
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'interaction' | 'button';
  message: string;
  /** For a button: the call had already written when it was pressed. */
  afterWriting?: true;
  /** For a button that was not there: the name of the one that was pressed in its place. */
  pressed?: string;
}

export interface DownloadEffect {
  /** The file name's extension, such as `csv`. */
  type: string;
  /** For a table or a list. A heading counts as a row. */
  rows?: number;
}

/** A kind of visual change other than text. */
export type Look =
  | 'colour'
  | 'shape'
  | 'larger'
  | 'smaller'
  | 'picture'
  | 'picture-added'
  | 'picture-removed'
  | 'motion'
  | 'order'
  | 'scroll';

/** What a person saw of a call. */
export interface Sight {
  changed: boolean;
  /** Text and field values that the call wrote, and that became visible. */
  appeared: string[];
  /** Text that became visible without being written: an opened panel, or the page that the call landed on. */
  revealed: string[];
  disappeared: string[];
  /** The texts of `disappeared` that other text replaced. */
  overwritten: string[];
  /** Text that was visible before the call, and still is. */
  unchanged: string[];
  /** Text that is in the document afterwards, and that nobody can see. */
  hidden: string[];
  /** Text that this call may not have caused: it was gone when the call ended, or left by the previous call. */
  fleeting: string[];
  /** Likewise, visual changes that the previous call made to the elements which this one changed. */
  fleetingLooks: Look[];
  /** Visual changes other than text, except those of controls and of tiny elements. */
  looks: Look[];
  /** The visual changes that come with no new text, such as a preview that takes a new colour. */
  mainLooks: Look[];
  /** Style values that changed, as `property: value`. */
  styles: string[];
  /** The states that switches and the page's colours took, such as `Weekly digest: on`. */
  states?: string[];
  /** The page's `lang`. */
  language?: string;
}

/** What a page shows at one moment. */
export interface Reading {
  texts: string[];
  states: string[];
}

/** A part of the page, a stored key or a request that changed without the call's own code at work. */
export interface Activity {
  key: string;
  /** The delay of the timer behind it, if one was. */
  periodMs: number;
  /** What a part of the page has gained. */
  texts?: string[];
}

/** What happened during a call with nothing to link it to that call. The call or the page may have caused it. */
export interface ConcurrentEffects {
  requests: RequestEffect[];
  storage: StorageEffect[];
  /** What the person saw, with these changes too. */
  seen: Sight | null;
  activities: Activity[];
}

/** What a call did besides returning. What the page does anyway is left out. */
export interface Effects {
  requests: RequestEffect[];
  storage: StorageEffect[];
  dialogs: DialogEffect[];
  /** Absent when there were none. */
  downloads?: DownloadEffect[];
  pageErrors: string[];
  /** The names of the page's tools afterwards. */
  tools: string[];
  seen: Sight;
  concurrent?: ConcurrentEffects;
}
