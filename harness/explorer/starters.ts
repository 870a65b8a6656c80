import { escapeLinks } from '../journey/links.js';
import { isCall } from '../records/journey.js';
import { sample } from '../schema/sample.js';
import type { Json, JsonObject } from '../util/json.js';
import type { KnownTools } from './known-tools.js';
import { routeOfUrl } from '../meaning/routes.js';
import { withoutUrlTokens } from '../safety/secrets.js';
import { standInAt } from '../safety/allow.js';

/** A scenario that reaches a tool and calls it, with an input for a person to correct. */
export interface Starter {
  tool: string;
  reason: string;
  /** The page that offers it. */
  path: string;
  steps: JsonObject[];
}

/** One for each tool that the explorer was allowed to call, but never called successfully. */
export function startersOf(known: KnownTools): Starter[] {
  return known.unexercised.flatMap(({ tool: name, reason }) => {
    const [progress] = known.permitted(known.named(name));
    if (!progress || (progress.tries === 0 && !progress.exhausted)) return [];
    const { tool, route, url, lastInput } = progress;
    // A tool that only a call brings needs that call first.
    const isBrought = route.plain.some(isCall);
    const way = route.plain.map(
      ({ by: _, ...step }): Json => ('follow' in step ? { goto: step.follow } : (step as Json)),
    );
    const input = escapeLinks(lastInput ?? sample({ ...tool.inputSchema, type: 'object' }, 0) ?? {});
    const { submit } = standInAt('all', tool);
    const steps = [
      ...(isBrought ? way : []),
      { call: name, input, ...(submit && { submit }) },
    ] as JsonObject[];
    return {
      tool: name,
      reason,
      path: isBrought || route.steps.length === 0 ? '' : withoutUrlTokens(routeOfUrl(url), '*'),
      steps,
    };
  });
}
