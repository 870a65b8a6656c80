// Opaque ids are made anew with each database, so they are compared up to a renaming that holds for a whole journey.
import { isOpaqueId } from '../../meaning/ids.js';
import type { Difference } from '../../records/change.js';
import { formatPath, isObject, type Json, type JsonPath, mapLeaves, valueAt } from '../../util/json.js';
import { MASK, NUMBERED_ID } from '../text/tokens.js';
import { ANY_ORDER, ITEMS_VARY } from './marks.js';

/** The texts of a recorded value whose places are certain, each beside what a run has there. */
function* placedTexts(
  recorded: Json,
  run: Json | undefined,
  path: JsonPath = [],
): Generator<{ path: JsonPath; mask: string; id: string }> {
  if (typeof recorded === 'string' && typeof run === 'string') yield { path, mask: recorded, id: run };
  const isInOrder = Array.isArray(recorded) && recorded[0] !== ANY_ORDER && recorded[0] !== ITEMS_VARY;
  const parts = isObject(recorded) ? Object.entries(recorded) : isInOrder ? recorded.entries() : [];
  for (const [key, part] of parts) yield* placedTexts(part, valueAt(run, [key]), [...path, key]);
}

/** Numbers the ids of one journey's answers, as far as its two runs agree on which are the same. */
export class IdNumbers {
  readonly #byFirstRun = new Map<string, { twin: string; mask: string }>();
  readonly #twins = new Set<string>();

  numbered(recorded: Json, a: Json, b: Json): Json {
    const masks = new Map<string, string>();
    for (const { path, mask, id } of placedTexts(recorded, a)) {
      const twin = valueAt(b, path);
      if (mask !== MASK.id || typeof twin !== 'string' || !isOpaqueId(id) || !isOpaqueId(twin)) continue;
      if (!this.#byFirstRun.has(id) && !this.#twins.has(twin))
        this.#byFirstRun.set(id, { twin, mask: `‹id ${this.#byFirstRun.size + 1}›` });
      this.#twins.add(twin);
      const known = this.#byFirstRun.get(id);
      if (known?.twin === twin) masks.set(formatPath(path), known.mask);
    }
    return masks.size > 0
      ? mapLeaves(recorded, ({ path, value }) => masks.get(formatPath(path)) ?? value)
      : recorded;
  }
}

/** Which live id stands for which number, from the first place of each in a journey. */
export class IdRenaming {
  readonly #ids = new Map<string, string>();
  readonly #masks = new Map<string, string>();

  /** Takes in an answer's ids, and gives those that break the renaming. */
  add(recorded: Json, live: Json): Difference[] {
    return [...placedTexts(recorded, live)].flatMap(({ path, mask, id }) => {
      if (mask.match(NUMBERED_ID)?.[0] !== mask) return [];
      const [expected, taken] = [this.#ids.get(mask), this.#masks.get(id)];
      if (expected === undefined && taken === undefined) {
        this.#ids.set(mask, id);
        this.#masks.set(id, mask);
      }
      if (this.#ids.get(mask) === id) return [];
      const what =
        expected === undefined
          ? 'now repeats an id that belongs to something else'
          : 'no longer matches the id that came earlier in the journey';
      const message = `${formatPath(['value', ...path])} ${what}.`;
      return [{ kind: 'result-changed', path: formatPath(path), message, before: mask, after: taken ?? id }];
    });
  }
}
