import { says } from '../../meaning/lexicon.js';
import type { Difference } from '../../records/change.js';
import type { JsonPath } from '../../util/json.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import type { Ignores } from '../grade/ignoring.js';
import type { ObservedCall } from '../observe/observed-call.js';
import { compareValue } from '../value/compare.js';
import { compareExtraContent } from '../value/extra-content.js';
import { comparePeriod } from '../value/period.js';

/** How a live answer differs from the recorded one. */
export function compareResult(
  did: RecordedBehaviour,
  { call, extra }: ObservedCall,
  ignoring: Ignores,
): Difference[] {
  if (did.value === undefined) return [];
  const comparing = {
    input: call.input,
    loosely: did.live,
    ordered: Object.keys(call.input).some((name) => says(name, 'sorting') || name === 'order'),
    ignores: (path: JsonPath) => ignoring(call.tool, path),
  };
  // Today's row may leave a field empty. Whether one must not is a property.
  const mayBeNull = ({ path = '', before, after }: Difference) =>
    did.live && after === null && path !== '' && (typeof before === 'string' || /[.[]/.test(path));
  const found = [
    ...compareValue(did.value, call.value, comparing).filter((one) => !mayBeNull(one)),
    ...compareExtraContent(did, extra, comparing),
    ...comparePeriod(did.inPeriod, call),
  ];
  // A refusal that is told in another way is still a refusal.
  const isRefusal = did.outcome !== 'ok';
  return found.map((one) =>
    isRefusal && one.kind !== 'result-field-added' ? { ...one, kind: 'result-reworded' } : one,
  );
}
