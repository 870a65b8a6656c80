import type { CallOptions } from '../driver/options.js';
import { GONE } from '../driver/page-channel.js';
import type { WebMCP } from '../driver/webmcp.js';
import { nameOf, type ValueSource } from '../journey/from-calls.js';
import { linkTo } from '../journey/links.js';
import { Player, type PlayerOptions } from '../journey/player.js';
import { type Call, contextOf, type StepOptions } from '../records/call.js';
import type { Action, AuthoredCall, Step } from '../records/journey.js';
import { frameNameOf, type Tool } from '../records/tool.js';
import { type Bounds, standInAt } from '../safety/allow.js';
import { Secrets } from '../safety/secrets.js';
import { firstToolWait } from '../session/first-tools.js';
import type { JsonObject } from '../util/json.js';
import type { CandidateValues } from './candidate-values.js';
import type { SitePage } from './crawl.js';
import { Footprint } from './footprint.js';
import type { Input } from './inputs.js';
import { isPageOf, wayToRow } from './row-pages.js';
import type { StepLog, TakenCall, TakenStep } from './taken-step.js';
import { showsWork, isWritingCall, roleOfCall } from './call-results.js';

function isOnOrigin(url: string, startUrl: string): boolean {
  return !url.startsWith('http') || new URL(url).origin === new URL(startUrl).origin;
}

/** The tools of another origin's frame are not the explorer's to call. */
export function isOwnTool({ frame }: Tool, startUrl: string): boolean {
  return !frame || isOnOrigin(frame.url, startUrl);
}

export async function valuesOnPage(webmcp: WebMCP): Promise<Record<string, string[]>> {
  const values = await webmcp.channel.ask(webmcp.page.mainFrame(), 'values');
  return values === GONE ? {} : values;
}

/** The explorer's steps on one fresh page, of which those that matter become a journey. */
export class JourneyDraft implements StepLog {
  readonly taken: TakenStep[] = [];
  readonly startUrl: string;
  startTools: Tool[] = [];
  /** On offer now. None once the page has left the target's origin. */
  tools: Tool[] = [];
  /** How many of the first steps were given, to bring the page into a state. */
  givenSteps = 0;
  /** The steps from here on are no part of its journey. */
  end: number | undefined;
  readonly player: Player;
  readonly footprint = new Footprint(this);
  /** False when it showed nothing new, and so becomes no journey. */
  isKept = true;

  constructor(
    readonly webmcp: WebMCP,
    private readonly options: Bounds & Pick<PlayerOptions, 'afterStep'>,
    readonly candidates: CandidateValues,
    /** It goes into the journey's name. */
    readonly place: string,
  ) {
    this.player = new Player(webmcp, {
      bounds: options,
      secrets: new Secrets(),
      afterStep: options.afterStep,
    });
    this.startUrl = webmcp.page.url();
    candidates.madeRows = this.footprint.rows;
  }

  get calls(): TakenCall[] {
    return this.taken.filter((taken): taken is TakenCall => taken.call !== null);
  }

  /** The calls that made something, since the last removal or checkout that may have used it up. */
  get unspentMakes(): TakenCall[] {
    const worked = this.calls.filter(({ call }) => showsWork(call) && isWritingCall(call));
    const spent = worked.findLastIndex(({ call }) => ['undoes', 'commits'].includes(roleOfCall(call)));
    return worked.slice(spent + 1).filter(({ call }) => roleOfCall(call) === 'makes');
  }

  get isOnStartOrigin(): boolean {
    return isOnOrigin(this.webmcp.page.url(), this.startUrl);
  }

  offers(name: string): boolean {
    return this.tools.some((tool) => tool.name === name);
  }

  /** A form that was submitted is not used again on the same page, since its answer may cover or replace it. */
  hasSubmitted({ name }: Tool): boolean {
    const sinceArrival = this.taken.slice(
      this.taken.findLastIndex(({ call }) => !call || call.navigation?.status) + 1,
    );
    return sinceArrival.some(
      ({ call }) => call?.tool === name && contextOf(call).options.submit && showsWork(call),
    );
  }

  async start(): Promise<void> {
    this.startTools = await this.#look();
  }

  /** Waits for a tool that the last step is known to bring. */
  async awaitTool(name: string): Promise<void> {
    if (this.offers(name)) return;
    await this.webmcp.toolsWhen(
      (tools) => tools.some((tool) => tool.name === name),
      firstToolWait(this.webmcp),
    );
    const [tools, last] = [await this.#look(), this.taken.at(-1)];
    if (last) last.tools = tools;
    else this.startTools = tools;
  }

  nameOf(taken: TakenCall): string {
    const name = nameOf(
      taken.step,
      this.calls.map(({ step }) => step),
    );
    this.player.name(taken.step, taken.call);
    taken.isNeeded = true;
    return name;
  }

  /** The step that calls the tool, with links to the steps that its values came from. */
  stepFor(tool: Tool, input: Input, extra: StepOptions = {}): AuthoredCall {
    const link = ({ step, path, nthId }: ValueSource) =>
      linkTo(this.nameOf(this.taken[step] as TakenCall), path, nthId);
    return this.stepWith(tool, input.write(link) as JsonObject, extra);
  }

  stepWith(tool: Tool, input: JsonObject, extra: StepOptions = {}): AuthoredCall {
    const { submit } = standInAt(this.options.allow, tool);
    const hasTwin = this.tools.some((other) => other !== tool && other.name === tool.name);
    const options = { ...(submit && { submit }), ...(hasTwin && { frame: frameNameOf(tool) }), ...extra };
    return { call: tool.name, input, ...options, by: 'explorer' };
  }

  async call(step: AuthoredCall, extra: CallOptions = {}): Promise<TakenCall> {
    const call = await this.player.take(step, 0, extra);
    // Only a step that met a question needs the level that answers one.
    if (
      this.options.allow === 'all' &&
      call.effects?.dialogs.some(({ type }) => type === 'confirm' || type === 'prompt')
    )
      step.dialog ??= 'accept';
    if (showsWork(call)) this.candidates.noteCall(call, this.taken.length, isWritingCall(call));
    return (await this.#note(step, call, null)) as TakenCall;
  }

  async act(step: Action & Step): Promise<void> {
    await this.#note(step, null, await this.player.act(step));
  }

  /** Goes to the page of the row that was made last. False if there is none. */
  async openLastRow(pages: SitePage[]): Promise<boolean> {
    const row = this.footprint.rows.at(-1);
    const way = row && (await wayToRow(row, this.webmcp.page, pages));
    if (!way) return false;
    if (!isPageOf(row, this.webmcp.page.url())) await this.act(way());
    const arrival = this.taken.at(-1);
    if (!arrival || (arrival.status ?? 0) >= 400) return false;
    arrival.isNeeded = true;
    this.givenSteps = this.taken.length;
    return true;
  }

  async #note(step: Step, call: Call | null, status: number | null): Promise<TakenStep> {
    const toolsBefore = this.tools;
    const tools = await this.#look();
    const taken = { step, call, status, url: this.webmcp.page.url(), tools, toolsBefore };
    this.taken.push(taken);
    return taken;
  }

  async #look(): Promise<Tool[]> {
    const tools = await this.webmcp.tools({ settle: true });
    this.tools = this.isOnStartOrigin ? tools.filter((tool) => isOwnTool(tool, this.startUrl)) : [];
    if (this.tools.length > 0) this.candidates.notePage(await valuesOnPage(this.webmcp));
    return tools;
  }
}
