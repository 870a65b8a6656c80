import { Footprint } from './footprint.js';
import { Trail } from './trail.js';

/** A trail that knows what its steps have made and changed. */
export class JourneyDraft extends Trail {
  readonly footprint = new Footprint(this);

  constructor(...parts: ConstructorParameters<typeof Trail>) {
    super(...parts);
    this.candidates.madeRows = this.footprint.rows;
  }
}
