// What one call returned and did, as two runs agree on it.
import { isDeepStrictEqual } from 'node:util';
import { roleOf } from '../../meaning/tool-roles.js';
import type { JsonObject, JsonPath } from '../../util/json.js';
import { corroborated } from '../effects/concurrent.js';
import { noteNames, sharedSight, sightOf } from '../effects/record-sight.js';
import { View } from '../effects/view.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import type { Policy } from '../grade/policy.js';
import type { ObservedAction, ObservedCall } from '../observe/observed-call.js';
import { landingOf } from '../rules/landing.js';
import type { Recording, Run } from './recording.js';
import { maskText } from '../text/mask-differences.js';
import { placeOf } from '../text/tokens.js';
import { sharedExtraContent } from '../value/extra-content.js';
import { IdNumbers } from '../value/ids.js';
import { maskValue } from '../value/mask.js';
import { sharedPeriod } from '../value/period.js';

/** Records the calls of one journey, in order. */
export class BehaviourRecorder {
  readonly #names: [Set<string>, Set<string>] = [new Set(), new Set()];
  readonly #ids = new IdNumbers();
  #hasWritten = false;

  constructor(private readonly policy: Policy) {}

  /** Without a second run, masks go by shape. Null when the two runs ended in different ways. */
  record(first: ObservedCall, second: ObservedCall | undefined): RecordedBehaviour | null {
    const [a, b] = [first.call, second?.call ?? first.call];
    if (a.outcome !== b.outcome) return null;
    this.#hasWritten ||= !first.tool.readOnly;
    const ignores = (path: JsonPath) => this.policy.ignoresPath(a.tool, path);
    const masking = { input: a.input, byShape: !second, makesIds: this.#hasWritten, ignores };
    const [here, there] = [landingOf(a), landingOf(b)];
    const value = a.raw === null ? undefined : maskValue(a.value, b.value, masking);
    const behaviour: RecordedBehaviour = {
      outcome: a.outcome,
      value: second && value ? this.#ids.numbered(value, a.value, b.value) : value,
      ...sharedExtraContent(first.extra, (second ?? first).extra, masking),
      inPeriod: sharedPeriod(a, b),
      lands: here && there && maskText(here, there, masking),
      finishesLate: first.finishedLate ?? second?.finishedLate,
      custom: this.#custom(first, second ?? first),
    };
    if (!a.effects || !b.effects) return behaviour;

    // What nothing ties to the call counts only if it followed the call twice.
    const { concurrent: _, ...certain } = a.effects;
    const one = { ...first, effects: second ? corroborated(a.effects, b.effects) : certain };
    const two = second ? { ...second, effects: corroborated(b.effects, a.effects) } : one;
    const recording: Recording = { runs: [one, two], masking, ignoring: this.policy };
    const sight = ({ call, effects }: Run, names: Set<string>) => {
      noteNames(call, names);
      return sightOf(new View(call, effects), { ignores, byShape: !second, names, role: roleOf(first.tool) });
    };
    for (const rule of this.policy.rules) Object.assign(behaviour, rule.keep?.(recording));
    return { ...behaviour, seen: sharedSight(sight(one, this.#names[0]), sight(two, this.#names[1])) };
  }

  #custom(first: ObservedCall, second: ObservedCall): JsonObject | undefined {
    const entries = this.policy.rules.flatMap((rule) => {
      const kept = rule.record?.(first);
      return kept !== undefined && isDeepStrictEqual(kept, rule.record?.(second))
        ? [[rule.id, kept] as const]
        : [];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
}

/** Of a person's step, only where it leads is kept, and whether that page is an error. */
export function actionBehaviour(a: ObservedAction, b: ObservedAction): RecordedBehaviour {
  const outcome = [a, b].some(({ status }) => (status ?? 0) >= 400) ? 'refused' : 'ok';
  const lands = maskText(placeOf(a.url), placeOf(b.url), { input: {}, byShape: a === b });
  return { outcome, lands: a.moved && b.moved ? lands : undefined };
}
