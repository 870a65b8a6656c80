import type { WebMCP } from '../driver/webmcp.js';
import type { Tool } from '../records/tool.js';
import { quietTools } from '../session/first-tools.js';
import { inBoth, unique } from '../util/lists.js';
import { didYouMean, listed } from '../util/text.js';
import type { Expectations } from './scenario.js';

/** What is wrong with the page's tools after a step. It waits for them to come and go, as a locator would. */
export async function offerProblems(
  { offers = [], lacks = [] }: Expectations,
  webmcp: WebMCP,
  timeout: number,
): Promise<string[]> {
  if (offers.length + lacks.length === 0) return [];
  const problemsWith = (tools: Tool[]) => {
    const names = unique(tools.map(({ name }) => name));
    const missing = offers.filter((name) => !names.includes(name));
    const there = `It offers: ${listed(names) || 'no tools'}.`;
    return [
      ...missing.map((name) => `The page does not offer ${name}.${didYouMean(name, names)} ${there}`),
      ...inBoth(lacks, names).map((name) => `The page offers ${name}, which it should lack.`),
    ];
  };
  // A page that has yet to register anything lacks every tool.
  await quietTools(webmcp);
  await webmcp.toolsWhen((tools) => problemsWith(tools).length === 0, timeout);
  return problemsWith(await webmcp.tools({ settle: true }));
}

/** Warns of `lacks` names that look misspelt, since those would pass on every page. */
export function lacksWarnings({ lacks = [] }: Expectations, { seen }: WebMCP): string[] {
  const names = seen.map(({ name }) => name);
  return lacks.flatMap((name) => {
    const hint = names.includes(name) ? '' : didYouMean(name, names);
    return hint ? [`"lacks" names ${name}, which the page never had.${hint}`] : [];
  });
}
