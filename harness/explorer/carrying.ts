import { roleOfName } from '../meaning/tool-roles.js';
import { shareNoun } from '../meaning/fields.js';
import type { SitePage } from './crawl.js';
import type { Route } from './routes.js';
import type { ToolProgress } from './tool-progress.js';

// State that one view makes and another needs: fill the cart here, check out there.

/** A journey that makes something, and takes it to where it may be missed. */
export interface Carry {
  maker: ToolProgress;
  supply: Route;
  tools: ToolProgress[];
  /** Pages with no tools of their own, which may offer some once there is something to act on. */
  pages: SitePage[];
}

const MOST_CARRIES = 8;

/** Of those, for one tool. */
const MOST_PER_TOOL = 2;

const commits = ({ tool }: ToolProgress) => roleOfName(tool.name) === 'commits' || tool.consequential;

export class Carries {
  #count = 0;
  readonly #carriedTo = new Map<ToolProgress, number>();
  readonly #barePages: Set<SitePage>;

  constructor(pages: SitePage[]) {
    const isBare = ({ tools }: SitePage) =>
      tools.every(({ name }) => pages[0]?.tools.some((tool) => tool.name === name));
    this.#barePages = new Set(pages.slice(1).filter(isBare));
  }

  /** `known` are the tools that may be called, and `makers` those whose calls may be repeated. */
  next(known: ToolProgress[], makers: ToolProgress[]): Carry | undefined {
    const carries = makers.flatMap((maker) =>
      maker.supply ? this.#carryFrom(maker, maker.supply, known) : [],
    );
    const kinship = ({ maker, tools, pages }: Carry) =>
      pages.length + tools.filter(({ tool }) => shareNoun(tool.name, maker.tool.name)).length;
    const [carry] = carries.sort((a, b) => kinship(b) - kinship(a));
    if (!carry || this.#count++ >= MOST_CARRIES) return undefined;
    for (const page of carry.pages) this.#barePages.delete(page);
    for (const progress of carry.tools) {
      this.#carriedTo.set(progress, (this.#carriedTo.get(progress) ?? 0) + 1);
      progress.triedAfter.add(carry.maker.tool.name);
    }
    return carry;
  }

  #carryFrom(maker: ToolProgress, supply: Route, known: ToolProgress[]): Carry[] {
    const { name } = maker.tool;
    // What no tool on the maker's own page reads back, a list on another page may.
    const mayReadBack = (one: ToolProgress) =>
      !maker.isReadBack &&
      !(maker.isGuarded && one.isGuarded) &&
      one.tool.readOnly &&
      one.route.kind !== supply.kind &&
      shareNoun(one.tool.name, name);
    const misses = (one: ToolProgress) =>
      mayReadBack(one) ||
      !one.worked ||
      one.hits === 0 ||
      (!one.hasAnswered && shareNoun(one.tool.name, name)) ||
      // An order of nothing may well succeed.
      (roleOfName(one.tool.name) === 'commits' && !one.tool.readOnly && one.triedAfter.size === 0);
    const waiting = known.filter(
      (one) =>
        one !== maker &&
        (one.tries > 0 || (one.held && shareNoun(one.tool.name, name)) || one.held?.maker === maker) &&
        !one.triedAfter.has(name) &&
        (this.#carriedTo.get(one) ?? 0) < MOST_PER_TOOL &&
        misses(one),
    );
    // What takes things away would leave nothing to order, so that gets a journey of its own.
    const tools = waiting.some(({ role }) => role === 'undoes')
      ? waiting.filter((one) => one.role === 'undoes' || !commits(one))
      : waiting;
    const pages = [...this.#barePages].filter(
      ({ kind }) => shareNoun(kind, name) || roleOfName(kind) === 'commits',
    );
    return tools.length + pages.length > 0 ? [{ maker, supply, tools, pages: pages.slice(0, 3) }] : [];
  }
}
