import { idsIn, looksGenerated, namesAnId } from '../meaning/ids.js';
import { type Author, type Call, contextOf } from '../records/call.js';
import type { AuthoredCall } from '../records/journey.js';
import { type JsonObject, type JsonPath, type Leaf, leaves, mapLeaves } from '../util/json.js';
import { freeName } from '../util/text.js';
import { escapeLinks, linkTo } from './links.js';

/** Where a value first came from. */
export interface ValueSource {
  step: number;
  path: JsonPath;
  nthId?: number;
  value: string | number;
}

/** The values in a result that a later call might take, with the ids inside its sentences. */
export function sourcesIn(call: Call, step: number): ValueSource[] {
  return [...leaves(call.value)].flatMap(({ path, value }): ValueSource[] => {
    if (typeof value === 'number') return [{ step, path, value }];
    if (typeof value !== 'string' || value === '') return [];
    const inside = /\s/.test(value)
      ? idsIn(value).map((id, index) => ({ step, path, nthId: index + 1, value: id }))
      : [];
    return [{ step, path, value }, ...inside];
  });
}

/** Gives the step a name for links, if it has none. */
export function nameOf(step: AuthoredCall, steps: AuthoredCall[]): string {
  const base = step.call.replace(/[^\p{L}\p{N}_]/gu, '_').replace(/^(?=\p{N}|env$|today$|sent$)/u, '_');
  step.as ||= freeName(base, new Set(steps.flatMap(({ as }) => as ?? [])), (count) => `${base}${count}`);
  return step.as;
}

/**
 * The calls as steps that replay. An id that will differ next time becomes a link. One that was there before
 * anything was written, such as a product's, stays as it is: a link would follow a reordered list astray.
 */
export function stepsFromCalls(calls: Call[], by: Author): AuthoredCall[] {
  const steps: AuthoredCall[] = [];
  const fresh = new Map<string, ValueSource | null>();
  let hasWritten = false;

  const linked = ({ path, value }: Leaf) => {
    const source = fresh.get(String(value));
    const step = source && steps[source.step];
    const fits =
      typeof source?.value === typeof value &&
      (namesAnId(path) || looksGenerated(String(value)) || /^\D\S*\d/.test(String(value)));
    return step && fits ? linkTo(nameOf(step, steps), source.path, source.nthId) : escapeLinks(value);
  };
  for (const [index, call] of calls.entries()) {
    const { tool, options } = contextOf(call);
    steps.push({ call: call.tool, input: mapLeaves(call.input, linked) as JsonObject, ...options, by });
    hasWritten ||= !tool.readOnly;
    // What a call merely repeats did not come from the page.
    for (const { value } of leaves(call.input)) {
      if (typeof value === 'string' && !fresh.has(value)) fresh.set(value, null);
    }
    for (const source of sourcesIn(call, index)) {
      const text = String(source.value);
      const isId = typeof source.value === 'string' || namesAnId(source.path);
      if (isId && !fresh.has(text)) fresh.set(text, hasWritten || looksGenerated(text) ? source : null);
    }
  }
  return steps;
}
