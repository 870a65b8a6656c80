import { failureOf } from '../driver/errors.js';
import type { WebMCP } from '../driver/webmcp.js';
import { toolSetOf } from '../explorer/crawl.js';
import { explore } from '../explorer/explorer.js';
import type { ExploreOptions, Open } from '../explorer/options.js';
import type { ExploredJourney } from '../explorer/kept-journeys.js';
import { Player } from '../journey/player.js';
import { type Call, contextOf } from '../records/call.js';
import { type AuthoredCall, isCall } from '../records/journey.js';
import { Secrets } from '../safety/secrets.js';
import type { AuditedPage, Exercise, SampledJourney, PageOpener } from './evidence.js';
import { forbiddenInputs } from './forbidden-inputs.js';
import { diagnosticsOf } from './look.js';
import { stepOf, unlessStopped } from './trial-page.js';
import { onePerTool, probeWrites } from './write-probe.js';

export interface ExerciseOptions extends ExploreOptions {
  legacy: boolean;
  /** Whether to send inputs that the schemas forbid. */
  sendsForbiddenInputs: boolean;
}

export function noExercise(): Exercise {
  return { calls: [], forbidden: [], probed: [], lists: [], diagnostics: [], journeys: [], gaps: [] };
}

/** A browser checks a form's input itself, and a tool without parameters has none to check. */
function takesUncheckedInput(call: Call): boolean {
  const { kind, inputSchema } = contextOf(call).tool;
  return call.outcome === 'ok' && kind === 'script' && forbiddenInputs(inputSchema, call.input).length > 0;
}

/** Sends forbidden inputs to the tool of a call that worked, until it takes one or is no longer offered. */
async function sendForbiddenInputs(
  webmcp: WebMCP,
  valid: Call,
  options: ExerciseOptions,
  take = (step: AuthoredCall): Promise<Call | null> =>
    new Player(webmcp, { bounds: options, secrets: new Secrets() }).take(step, 0),
): Promise<Exercise['forbidden']> {
  const { tool, options: given, url } = contextOf(valid);
  const sent: Exercise['forbidden'] = [];
  for (const { input, problem } of forbiddenInputs(tool.inputSchema, valid.input)) {
    await webmcp.tools({ settle: true });
    if (new URL(webmcp.page.url()).origin !== new URL(url).origin) break;
    // A person would decline a confirmation of an invalid input.
    const step = {
      ...stepOf({ ...valid, input }, { frame: given.frame }),
      validate: false,
      dialog: 'dismiss',
    } as const;
    const call = await unlessStopped(take(step));
    if (!call) break;
    options.onCall?.(call);
    sent.push({ call, problem });
    if (call.outcome === 'ok' || call.outcome === 'timed-out') break;
  }
  return sent;
}

function sampled({ journey, taken, startTools }: ExploredJourney, page: AuditedPage): SampledJourney {
  let offered = toolSetOf(startTools);
  const moves = journey.steps.flatMap((step): SampledJourney['moves'] => {
    const { call, tools } = taken.find((one) => one.step === step) ?? {};
    if (!isCall(step) || !call || !tools) return [{ step }];
    const enablesLaterSteps =
      toolSetOf(tools) !== offered || call.navigation !== null || step.as !== undefined;
    offered = toolSetOf(tools);
    const cleanUp = journey.cleanUp?.filter(({ undoes }) => undoes === step.as);
    return failureOf(call) === null
      ? [{ step, call, enablesLaterSteps, undo: { steps: journey.steps, cleanUp } }]
      : [];
  });
  return { page, moves };
}

/** Calls what the bounds allow: first as the explorer would, then with forbidden inputs. */
export async function exercise(
  visit: PageOpener,
  page: AuditedPage,
  options: ExerciseOptions,
): Promise<Exercise> {
  const { legacy, allow, writesArePermanent, sendsForbiddenInputs } = options;
  const seen = noExercise();
  const open: Open = (work) =>
    visit({ legacy, effects: true, intent: allow === 'read' ? 'reads' : 'writes' }, ({ webmcp }) =>
      work(webmcp),
    );

  const notSentForbiddenInputs = () =>
    onePerTool(seen.calls.filter(takesUncheckedInput)).filter(
      ({ tool }) => sendsForbiddenInputs && !seen.forbidden.some(({ call }) => call.tool === tool),
    );
  const isSafe = (call: Call) => {
    const { consequential, readOnly } = contextOf(call).tool;
    return !consequential && (readOnly || !writesArePermanent);
  };

  const { journeys, unexercised } = await explore(open, {
    ...options,
    pages: 1,
    async beforeCleanUp(webmcp, take) {
      const calls = webmcp.calls.filter(({ tool }) => !webmcp.history.formsThatWrite.has(tool));
      seen.calls.push(...calls);
      seen.diagnostics.push(...(await diagnosticsOf(webmcp)));
      // Before the clean-up, the ids that these calls made still exist.
      for (const valid of notSentForbiddenInputs().filter((call) => isSafe(call) && calls.includes(call)))
        seen.forbidden.push(...(await sendForbiddenInputs(webmcp, valid, options, take)));
    },
  });
  const atStart = ({ tool }: Call) => journeys[0]?.startTools.some(({ name }) => name === tool);
  for (const valid of notSentForbiddenInputs().filter(isSafe).filter(atStart))
    await open(
      async (webmcp) => void seen.forbidden.push(...(await sendForbiddenInputs(webmcp, valid, options))),
    );

  return {
    ...seen,
    probed: await probeWrites(open, options, seen.calls),
    lists: journeys.flatMap(({ startTools, taken }) => [startTools, ...taken.map(({ tools }) => tools)]),
    journeys: journeys.map((one) => sampled(one, page)),
    gaps: [
      ...unexercised.map(({ tool, reason }) => ({ rule: null, tool, message: reason })),
      ...notSentForbiddenInputs().map((call) => ({
        rule: 'unchecked-input',
        tool: call.tool,
        message: isSafe(call) ? 'it was no longer offered' : 'sending it an invalid input might do real harm',
      })),
    ],
  };
}
