import type { Attempt } from '../agent/run.js';
import type { JsonObject } from '../core/json.js';
import { plural } from '../core/text.js';
import type { WebMCP } from '../driver/webmcp.js';
import { sampleMatching } from '../schema/match-sample.js';
import { type ExpectedCall, promptsOf, requiredCalls, type Scenario } from './scenario.js';

/** Why the scenario cannot run without a model, or null when it can. */
export function whyNeedsModel(scenario: Scenario): string | null {
  const prompts = promptsOf(scenario);
  const vague = prompts.filter(({ expect }) => !expect?.calls);
  if (vague.length > 0) return `it has ${plural(vague.length, 'prompt')} with no expected calls to run`;
  const hasWork = scenario.steps.some(
    (step) => !('prompt' in step) || requiredCalls(step.expect?.calls ?? []).length > 0,
  );
  return hasWork ? null : 'it requires no call, so there is nothing to run';
}

/** Makes an expected call, with a value for each constraint that the tool's schema accepts too. */
export async function makeExpectedCall(webmcp: WebMCP, expected: ExpectedCall): Promise<Attempt> {
  const { functionName: tool } = expected;
  const { inputSchema } = await webmcp.tool(tool);
  const input = sampleMatching(expected.arguments ?? {}, inputSchema) as JsonObject;
  const call = await webmcp.attempt(tool, input);
  return { tool, input, manner: {}, call, rejection: null, harmless: false };
}
