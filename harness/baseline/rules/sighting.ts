import type { Difference } from '../../records/change.js';
import type { Leaf } from '../../util/json.js';

/** What a rule saw. */
export interface Sighting extends Omit<Difference, 'kind'> {
  /** Outranks the rule's own `mayStillCome`. */
  mayStillCome?: boolean;
  /** Values that the person no longer sees, and that a page behind a link might show. */
  missing?: (string | number)[];
  /** What would prove it harmless. A read-back must hold the `values`, and with `once` must show no second copy. */
  clearedBy?: { evidence: 'read-back' | 'state'; values?: Leaf['value'][]; once?: true };
  /** The evidence that makes it safe, in a sentence. */
  cleared?: string;
}

/** A sighting under its rule's id. */
export type Detected = Sighting & Pick<Difference, 'kind'>;
