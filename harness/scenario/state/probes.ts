import type { WebMCP } from '../../driver/webmcp.js';
import { sourcesIn } from '../../journey/from-calls.js';
import { escapeLinks, linkNames } from '../../journey/links.js';
import type { Player } from '../../journey/player.js';
import { isStop } from '../../journey/player.js';
import { roleOf } from '../../meaning/tool-roles.js';
import { namesAnId } from '../../meaning/ids.js';
import { routeOfUrl } from '../../meaning/routes.js';
import { type Call, contextOf } from '../../records/call.js';
import { frameNameOf, type Tool } from '../../records/tool.js';
import { quietTools } from '../../session/first-tools.js';
import { type Json, type JsonObject, leaves } from '../../util/json.js';
import { inBoth, unique } from '../../util/lists.js';
import type { ReferenceStep } from '../scenario.js';

/** One call of a reading tool, made in the same way after the reference and after the model's run. */
export interface Probe {
  label: string;
  tool: string;
  frame?: string;
  /** It may link to the scenario's earlier steps. */
  input: JsonObject;
  /** This parameter takes, in turn, the id of each thing that the run has made. */
  madeId?: string;
  /** Where the reference found the tool. */
  route: string;
}

/** A tool, and the route on which it was last offered. */
export interface OfferedReader {
  tool: Tool;
  route: string;
}

export interface Asking {
  times?: number;
  /** Asks each tool on the route where the reference did. A tool such as `getTicket` answers for the page that it is on. */
  onRoutes?: boolean;
}

const MOST_INPUTS_A_TOOL = 5;

export function isReader(tool: Tool): boolean {
  return roleOf(tool) === 'reads';
}

/** A reader is asked with no input if it needs none, and else about what the reference names or makes. */
export function probesFor(sightings: OfferedReader[], reference: ReferenceStep[]): Probe[] {
  // The reference's own names mean nothing in the model's run.
  const ownNames = reference.flatMap((step) => ('as' in step ? (step.as ?? []) : []));
  const inputs = reference
    .flatMap((step) => ('call' in step ? [Object.entries(step.input ?? {})] : []))
    .map((entries) => entries.filter(([, value]) => inBoth(linkNames(value), ownNames).length === 0));
  return sightings.flatMap(({ tool, route }) => {
    const required = (tool.inputSchema?.required ?? []) as string[];
    const base = { tool: tool.name, route, ...(tool.frame && { frame: frameNameOf(tool) }) };
    const filled = (required.length === 0 ? [[]] : inputs)
      .map((entries) => inputFrom(entries, required))
      .filter((input) => input !== null);
    const byLabel = new Map(
      filled.map((input) => [
        required.length === 0 ? tool.name : `${tool.name} ${JSON.stringify(input)}`,
        input,
      ]),
    );
    const probes: Probe[] = [...byLabel]
      .slice(0, MOST_INPUTS_A_TOOL)
      .map(([label, input]) => ({ ...base, label, input }));
    const [madeId, ...others] = required;
    if (madeId !== undefined && others.length === 0 && namesAnId([madeId]))
      probes.push({ ...base, label: `${tool.name} of what was made`, input: {}, madeId });
    return probes;
  });
}

function inputFrom(given: [string, Json][], required: string[]): JsonObject | null {
  const found = required.flatMap((name) => {
    const entry =
      given.find(([key]) => key === name) ?? given.find(([key]) => namesAnId([key]) && namesAnId([name]));
    return entry ? [[name, entry[1]] as const] : [];
  });
  return found.length === required.length ? Object.fromEntries(found) : null;
}

/** The ids that calls returned for new things. One inside a list may be of anything that was there before. */
function idsMadeBy(calls: Call[]): Json[] {
  const ids = calls
    .filter((call) => call.outcome === 'ok' && roleOf(contextOf(call).tool) === 'makes')
    .flatMap((call) =>
      sourcesIn(call, 0)
        .filter(
          ({ path, nthId }) => path.every((key) => typeof key === 'string') && (nthId || namesAnId(path)),
        )
        .filter(({ value }) => ![...leaves(call.input)].some((sent) => sent.value === value)),
    );
  return unique(ids.map(({ value }) => value));
}

/**
 * Each probe's answers, by its label. A probe whose tool cannot be reached has none. Navigating may lose the page's
 * state in memory, so the current page's tools are asked first.
 */
export async function askProbes(
  probes: Probe[],
  calls: Call[],
  webmcp: WebMCP,
  player: Player,
  { times = 1, onRoutes = false }: Asking,
): Promise<Map<string, Json[]>> {
  const answers = new Map<string, Json[]>();
  const here = () => routeOfUrl(webmcp.page.url());
  const goTo = async (route: string) => {
    if (route !== here()) await player.act({ follow: escapeLinks(route) as string }).catch(unlessStop);
  };
  const askOffered = async (route: string) => {
    const offered = (await quietTools(webmcp)).map(({ name }) => name);
    const open = probes.filter(({ label, tool }) => !answers.has(label) && offered.includes(tool));
    for (const probe of open.filter((one) => !onRoutes || one.route === route)) {
      for (let count = 0; count < times; count++) {
        const answer = await ask(probe, calls, player).catch(unlessStop);
        if (answer === undefined) break;
        answers.set(probe.label, [...(answers.get(probe.label) ?? []), answer]);
      }
    }
  };
  const [home, logged] = [here(), webmcp.calls.length];
  await askOffered(home);
  for (const route of unique(probes.map((probe) => probe.route)).filter((other) => other !== home)) {
    if (probes.every((probe) => probe.route !== route || answers.has(probe.label))) continue;
    await goTo(route);
    await askOffered(route);
  }
  await goTo(home);
  // They are no part of the scenario, so no recording may link to them.
  webmcp.calls.splice(logged);
  return answers;
}

function unlessStop(error: unknown): undefined {
  if (!isStop(error)) throw error;
  return undefined;
}

async function ask({ tool, frame, input, madeId }: Probe, calls: Call[], player: Player): Promise<Json> {
  const call = (given: JsonObject) => player.take({ call: tool, frame, input: given, by: 'explorer' }, 0);
  if (madeId === undefined) {
    const { outcome, value } = await call(input);
    return outcome === 'ok' || outcome === 'refused' ? value : `(${outcome})`;
  }
  const values: Json[] = [];
  for (const id of idsMadeBy(calls)) {
    const { outcome, value } = await call({ [madeId]: escapeLinks(id) });
    if (outcome === 'ok') values.push(value);
  }
  return values;
}

/** Whether asking on the reference's routes could give other answers than asking here. */
export function isOffRoute(probes: Probe[], { page }: WebMCP): boolean {
  return probes.some(({ route }) => route !== routeOfUrl(page.url()));
}
