import type { CallOptions } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import { cleanUpLater } from '../journey/clean-up.js';
import { escapeLinks, linksOfStep } from '../journey/links.js';
import { isStop, Player } from '../journey/player.js';
import { claimsToRead, roleOfName } from '../meaning/tool-roles.js';
import { type Call, contextOf, type StepOptions, stepOptionsOf } from '../records/call.js';
import { type Action, type AuthoredCall, isCall } from '../records/journey.js';
import type { Bounds } from '../safety/allow.js';
import { Secrets } from '../safety/secrets.js';
import type { JsonObject } from '../util/json.js';
import type { Sample, SampledJourney } from './evidence.js';
import { signsOfWriting } from './writes.js';

export interface TrialBounds extends Bounds {
  /** Writes are real and cannot be undone. */
  writesArePermanent?: boolean;
  /** No reset undoes a write. */
  sharesData?: boolean;
  onCall?: (call: Call) => void;
}

/** By its declaration, or by what a call of it was seen to do. */
export function isWriter({ call }: Sample): boolean {
  const { tool } = contextOf(call);
  // A POST counts as a search only with `readOnlyHint`. A form with no method may have a script that writes.
  return (
    !claimsToRead(tool) || signsOfWriting(call).some(({ doubt }) => doubt !== 'undecided' || !tool.readOnly)
  );
}

/** Whether an agent calls it in order to change something. */
export function isMeantToWrite(sample: Sample): boolean {
  const { readOnly, name } = contextOf(sample.call).tool;
  return !readOnly && isWriter(sample) && roleOfName(name) !== 'reads';
}

/** The sample with the input that it had, and no links, for a page on which nothing came before it. */
export function withoutLinks(sample: Sample): Sample {
  const { step, call } = sample;
  return { ...sample, step: { ...step, input: escapeLinks(call.input) as JsonObject } };
}

/** A fresh page, on which a probe makes the explorer's calls again. */
export class TrialPage {
  readonly #player: Player;
  readonly #origin: string;
  readonly #undos: (() => Promise<string[]>)[] = [];

  constructor(
    readonly webmcp: WebMCP,
    private readonly bounds: TrialBounds,
  ) {
    this.#player = new Player(webmcp, { bounds, secrets: new Secrets() });
    this.#origin = new URL(webmcp.page.url()).origin;
  }

  /** Null when the call cannot or may not be made. Where writes are real, only one that is to fail is made. */
  async call(
    sample: Sample,
    options: Pick<CallOptions, 'conditions' | 'signal' | 'wait'> = {},
  ): Promise<Call | null> {
    const { wait = 0, ...extra } = options;
    if (this.bounds.writesArePermanent && isWriter(sample) && extra.conditions?.fail === undefined)
      return null;
    if (URL.parse(this.webmcp.page.url())?.origin !== this.#origin) return null;
    if (wait === 0) await this.webmcp.tools({ settle: true });
    for (const read of this.#readsToUndo(sample))
      if (wait > 0 || roleOfName(read.call) !== 'reads' || !(await unlessStopped(this.#player.take(read, 0))))
        return null;
    const call = await unlessStopped(this.#player.take(sample.step, wait, extra));
    if (call) this.bounds.onCall?.(call);
    if (call) this.adopt(sample, call);
    return call;
  }

  /** The earlier reads that the sample's clean-up links to, and that this page has not made yet. */
  #readsToUndo({ step, undo }: Sample): AuthoredCall[] {
    const links = (undo?.cleanUp ?? []).flatMap(linksOfStep);
    const calls = (undo?.steps ?? []).filter(isCall);
    const earlier = calls.slice(
      0,
      Math.max(
        0,
        calls.findIndex(({ as }) => as === step.as),
      ),
    );
    return earlier.filter(({ as = '' }) => links.includes(as) && !this.#player.named.has(as));
  }

  /** Lets later steps link to the call, and takes it back in the end. It may have been made on an earlier page. */
  adopt({ step, undo }: Sample, call: Call): void {
    this.#player.name(step, call);
    if (!undo?.cleanUp?.length) return;
    const cleanUp = cleanUpLater(this.#player, undo);
    this.atEnd(async () =>
      (await cleanUp()).map((left) => `${call.tool} (${left.step.call}: ${left.reason})`),
    );
  }

  /** Adds to the clean-up, in which the latest comes first. `undo` names what it could not take back. */
  atEnd(undo: () => Promise<string[]>): void {
    this.#undos.unshift(undo);
  }

  /** Undoes its calls, and names those that it could not undo. */
  async cleanUp(): Promise<string[]> {
    // The page may still be retrying a write that a probe made fail, so writes stay blocked unless an undo needs them.
    if (this.#undos.length > 0 && !this.bounds.writesArePermanent) this.webmcp.conditions.liftAll();
    const left: string[] = [];
    for (const undo of this.#undos.splice(0)) left.push(...(await undo()));
    return left;
  }

  /** Whether the page let it be done. */
  async act(action: Action): Promise<boolean> {
    return (await this.take(action)) !== null;
  }

  /** The text with its links followed. */
  resolve(text: string): string {
    return this.#player.resolve(text);
  }

  /** Null when it cannot be done. The status is that of the document which it loaded, if it loaded one. */
  async take(action: Action): Promise<{ status: number | null } | null> {
    await this.webmcp.tools({ settle: true });
    return await unlessStopped(this.#player.act(action).then((status) => ({ status })));
  }

  async replay(moves: SampledJourney['moves']): Promise<void> {
    for (const move of moves) {
      if (move.call) await this.call(move);
      else if (!isCall(move.step)) await this.act(move.step);
    }
  }
}

/** Null when the step cannot be taken. */
export async function unlessStopped<Result>(step: Promise<Result>): Promise<Result | null> {
  try {
    return await step;
  } catch (error) {
    if (isStop(error)) return null;
    throw error;
  }
}

/** The step that makes the call again with the same input, and no links. */
export function stepOf({ tool, input }: Pick<Call, 'tool' | 'input'>, options: StepOptions): AuthoredCall {
  return { ...stepOptionsOf(options), call: tool, input: escapeLinks(input) as JsonObject, by: 'explorer' };
}
