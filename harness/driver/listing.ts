import type { Frame } from 'playwright';
import { lackOfSupport } from '../browser/native-support.js';
import type { FrameListing } from '../injected/protocol.js';
import type { Origin, Runtime, RuntimeChoice, Tool } from '../records/tool.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import { LIMITS } from '../util/limits.js';
import { GONE, type PageChannel } from './page-channel.js';

/** A tool, and where to call it. */
export interface Located {
  tool: Tool;
  frame: Frame;
  stamp: number;
}

interface Known {
  version: string;
  tools: Map<string, Located>;
}

/** Frames announce their changes. A page's own implementation of WebMCP does not, so it is read again this often. */
const REREAD_MS = 500;
/** A frame that does not answer, such as a busy advert, must not hide the tools of the others. */
const CHILD_FRAME_MS = 2000;

/** The tools of all the frames of a page. */
export class Listing {
  /** What the top frame last said of itself. Null until a page with the observer has loaded. */
  top: Pick<FrameListing, 'runtime' | 'secure' | 'lacksForms'> | null = null;
  /** The latest runtime that was found. */
  runtime: Runtime | null = null;
  /** The latest declaration of every tool that was ever listed. */
  readonly seen = new Map<string, Tool>();
  readonly origins = new Map<string, Origin>();
  readonly #known = new WeakMap<Frame, Known>();

  constructor(
    private readonly channel: PageChannel,
    private readonly choice: RuntimeChoice | 'absent',
  ) {}

  /** Without asking the page, which checks it when it is called. Other frames might have the name too. */
  remembered(name: string): Located | undefined {
    const [top, ...others] = this.channel.page.frames();
    if (!top || others.length > 0 || this.channel.isDead || this.channel.navigations.isUnderWay(top))
      return undefined;
    return this.#known.get(top)?.tools.get(name);
  }

  async read(withinMs: number): Promise<Located[]> {
    const { channel } = this;
    const top = channel.page.mainFrame();
    const left = countdown(withinMs);
    for (;;) {
      if (channel.isDead) return [];
      await channel.navigations.atRest(top, left());
      const navigation = channel.navigations.latest(top);
      const frames = channel.page.frames().filter((frame) => frame === top || frame.url() !== '');
      const lists = await Promise.all(
        frames.map((frame) => (frame === top ? this.#readTop(left()) : this.#readChild(frame))),
      );
      const moved = channel.navigations.latest(top) !== navigation || channel.navigations.isUnderWay(top);
      if (!moved || hasRunOut(left)) return lists.flat();
    }
  }

  /** Reads the tools until `pick` finds what it seeks. The last reading comes back either way. */
  async waitFor(
    pick: (tools: Located[]) => boolean,
    waitMs: number,
    withinMs: number,
    signal?: AbortSignal,
  ): Promise<Located[]> {
    const left = countdown(waitMs);
    for (;;) {
      const tools = await this.read(withinMs);
      if (pick(tools) || hasRunOut(left) || this.channel.isDead || signal?.aborted) return tools;
      await this.#nextChange(Math.min(left(), REREAD_MS), signal);
    }
  }

  async #nextChange(withinMs: number, signal?: AbortSignal): Promise<void> {
    const changes = this.channel.page.frames().flatMap((frame) => {
      const version = this.#known.get(frame)?.version;
      return version ? [this.channel.ask(frame, 'changed', { version, withinMs })] : [];
    });
    await within(
      Promise.race([...changes, this.channel.navigations.changes.next(withinMs)]),
      withinMs,
      signal,
    );
  }

  async #readChild(frame: Frame): Promise<Located[]> {
    const tools = await within(this.#readFrame(frame), CHILD_FRAME_MS);
    return tools === LATE ? [...(this.#known.get(frame)?.tools.values() ?? [])] : tools;
  }

  async #readTop(withinMs: number): Promise<Located[]> {
    const reading = this.#readFrame(this.channel.page.mainFrame());
    const timely = await within(reading, withinMs);
    const tools = timely === LATE ? await this.channel.awaitOrStop(reading) : timely;
    if (tools === LATE) throw new HarnessError(`The page ${this.channel.page.url()} does not answer.`);
    const { runtime, secure, lacksForms } = this.top ?? {};
    if (
      this.choice === 'native' &&
      secure &&
      (!runtime || lacksForms) &&
      this.channel.page.url().startsWith('http')
    )
      throw lackOfSupport({ scripts: Boolean(runtime), forms: false });
    return tools;
  }

  async #readFrame(frame: Frame): Promise<Located[]> {
    const known = this.#known.get(frame);
    const listing = await this.channel.ask(frame, 'list', known?.version ?? null);
    const isTop = !frame.parentFrame();
    if (isTop) this.top = listing === GONE ? null : listing;
    if (listing === GONE) {
      this.#known.delete(frame);
      return [];
    }
    this.runtime = listing.runtime ?? this.runtime;
    if (!listing.tools) return [...(known?.tools.values() ?? [])];
    if (listing.tools.length > LIMITS.tools) {
      throw new HarnessError(
        `The page has ${listing.tools.length} tools, over the limit of ${LIMITS.tools}.`,
      );
    }

    // In Firefox, Playwright may not know a new frame's name yet.
    const place = isTop ? null : { name: frame.name() || listing.frameName, url: frame.url() };
    const located = listing.tools.map(({ tool, stamp }) => ({
      tool: { ...tool, frame: place },
      frame,
      stamp,
    }));
    this.#known.set(frame, {
      version: listing.version,
      tools: new Map(located.map((one) => [one.tool.name, one])),
    });
    for (const { tool } of located) this.seen.set(tool.name, tool);
    for (const { tool, stack } of listing.tools) this.origins.set(tool.name, { stack, url: frame.url() });
    return located;
  }
}
