import { escapeLinks } from '../../journey/links.js';
import { pageKindOf, routeOfUrl } from '../../meaning/routes.js';
import type { Journey, Step } from '../../records/journey.js';
import { ORIGIN, pathOf } from '../text/tokens.js';
import type { Runs } from './baseline.js';

const MOST_PAGES = 20;

/** By kind of page, a route and the tools that were on offer there after a step led to it. */
function pagesOf(runs: Runs[]): Map<string, { route: string; tools: string[] }> {
  const steps = runs.flatMap(({ first }) => first.steps);
  return new Map(
    steps.flatMap((step) => {
      const url = 'call' in step ? step.call.navigation?.url : step.url;
      const route = url?.startsWith(ORIGIN) && routeOfUrl(pathOf(url));
      return route
        ? [[pageKindOf(route), { route, tools: step.tools.map(({ name }) => name) }] as const]
        : [];
    }),
  );
}

/**
 * A journey to the pages where only other profiles found tools. No link leads this profile there, but an address does,
 * so a lost permission check shows nowhere else. Null when there are no such pages.
 */
export function foreignPagesJourney(profile: string | undefined, runs: Runs[]): Journey | null {
  const own = runs.filter(({ journey }) => journey.profile === profile);
  const offered = own.flatMap(({ first }) =>
    [first.startTools, ...first.steps.map(({ tools }) => tools)].flat(),
  );
  const reached = pagesOf(own);
  const steps = [...pagesOf(runs)]
    .filter(
      ([kind, { tools }]) =>
        !reached.has(kind) && tools.some((tool) => !offered.some(({ name }) => name === tool)),
    )
    .slice(0, MOST_PAGES)
    .map(([, { route }]): Step => ({ goto: escapeLinks(route) as string, by: 'explorer' }));
  return steps.length > 0
    ? { name: "other profiles' pages", path: '', profile, leaksOnly: true, steps }
    : null;
}
