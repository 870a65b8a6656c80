import type { JsonObject } from '../util/json.js';

export type Runtime = 'native' | 'polyfill';
export const RUNTIME_CHOICES = ['auto', 'native', 'polyfill', 'visitor'] as const;
export type RuntimeChoice = (typeof RUNTIME_CHOICES)[number];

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

/** Where a tool came from: the stack of its `registerTool`, and the address of its document. A form has no stack. */
export interface Origin {
  stack?: string;
  url: string;
}

/** A line of the app's code. The path is from the current folder, if the file is there. */
export interface Source {
  file: string;
  line: number;
}

/** What the `frame` option takes for this tool. A URL's host and port are left out, as they vary between runs. */
export function frameNameOf({ frame }: Tool): string {
  if (!frame) return 'top';
  const url = URL.parse(frame.url);
  return frame.name || (url?.host ? url.pathname + url.search : frame.url);
}

export function describeEnvironment(
  browser: string,
  runtime: Runtime | null,
  asked: { runtime?: string; legacy?: boolean } = {},
): string {
  const names = { native: 'native WebMCP', polyfill: 'WebMCP polyfill', none: 'no WebMCP' };
  const how =
    asked.runtime === 'visitor' ? ' as a visitor gets it' : asked.legacy ? ' with the older API' : '';
  return `${browser}, ${names[runtime ?? 'none']}${how}`;
}

/** A form that the agent fills in, and a person submits. */
export function waitsForPerson({ kind, autosubmit }: Tool): boolean {
  return kind === 'form' && !autosubmit;
}
