import { roleOfName } from '../meaning/tool-roles.js';
import { shareNoun } from '../meaning/fields.js';
import type { SitePage } from './crawl.js';
import { type Route, routeToPage } from './routes.js';
import type { ToolProgress } from './tool-progress.js';

// Some tools need state that another page makes: fill the cart here, check out there.

/** A journey that calls `maker`, by the steps of `supply`, and then tries the tools that may need what it made. */
export interface FollowUp {
  maker: ToolProgress;
  supply: Route;
  tools: ToolProgress[];
  /** Pages with no tools of their own, which may offer some once there is something to act on. */
  pages: SitePage[];
}

/** Where a follow-up goes, each place with the tool that is sought there. */
export function stopsOf({ tools, pages }: FollowUp): { goal?: ToolProgress; route: Route }[] {
  return [
    ...tools.map((goal) => ({ goal, route: goal.route })),
    ...pages.map((page) => ({ route: routeToPage(page) })),
  ];
}

const MOST_FOLLOW_UPS = 8;

/** The most follow-ups in which one tool is tried. */
const MOST_PER_TOOL = 2;

const commits = ({ tool }: ToolProgress) => roleOfName(tool.name) === 'commits' || tool.consequential;

export class FollowUps {
  #count = 0;
  readonly #countByTool = new Map<ToolProgress, number>();
  readonly #pagesWithoutOwnTools: Set<SitePage>;

  constructor(pages: SitePage[]) {
    const hasNoOwnTools = ({ tools }: SitePage) =>
      tools.every(({ name }) => pages[0]?.tools.some((tool) => tool.name === name));
    this.#pagesWithoutOwnTools = new Set(pages.slice(1).filter(hasNoOwnTools));
  }

  /** `known` are the tools that may be called, and `makers` those whose calls may be repeated. */
  next(known: ToolProgress[], makers: ToolProgress[]): FollowUp | undefined {
    const followUps = makers.flatMap((maker) =>
      maker.supply ? this.#followUpOf(maker, maker.supply, known) : [],
    );
    const relatedness = ({ maker, tools, pages }: FollowUp) =>
      pages.length + tools.filter(({ tool }) => shareNoun(tool.name, maker.tool.name)).length;
    const [followUp] = followUps.sort((a, b) => relatedness(b) - relatedness(a));
    if (!followUp || this.#count++ >= MOST_FOLLOW_UPS) return undefined;
    for (const page of followUp.pages) this.#pagesWithoutOwnTools.delete(page);
    for (const progress of followUp.tools) {
      this.#countByTool.set(progress, (this.#countByTool.get(progress) ?? 0) + 1);
      progress.triedAfter.add(followUp.maker.tool.name);
    }
    return followUp;
  }

  #followUpOf(maker: ToolProgress, supply: Route, known: ToolProgress[]): FollowUp[] {
    const { name } = maker.tool;
    // If no tool on the maker's page shows what it made, a list on another page may.
    const mayReadBack = (one: ToolProgress) =>
      !maker.isReadBack &&
      one.tool.readOnly &&
      one.route.kind !== supply.kind &&
      shareNoun(one.tool.name, name);
    const mayNeedIt = (one: ToolProgress) =>
      mayReadBack(one) ||
      !one.worked ||
      one.hits === 0 ||
      (!one.hasAnswered && shareNoun(one.tool.name, name)) ||
      // A checkout may have succeeded with an empty cart, which shows little.
      (roleOfName(one.tool.name) === 'commits' && !one.tool.readOnly && one.triedAfter.size === 0);
    const waiting = known.filter(
      (one) =>
        one !== maker &&
        (one.tries > 0 || (one.held && shareNoun(one.tool.name, name)) || one.held?.maker === maker) &&
        !one.triedAfter.has(name) &&
        (this.#countByTool.get(one) ?? 0) < MOST_PER_TOOL &&
        mayNeedIt(one),
    );
    // A tool that removes things would leave nothing to check out, so the two get separate journeys.
    const tools = waiting.some(({ role }) => role === 'undoes')
      ? waiting.filter((one) => one.role === 'undoes' || !commits(one))
      : waiting;
    const pages = [...this.#pagesWithoutOwnTools].filter(
      ({ kind }) => shareNoun(kind, name) || roleOfName(kind) === 'commits',
    );
    return tools.length + pages.length > 0 ? [{ maker, supply, tools, pages: pages.slice(0, 3) }] : [];
  }
}
