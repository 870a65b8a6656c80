import { type Bounds, levelNeeded, mannerAt } from '../core/allow.js';
import type { Call, CallManner } from '../core/call.js';
import type { Step } from '../core/journey.js';
import type { JsonObject } from '../core/json.js';
import { Secrets } from '../core/secrets.js';
import { frameNameOf, type Tool } from '../core/tool.js';
import { circumstancesOf } from '../driver/circumstances.js';
import { GONE } from '../driver/line.js';
import type { WebMCP } from '../driver/webmcp.js';
import { Clues } from './clues.js';
import { nameOf, type Source } from './from-calls.js';
import type { Input } from './inputs.js';
import { linkTo } from './links.js';
import { isTelling } from './prospect.js';
import { Replayer } from './replayer.js';

/** One call of a walk, with the tools that the page offered after it. */
export interface Stride {
  step: Step;
  call: Call;
  tools: Tool[];
}

/** The explorer's calls on one fresh page. */
export class Walk {
  readonly strides: Stride[] = [];
  readonly clues: Clues;
  startTools: Tool[] = [];
  /** On offer now. None once the page has left the target's origin. */
  tools: Tool[] = [];
  readonly #replayer: Replayer;
  readonly startUrl: string;

  constructor(
    readonly webmcp: WebMCP,
    private readonly bounds: Bounds,
    earlier: Walk | undefined,
  ) {
    this.clues = new Clues(earlier?.clues);
    this.#replayer = new Replayer(webmcp, bounds, new Secrets());
    this.startUrl = webmcp.page.url();
  }

  get steps(): Step[] {
    return this.strides.map(({ step }) => step);
  }

  /** A form that a person has sent is done with: its answer may cover it, or take its place. */
  hasSubmitted({ name }: Tool): boolean {
    const sincePageLoad = this.strides.slice(
      this.strides.findLastIndex(({ call }) => call.navigation?.status) + 1,
    );
    return sincePageLoad.some(({ step, call }) => step.call === name && step.submit && isTelling(call));
  }

  async start(): Promise<void> {
    this.startTools = await this.#look();
  }

  async try(tool: Tool, input: Input, extra: CallManner): Promise<Call> {
    const link = ({ step, path, nthId }: Source) => {
      const { step: source, call } = this.strides[step] as Stride;
      const name = nameOf(source, this.steps);
      this.#replayer.name(source, call);
      return linkTo(name, path, nthId);
    };
    const { submit } = mannerAt(this.bounds.allow, tool);
    const hasTwin = this.tools.some((other) => other !== tool && other.name === tool.name);
    const manner = { ...(submit && { submit }), ...(hasTwin && { frame: frameNameOf(tool) }), ...extra };
    return await this.take({
      call: tool.name,
      input: input.write(link) as JsonObject,
      ...manner,
      by: 'explorer',
    });
  }

  async take(step: Step): Promise<Call> {
    const call = await this.#replayer.take(step, 0);
    // Only a step that met a question needs the level that answers one.
    if (
      this.bounds.allow === 'all' &&
      call.effects?.dialogs.some(({ type }) => type === 'confirm' || type === 'prompt')
    )
      step.dialog = 'accept';
    if (isTelling(call)) this.clues.noteCall(call, this.strides.length, mayWrite(call));
    this.strides.push({ step, call, tools: await this.#look() });
    return call;
  }

  async #look(): Promise<Tool[]> {
    const { page, line } = this.webmcp;
    const tools = await this.webmcp.tools({ settle: true });
    const isHome = (url: string) =>
      !url.startsWith('http') || new URL(url).origin === new URL(this.startUrl).origin;
    this.tools = isHome(page.url()) ? tools.filter(({ frame }) => !frame || isHome(frame.url)) : [];
    const values = this.tools.length > 0 ? await line.ask(page.mainFrame(), 'values') : GONE;
    if (values !== GONE) this.clues.notePage(values);
    return tools;
  }
}

export function mayWrite(call: Call): boolean {
  return levelNeeded(circumstancesOf(call).tool) !== 'read';
}
