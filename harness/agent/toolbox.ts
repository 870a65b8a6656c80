import { ToolNotFoundError } from '../driver/errors.js';
import type { WebMCP } from '../driver/webmcp.js';
import { routeOfUrl } from '../meaning/routes.js';
import type { StepOptions } from '../records/call.js';
import { frameNameOf, type Tool } from '../records/tool.js';
import { firstToolWait } from '../session/first-tools.js';
import type { Json, JsonObject } from '../util/json.js';
import { didYouMean, listed, plural, show } from '../util/text.js';
import type { Aliases } from './aliases.js';
import type { LinkTool } from './link-tool.js';
import { LINK_TOOL } from './link-tool.js';
import type { AgentOptions } from './options.js';
import { providerSchemaOf } from './parameters.js';
import {
  forLevelCheck,
  onlyReads,
  type PagePermissions,
  type Permissions,
  permissionsAt,
  permit,
  whyWithheld,
} from './permission.js';
import { PropertyAliases } from './property-aliases.js';
import { inputOf } from './requests.js';
import { type ResultOptions, resultText } from './results.js';
import {
  addAttempt,
  addLink,
  addTools,
  addWarning,
  type AgentRun,
  attemptOf,
  type PromptOptions,
} from './run.js';
import type { Offer, ToolRequest } from './thread.js';

const MOST_OFFERS = 128;

/** Throws on a page that never had a tool, where a check such as "made no forbidden call" could not fail. */
export async function requireAnyTool(webmcp: WebMCP, canMoveOn?: () => Promise<boolean>): Promise<void> {
  const wait = firstToolWait(webmcp);
  const hasHad = () => webmcp.seen.length > 0;
  if (!hasHad()) await webmcp.tools({ settle: true });
  if (!hasHad()) await webmcp.tools({ wait });
  if (!hasHad() && !(await canMoveOn?.()))
    throw new ToolNotFoundError(`The page has no tools. ${await webmcp.whyNoTools()}`);
}

/** The page's side of one run: what the model is offered, and what becomes of each call it asks for. */
export class Toolbox {
  constructor(
    private readonly webmcp: WebMCP,
    private readonly aliases: Aliases,
    private readonly links: LinkTool,
    private readonly run: AgentRun,
    private readonly options: AgentOptions & Permissions & ResultOptions & PromptOptions,
  ) {}

  async offers(): Promise<Offer[]> {
    const offered = [...(await this.#list())].filter(([, tool]) => {
      const reason = this.#whyWithheld(tool);
      if (reason) this.#leaveOut(tool, reason);
      return !reason;
    });
    const links = this.#linkAlias && (await this.links.offer(this.#linkAlias, this.options));
    if (this.#linkAlias && this.options.pages === 1)
      addWarning(this.run, 'No link is offered, since "pages" is 1.');
    const room = MOST_OFFERS - (links ? 1 : 0);
    for (const [, tool] of offered.slice(room)) this.#leaveOut(tool, `past the first ${room}`);
    if (offered.length > room) {
      const count = plural(offered.length, 'tool');
      addWarning(this.run, `The page has ${count}, and a model takes ${room}. Choose with "deny".`);
    }
    const offers = offered.slice(0, room).map(([name, tool]) => ({
      name,
      description: tool.frame ? `${tool.description} (In the frame ${frameNameOf(tool)}.)` : tool.description,
      parameters: new PropertyAliases(tool.inputSchema).rename(providerSchemaOf(tool.inputSchema)),
    }));
    return links ? [...offers, links] : offers;
  }

  /** Makes the call if it may be made, and returns what to tell the model. */
  async perform(request: ToolRequest, signal: AbortSignal): Promise<string> {
    // Listed afresh: an earlier call of this turn may have changed the page, and the live declaration decides.
    const tools = await this.#list();
    if (request.name === this.#linkAlias) return await this.#follow(inputOf(request.arguments)?.path);
    const tool = tools.get(request.name) ?? [...tools.values()].find(({ name }) => name === request.name);
    const written = inputOf(request.arguments);
    if (!tool) return this.#missing(request.name, written ?? {}, tools);
    if (!written) {
      return this.#reject(tool.name, {}, `its arguments are not a JSON object: ${show(request.arguments)}`);
    }

    const input = new PropertyAliases(tool.inputSchema).restore(written);
    const withheld = this.#whyWithheld(tool);
    const permission = withheld
      ? { reason: withheld }
      : await permit(forLevelCheck(tool, this.options), input, this.#permissions, this.webmcp.history);
    if ('reason' in permission) {
      return this.#reject(tool.name, input, `it is not allowed (${permission.reason})`, onlyReads(tool));
    }
    const manner: StepOptions = { ...permission.manner };
    if (this.options.leaveWaiting?.includes(tool.name)) delete manner.submit;
    if ([...tools.values()].some((other) => other !== tool && other.name === tool.name)) {
      manner.frame = frameNameOf(tool);
    }

    try {
      const call = await this.webmcp.attempt(tool.name, input, {
        ...manner,
        signal,
        wait: 0,
        blockWrites: permission.blockWrites,
        by: 'model',
      });

      const told = resultText(call, tool, this.options);
      addAttempt(this.run, attemptOf(call), told);
      return told;
    } catch (error) {
      if (!(error instanceof ToolNotFoundError)) throw error;
      return this.#missing(request.name, input, await this.#list());
    }
  }

  /** Following a link is no call, so no expectation about calls counts it. */
  async #follow(wanted: Json | undefined): Promise<string> {
    const { safe, avoided } = await this.links.links(this.options);
    const link = safe.find(({ path }) => path === wanted) ?? safe.find(({ name }) => name && name === wanted);
    const paths = safe.map(({ path }) => path);
    const why = link
      ? await this.links.follow(link, this.options)
      : (avoided.find(({ path }) => path === wanted)?.reason ??
        `this page has no such link. Its links are: ${listed(paths, 1000) || 'none'}`);
    if (link && why === null) {
      const names = this.#offeredNames(await this.#list()).join(', ') || 'none';
      const told = `You are now on ${routeOfUrl(this.webmcp.page.url())}. Its tools are: ${names}.`;
      addLink(this.run, link, told);
      return told;
    }
    const told = `Error: the link was not followed, because ${why}.`;
    this.run.transcript.push({
      type: 'link',
      path: typeof wanted === 'string' ? wanted : show(wanted),
      told,
    });
    return told;
  }

  get #linkAlias(): string | undefined {
    return this.options.navigate ? this.aliases.aliasOfOwn(LINK_TOOL) : undefined;
  }

  #offeredNames(tools: Map<string, Tool>): string[] {
    const names = [...tools].filter(([, tool]) => !this.#whyWithheld(tool)).map(([name]) => name);
    return names.slice(0, MOST_OFFERS);
  }

  get #permissions(): PagePermissions {
    return permissionsAt(this.webmcp.page.url(), this.options);
  }

  #whyWithheld(tool: Tool): string | null {
    const { debuggingTools, wanted = [] } = this.options;
    if (tool.debugging && !debuggingTools && !wanted.includes(tool.name)) return 'needs --debugging-tools';
    return whyWithheld(forLevelCheck(tool, this.options), this.#permissions, this.webmcp.history);
  }

  async #list(): Promise<Map<string, Tool>> {
    const tools = this.webmcp.page.isClosed() ? [] : await this.webmcp.tools({ settle: true });
    addTools(this.run, tools);
    return this.aliases.assign(tools);
  }

  #missing(alias: string, input: JsonObject, tools: Map<string, Tool>): string {
    const names = [...this.#offeredNames(tools), ...(this.#linkAlias ? [this.#linkAlias] : [])];
    const former = this.aliases.toolNameOf(alias);
    const why = former ? 'the page no longer offers it' : 'there is no such tool';
    const hint = `${didYouMean(alias, names)} The tools are now: ${names.join(', ') || 'none'}.`;
    return this.#reject(former ?? alias, input, why, true, hint);
  }

  #reject(tool: string, input: JsonObject, rejection: string, harmless = true, hint = ''): string {
    const told = `Error: ${tool} was not called, because ${rejection}.${hint}`;
    addAttempt(this.run, { tool, input, manner: {}, call: null, rejection, harmless }, told);
    return told;
  }

  #leaveOut({ name }: Tool, reason: string): void {
    if (!this.run.leftOut.some(({ tool }) => tool === name)) this.run.leftOut.push({ tool: name, reason });
  }
}
