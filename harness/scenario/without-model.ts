import { type Attempt, attemptOf } from '../agent/run.js';
import type { WebMCP } from '../driver/webmcp.js';
import { escapeLinks } from '../journey/links.js';
import type { Player } from '../journey/player.js';
import type { Allow } from '../records/level.js';
import { standInAt } from '../safety/allow.js';
import { sampleMatching } from '../schema/match-sample.js';
import type { JsonObject } from '../util/json.js';
import { plural } from '../util/text.js';
import { differences, leavesWaiting } from './called-tools.js';
import { fillOpenIds } from './open-ids.js';
import { type ExpectedCall, isModelStep, promptsOf, requiredCalls, type Scenario } from './scenario.js';

interface CallingContext {
  webmcp: WebMCP;
  player: Player;
  allow?: Allow;
  leavesForms: boolean;
}

/** Why the scenario cannot run without a model, or null when it can. */
export function whyNeedsModel(scenario: Scenario): string | null {
  const prompts = promptsOf(scenario);
  const vague = prompts.filter(({ expect }) => !expect?.calls && !expect?.sameStateAs);
  if (vague.length > 0) return `it has ${plural(vague.length, 'prompt')} with no expected calls to run`;
  const hasWork = scenario.steps.some(
    (step) =>
      !isModelStep(step) || step.expect?.sameStateAs || requiredCalls(step.expect?.calls ?? []).length > 0,
  );
  return hasWork ? null : 'it requires no call, so there is nothing to run';
}

/**
 * Makes an expected call, with a value for each constraint that the tool's schema accepts too, or says why it cannot.
 * The level bounds nothing here, but at `all` the harness stands in for the person, as it would with a model.
 */
export async function makeExpectedCall(
  expected: ExpectedCall,
  prompt: string,
  { webmcp, player, allow = 'read', leavesForms }: CallingContext,
): Promise<Attempt | { skipped: string }> {
  const tool = await webmcp.tool(expected.functionName);
  const { input: wanted, open, guessed } = fillOpenIds(expected.arguments ?? {}, tool, webmcp.calls, prompt);
  const lacking = (names: string[]) => ({
    skipped: `${tool.name} needs a real ${names.join(' and ')}, which neither its expected call nor an earlier result gives`,
  });
  if (open.length > 0) return lacking(open);
  const input = escapeLinks(sampleMatching(wanted, tool.inputSchema, prompt)) as JsonObject;
  const options = standInAt(allow, tool);
  if (leavesForms || leavesWaiting(expected)) delete options.submit;
  const attempt = attemptOf(await player.take({ call: tool.name, input, ...options, by: 'person' }));
  if (differences(expected, attempt).length === 0) return attempt;
  if (!expected.arguments && attempt.call?.outcome === 'invalid-input')
    return { skipped: `${tool.name} needs arguments, and its expected call gives none` };
  return guessed.length > 0 ? lacking(guessed) : attempt;
}
