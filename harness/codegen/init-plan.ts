import { failureOf } from '../driver/errors.js';
import { exploreTarget } from '../explorer/survey.js';
import { showsWork } from '../explorer/call-results.js';
import { type Call, contextOf } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import { FIRST_TOOL_MS } from '../session/first-tools.js';
import { chosenProfiles } from '../session/profiles.js';
import type { Session } from '../session/session.js';
import { isObject, type Json, type JsonObject, jsonType } from '../util/json.js';
import { merged, unique } from '../util/lists.js';
import type { Example, TestPlan } from './init-templates.js';

const MOST_EXAMPLES = 20;
const MOST_KEYS = 4;

/** Types only, since a first test must not fail when a price or a date moves. */
function sharedShape(first: Json, second: Json, isTop = true): Json | undefined {
  if (first === null || jsonType(first) !== jsonType(second)) return undefined;
  const entries = Object.entries(isTop && isObject(first) ? first : {})
    .filter(([key]) => /^[a-z][a-z_]*$/i.test(key))
    .map(([key, value]) => [key, sharedShape(value, (second as JsonObject)[key] ?? null, false)])
    .filter(([, shape]) => shape !== undefined);
  return entries.length > 0
    ? (Object.fromEntries(entries.slice(0, MOST_KEYS)) as JsonObject)
    : { $type: jsonType(first) };
}

function isList(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0;
}

function worthOf(call: Call): number {
  return 2 * Number(showsWork(call)) + Number(Object.keys(call.input).length > 0);
}

/** Makes the call as its test will: first, on a fresh page. */
function tryAlone(session: Session, call: Call, path: string | undefined): Promise<Example | undefined> {
  const { tool, input } = call;
  const { options } = contextOf(call);
  return session.visit({}, async ({ webmcp }) => {
    if (path) await webmcp.page.goto(new URL(path, webmcp.page.url()).href).catch(() => {});
    const offered = await webmcp.toolsWhen((all) => all.some(({ name }) => name === tool), FIRST_TOOL_MS);
    if (!offered.some(({ name }) => name === tool)) return undefined;
    await webmcp.tools({ settle: true });
    const again = await webmcp.attempt(tool, input, { ...options, by: 'explorer' });
    const shape = sharedShape(call.value, again.value as Json);
    const hasItems = isList(call.value) && isList(again.value);
    return failureOf(again) === null
      ? { tool, path, input, options: options as JsonObject, shape, hasItems }
      : undefined;
  });
}

/** The marks that decide whether an agent asks before it calls, which the test should hold the tool to. */
function patternOf({ readOnly, consequential, kind, autosubmit }: Tool): JsonObject {
  return {
    ...(kind === 'form' && { kind, autosubmit }),
    ...(readOnly && { readOnly }),
    ...(consequential && { consequential }),
  };
}

/** What the first test should hold, going by what the site's tools really do. */
export async function planTest(session: Session): Promise<TestPlan> {
  const { calls, map, tools, unexercised } = await exploreTarget(session);
  const { legacy, runtime, storageState } = session.settings;
  const startTools = map.pages[0]?.tools ?? [];
  const worked = calls
    .filter((call) => failureOf(call) === null)
    // Prefer a call that has an input and a non-empty result.
    .sort((a, b) => worthOf(b) - worthOf(a))
    .filter(({ input }) => JSON.stringify(session.secrets.redact(input)) === JSON.stringify(input));
  const firstCalls = unique(
    map.pages.flatMap((page) => page.tools).map(({ name }) => worked.find(({ tool }) => tool === name)),
  ).filter((call) => call !== undefined);

  const examples: Example[] = [];
  for (const call of firstCalls.slice(0, MOST_EXAMPLES)) {
    const page = map.pages.findIndex((one) => one.tools.some(({ name }) => name === call.tool));
    const example = await tryAlone(session, call, page > 0 ? map.pages[page]?.path : undefined);
    if (example) examples.push(example);
  }
  const reasonFor = (name: string) =>
    unexercised.find(({ tool }) => tool === name)?.reason ??
    (firstCalls.findIndex(({ tool }) => tool === name) >= MOST_EXAMPLES
      ? `init writes at most ${MOST_EXAMPLES} tests`
      : 'it needs other calls first, or a secret');
  return {
    target: session.target.name,
    use: merged(
      {},
      {
        webmcpLegacy: legacy,
        webmcpRuntime: runtime,
        webmcpProfile: chosenProfiles(session.settings)[0],
        storageState,
      },
    ) as JsonObject,
    tools: startTools.map((tool) => ({ name: tool.name, pattern: patternOf(tool) })),
    examples,
    untested: tools
      .filter(({ name }) => !examples.some(({ tool }) => tool === name))
      .map(({ name }) => ({ tool: name, reason: reasonFor(name) })),
  };
}
