import type { CallOptions } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { Scope } from '../journey/links.js';
import { isStop, Player } from '../journey/player.js';
import { pageKindOf } from '../meaning/routes.js';
import { type Call, contextOf, type StepOptions, works } from '../records/call.js';
import { describeStep, isCall } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import { whyLeftOut } from '../safety/allow.js';
import type { Secrets } from '../safety/secrets.js';
import { HarnessError } from '../util/errors.js';
import type { JsonObject } from '../util/json.js';
import { clip, show } from '../util/text.js';
import { LinkTool, type NavigationOptions } from './link-tool.js';
import { forLevelCheck, type Permissions, permissionsAt, permit } from './permission.js';
import { callsThatRan } from './record.js';
import type { RecordedLink, RecordedModelCall, RecordedPrompt } from './recording-file.js';
import { isEmpty, valuesIn } from './reliance.js';
import {
  addAttempt,
  addLink,
  addTools,
  type AgentRun,
  attemptOf,
  emptyRun,
  type PromptOptions,
} from './run.js';
import { digest, wordingChanges, wordingOf } from './staleness.js';
import { requireAnyTool } from './toolbox.js';

/** The page no longer supports a recorded run. */
export class ReplayError extends Error {
  override name = 'ReplayError';

  constructor(
    message: string,
    /** The run as far as it got. */
    readonly run: AgentRun,
  ) {
    super(message);
  }
}

export interface ReplayOptions extends Permissions, PromptOptions, NavigationOptions {
  secrets: Secrets;
}

/** Makes a recording's calls on the live page. A model chose them, so `allow` and `deny` apply. */
export async function replayPrompt(
  webmcp: WebMCP,
  prompt: string,
  recorded: RecordedPrompt,
  options: ReplayOptions,
): Promise<AgentRun> {
  const { model, scripted, reply, stop = 'done' } = recorded;
  const run = { ...emptyRun(prompt, model), scripted, replayed: true };
  const player = new Player(webmcp, {
    bounds: permissionsAt(webmcp.page.url(), options),
    secrets: options.secrets,
    permit: (tool, input, step) => permitRecorded(step, tool, input, webmcp, options),
  });
  Object.assign(player.scope, earlierValues(recorded, webmcp.calls));
  const stale = promptChanges(prompt, recorded, options);
  const links = new LinkTool(webmcp);
  await requireAnyTool(webmcp, () => Promise.resolve(recorded.steps.some((step) => !isCall(step))));
  for (const [index, step] of recorded.steps.entries()) {
    const what = `${isCall(step) ? 'call' : 'step'} ${index + 1}, ${describeStep(step)}`;
    const broken = (why: string) =>
      new ReplayError(`The page no longer supports recorded ${what}: ${why}`, run);
    await listTools(webmcp, run);
    if (!isCall(step)) {
      const why = await replayLink(player.resolve(step), links, run, options);
      if (why !== null) throw broken(`${why}.`);
      continue;
    }
    const call = await player.take({ ...step, by: 'model' }).catch((error: unknown) => {
      throw isStop(error) ? broken(error.message) : error;
    });
    addTools(run, [contextOf(call).tool]);
    addAttempt(run, attemptOf(call), call.raw ?? '');
    const drift = driftOf(step, options.secrets.redact(call));
    if (drift?.breaks) throw broken(`it ${drift.what}`);
    if (drift) stale.push(`the call of ${step.call} ${drift.what}`);
  }

  await listTools(webmcp, run);
  stale.push(...wordingChanges(recorded.tools, options.secrets.redact(wordingOf(run.tools))));
  if (stale.length > 0) run.warnings.push(`The recording is stale: ${stale.join('; ')}. Record it again.`);
  run.transcript.push({ type: 'model', text: reply });
  return { ...run, reply, stop };
}

/** Follows the link to that page, or else the one of that name, and gives why it could not. */
async function replayLink(
  { follow, name }: RecordedLink,
  links: LinkTool,
  run: AgentRun,
  options: ReplayOptions,
): Promise<string | null> {
  const { safe, avoided } = await links.links(options);
  const barred = avoided.find(({ path }) => path === follow);
  if (barred)
    throw new HarnessError(
      `The recording follows the link to ${follow}, which is left out: ${barred.reason}.`,
    );
  const named = safe.filter((link) => name !== undefined && link.name === name);
  const link =
    safe.find(({ path }) => path === follow) ??
    named.find(({ path }) => pageKindOf(path) === pageKindOf(follow)) ??
    named[0];
  if (!link) return 'the page has no such link';
  addLink(run, link, 'Followed.');
  return await links.follow(link, options);
}

/** How a call differs from the one that the model saw. */
function driftOf(step: RecordedModelCall, call: Call): { what: string; breaks: boolean } | null {
  const breaks = works(step.outcome);
  if (call.outcome !== step.outcome) {
    const said = breaks ? clip(call.error?.message ?? call.text ?? '') : '';
    return { what: `was ${step.outcome}, and is now ${call.outcome}${said && `: ${said}`}`, breaks };
  }
  const values = valuesIn(call);
  const lost = (relied: string[] = []) =>
    relied
      .filter((value) => !values.has(value))
      .map((value) => show(value))
      .join(', ');
  const [ids, facts] = [lost(step.gave), lost(step.quoted)];
  if (ids) return { what: `no longer returns ${ids}, which a later call uses`, breaks };
  if (facts)
    return {
      what: `no longer returns ${facts}, which the reply quotes`,
      breaks: breaks && isEmpty(call.value),
    };
  return null;
}

async function permitRecorded(
  { submit, dialog, click }: StepOptions,
  tool: Tool,
  input: JsonObject,
  { page, history }: WebMCP,
  options: ReplayOptions,
): Promise<CallOptions> {
  const permissions = permissionsAt(page.url(), options);
  // Standing in for the person takes the level `all`, whatever the tool.
  const judged =
    submit || click || dialog === 'accept' ? { ...tool, consequential: true } : forLevelCheck(tool, options);
  const permission = await permit(judged, input, permissions, history);
  if ('manner' in permission) return { blockWrites: permission.blockWrites };
  throw new HarnessError(
    `The recording calls ${tool.name}, which is left out: ${whyLeftOut(judged, permissions, history)}.`,
  );
}

/** Lists the tools whenever the model's loop would have, so that the same page gives the same list. */
async function listTools(webmcp: WebMCP, run: AgentRun): Promise<void> {
  if (!webmcp.page.isClosed()) addTools(run, await webmcp.tools({ settle: true }));
}

function earlierValues({ earlier = {} }: RecordedPrompt, log: Call[]): Scope {
  const values = Object.entries(earlier).flatMap(([name, { tool, nth }]) => {
    const call = callsThatRan(log).filter((each) => each.tool === tool)[nth - 1];
    return call ? [[name, call.value] as const] : [];
  });
  return Object.fromEntries(values);
}

function promptChanges(prompt: string, recorded: RecordedPrompt, options: ReplayOptions): string[] {
  const { written = prompt, history = [], secrets } = options;
  const sameHistory = recorded.history === (history.length > 0 ? digest(history) : undefined);
  return recorded.prompt === secrets.redact(written) && sameHistory ? [] : ['the prompt changed'];
}
