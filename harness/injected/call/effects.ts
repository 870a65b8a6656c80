import { type Json, type JsonObject, mapLeaves, parseIfJson } from '../../util/json.js';
import { LONG_TIMERS_MS, type PageEffects } from '../protocol.js';
import { patternOfValues } from '../sight/attribution.js';
import { type Leftovers, ScreenObserver } from '../sight/observer.js';
import { background } from '../work/background.js';
import { describeError } from '../work/errors.js';
import { watchRequests } from '../work/sent.js';
import { type StorageChange, watchStorage } from '../work/storage.js';
import type { Run } from './run.js';

/** Watches all that happens in this document from the start of one call. */
export class EffectsObserver {
  readonly screen: ScreenObserver;
  readonly sent = watchRequests();
  readonly #storage: () => StorageChange[];

  constructor(
    private readonly run: Run,
    private readonly input: JsonObject,
    earlier: Leftovers | undefined,
  ) {
    this.#storage = watchStorage(run.task, input);
    this.screen = new ScreenObserver(run.task, earlier);
  }

  /** `noise` holds the keys of the activities that are known to be the page's own. */
  account(noise: string[]): PageEffects {
    const { task, entry, ending } = this.run;
    const { outcome, raw = '' } = typeof ending === 'object' ? ending : {};
    const values = patternOfValues([this.input, resultValues(raw)]);
    // The browser fills a form's fields. That shows the tool at work only while the form waits.
    const { seen, withOthers, activities, ...causes } = this.screen.account(
      outcome === 'awaiting-submit' ? undefined : entry.form,
      values,
      noise,
    );
    const storage = this.#storage();
    const unknown = storage.filter(({ activity }) => activity && !noise.includes(activity.key));
    return {
      requests: this.sent.filter(({ owner }) => owner.task === task).map(({ request }) => request),
      storage: storage.filter(({ activity }) => !activity).map(({ effect }) => effect),
      pageErrors: task.errors.map((error) => describeError(error).message),
      interactions: task.interactions,
      downloads: task.downloads,
      seen,
      others: {
        requests: this.sent
          .filter(({ owner }) => owner.task !== task)
          .map(({ request, owner }) => ({ ...request, periodMs: owner.timer?.delayMs ?? 0 })),
        storage: unknown.map(({ effect }) => effect),
        seen: withOthers,
        activities: [...activities, ...unknown.flatMap(({ activity }) => activity ?? [])],
      },
      ...causes,
      mayChange: !task.isIdle(2 * LONG_TIMERS_MS) || background.isAtWork,
    };
  }
}

/** An MCP result holds its JSON as text. */
function resultValues(raw: string): Json {
  if (raw.length > 100_000) return null;
  return mapLeaves(parseIfJson(raw), ({ value }) => (typeof value === 'string' ? parseIfJson(value) : value));
}
