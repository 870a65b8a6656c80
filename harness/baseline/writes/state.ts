// The server's data at a journey's end, as the config's `state` gives it.
import type { Difference } from '../../records/change.js';
import type { Json } from '../../util/json.js';
import type { Ignores } from '../grade/ignoring.js';
import { compareValue } from '../value/compare.js';
import { maskValue } from '../value/mask.js';

/** `tool` is the one that wrote last. With one run, masks go by shape. */
export function sharedState(states: (Json | undefined)[], tool: string, ignores: Ignores): Json | undefined {
  const [a, b] = states.filter((state) => state !== undefined);
  if (a === undefined) return undefined;
  return maskValue(a, b ?? a, {
    input: {},
    byShape: b === undefined,
    makesIds: true,
    ignores: (path) => ignores(tool, path),
  });
}

/** A database gives its rows in no promised order, so another order is no difference. */
export function compareState(recorded: Json, live: Json, tool: string, ignores: Ignores): Difference[] {
  const found = compareValue(recorded, live, {
    input: {},
    ordered: false,
    ignores: (path) => ignores(tool, path),
  });
  return found.filter(({ kind }) => kind !== 'result-reordered');
}
