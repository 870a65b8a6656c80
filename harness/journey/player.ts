import { ActionError, perform } from '../driver/actions.js';
import { ToolNotFoundError } from '../driver/errors.js';
import { followLink, LinkRefused, openAddress } from '../driver/follow-link.js';
import type { CallOptions } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import { type Author, type Call, stepOptionsOf } from '../records/call.js';
import {
  type Action,
  type AuthoredCall,
  type CallStep,
  describeStep,
  isCall,
  type Step,
} from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import { type Bounds, boundsOf, mustBlockWrites, standInAt, whyLeftOut } from '../safety/allow.js';
import { Secrets } from '../safety/secrets.js';
import type { Json, JsonObject } from '../util/json.js';
import { LinkError, resolveLinks, type Scope, TODAY } from './links.js';

/** A call that no person wrote is out of bounds. Nothing was called. */
export class OutOfBounds extends Error {
  override name = 'OutOfBounds';
}

export function outOfBounds(tool: string, whyLeftOut: string): OutOfBounds {
  return new OutOfBounds(`${tool} ${whyLeftOut.startsWith('needs') ? '' : 'is '}${whyLeftOut}`);
}

/** Whether the error says that a step cannot be taken, and not that the run has a fault. */
export function isStop(error: unknown): error is Error {
  return [ToolNotFoundError, LinkError, OutOfBounds, ActionError].some((type) => error instanceof type);
}

export interface PlayerOptions {
  bounds: Bounds;
  secrets: Secrets;
  /** Moves every `${today}`. */
  dayShift?: number;
  /** Decides in the place of `bounds` on a call that no person wrote. It throws to refuse, and gives the options to add. */
  permit?: (tool: Tool, input: JsonObject, step: AuthoredCall) => Promise<CallOptions>;
  /** Runs after each call, before the next step. */
  afterStep?: (webmcp: WebMCP) => Promise<void>;
}

/** Takes a journey's steps one by one, and follows their links. A step that cannot be taken throws: see `isStop`. */
export class Player {
  /** The values of earlier steps. */
  readonly scope: Scope;
  /** Their calls. */
  readonly named = new Map<string, Call>();
  readonly #startUrl: string;

  constructor(
    readonly webmcp: WebMCP,
    private readonly options: PlayerOptions = { bounds: boundsOf({}), secrets: new Secrets() },
  ) {
    this.scope = { [TODAY]: options.dayShift ?? 0 };
    this.#startUrl = webmcp.page.url();
  }

  /** Makes a call. `wait` is how long to wait for the tool. */
  async take(step: AuthoredCall, wait?: number, extra: CallOptions = {}): Promise<Call> {
    const input = this.resolve(step.input);
    const isFree = step.by === 'person' && !this.options.bounds.limitsScenarios;
    const permitted = isFree ? {} : await this.#permitted(step, input, wait);
    const options = { ...permitted, ...stepOptionsOf(step), ...extra, by: step.by, wait };
    const call = await this.webmcp.attempt(step.call, input, options);
    if (step.by === 'person' && !isFree && this.webmcp.history.formsThatWrite.has(step.call))
      throw outOfBounds(step.call, 'needs --allow-old write');
    this.name(step, call);
    await this.options.afterStep?.(this.webmcp);
    return call;
  }

  /** Does what a person would. It gives the status of the document that this loaded, if it loaded one. */
  async act(action: Action & { by?: Author }): Promise<number | null> {
    const { channel, timeout } = this.webmcp;
    const { allow, limitsScenarios } = this.options.bounds;
    if (limitsScenarios && allow === 'read' && ('click' in action || 'fill' in action))
      throw outOfBounds(describeStep(action), 'needs --allow-old write');
    this.webmcp.latest = undefined;
    const step = this.resolve(action);
    try {
      if ('follow' in step) return await followLink(this.webmcp, step, this.#startUrl);
      if ('goto' in step && (step.by ?? 'person') !== 'person')
        return await openAddress(this.webmcp, step, this.#startUrl);
      return await perform(channel, step, this.#startUrl, timeout);
    } catch (error) {
      throw error instanceof LinkRefused && error.isBySetting
        ? new OutOfBounds(error.message, { cause: error })
        : error;
    }
  }

  /** Takes a step of either kind. */
  async play(step: Step): Promise<Call | null> {
    if (isCall(step)) return await this.take(step);
    await this.act(step);
    return null;
  }

  /** Lets later steps link to the call. */
  name(step: Pick<CallStep, 'as'>, call: Call): void {
    if (!step.as) return;
    this.scope[step.as] = call.value;
    this.named.set(step.as, call);
  }

  /** The value with its links followed. */
  resolve<Value>(value: Value): Value {
    return resolveLinks(value as Json, this.scope, this.options.secrets) as Value;
  }

  /** The live declaration decides. */
  async #permitted(step: AuthoredCall, input: JsonObject, wait: number | undefined): Promise<CallOptions> {
    const { bounds, permit } = this.options;
    const tool = await this.webmcp.tool(step.call, { frame: step.frame, wait });
    if (permit) return await permit(tool, input, step);
    const reason = whyLeftOut(tool, bounds, this.webmcp.history, step);
    if (reason) throw outOfBounds(tool.name, reason);
    return { dialog: standInAt(bounds.allow, tool).dialog, blockWrites: mustBlockWrites(bounds.allow, tool) };
  }
}
