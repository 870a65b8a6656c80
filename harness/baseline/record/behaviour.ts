import { isDeepStrictEqual } from 'node:util';
import { roleOf } from '../../meaning/tool-roles.js';
import type { Call } from '../../records/call.js';
import type { DownloadEffect, Effects } from '../../records/effects.js';
import type { JsonObject, JsonPath } from '../../util/json.js';
import { unique, unlessEmpty } from '../../util/lists.js';
import { clip } from '../../util/text.js';
import { corroborated } from '../effects/meanwhile.js';
import { noteNames, sharedSight, sightOf } from '../effects/record-sight.js';
import { pathOf, sharedWriting, writingOf } from '../effects/record-writes.js';
import { View } from '../effects/view.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import type { ObservedAction, ObservedCall } from '../observe/observed-call.js';
import type { BaselineRule } from '../rules/rule.js';
import { maskText } from '../text/mask-differences.js';
import { ORIGIN } from '../text/tokens.js';
import { sharedExtraContent } from '../value/extra-content.js';
import { maskValue } from '../value/mask.js';
import { sharedPeriod } from '../value/period.js';
// What one call returned and did, as two runs agree on it.

/** Whether the config ignores a path in a tool's result. */
export type Ignores = (tool: string, path: JsonPath) => boolean;

/** Browsers raise these on healthy pages, by chance. */
const BENIGN_ERROR =
  /ResizeObserver loop|Transition was (aborted|skipped)|user aborted|signal is aborted|play\(\) request was interrupted/i;

export function pageErrorsOf({ pageErrors }: Effects): string[] {
  return unique(pageErrors.filter((message) => !BENIGN_ERROR.test(message)).map((message) => clip(message)));
}

export function asksPerson({ dialogs }: Effects): boolean {
  return dialogs.some(({ type }) => type !== 'alert' && type !== 'beforeunload');
}

export function waitsForAnswer(effects: Effects): boolean {
  return asksPerson(effects) && !effects.dialogs.some(({ afterWriting }) => afterWriting);
}

export function placeOf(url: string): string {
  return (url.startsWith(ORIGIN) ? '' : '(another site) ') + pathOf(url);
}

export function landingOf({ navigation }: Call): string | undefined {
  return navigation ? placeOf(navigation.url) : undefined;
}

function sharedDownloads(a: DownloadEffect[] = [], b: DownloadEffect[] = []): DownloadEffect[] | undefined {
  return unlessEmpty(
    a.flatMap(({ type, rows }, index) =>
      type === b[index]?.type ? { type, rows: rows === b[index].rows ? rows : undefined } : [],
    ),
  );
}

/** Records the calls of one journey, in order. */
export class BehaviourRecorder {
  readonly #names: [Set<string>, Set<string>] = [new Set(), new Set()];
  #hasWritten = false;

  constructor(
    private readonly ignores: Ignores,
    private readonly rules: readonly BaselineRule[] = [],
  ) {}

  /** Without a second run, masks go by shape. Null when the two runs ended in different ways. */
  record(first: ObservedCall, second: ObservedCall | undefined): RecordedBehaviour | null {
    const [a, b] = [first.call, second?.call ?? first.call];
    if (a.outcome !== b.outcome) return null;
    this.#hasWritten ||= !first.tool.readOnly;
    const ignores = (path: JsonPath) => this.ignores(a.tool, path);
    const masking = { input: a.input, byShape: !second, makesIds: this.#hasWritten, ignores };
    const [here, there] = [landingOf(a), landingOf(b)];
    const behaviour: RecordedBehaviour = {
      outcome: a.outcome,
      value: a.raw === null ? undefined : maskValue(a.value, b.value, masking),
      ...sharedExtraContent(first.extra, (second ?? first).extra, masking),
      inPeriod: sharedPeriod(a, b),
      lands: here && there && maskText(here, there, masking),
      finishesLate: first.finishedLate ?? second?.finishedLate,
      custom: this.#custom(first, second ?? first),
    };
    if (!a.effects || !b.effects) return behaviour;

    // What nothing ties to the call counts only if it followed the call twice.
    const { meanwhile: _, ...certain } = a.effects;
    const one = second ? corroborated(a.effects, b.effects) : certain;
    const two = second ? corroborated(b.effects, a.effects) : certain;
    const sight = (call: Call, effects: Effects, names: Set<string>) => {
      noteNames(call, names);
      return sightOf(new View(call, effects), { ignores, byShape: !second, names, role: roleOf(first.tool) });
    };
    const errors = [pageErrorsOf(one), pageErrorsOf(two)].sort((x, y) => y.length - x.length)[0] ?? [];
    return {
      ...behaviour,
      ...sharedWriting(writingOf(a, one, first.tool), writingOf(b, two, first.tool), masking),
      asks: [one, two].every(asksPerson) || undefined,
      waits: [one, two].every(waitsForAnswer) || undefined,
      button: one.dialogs.find(({ pressed }) => pressed)?.pressed,
      downloads: sharedDownloads(one.downloads, two.downloads),
      errors: unlessEmpty(errors.map((message) => maskText(message, message, { ...masking, byShape: true }))),
      seen: sharedSight(sight(a, one, this.#names[0]), sight(b, two, this.#names[1])),
    };
  }

  #custom(first: ObservedCall, second: ObservedCall): JsonObject | undefined {
    const entries = this.rules.flatMap((rule) => {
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
