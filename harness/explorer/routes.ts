import { escapeLinks, linkNames, linksOfStep } from '../journey/links.js';
import { ANY_DECLINING } from '../meaning/confirm-buttons.js';
import { pageKindOf, routeOfUrl } from '../meaning/routes.js';
import { type AuthoredAction, type AuthoredCall, isCall, type Step } from '../records/journey.js';
import { type JsonObject, mapLeaves, valueAt } from '../util/json.js';
import { type SitePage, toolSetOf } from './crawl.js';
import { kindOfPath } from './frontier.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenStep } from './taken-step.js';
import { sortLinks, stepAlong } from './safe-links.js';
import { showsWork } from './call-results.js';

/** The steps from the start page to a place. */
export interface Route {
  steps: Step[];
  /** The same with values in place of links, so that a part of them can be taken in another journey. */
  plain: Step[];
  /** The kind of page that they lead to. */
  kind: string;
}

export const kindOfUrl = (url: string) => kindOfPath(routeOfUrl(url));
const stateOf = ({ url, tools }: Pick<TakenStep, 'url' | 'tools'>) => kindOfUrl(url) + toolSetOf(tools);

export function routeToPage({ route, kind }: Pick<SitePage, 'route' | 'kind'>): Route {
  return { steps: route, plain: route, kind };
}

function declines(step: Step): boolean {
  return isCall(step) && (step.click === ANY_DECLINING || step.dialog === 'dismiss');
}

/** The same steps, with no for an answer to the last one's question. */
export function declining({ steps }: Route): Step[] {
  const last = steps.at(-1) as AuthoredCall;
  return steps.with(-1, { ...last, ...(last.click ? { click: ANY_DECLINING } : { dialog: 'dismiss' }) });
}

/** Whether a journey keeps the step. It drops a guessed call that failed and changed nothing. */
export function matters(draft: JourneyDraft, index: number): boolean {
  const { step, call, tools, isNeeded } = draft.taken[index] as TakenStep;
  if (isNeeded || declines(step)) return true;
  const before = draft.taken[index - 1]?.tools ?? draft.startTools;
  return !call || showsWork(call) || call.navigation !== null || toolSetOf(tools) !== toolSetOf(before);
}

/** On live data a row may be gone by the next run, so the step takes any page of its kind. */
export function toAnyRow(step: AuthoredAction): AuthoredAction {
  if (!('follow' in step) || linksOfStep(step).length > 0) return step;
  const follow = pageKindOf(step.follow);
  return follow === step.follow ? step : { follow, by: step.by };
}

/** The step with the values that it sent in place of links to other steps. */
export function plainStepOf<Taken extends TakenStep>({ step, call }: Taken): Taken['step'] {
  if (!call || !isCall(step)) return step;
  const input = mapLeaves(step.input, ({ path, value }) =>
    linkNames(value).every((name) => name === 'today')
      ? value
      : escapeLinks(valueAt(call.input, path) ?? null),
  );
  return { ...step, input: input as JsonObject, as: undefined };
}

/** The steps that moved the page on, without the detours that came back to where they began. */
function movesOf(draft: JourneyDraft, end: number): TakenStep[] {
  const states = [
    stateOf(draft.taken[draft.givenSteps - 1] ?? { url: draft.startUrl, tools: draft.startTools }),
  ];
  const moves: TakenStep[] = [];
  for (const taken of draft.taken.slice(draft.givenSteps, end)) {
    const earlier = states.indexOf(stateOf(taken));
    if (earlier >= 0) {
      states.length = earlier + 1;
      moves.length = earlier;
    } else {
      states.push(stateOf(taken));
      moves.push(taken);
    }
  }
  return moves;
}

/** How the draft came to its present tools. The steps of `also` are kept too, with the way to each. */
export function routeOf(draft: JourneyDraft, also: TakenStep[] = []): Route {
  const { taken } = draft;
  const kept = new Set([...taken.slice(0, draft.givenSteps), ...movesOf(draft, taken.length), ...also]);
  const linked = new Set<string>();
  for (const one of taken.toReversed()) {
    if (isCall(one.step) && linked.has(one.step.as ?? '')) kept.add(one);
    if (kept.has(one)) for (const name of linksOfStep(one.step)) linked.add(name);
  }
  // A step that is kept for its effect or its answer may lie on a detour, which is then needed whole.
  const moves = movesOf(draft, taken.length);
  const isOnDetour = (one: TakenStep, index: number) =>
    index >= draft.givenSteps && kept.has(one) && movesOf(draft, index).some((move) => !moves.includes(move));
  const hasMoved = (one: TakenStep, index: number) =>
    stateOf(one) !== stateOf(taken[index - 1] ?? { url: draft.startUrl, tools: draft.startTools });
  const needsDetours = taken.some(isOnDetour);
  const route = taken.filter((one, index) => kept.has(one) || (needsDetours && hasMoved(one, index)));
  return {
    steps: route.map(({ step }) => ({ ...step })),
    plain: route.map(plainStepOf),
    kind: kindOfUrl(draft.webmcp.page.url()),
  };
}

/** The way from the present page to the route's end: from its last step that can be taken here, or else by the start page. */
export async function wayFromHere(draft: JourneyDraft, { plain }: Route): Promise<Step[]> {
  const { safe } = await sortLinks(draft.webmcp.page);
  const canTake = (step: Step) =>
    isCall(step)
      ? draft.offers(step.call)
      : 'follow' in step && safe.some(({ path }) => path === step.follow);
  const from = plain.findLastIndex(canTake);
  return from >= 0 ? plain.slice(from) : [stepAlong({ path: routeOfUrl(draft.startUrl) }), ...plain];
}
