export interface RequestEffect {
  method: string;
  url: string;
  /** Null when no response came, or the browser hides it. */
  status: number | null;
  /** Its method asks the server to change something, and it is not telemetry. */
  writes: boolean;
  body: string | null;
}

/** Values are left out, as they may be secrets. */
export interface StorageEffect {
  area: 'local' | 'session' | 'cookie' | 'indexedDB';
  key: string;
  action: 'set' | 'remove';
}

export interface DialogEffect {
  /** `interaction` is the older API's `requestUserInteraction`. */
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload' | 'interaction';
  message: string;
}

/** A way in which the page can change without words. */
export type Look = 'colour' | 'shape' | 'picture' | 'motion' | 'scroll';

/** What a person saw of a call. */
export interface Sight {
  changed: boolean;
  /** Text and field values that the call wrote, and that became visible. */
  appeared: string[];
  /** Text that became visible without being written: an opened panel, or the page that the call landed on. */
  revealed: string[];
  disappeared: string[];
  /** Text that showed during the call and was gone by its end, such as a spinner's. */
  fleeting: string[];
  /** Every change without words. */
  looks: Look[];
  /** The changes without words that stand on their own, such as a preview that takes a new colour. */
  mainLooks: Look[];
  /** Style values that changed, as `property: value`. */
  styles: string[];
}

/** What a call did besides returning. What the page does anyway is left out. */
export interface Effects {
  requests: RequestEffect[];
  storage: StorageEffect[];
  dialogs: DialogEffect[];
  pageErrors: string[];
  /** The names of the page's tools afterwards. */
  tools: string[];
  seen: Sight;
}
