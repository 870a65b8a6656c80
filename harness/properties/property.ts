import type { Json, JsonObject } from '../util/json.js';
import type { Read } from './history.js';

/** One instance of a property, such as that a search by status gives rows of that status, and how it fares in one read. */
export interface Claim {
  /** The tools, fields and parameters that tell it from the property's other claims. Baselines store them. */
  about: string[];
  /** What holds, as a sentence without its full stop. */
  says: string;
  /** For a claim about an amount, the amount. */
  holds: boolean | number;
  /** The tool at fault if it does not hold. The default is the read. */
  blames?: string;
  /** Names or schemas say that it should hold, so its contradiction is a bug even with no baseline. */
  isExpected?: boolean;
  /** Evidence that it does not hold by chance: `true`, or a value that must differ between two reads of a recording. */
  witness?: Json;
  /** What was found instead, and the rows that show it. */
  instead: string;
  rows?: Json;
}

/** A relation between calls that stays true when the data changes. It is found by values and shapes. */
export interface Property {
  /** Baselines and configs store it: never rename one. */
  id: string;
  /** Its docs. */
  holdsWhen: string;
  /** What to do about a contradiction. A property that only a recording can contradict has none, and no audit rule. */
  fix?: string;
  /** Every claim that could be made of the read, true or not, so that a check finds again each that was recorded. */
  claims(read: Read): Iterable<Claim>;
  /** The last call of `steps` gives its answer in one history, and `broken` in the other. */
  fixture: { steps: FixtureStep[]; broken: Json };
}

export type FixtureStep =
  | 'reload'
  | 'other profile'
  | { read: string; input?: JsonObject; value: Json }
  | { write: string; input: JsonObject; value?: Json; parameters?: string[]; nextAtOnce?: Json };
