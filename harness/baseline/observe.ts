import type { Journey } from '../core/journey.js';
import type { Tool } from '../core/tool.js';
import { ToolNotFoundError } from '../driver/errors.js';
import { LinkError } from '../journey/links.js';
import { OutOfBounds, Replayer } from '../journey/replayer.js';
import { Lens, type Observation } from './moment.js';
import type { Stage } from './stage.js';

export interface Observed extends Observation {
  /** Why the journey stopped short. */
  stop: Error | null;
}

export function isStop(error: unknown): error is Error {
  return error instanceof ToolNotFoundError || error instanceof LinkError || error instanceof OutOfBounds;
}

/** Runs a journey as far as it goes. `startTools` are the page's, once it has gone quiet. */
export async function observe(
  journey: Journey,
  stage: Stage,
  startTools: Tool[],
  dayShift: number,
): Promise<Observed> {
  const { webmcp, bounds, secrets } = stage;
  const lens = new Lens(webmcp.page.url(), secrets);
  const replayer = new Replayer(webmcp, bounds, secrets, dayShift);
  await stage.hideCookies();
  const observed: Observed = { startTools: lens.tools(startTools), moments: [], stop: null };
  try {
    for (const step of journey.steps) {
      // A tool that comes late is still one that the page offers before this step.
      if (step.by === 'person') await webmcp.tool(step.call, step);
      const offered = lens.tools(await webmcp.tools());
      const previous = observed.moments.at(-1);
      if (previous) previous.tools = offered;
      else observed.startTools = offered;

      const call = await replayer.take(step);
      const tools = await webmcp.tools({ settle: true });
      await stage.hideCookies();
      observed.moments.push(lens.moment(call, tools));
      await stage.photograph?.(observed.moments.length);
    }
  } catch (error) {
    if (!isStop(error)) throw error;
    observed.stop = error;
  }
  return observed;
}
