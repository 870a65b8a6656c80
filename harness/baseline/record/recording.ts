import type { Effects } from '../../records/effects.js';
import type { Ignoring } from '../grade/ignoring.js';
import type { ObservedCall } from '../observe/observed-call.js';
import type { ValueMasking } from '../value/mask.js';

/** A call with the effects that both of its runs bear out. */
export type Run = ObservedCall & { effects: Effects };

/** Where there was no second run, the first stands twice and masks go by shape. */
export interface Recording {
  runs: [Run, Run];
  masking: ValueMasking;
  ignoring: Ignoring;
}
