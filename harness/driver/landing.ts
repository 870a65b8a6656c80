import type { Frame } from 'playwright';
import type { Sight } from '../records/effects.js';
import { LATE, within } from '../util/deadline.js';
import type { Navigation } from './navigations.js';
import { GONE, type PageChannel } from './page-channel.js';
import { loaded, settle } from './settle-page.js';

/** How long a navigation may take to begin once it is announced. One to `mailto:` never does. */
const BEGIN_MS = 1500;

export interface Landing {
  navigation: Navigation;
  url: string;
  /** The destination's JSON-LD blocks, as one JSON array. */
  jsonLd: string;
  text: Partial<Sight> | null;
  errors: string[];
}

/** Follows one call to the document that it leads to. */
export class NavigationWatch {
  readonly #before: Map<Frame, Navigation | undefined>;
  readonly #movable: Frame[];
  readonly #errors: string[] = [];

  /** A tool may move its own frame or the whole page. */
  constructor(
    private readonly channel: PageChannel,
    frame: Frame,
  ) {
    this.#movable = [channel.page.mainFrame(), frame];
    this.#before = new Map(channel.page.frames().map((one) => [one, channel.navigations.latest(one)]));
  }

  /** A form may also move the frame that its `target` names. */
  alsoFollow(target: string): void {
    this.#movable.push(...this.channel.page.frames().filter((frame) => frame.name() === target));
  }

  /** `announced`: the document has begun to unload. `thorough` waits until the destination has drawn itself. */
  async land(announced: boolean, thorough: boolean, left: () => number): Promise<Landing | null> {
    const { page, navigations } = this.channel;
    if (announced)
      await navigations.changes.until(() => Boolean(this.#moved()) || this.channel.isDead, BEGIN_MS);
    const frame = this.#moved();
    const first = frame && navigations.latest(frame)?.first;
    if (!frame || !first) return null;

    const errors = this.#errors;
    const note = (error: Error) => errors.push(error.message);
    page.on('pageerror', note);
    try {
      const content = await this.#read(frame, thorough, left);
      const navigation = { ...(navigations.latest(frame) as Navigation), first };
      // The frame's own URL has the fragment too.
      const url =
        navigation.state === 'arrived' && frame.url().startsWith('http') ? frame.url() : navigation.url;
      return { navigation, url, errors, jsonLd: '[]', text: null, ...content };
    } finally {
      page.off('pageerror', note);
    }
  }

  get hasBegun(): boolean {
    return this.#moved() !== undefined;
  }

  #moved(): Frame | undefined {
    return this.#movable.find((frame) => this.channel.navigations.latest(frame) !== this.#before.get(frame));
  }

  async #read(frame: Frame, thorough: boolean, left: () => number) {
    const { navigations } = this.channel;
    for (;;) {
      await navigations.atRest(frame, left());
      const navigation = navigations.latest(frame);
      if (navigation?.state !== 'arrived' || !(await loaded(frame, 'domcontentloaded', left()))) return null;
      if (thorough) await settle(this.channel, left());
      const content = await within(this.channel.ask(frame, 'landing', thorough), Math.max(left(), BEGIN_MS));
      if (content === LATE) return null;
      // The destination may send the visitor on.
      if (navigations.latest(frame) === navigation) return content === GONE ? null : content;
    }
  }
}
