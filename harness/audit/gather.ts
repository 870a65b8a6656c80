import type { AuditLimits } from '../config/config.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { CrawlOptions, LeftLinks } from '../explorer/crawl.js';
import { showsWork } from '../explorer/call-results.js';
import { claimsToRead } from '../meaning/tool-roles.js';
import type { Call } from '../records/call.js';
import { frameNameOf, type Tool } from '../records/tool.js';
import { finishAll } from '../session/write-queue.js';
import { merged, unique } from '../util/lists.js';
import type { AuditedPage, Evidence, Exercise, Looks, Need, PageFacts, PageOpener } from './evidence.js';
import { exercise, type ExerciseOptions, noExercise } from './exercise.js';
import { lateAgain } from './late-tools.js';
import { errorsBeyond, errorsWithoutWebMCP, look, lookAt } from './look.js';
import { directlyOrByLinks, pagesToAudit, openerFor } from './pages.js';

export interface GatherOptions
  extends Omit<ExerciseOptions, 'legacy' | 'sendsForbiddenInputs'>,
    Pick<CrawlOptions, 'pages' | 'exclude' | 'progress'> {
  /** A page that is already open. Its present state and its calls are evidence too. */
  live?: WebMCP;
  limits?: Partial<AuditLimits>;
}

const DEFAULT_LIMITS: AuditLimits = {
  resultCharacters: 20_000,
  descriptionCharacters: 1024,
  tools: 40,
  declarationTokens: 8000,
  toolDelayMs: 2000,
};

/** What the rules that are on need. */
type Needs = ReadonlySet<Need>;

function toolsBeyond(older: PageFacts, today: PageFacts): Tool[] {
  const usedOlderApi = older.diagnostics.some(({ legacyUses }) => legacyUses.length > 0);
  return usedOlderApi
    ? older.tools.filter(({ name }) => !today.tools.some((tool) => tool.name === name))
    : [];
}

/** An error counts when a second visit raises it again: some pages throw now and then, whatever they are offered. */
async function confirmed(visit: PageOpener, suspects: string[]): Promise<string[]> {
  if (suspects.length === 0) return [];
  const passing = errorsBeyond(suspects, await errorsWithoutWebMCP(visit));
  return unique(errorsBeyond(suspects, passing));
}

/** Looks at the page with today's API, with the older one and with none. */
async function looksAt(
  page: AuditedPage,
  site: PageOpener,
  limits: AuditLimits,
  needs: Needs,
): Promise<Looks> {
  const visit = openerFor(page, site);
  const { isStart, entry, mayUseOlderApi } = page;
  const watches = needs.has('a longer look') && entry.steps.length === 0;
  const first = look(visit, {
    legacy: false,
    isStart,
    lateAfterMs: watches ? limits.toolDelayMs : undefined,
  });
  const passes = [
    first,
    mayUseOlderApi ? look(visit, { legacy: true, isStart }) : first,
    errorsWithoutWebMCP(visit),
  ] as const;
  // No visit may be left running when another's fault ends the audit.
  await Promise.allSettled(passes);
  const [today, older, absent] = await Promise.all(passes);
  const late = await lateAgain(visit, today.late, limits.toolDelayMs);
  const olderOnly = toolsBeyond(older, today).filter(
    ({ name }) => !late.some(({ tool }) => tool.name === name),
  );
  const anyway = olderOnly.length > 0 ? older.errors : [...today.errors, ...older.errors];
  const errorsWhenAbsent = today.secure ? await confirmed(visit, errorsBeyond(absent, anyway)) : [];
  return { page, today, older, olderOnly, errorsWhenAbsent, late };
}

/** The look with the API that the page's tools need. */
export function firstLookOf({ today, older, olderOnly }: Looks): PageFacts {
  return olderOnly.length > 0 ? older : today;
}

/** A page is explored only for a tool that has not worked on an earlier one. */
async function exerciseNewTools(
  looks: Looks,
  earlier: Call[],
  site: PageOpener,
  options: GatherOptions,
  needs: Needs,
): Promise<Exercise> {
  const { tools } = firstLookOf(looks);
  const worked = tools.filter(({ name }) => earlier.some((call) => call.tool === name && showsWork(call)));
  if (worked.length === tools.length) return noExercise();
  const spared = worked
    .filter((tool) => options.writesArePermanent && !claimsToRead(tool))
    .map(({ name }) => name);
  return await exercise(openerFor(looks.page, site), looks.page, {
    allow: options.allow,
    deny: [...options.deny, ...spared],
    budget: options.budget && Math.max(0, options.budget - earlier.length),
    writesArePermanent: options.writesArePermanent,
    sharesData: options.sharesData,
    onCall: options.onCall,
    legacy: looks.olderOnly.length > 0,
    sendsForbiddenInputs: needs.has('forbidden inputs'),
  });
}

async function evidenceOf(
  looks: Looks,
  exercised: Exercise,
  live: WebMCP | undefined,
): Promise<Omit<Evidence, 'limits'>> {
  const start = firstLookOf(looks);
  const facts = live ? [start, await lookAt(live)] : [start];
  const ownCalls = live?.calls.filter((call) => !call.stubbed && call.outcome === 'ok') ?? [];
  const lists = [looks.today.tools, ...facts.map(({ tools }) => tools), ...exercised.lists];
  const missed = looks.late
    .map(({ tool }) => tool)
    .filter(({ name }) => !exercised.lists.flat().some((tool) => tool.name === name));
  const tools = new Map(
    [...lists.flat(), ...missed].map((tool) => [`${tool.name} ${frameNameOf(tool)}`, tool]),
  );
  return {
    ...looks,
    ...exercised,
    lists,
    tools: [...tools.values()],
    present: facts.at(-1) ?? start,
    calls: [...exercised.calls, ...ownCalls],
    diagnostics: [...facts.flatMap(({ diagnostics }) => diagnostics), ...exercised.diagnostics],
    gaps: [
      ...exercised.gaps,
      ...missed.map(({ name }) => ({
        rule: null,
        tool: name,
        message: 'it is registered too long after the page loads',
      })),
    ],
  };
}

/** Looks at each page, and then calls its tools. The start page comes first. */
export async function gather(
  site: PageOpener,
  options: GatherOptions,
  needs: Needs,
): Promise<{ evidence: Evidence[]; links: LeftLinks }> {
  const limits = merged(DEFAULT_LIMITS, options.limits ?? {});
  const { pages, links } = await pagesToAudit(site, options);
  const evidence: Evidence[] = [];
  const looking = pages.map((page) => directlyOrByLinks(page, (one) => looksAt(one, site, limits, needs)));
  for (const looks of await finishAll(looking)) {
    const earlier = evidence.flatMap(({ calls }) => calls);
    const exercised = await exerciseNewTools(looks, earlier, site, options, needs);
    evidence.push({
      ...(await evidenceOf(looks, exercised, looks.page.isStart ? options.live : undefined)),
      limits,
    });
  }
  return { evidence, links };
}
