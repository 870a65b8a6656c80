import type { JsonObject } from './json.js';

export type Runtime = 'native' | 'polyfill';
export type RuntimeChoice = Runtime | 'auto';

/** One declaration, the same on every runtime. */
export interface Tool {
  name: string;
  title: string | null;
  description: string;
  inputSchema: JsonObject | null;
  outputSchema: JsonObject | null;
  readOnly: boolean;
  consequential: boolean;
  untrustedContent: boolean;
  debugging: boolean;
  kind: 'script' | 'form';
  /** Whether a form submits without a person. Always false for a script. */
  autosubmit: boolean;
  /** A form's HTTP method, such as `GET`. */
  method: string | null;
  /** The frame that offers the tool, or null for the top one. */
  frame: { name: string; url: string } | null;
}
