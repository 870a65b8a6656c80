import type { ExpectMatcherState } from '@playwright/test';
import { missingToolError } from '../driver/lookup.js';
import type { ToolName } from '../driver/typed.js';
import { WebMCP } from '../driver/webmcp.js';
import type { Tool } from '../records/tool.js';
import { mismatches } from '../schema/match.js';
import { countdown } from '../util/deadline.js';
import type { Json, JsonObject } from '../util/json.js';
import { unique } from '../util/lists.js';
import { didYouMean, show } from '../util/text.js';
import { requirePattern } from './pattern.js';
import { requireSubject, type Verdict, verdictOf } from './verdict.js';

/** Objects match as subsets, and any value may be a constraint such as `{ $contains: 'cart' }`. */
export type ToolPattern = { [Key in keyof Tool]?: Tool[Key] | object };

export interface Waiting {
  timeout?: number;
}

/** Judges the page's tools again on each change, until the verdict is the one expected or time is up. */
async function retry(
  state: ExpectMatcherState,
  name: string,
  webmcp: WebMCP,
  timeout: number,
  judge: (tools: Tool[]) => Verdict,
  isPositive = !state.isNot,
) {
  requireSubject(webmcp instanceof WebMCP, name, 'the webmcp fixture');
  const left = countdown(timeout || Infinity);
  const isExpected = (tools: Tool[]) => (judge(tools).problems.length === 0) !== state.isNot;
  // A page that has not yet registered its tools would pass for one that lacks them.
  if (!isPositive) await webmcp.tools({ settle: true });
  const tools = await webmcp.toolsWhen(isExpected, left());
  const verdict = judge(tools);
  if (tools.length === 0 && !webmcp.hasWebMCP)
    throw new Error(`${name} cannot see any tools. ${await webmcp.whyNoTools()}`);
  if (tools.length === 0 && verdict.problems.length > 0)
    verdict.problems = [`The page has no tools. ${await webmcp.whyNoTools()}`];
  return verdictOf(state, name, webmcp, verdict);
}

const FIELDS = Object.keys({
  name: 0,
  title: 0,
  description: 0,
  inputSchema: 0,
  outputSchema: 0,
  readOnly: 0,
  consequential: 0,
  untrustedContent: 0,
  debugging: 0,
  kind: 0,
  autosubmit: 0,
  method: 0,
  frame: 0,
} satisfies Record<keyof Tool, 0>);

/** A misspelt field would never match, and so always pass under `.not`. */
function requireFields(pattern: ToolPattern): void {
  const unknown = Object.keys(pattern).find((key) => !FIELDS.includes(key));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, FIELDS) || ` Its fields are: ${FIELDS.join(', ')}.`;
  throw new Error(`A tool has no field "${unknown}".${hint}`);
}

function judgeTool(tools: Tool[], name: string, pattern: JsonObject): Verdict {
  const problems = tools
    .filter((tool) => tool.name === name)
    .map((tool) => mismatches(pattern, tool as unknown as Json));
  const [fewest = [missingToolError(name, undefined, tools).message]] = problems.sort(
    (a, b) => a.length - b.length,
  );
  const like = Object.keys(pattern).length > 0 ? ` that matches ${show(pattern)}` : '';
  return { problems: fewest, otherwise: `The page has a tool "${name}"${like}.` };
}

export const toolMatchers = {
  /** Waits for the tool, and for any of its fields to match. */
  async toHaveTool(
    this: ExpectMatcherState,
    webmcp: WebMCP,
    name: ToolName,
    { timeout = this.timeout, ...pattern }: ToolPattern & Waiting = {},
    options: Waiting = {},
  ) {
    requireFields(pattern);
    const plain = requirePattern(pattern) as JsonObject;
    return await retry(this, 'toHaveTool', webmcp, options.timeout ?? timeout, (tools) =>
      judgeTool(tools, name, plain),
    );
  },

  /** Waits for the page to offer exactly these tools, in any order. */
  toHaveTools(
    this: ExpectMatcherState,
    webmcp: WebMCP,
    names: ToolName[],
    { timeout = this.timeout }: Waiting = {},
  ) {
    const judge = (tools: Tool[]): Verdict => {
      const offered = unique(tools.map(({ name }) => name));
      const problems = [
        ...names.filter((name) => !offered.includes(name)).map((name) => `Missing: ${name}`),
        ...offered.filter((name) => !names.includes(name)).map((name) => `Not expected: ${name}`),
      ];
      return { problems, otherwise: `The page has exactly these tools: ${offered.join(', ')}.` };
    };
    return retry(this, 'toHaveTools', webmcp, timeout, judge, false);
  },
};
