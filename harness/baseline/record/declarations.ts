import type { Tool } from '../../records/tool.js';
import { unlessEmpty } from '../../util/lists.js';
import { freeName } from '../../util/text.js';
import { byLabel, labelOf } from '../check/tool-availability.js';
import { declarationOf } from '../declaration.js';
import type { Baseline, Declaration, RecordedBehaviour } from '../format/baseline.js';

/** Collects each distinct declaration once, for all the journeys of a baseline. */
export class Declarations {
  readonly #byKey = new Map<string, Declaration>();
  readonly #keysByText = new Map<string, string>();
  readonly #keysByTool = new WeakMap<Tool, string>();

  get all(): Baseline['tools'] {
    return Object.fromEntries([...this.#byKey].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** The keys of the tools that both runs offered, by label. */
  keysOf(first: Tool[], second: Tool[]): Map<string, string> {
    const twins = byLabel(second);
    const keys = new Map<string, string>();
    for (const [label, { tool, frame }] of byLabel(first)) {
      const twin = twins.get(label)?.tool;
      if (!twin) continue;
      const key = this.#keysByTool.get(tool) ?? this.#add(declarationOf(tool, twin, frame));
      this.#keysByTool.set(tool, key);
      keys.set(label, key);
    }
    return keys;
  }

  #add(declaration: Declaration): string {
    const text = JSON.stringify(declaration);
    let key = this.#keysByText.get(text);
    if (key !== undefined) return key;
    key = freeName(labelOf(declaration), new Set(this.#byKey.keys()));
    this.#keysByText.set(text, key);
    this.#byKey.set(key, declaration);
    return key;
  }
}

export function offersBetween(
  before: Map<string, string>,
  after: Map<string, string>,
): Pick<RecordedBehaviour, 'offers' | 'withdraws'> {
  const offers = [...after].filter(([label, key]) => before.get(label) !== key).map(([, key]) => key);
  const withdraws = [...before.keys()].filter((label) => !after.has(label));
  return { offers: unlessEmpty(offers), withdraws: unlessEmpty(withdraws) };
}
