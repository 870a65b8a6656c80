import { toolsChanged } from './state.js';

export interface Registration {
  name: string;
  annotations: Record<string, unknown>;
  outputSchema: unknown;
  script: string | null;
  stack: string;
  /** The page's own. */
  signal: AbortSignal | undefined;
  /** Takes the tool away, where the runtime was given this in place of the page's signal. */
  removal: AbortController;
}

/** The live script tools as the page declared them, with the fields that some runtimes drop. */
export class Registrations {
  /** Those of a name in order. All but the first are about to be refused. */
  readonly #byName = new Map<string, Registration[]>();

  /** Checks `aborted` directly, since the page's abort listener may run before ours and register the name again. */
  get(name: string): Registration | undefined {
    return this.#byName.get(name)?.find(({ signal }) => !signal?.aborted);
  }

  all(): Registration[] {
    return [...this.#byName.keys()].flatMap((name) => this.get(name) ?? []);
  }

  add(registration: Registration): void {
    const { name, signal, removal } = registration;
    this.#byName.set(name, [...(this.#byName.get(name) ?? []), registration]);
    // The page can neither silence nor fake the event of a signal that it does not hold.
    const follower = signal && AbortSignal.any([signal]);
    follower?.addEventListener('abort', () => removal.abort(follower.reason), { signal: removal.signal });
    removal.signal.addEventListener('abort', () => {
      const rest = this.#byName.get(name)?.filter((other) => other !== registration) ?? [];
      if (rest.length > 0) this.#byName.set(name, rest);
      else this.#byName.delete(name);
      toolsChanged();
    });
  }

  /** A browser drops a tool before any listener of its signal runs. */
  dropAborted(name: string): void {
    for (const { signal, removal } of this.#byName.get(name) ?? [])
      if (signal?.aborted) removal.abort(signal.reason);
  }
}
