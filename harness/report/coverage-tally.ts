import { type Call, contextOf } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import { fieldsOf, nameOfField, valuesAt } from '../schema/fields.js';
import { allowedValues } from '../schema/walk.js';
import { uniqueBy } from '../util/lists.js';
import { show } from '../util/text.js';

export const MEASURES = ['tools', 'parameters', 'values'] as const;
export type Measure = (typeof MEASURES)[number];

/** One thing that a test can exercise: a tool, one of its parameters, or one of that parameter's values as JSON. */
export type Item = [tool: string, parameter?: string, value?: string];

/** What one test saw, and what it exercised. */
export interface ToolUsage {
  seen: Item[];
  used: Item[];
}

export interface Coverage extends Record<Measure, { used: number; seen: number; percent: number }> {
  missed: {
    tool: string;
    called: boolean;
    parameters: string[];
    values: { parameter: string; value: string }[];
  }[];
}

/** All of a tool's items, or those that one input exercises. */
function itemsOf({ name, inputSchema }: Tool, input?: Call['input']): Item[] {
  const items: Item[] = [[name]];
  for (const { path, schema } of fieldsOf(inputSchema)) {
    const sent = input && valuesAt(input, path).map((value) => JSON.stringify(value));
    if (path.length === 0 || sent?.length === 0) continue;
    const parameter = nameOfField(path);
    if (path.at(-1) !== null) items.push([name, parameter]);
    // A select's empty placeholder is no value, and neither is the null of an optional parameter.
    for (const value of allowedValues(schema)?.filter((one) => one !== '' && one !== null) ?? []) {
      if (!sent || sent.includes(JSON.stringify(value))) items.push([name, parameter, show(value, Infinity)]);
    }
  }
  return items;
}

const keyOf = (item: Item) => JSON.stringify(item);

/** A call counts when it reached the page's tool, whatever came of it. */
export function usageOf(seen: Tool[], calls: Call[]): ToolUsage {
  const ran = calls.filter(({ stubbed, outcome }) => !stubbed && outcome !== 'invalid-input');
  const offered = seen.flatMap((tool) => itemsOf(tool));
  const used = ran.flatMap((call) => itemsOf(contextOf(call).tool, call.input));
  return { seen: uniqueBy(offered, keyOf), used: uniqueBy(used, keyOf) };
}

/** Adds up tests, in any order. */
export class CoverageTally {
  readonly #seen = new Map<string, Item>();
  readonly #used = new Set<string>();

  add({ seen, used }: ToolUsage): void {
    for (const item of [...seen, ...used]) this.#seen.set(keyOf(item), item);
    for (const item of used) this.#used.add(keyOf(item));
  }

  get coverage(): Coverage {
    const entries = [...this.#seen].sort(([a], [b]) => (a < b ? -1 : 1));
    const unused = entries.filter(([key]) => !this.#used.has(key)).map(([, item]) => item);
    const measure = (length: number) => {
      const seen = entries.filter(([, item]) => item.length === length).length;
      const used = seen - unused.filter((item) => item.length === length).length;
      // Rounded down, so that 100 means all.
      return { used, seen, percent: seen === 0 ? 100 : Math.floor((used * 1000) / seen) / 10 };
    };
    const missed = new Map<string, Coverage['missed'][number]>();
    for (const [tool, parameter, value] of unused) {
      const entry = missed.get(tool) ?? { tool, called: true, parameters: [], values: [] };
      missed.set(tool, entry);
      if (parameter === undefined) entry.called = false;
      else if (value === undefined) entry.parameters.push(parameter);
      else entry.values.push({ parameter, value });
    }
    return { tools: measure(1), parameters: measure(2), values: measure(3), missed: [...missed.values()] };
  }
}
