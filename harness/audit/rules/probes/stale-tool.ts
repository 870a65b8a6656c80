import { kindOfPath } from '../../../explorer/frontier.js';
import type { SafeLink } from '../../../explorer/safe-links.js';
import { escapeLinks } from '../../../journey/links.js';
import { distinctivePartOf, parametersCarriedBy } from '../../../meaning/carried.js';
import { routeOfUrl } from '../../../meaning/routes.js';
import { parametersSentBy } from '../../../meaning/writes.js';
import type { Call } from '../../../records/call.js';
import type { Action } from '../../../records/journey.js';
import type { Tool } from '../../../records/tool.js';
import { FIRST_TOOL_MS } from '../../../session/first-tools.js';
import type { JsonObject } from '../../../util/json.js';
import { describeAnswer, signalsFailure } from '../../answers.js';
import type { AuditedPage } from '../../evidence.js';
import type { Prober } from '../../prober.js';
import type { Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isWriter, withoutLinks } from '../../trial-page.js';

/** Of the links that leave a page, so many are tried. */
const MOST_EXITS = 3;

/** A link, and the tools of the page that it leaves which its own page does not offer. */
interface Exit {
  link: SafeLink;
  gone: string[];
}

/** Few links that, between them, leave each of the page's tools behind. */
function exitsOf(prober: Prober, from: AuditedPage): Exit[] {
  let open = prober
    .toolsOn(from)
    .filter(({ frame }) => !frame)
    .map(({ name }) => name);
  const exits: Exit[] = [];
  for (const link of from.links) {
    // Pages of one kind may differ in their tools, so a tool is gone only if all of them lack it.
    const targets = prober.evidence.filter(({ page }) => kindOfPath(page.path) === kindOfPath(link.path));
    const there = targets.flatMap(({ page, late }) => [
      ...prober.toolsOn(page),
      ...late.map(({ tool }) => tool),
    ]);
    const gone = open.filter((name) => targets.length > 0 && !there.some((tool) => tool.name === name));
    if (gone.length > 0) exits.push({ link, gone });
    open = open.filter((name) => !gone.includes(name));
  }
  return exits.slice(0, MOST_EXITS);
}

/** Whether the page followed the link, and stayed the same document. A new one has no tools left over. */
async function followWithin(trial: TrialPage, link: SafeLink): Promise<boolean> {
  const { page, channel } = trial.webmcp;
  const [url, documents] = [page.url(), channel.navigations.documents];
  await trial.act(escapeLinks({ follow: link.path, ...(link.name && { name: link.name }) }) as Action);
  return page.url() !== url && channel.navigations.documents === documents;
}

/** What in a page's path tells it from the others of its kind, such as `HD-7`. */
function idsOf(path: string): JsonObject {
  const kind = kindOfPath(path).split(/[/#]/);
  return { ids: path.split(/[/#?=&]/).filter((part) => /\d/.test(part) && !kind.includes(part)) };
}

/** How a call shows that it still works on the page that was left, if it does. */
function signOfOldView(call: Call, { call: healthy }: Subject, from: AuditedPage): string | undefined {
  if (signalsFailure(call, healthy)) return describeAnswer(call);
  const ids = idsOf(from.path);
  const isGiven = parametersCarriedBy(JSON.stringify(call.input), ids).length > 0;
  const request = call.effects?.requests.find(
    (one) => !one.tracker && !one.background && parametersSentBy(one, ids).length > 0,
  );
  if (request && !isGiven)
    return `sent ${request.method} ${routeOfUrl(request.url)}, which is for the previous page`;
  if (!isGiven && parametersCarriedBy(call.text ?? '', distinctivePartOf(ids)).length > 0)
    return `${describeAnswer(call)}, which is about the previous page`;
  if (healthy.effects?.seen.changed && !call.effects?.seen.changed && !call.navigation)
    return `${describeAnswer(call)}, and changed nothing on screen, although it does on its own page`;
  return undefined;
}

async function leftOvers(
  prober: Prober,
  trial: TrialPage,
  from: AuditedPage,
  { link, gone }: Exit,
): Promise<Observation[]> {
  await trial.webmcp.tools({ settle: true });
  if (!(await followWithin(trial, link))) return [];
  // A router may keep the old view up while the new one loads.
  const offers = (tools: Tool[]) => gone.filter((name) => tools.some((tool) => tool.name === name));
  const left = offers(await trial.webmcp.toolsWhen((tools) => offers(tools).length === 0, FIRST_TOOL_MS));
  const observations: Observation[] = [];
  for (const tool of left) {
    const subject = prober.subjects.find(({ call }) => call.tool === tool);
    const call = subject && (await trial.call(withoutLinks(subject)));
    const sign = call && signOfOldView(call, subject, from);
    const seen = `After the link from ${from.path} to ${link.path} it is still offered, although that page does not offer it by itself.`;
    const found = { tool, page: from.path, input: call?.input };
    if (sign) observations.push({ ...found, message: `${seen} Called there, it ${sign}.` });
    else {
      const message = `${seen} It ${call ? 'worked there' : 'was not called there'}.`;
      observations.push({ ...found, message, doubt: 'undecided' });
    }
  }
  return observations;
}

/** Finds tools that still answer for the previous item, such as after a link from `/tickets/1` to `/tickets/2`. */
async function staleAfterSiblingLink(
  prober: Prober,
  from: AuditedPage,
  link: SafeLink,
): Promise<Observation[]> {
  const offered = prober.toolsOn(from).map(({ name }) => name);
  const readers = prober.subjects.filter(
    (one) => !isWriter(one) && !one.call.navigation && offered.includes(one.call.tool),
  );
  const read = async (trial: TrialPage) => {
    const calls: (Call | null)[] = [];
    for (const reader of readers) calls.push(await trial.call(withoutLinks(reader)));
    return calls;
  };
  if (readers.length === 0) return [];
  const [before, after] = await prober.open(from, async (trial) => [
    await read(trial),
    (await followWithin(trial, link)) ? await read(trial) : [],
  ]);
  if (!after?.length) return [];
  const next = { ...from, entry: { path: link.path, steps: [] } };
  const [fresh, again] = [await prober.open(next, read), await prober.open(next, read)];
  return after.flatMap((call, index) => {
    const [old, right, steady] = [before, fresh, again].map((calls) => calls?.[index]);
    if (!call || !right || call.raw !== old?.raw || right.raw === call.raw || right.raw !== steady?.raw)
      return [];
    const message = `After the link from ${from.path} to ${link.path} it still ${describeAnswer(call)}. On a fresh load of that page it ${describeAnswer(right)}.`;
    return [{ tool: call.tool, page: from.path, input: call.input, message }];
  });
}

export const staleTool: ProbeRule = {
  id: 'stale-tool',
  severity: 'warning',
  needs: 'pages',
  finds:
    'With `--pages`: a tool that is still offered after a link has left its view, and that then fails or acts on the old view. One that is left over and works, or that may not be called, is undecided.',
  fix: 'Register the tool with a `signal`, and abort that when its view goes.',
  example: `useEffect(() => {
  const view = new AbortController();
  document.modelContext?.registerTool(tool, { signal: view.signal });
  return () => view.abort();
}, [ticketId]);`,
  async *probe(prober) {
    for (const { page } of prober.evidence) {
      for (const exit of exitsOf(prober, page))
        yield* await prober.open(page, (trial) => leftOvers(prober, trial, page, exit), { effects: true });
      const sibling = page.links.find(
        ({ path }) => path !== page.path && kindOfPath(path) === kindOfPath(page.path),
      );
      if (sibling && page.entry.steps.length === 0) yield* await staleAfterSiblingLink(prober, page, sibling);
    }
  },
};
