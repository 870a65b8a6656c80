import { ToolNotFoundError } from '../driver/errors.js';
import type { WebMCP } from '../driver/webmcp.js';
import { isStop } from '../journey/player.js';
import { type CallStep, isCall } from '../records/journey.js';
import { quietTools } from '../session/first-tools.js';
import { finishBeforeExit } from '../util/interrupt.js';
import { plural } from '../util/text.js';
import { Budget } from './budget.js';
import { CandidateValues } from './candidate-values.js';
import { olderApiError, requireToolsOnSite } from './crawl-site.js';
import { crawl, type SiteMap, type SitePage } from './crawl.js';
import { type FollowUp, FollowUps, stopsOf } from './follow-ups.js';
import type { Leftover } from './footprint.js';
import { isOwnTool, JourneyDraft, valuesOnPage } from './journey-draft.js';
import { journeysOfDrafts } from './kept-journeys.js';
import { KnownTools } from './known-tools.js';
import { NewLinks } from './new-links.js';
import type { Exploration } from './exploration.js';
import type { ExploreOptions, Open } from './options.js';
import { type Route, wayFromHere } from './routes.js';
import { canMakeRows } from './shared-data.js';
import { startersOf } from './starters.js';
import { isWritingCall, mayWrite } from './call-results.js';
import type { ToolProgress } from './tool-progress.js';
import { ToolTrials } from './tool-trials.js';
import { toursOf } from './tour.js';

/** The most links to follow in one journey that appear only after a call. */
const MOST_NEW_LINKS = 3;

/** Calls every tool that it can reach and may call, with inputs that it takes from the site. It follows links if `pages` is over 1. */
export async function explore(open: Open, options: ExploreOptions): Promise<Exploration> {
  return await new Explorer(open, options).run();
}

class Explorer {
  readonly #known: KnownTools;
  readonly #budget: Budget;
  readonly #trials: ToolTrials;
  readonly #drafts: JourneyDraft[] = [];
  readonly #leftovers: Leftover[] = [];
  readonly #newLinks: NewLinks;
  #candidates = new CandidateValues();
  #map: SiteMap = { pages: [], unvisited: [], deadEnds: [] };

  constructor(
    private readonly open: Open,
    private readonly options: ExploreOptions,
  ) {
    this.#known = new KnownTools(options);
    this.#budget = new Budget(this.#known, options.budget);
    this.#newLinks = new NewLinks(options.exclude);
    this.#trials = new ToolTrials(this.#known, this.#budget, options);
  }

  async run(): Promise<Exploration> {
    let older: Error | undefined;
    await this.open(async (webmcp) => {
      older = await olderApiError(webmcp);
      if (!older) await this.#begin(webmcp);
    });
    if (older && this.options.needsTools && (await this.options.hasOlderTools?.())) throw older;
    if (older) await this.open((webmcp) => quietTools(webmcp).then(() => this.#begin(webmcp)));
    for (const steps of this.options.tours ? toursOf(this.#map) : []) {
      this.options.progress?.(`Following ${plural(steps.length, 'link')}`);
      await this.open((webmcp) =>
        this.#draft(webmcp, 'links', (draft) => this.#trials.play(draft, steps)).then(() => {}),
      );
    }
    const followUps = new FollowUps(this.#map.pages);
    const opened = new Set<ToolProgress>();
    while (this.#budget.left > 0) {
      const goal = this.#nextGoal();
      const all = this.#known.permitted();
      // Off loopback a call is made again only if it was undone.
      const makers = all.filter(
        (one) => !this.options.writesArePermanent || (one.makesRows && !one.leavesData),
      );
      const maker = makers.find((one) => one.awaitsOpening && !opened.has(one));
      const followUp = goal || maker ? undefined : followUps.next(all, makers);
      const unblocked = all.find(({ held }) => held?.maker && !canMakeRows(held.maker));
      if (goal) await this.open((webmcp) => this.#tryGoal(webmcp, goal, followUps));
      else if (maker) {
        opened.add(maker);
        await this.open((webmcp) => this.#openRow(webmcp, maker));
      } else if (followUp) await this.open((webmcp) => this.#followUp(webmcp, followUp));
      else if (unblocked) {
        unblocked.held = undefined;
        unblocked.reopen();
      } else break;
    }
    const { allow, writesArePermanent, guarded } = this.options;
    for (const { tool, route, question } of allow === 'all' && !writesArePermanent ? this.#known.all : []) {
      if (question && question.steps.length < this.#budget.left && !guarded?.includes(tool.name))
        await this.open((webmcp) => this.#decline(webmcp, `${route.kind} declining ${tool.name}`, question));
    }
    // The start page's declarations are worth a journey, even if nothing could be called.
    if (!this.#drafts.some(({ isKept }) => isKept))
      await this.open((webmcp) => this.#draft(webmcp, '', async () => {}).then(() => {}));
    const kept = this.#drafts.filter(({ isKept }) => isKept);
    const journeys = journeysOfDrafts(kept, this.#known);
    const { tools, unexercised, doubts } = this.#known;
    const calls = this.#drafts.flatMap((draft) => draft.calls.map(({ call }) => call));
    return {
      journeys,
      calls,
      tools,
      map: this.#map,
      unexercised,
      doubts,
      leftovers: this.#leftovers,
      starters: startersOf(this.#known),
    };
  }

  /** Maps the site. A page with no link to follow is still fresh afterwards, and is explored at once. */
  async #begin(webmcp: WebMCP): Promise<void> {
    const { pages = 1, needsTools } = this.options;
    const startUrl = webmcp.page.url();
    const onPage = async ({ links }: SitePage) => {
      if (pages > 1 && links.length > 0) this.#candidates.noteOtherPage(await valuesOnPage(webmcp));
      this.#newLinks.noteKnown(links);
    };
    this.#map = await crawl(webmcp, { ...this.options, pages, onPage });
    if (needsTools) await requireToolsOnSite(this.#map, webmcp, startUrl);
    this.#newLinks.pagesLeft = pages - this.#map.pages.length;
    this.#newLinks.noteKnown(this.#map.pages);
    this.#known.meetPages(
      this.#map.pages.map((page) => ({
        ...page,
        tools: page.tools.filter((tool) => isOwnTool(tool, startUrl)),
      })),
    );
    if (pages === 1 || this.#map.pages[0]?.links.length === 0)
      await this.#draft(webmcp, '', (draft) => this.#tryAll(draft));
  }

  /** The first tool, in the order of the site's pages, that has something left to show. */
  #nextGoal(): ToolProgress | undefined {
    const candidates = new CandidateValues(this.#candidates);
    const all = this.#known.permitted();
    const writes = ({ call }: CallStep) => this.#known.named(call).some(({ tool }) => mayWrite(tool));
    const isInReach = ({ route }: ToolProgress) => {
      const calls = route.steps.filter(isCall);
      return calls.length < this.#budget.left && !(this.options.writesArePermanent && calls.some(writes));
    };
    const firstOpen = () => {
      const open = new Set(this.#trials.open(all, candidates));
      return all.find((one) => open.has(one) && isInReach(one));
    };
    return (
      firstOpen() ??
      (all.filter((one) => one.reopenForNewValues(candidates)).length > 0 ? firstOpen() : undefined)
    );
  }

  async #tryGoal(webmcp: WebMCP, goal: ToolProgress, followUps: FollowUps): Promise<void> {
    const { route, tool } = goal;
    const before = this.#tries;
    const stop = await this.#draft(webmcp, this.#placeOf(route), async (draft) => {
      await this.#follow(draft, route);
      await draft.awaitTool(tool.name);
      if (!this.#known.meet(draft).includes(goal))
        throw new ToolNotFoundError('the page did not offer it again after the same steps');
      if (await this.#tryAll(draft)) await this.#readBack(draft, followUps);
    });
    if (this.#tries > before) return;
    goal.exhausted = true;
    if (stop && goal.tries === 0) goal.reason = stop.message;
    this.#dropLastDraft();
  }

  /** If no tool here shows the row that was just made, the journey goes on to its page, and to those that may list it. */
  async #readBack(draft: JourneyDraft, followUps: FollowUps): Promise<void> {
    const { call } = draft.calls.findLast((taken) => isWritingCall(taken.call)) ?? {};
    const maker = this.#known.meet(draft).find(({ tool }) => tool.name === call?.tool);
    // Only a server keeps the row on any way there. On shared data other tools need a new row to work on.
    if (!maker?.awaitsOpening || maker.isReadBack || !maker.reachesServer || this.options.sharesData) return;
    if (this.options.pages === 1 || !(await draft.openLastRow(this.#map.pages))) return;
    await this.#trials.readRowPage(draft, maker);
    const followUp = followUps.next(this.#known.permitted(), [maker]);
    if (followUp) await this.#tryOnOtherPages(draft, followUp);
  }

  /** Opens the page of a row that it makes, and tries the tools there on that row. */
  async #openRow(webmcp: WebMCP, { tool, supply }: ToolProgress): Promise<void> {
    if (!supply || this.options.pages === 1) return;
    let isOpen = false;
    await this.#draft(webmcp, `${supply.kind} opening what ${tool.name} made`, async (draft) => {
      await this.#follow(draft, supply);
      isOpen = await draft.openLastRow(this.#map.pages);
      if (!isOpen) return;
      for (const one of this.#known.meet(draft))
        if (one.role === 'reads' && !draft.startTools.some(({ name }) => name === one.tool.name))
          one.reopenElsewhere();
      await this.#trials.tryAll(draft);
    });
    if (!isOpen) this.#dropLastDraft();
  }

  async #followUp(webmcp: WebMCP, followUp: FollowUp): Promise<void> {
    const { maker, supply } = followUp;
    const gains = () => this.#known.all.reduce((sum, { hits, hung }) => sum + hits + Number(hung), 0);
    const before = gains();
    await this.#draft(
      webmcp,
      `${stopsOf(followUp)[0]?.route.kind} after ${maker.tool.name}`,
      async (draft) => {
        await this.#follow(draft, supply);
        await this.#tryOnOtherPages(draft, followUp);
      },
    );
    if (gains() === before) this.#dropLastDraft();
  }

  async #tryOnOtherPages(draft: JourneyDraft, followUp: FollowUp): Promise<void> {
    const { tools } = followUp;
    for (const one of tools) one.reopenElsewhere();
    try {
      for (const { goal, route } of stopsOf(followUp)) {
        if (goal && !goal.isOpen) continue;
        if (!goal || !draft.offers(goal.tool.name))
          await this.#trials.play(draft, await wayFromHere(draft, route));
        if (!(await this.#tryAll(draft))) return;
      }
    } finally {
      // Without the state, another try would fail as the first did.
      for (const one of tools) if (!one.hung) one.exhausted = true;
    }
  }

  async #decline(webmcp: WebMCP, place: string, question: Route): Promise<void> {
    let hasDeclined = false;
    await this.#draft(webmcp, place, async (draft) => {
      hasDeclined = await this.#trials.decline(draft, question);
    });
    if (!hasDeclined) this.#dropLastDraft();
  }

  async #follow(draft: JourneyDraft, { steps }: Route): Promise<void> {
    await this.#trials.play(draft, steps);
    draft.givenSteps = draft.taken.length;
  }

  /** Also on the pages behind links that the calls have brought up, such as a full cart's link to the checkout. */
  async #tryAll(draft: JourneyDraft): Promise<boolean> {
    for (let followed = 0; await this.#trials.tryAll(draft); followed++) {
      const mayGoOn = followed < MOST_NEW_LINKS && this.#budget.left > 0 && draft.isOnStartOrigin;
      const step = mayGoOn && (await this.#newLinks.stepFrom(draft.webmcp.page));
      if (!step) return true;
      await this.#trials.play(draft, [step]);
    }
    return false;
  }

  /** Runs the work on a new draft. It returns the error that stopped it, if a tool or a link had gone. */
  async #draft(
    webmcp: WebMCP,
    place: string,
    work: (draft: JourneyDraft) => Promise<unknown>,
  ): Promise<Error | undefined> {
    this.#candidates = new CandidateValues(this.#candidates);
    const draft = new JourneyDraft(webmcp, this.options, this.#candidates, place);
    this.#drafts.push(draft);
    const run = async () => {
      if (this.#map.pages[0]?.tools.length) await quietTools(webmcp);
      await draft.start();
      const stop = await work(draft).then(
        () => undefined,
        (error: unknown) => (isStop(error) ? error : Promise.reject(error)),
      );
      draft.end = draft.taken.length;
      await this.options.beforeCleanUp?.(webmcp, (step) => this.#trials.takeOutsideBudget(draft, step));
      return stop;
    };
    return await (this.options.sharesData
      ? finishBeforeExit(run().finally(() => this.#cleanUp(draft)))
      : run());
  }

  async #cleanUp(draft: JourneyDraft): Promise<void> {
    const left = await draft.footprint.undo(draft.player, this.#known.permitted(), this.options.allow);
    this.#leftovers.push(...left);
    for (const { write } of left) for (const one of this.#known.named(write.call.tool)) one.leavesData = true;
  }

  #dropLastDraft(): void {
    const last = this.#drafts.at(-1);
    if (last) last.isKept = false;
  }

  get #tries(): number {
    return this.#known.all.reduce((sum, { tries }) => sum + tries, 0);
  }

  #placeOf({ steps, kind }: Route): string {
    return steps.every(isCall) ? '' : kind;
  }
}
