import { type Bounds, levelNeeded, whyLeftOut } from '../core/allow.js';
import type { Tool } from '../core/tool.js';
import { Prospect } from './prospect.js';
import { routeOf } from './routes.js';
import type { Walk } from './walk.js';

const pageOf = ({ webmcp }: Walk) => new URL(webmcp.page.url()).pathname;

/** Every tool that the explorer has met. */
export class Prospects {
  readonly #byName = new Map<string, { prospect: Prospect; page: string }[]>();

  constructor(private readonly sparing: boolean) {}

  get all(): Prospect[] {
    return [...this.#byName.values()].flat().map(({ prospect }) => prospect);
  }

  /** The first of each name. */
  get tools(): Tool[] {
    return [...this.#byName.keys()].flatMap((name) => this.named(name)[0]?.tool ?? []);
  }

  named(name: string): Prospect[] {
    return (this.#byName.get(name) ?? []).map(({ prospect }) => prospect);
  }

  /** Those on offer now. A name that another page describes in other words has other code behind it. */
  meet(walk: Walk): Prospect[] {
    const page = pageOf(walk);
    return walk.tools.map((tool) => {
      const namesakes = this.#byName.get(tool.name) ?? [];
      const known = namesakes.find(
        (one) => this.sparing || one.page === page || one.prospect.tool.description === tool.description,
      );
      if (known) return known.prospect;
      const once = namesakes.length > 0 || (this.sparing && levelNeeded(tool) !== 'read');
      const prospect = new Prospect(tool, routeOf(walk), once || tool.consequential);
      this.#byName.set(tool.name, [...namesakes, { prospect, page }]);
      return prospect;
    });
  }

  unexercised(bounds: Bounds): { tool: string; reason: string }[] {
    return this.tools.flatMap((tool) => {
      const namesakes = this.named(tool.name);
      if (namesakes.some(({ worked }) => worked)) return [];
      return { tool: tool.name, reason: whyLeftOut(tool, bounds) ?? namesakes[0]?.reason ?? '' };
    });
  }
}
