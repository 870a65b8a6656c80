import type { KnownTools } from './known-tools.js';
import type { ToolProgress } from './tool-progress.js';

/** The default grows with the tools that are found. */
const LEAST_BUDGET = 100;
const CALLS_PER_TOOL = 15;

/** Counts the explorer's calls, and keeps some back for the tools that have had none. */
export class Budget {
  #spent = 0;

  constructor(
    private readonly known: KnownTools,
    private readonly limit: number | undefined,
  ) {}

  get left(): number {
    return (this.limit ?? Math.max(LEAST_BUDGET, CALLS_PER_TOOL * this.known.all.length)) - this.#spent;
  }

  /** The calls that are left once each tool that is still waiting has had its first. */
  get spare(): number {
    return this.left - this.#waiting;
  }

  get #waiting(): number {
    return this.known.permitted(this.known.all.filter(({ tries, isOpen }) => tries === 0 && isOpen)).length;
  }

  /** A second or third call must leave one for each tool that has had none, and a fourth must leave three. */
  affordable(some: ToolProgress[]): ToolProgress[] {
    const [left, waiting] = [this.left, this.#waiting];
    return some.filter(({ tries }) => left > waiting * (tries === 0 ? 0 : tries < 3 ? 1 : 3));
  }

  /** False when nothing is left. */
  spend(): boolean {
    if (this.left <= 0) return false;
    this.#spent++;
    return true;
  }
}
