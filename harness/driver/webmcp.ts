import type { Page } from 'playwright';
import { browserName } from '../browser/launch.js';
import type { Diagnostics, PageOptions } from '../injected/protocol.js';
import { type Call, type CallContext, stepOptionsOf } from '../records/call.js';
import type { Origin, Runtime, Tool } from '../records/tool.js';
import type { ToolHistory } from '../safety/allow.js';
import { validate } from '../schema/validate.js';
import { countdown, hasRunOut } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import { isObject, type JsonObject } from '../util/json.js';
import { show } from '../util/text.js';
import { ConditionedNetwork } from './conditions.js';
import { DownloadLog } from './effects/downloads.js';
import { NetworkLog } from './effects/network-log.js';
import { callOf, failed } from './ending.js';
import { CallError, failureOf, ToolNotFoundError } from './errors.js';
import { Invocation } from './invocation.js';
import { LatestCall } from './latest-call.js';
import { Listing, type Located } from './listing.js';
import { missingToolError, ambiguousToolError, HIDDEN_CONTEXT, matching, whyNoTools } from './lookup.js';
import { type AttachOptions, type CallOptions, DEFAULT_TIMEOUT_MS, pageOptionsOf } from './options.js';
import { GONE, PageChannel } from './page-channel.js';
import { pageScript } from './script.js';
import { settle } from './settle-page.js';
import { type Stub, stubbedCall } from './stubs.js';
import type { CallArguments, ToolInput, ToolName, ToolValue } from './typed.js';
import { WriteGuard } from './write-guard.js';

/** Gives a page WebMCP and the means to drive it. Call it before the page's first navigation. */
export async function attach(page: Page, options: AttachOptions = {}): Promise<WebMCP> {
  const webmcp = new WebMCP(page, options);
  await Promise.all([page.addInitScript(pageScript(pageOptionsOf(options))), webmcp.channel.ready()]);
  return webmcp;
}

/** One page's tools. */
export class WebMCP {
  /** Every call so far, in the order in which they ended. */
  readonly calls: Call[] = [];
  readonly timeout: number;
  /** @internal */
  readonly channel: PageChannel;
  readonly #listing: Listing;
  readonly #pageOptions: PageOptions;
  readonly #around: AttachOptions['around'];
  readonly #stubs = new Map<string, Stub>();
  /** @internal The keys of the activities that are known to be the page's own. */
  readonly noise = new Set<string>();
  readonly #network: NetworkLog | undefined;
  readonly #downloads: DownloadLog | undefined;
  /** @internal */
  readonly guard: WriteGuard;
  /** @internal */
  readonly conditions: ConditionedNetwork;
  /** @internal */
  latest: LatestCall | undefined;

  constructor(
    readonly page: Page,
    options: AttachOptions,
  ) {
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT_MS;
    this.#pageOptions = pageOptionsOf(options);
    this.#around = options.around;
    this.channel = new PageChannel(page);
    this.guard = new WriteGuard(this.channel);
    this.conditions = new ConditionedNetwork(this.channel.filters);
    this.#network = options.effects ? new NetworkLog(page) : undefined;
    this.#downloads = options.effects ? new DownloadLog(page) : undefined;
    this.#listing = new Listing(this.channel, this.#pageOptions.runtime);
  }

  /** Such as "Chromium 156.0.7890.1". */
  get browser(): string {
    return browserName(this.page.context().browser());
  }

  /** Null until tools have been listed or called on a page with WebMCP. */
  get runtime(): Runtime | null {
    return this.#listing.runtime;
  }

  /** Whether the page had WebMCP when its tools were last listed. */
  get hasWebMCP(): boolean {
    return !this.channel.isDead && Boolean(this.#listing.top?.runtime);
  }

  /** @internal Whether the page has WebMCP is then up to the site. */
  get isVisitor(): boolean {
    return this.#pageOptions.runtime === 'visitor';
  }

  /** Every tool that was listed so far, also those that have gone since. */
  get seen(): Tool[] {
    return [...this.#listing.seen.values()];
  }

  /** The tools of every frame. `settle` first waits for registration to go quiet; `wait` for the first tool. */
  async tools({ settle: settles = false, wait = 0 } = {}): Promise<Tool[]> {
    if (wait > 0) await this.toolsWhen((tools) => tools.length > 0, wait);
    if (settles) await settle(this.channel, this.timeout);
    return (await this.#listing.read(this.timeout)).map(({ tool }) => tool);
  }

  /** The tools as soon as they meet the condition, or as they are when the time is up. */
  async toolsWhen(condition: (tools: Tool[]) => boolean, waitMs: number): Promise<Tool[]> {
    const toolsOf = (located: Located[]) => located.map(({ tool }) => tool);
    return toolsOf(
      await this.#listing.waitFor((located) => condition(toolsOf(located)), waitMs, this.timeout),
    );
  }

  /** One tool's declaration. Waits for the tool, as a locator waits for its element. */
  async tool(name: string, options: Pick<CallOptions, 'frame' | 'wait' | 'timeout'> = {}): Promise<Tool> {
    return (await this.#locate(name, options)).tool;
  }

  /** Calls a tool, and throws unless the outcome is `ok`. */
  async call<Name extends ToolName>(
    name: Name,
    ...[input, options]: CallArguments<Name, CallOptions>
  ): Promise<Call<ToolValue<Name>>> {
    const call = await this.#logged(name, input, options, true);
    return call as Call<ToolValue<Name>>;
  }

  /** Calls a tool, and returns whatever its outcome. It throws only when there is no such tool. */
  async attempt<Name extends ToolName>(
    name: Name,
    input?: ToolInput<Name> | object,
    options?: CallOptions,
  ): Promise<Call<ToolValue<Name>>> {
    return (await this.#logged(name, input, options, false)) as Call<ToolValue<Name>>;
  }

  /** Answers in a tool's place. The tool must still exist and accept the input. The result undoes the stub. */
  stub<Name extends ToolName>(
    name: Name,
    answer: Stub<ToolInput<Name> & Record<string, ToolValue<string>>>,
  ): () => void {
    if (answer === undefined) throw new HarnessError(`The stub of ${name} needs a result or a function.`);
    this.#stubs.set(name, answer as Stub);
    return () => void this.#stubs.delete(name);
  }

  /** The names of the tools that stubs answer for. */
  get stubbed(): string[] {
    return [...this.#stubs.keys()];
  }

  /** Why the page most likely offers no tool, and what to do about it. */
  whyNoTools(): Promise<string> {
    return whyNoTools(this.channel, this.#listing, this.#pageOptions);
  }

  /** @internal Set when the page keeps its script tools from the browser, which may still list its forms. */
  async whyHidden(): Promise<string | null> {
    return (await this.diagnostics()).some(({ hidesContext }) => hidesContext) ? HIDDEN_CONTEXT : null;
  }

  /** @internal Where each tool that was ever listed came from. */
  get origins(): ReadonlyMap<string, Origin> {
    return this.#listing.origins;
  }

  /** How each frame has used the API, rightly or not. */
  async diagnostics(): Promise<Diagnostics[]> {
    const { frames } = this.channel;
    const answers = await Promise.all(frames.map((frame) => this.channel.ask(frame, 'diagnostics')));
    return answers.filter((answer) => answer !== GONE);
  }

  /** @internal What bounds the calls that no person wrote, beside the tools' declarations. */
  get history(): ToolHistory {
    return { seen: this.seen, formsThatWrite: new Set(this.guard.blocked.keys()) };
  }

  async #logged(name: string, given: unknown, options: CallOptions = {}, mustWork: boolean): Promise<Call> {
    if (!isObject(given ?? {}))
      throw new HarnessError(`The input of ${name} must be an object, not ${show(given)}.`);
    // As it will reach the page: without `undefined`, and safe from later changes by the caller.
    const input = JSON.parse(JSON.stringify(given ?? {})) as JsonObject;
    const run = async () => {
      const url = this.page.url();
      this.latest = undefined;
      const { call, tool } = await this.conditions.during(
        options,
        () => this.#perform(name, input, options),
        async () => await this.latest?.awaitCancelledWork(),
      );
      const context: CallContext = { tool, options: stepOptionsOf(options), by: options.by ?? 'person', url };
      Object.defineProperty(call, 'context', { value: context });
      this.calls.push(call);
      if (mustWork && failureOf(call) !== null) throw new CallError(call);
      return call;
    };
    return await (this.#around ? this.#around(name, input, run) : run());
  }

  async #perform(name: string, input: JsonObject, options: CallOptions): Promise<{ call: Call; tool: Tool }> {
    const { timeout = this.timeout, signal, frame } = options;
    const left = countdown(timeout);
    const stub = this.#stubs.get(name);
    let remembered = frame === undefined && stub === undefined ? this.#listing.remembered(name) : undefined;
    // A turn of this loop ends without a result only when the tool is known not to have run.
    for (; ; remembered = undefined) {
      const located = remembered ?? (await this.#locate(name, options));
      const { tool } = located;
      const problems = options.validate === false ? [] : validate(tool.inputSchema, input);
      if (problems.length > 0 && remembered) continue;
      if (problems.length > 0) {
        return {
          tool,
          call: callOf(
            name,
            input,
            failed('invalid-input', problems.map(({ message }) => message).join(' ')),
          ),
        };
      }
      if (signal?.aborted)
        return { tool, call: callOf(name, input, failed('cancelled', 'The call was cancelled.')) };
      if (stub !== undefined) return { tool, call: await stubbedCall(name, input, stub, timeout, signal) };

      const invocation = new Invocation(this.channel, this.#listing, located, input, {
        ...options,
        timeout,
        effects: this.#pageOptions.effects,
        noise: this.noise,
        network: this.#network,
        downloads: this.#downloads,
      });
      const call = await this.guard.during({ tool: name, input }, options.blockWrites ?? false, () =>
        invocation.run(),
      );
      if (call !== 'stale') {
        this.latest = new LatestCall(call, invocation);
        return { tool, call };
      }
      if (hasRunOut(left))
        throw new ToolNotFoundError(
          `The page registers "${name}" again faster than it can be called. Register it once, not on every render.`,
        );
    }
  }

  async #locate(
    name: string,
    { frame, timeout = this.timeout, wait = timeout, signal }: CallOptions,
  ): Promise<Located> {
    const all = await this.#listing.waitFor(
      (tools) => matching(tools, name, frame).length > 0,
      wait,
      timeout,
      signal,
    );
    const found = matching(all, name, frame);
    if (found.length > 1) throw ambiguousToolError(name, found);
    if (found[0]) return found[0];
    if (all.length > 0)
      throw missingToolError(
        name,
        frame,
        all.map(({ tool }) => tool),
        await this.whyHidden(),
      );
    throw new ToolNotFoundError(`Cannot call "${name}": the page has no tools. ${await this.whyNoTools()}`);
  }
}
