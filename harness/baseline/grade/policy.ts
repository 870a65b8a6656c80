import type { Config, Ignore } from '../../config/config.js';
import type { ChangeKind, Severity } from '../../records/change.js';
import { rulesOf } from '../rules/plugged.js';
import type { BaselineRule } from '../rules/rule.js';
import type { Detected } from '../rules/sighting.js';
import { covers, type Ignoring, ignoringOf, partsOf } from './ignoring.js';
import { requireKnownKinds } from './known-kinds.js';

/** What the config says of changes: which to drop, how to grade the rest, and which fail a build. */
export class Policy implements Ignoring {
  readonly ignoresPath: Ignoring['ignoresPath'];
  readonly ignoresRequest: Ignoring['ignoresRequest'];
  readonly #ignored: Ignore[];

  constructor(
    private readonly config: Config,
    readonly rules: readonly BaselineRule[] = rulesOf(config),
  ) {
    requireKnownKinds(config, rules);
    const entries = (config.ignore ?? []).map((entry): Ignore => {
      if (typeof entry !== 'string') return entry;
      return this.ruleOf(entry) ? { kind: entry } : { path: entry };
    });
    ({ ignoresPath: this.ignoresPath, ignoresRequest: this.ignoresRequest } = ignoringOf(entries));
    this.#ignored = entries.filter(({ request }) => request === undefined);
  }

  get hasLiveData(): boolean {
    return this.config.data === 'live';
  }

  ruleOf(kind: ChangeKind): BaselineRule | undefined {
    return this.rules.find(({ id }) => id === kind);
  }

  /** Null for a change that is to be dropped. One that evidence cleared is safe, unless the config grades its kind. */
  severityOf(change: Pick<Detected, 'kind' | 'path' | 'cleared'> & { tool: string | null }): Severity | null {
    const { kind, tool, path, cleared } = change;
    // A bare path is a result's. Dropping a parameter's change takes its kind as well.
    const fitsPath = (entry: Ignore) =>
      entry.path === undefined ||
      (path !== undefined &&
        (entry.kind !== undefined || kind.startsWith('result-')) &&
        covers(entry.path, tool, partsOf(path)));
    const isIgnored = this.#ignored.some(
      (entry) => (entry.kind ?? kind) === kind && (entry.tool ?? tool) === tool && fitsPath(entry),
    );
    const severity = this.config.severity?.[kind] ?? (cleared ? 'safe' : this.ruleOf(kind)?.severity);
    if (severity === undefined) throw new Error(`No rule has the id "${kind}".`);
    return isIgnored || severity === 'off' ? null : severity;
  }

  fails(severity: Severity | null): boolean {
    return severity === 'breaking' || (severity === 'risky' && this.config.failOn !== 'breaking');
  }
}
