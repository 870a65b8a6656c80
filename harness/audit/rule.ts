import type { Evidence, Need } from './evidence.js';
import type { Grade, Observation } from './finding.js';
import type { Prober } from './prober.js';

export interface Rule {
  /** Users' config stores it: never rename one. */
  id: string;
  severity: Grade;
  /** Without this it is listed as not checked. */
  needs: Need;
  /** The rule's docs. */
  finds: string;
  fix: string;
  /** The few lines of code that fix it. */
  example?: string;
  /** Judges one page. */
  check(evidence: Evidence): Iterable<Observation>;
}

/** A rule that makes calls of its own, once all the pages have been explored. */
export interface ProbeRule extends Omit<Rule, 'check'> {
  /** It judges pages that another rule may have opened, and says itself when it had nothing to judge. */
  sharesPages?: true;
  probe(prober: Prober): AsyncIterable<Observation>;
}
