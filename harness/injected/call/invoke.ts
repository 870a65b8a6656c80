import type { RawRequest } from '../../records/effects.js';
import type { Runtime } from '../../records/tool.js';
import {
  type AfterEffects,
  type Ending,
  type InvocationRequest,
  LONG_TIMERS_MS,
  type NextRead,
  type Patience,
  type Reply,
} from '../protocol.js';
import type { Catalogue, CatalogueEntry } from '../runtime/catalogue.js';
import { formAttribute } from '../runtime/forms.js';
import { noteExistingButtons } from '../sight/reach.js';
import { background, pause } from '../work/background.js';
import { isLeaving } from '../work/leaving.js';
import { nextTurn } from '../work/owner.js';
import { settleTask } from '../work/settle-call.js';
import { asEarlyRead } from '../work/storage.js';
import type { Task } from '../work/task.js';
import { blockWritesOf } from '../work/write-guard.js';
import { EffectsObserver } from './effects.js';
import { answersByLanding, endingByLanding, startForm } from './form.js';
import { isSlowToWatch, Phases } from './phases.js';
import { Run, serialize } from './run.js';
import { startScript } from './script.js';

const SCRIPT_START_MS = 30;
const MOST_UNFINISHED = 20;
const NO_CALL: AfterEffects = { leaving: false, movedTo: null, effects: null };

interface Watched {
  run: Run;
  observer: EffectsObserver | undefined;
  url: string;
  noise: string[];
}

function isCurrent({ form, tool }: CatalogueEntry): boolean {
  return !form || (form.isConnected && formAttribute(form, 'toolname') === tool.name);
}

function afterEffectsOf({ run, observer, url, noise }: Watched): AfterEffects {
  return {
    leaving: isLeaving(run.task),
    movedTo: location.href === url ? null : location.href,
    effects: observer?.account(noise) ?? null,
  };
}

/** Runs tools in this document, and waits for each to settle. */
export class Invoker {
  readonly phases = new Phases();
  readonly #running = new Map<number, Run>();
  #latest: Watched | undefined;
  /** The calls that still have timers, which may take away what they showed. */
  #unfinished: Task[] = [];

  constructor(
    readonly catalogue: Catalogue,
    readonly runtime: Runtime,
    readonly effects: boolean,
  ) {}

  invoke(invocation: InvocationRequest): Promise<Reply | 'stale'> {
    return this.#invoke(invocation).finally(() => this.phases.note(invocation.id, 'ended'));
  }

  async #invoke(invocation: InvocationRequest): Promise<Reply | 'stale'> {
    const isLarge = this.effects && isSlowToWatch();
    if (isLarge) await this.phases.announce(invocation.id, 'looking');
    const entry = (await this.catalogue.read(false)).entries.get(invocation.name);
    if (entry?.stamp !== invocation.stamp || !isCurrent(entry)) return 'stale';

    if (invocation.awaitsButton) noteExistingButtons();
    const run = new Run(entry);
    if (invocation.blocksWrites) blockWritesOf(run.task);
    const watched = {
      run,
      observer: this.#observe(run, invocation),
      url: location.href,
      noise: invocation.noise,
    };
    this.#latest = watched;
    this.#running.set(invocation.id, run);
    if (isLarge) await this.phases.announce(invocation.id, 'running');
    if (!isCurrent(entry)) run.end('stale');
    if (!run.ending) this.#start(run, invocation);

    const ending = await this.#ending(run);
    const nextRaw = invocation.readNext && (await this.#readNext(run, invocation.readNext));
    await this.#settle(run);
    this.#running.delete(invocation.id);
    if (this.effects && !isLeaving(run.task) && isSlowToWatch())
      await this.phases.announce(invocation.id, 'accounting');
    return ending === 'stale' ? ending : { ...ending, nextRaw, ...afterEffectsOf(watched) };
  }

  stop(id: number, outcome: 'timed-out' | 'cancelled'): void {
    this.#running.get(id)?.stop(outcome);
  }

  async awaitMoreEffects(withinMs: number, noise: string[]): Promise<AfterEffects> {
    const latest = this.#latest;
    if (!latest) return NO_CALL;
    // Intervals, transitions and pushed messages give no notice of their end, so any progress ends the wait.
    if (withinMs > 0 && !isLeaving(latest.run.task)) await latest.run.task.progress.next(withinMs);
    return afterEffectsOf({ ...latest, noise });
  }

  async settleAgain(): Promise<AfterEffects> {
    const latest = this.#latest;
    if (!latest) return NO_CALL;
    // A script that has just come may not have run.
    await pause(SCRIPT_START_MS);
    await this.#settle(latest.run);
    return afterEffectsOf(latest);
  }

  async drain({ skip, hasten = [], background: cycles }: Patience): Promise<string[]> {
    const task = this.#latest?.run.task;
    if (!task) return [];
    const awaited = new Set<string>();
    // Requests and short timers share the empty signature. Those that an awaited timer starts are awaited too.
    const isSkipped = (signature: string) =>
      skip.includes(signature) && (signature !== '' || awaited.size === 0);
    const isDrained = () => {
      const pending = task.pending(LONG_TIMERS_MS).filter((signature) => !isSkipped(signature));
      for (const signature of pending) awaited.add(signature);
      return pending.length === 0 || isLeaving(task);
    };
    if (!isDrained() && task.pending(LONG_TIMERS_MS).every((signature) => hasten.includes(signature)))
      task.hasten([...awaited]);
    await task.progress.until(isDrained, 2 * LONG_TIMERS_MS);
    const turns = cycles && !isLeaving(task) ? await background.cycle(skip) : [];
    return [...awaited, ...turns];
  }

  get sent(): RawRequest[] {
    const { observer, run } = this.#latest ?? {};
    return observer?.sent.filter(({ owner }) => owner.task === run?.task).map(({ request }) => request) ?? [];
  }

  async #readNext(run: Run, { name, input, afterMs }: NextRead): Promise<string | undefined> {
    await pause(afterMs);
    const entry = (await this.catalogue.read(false)).entries.get(name);
    if (!entry?.tool.readOnly || isLeaving(run.task)) return undefined;
    // The read is made again as the next step, which reports any failure.
    return await asEarlyRead(() => run.execute(input, entry).then(serialize, () => undefined));
  }

  #start(run: Run, invocation: InvocationRequest): void {
    run.resume();
    if (run.entry.form) startForm(run, run.entry.form, invocation, this.runtime);
    else startScript(run, invocation, this.catalogue, this.effects);
  }

  #observe(run: Run, { input }: InvocationRequest): EffectsObserver | undefined {
    if (!this.effects) return undefined;
    const unfinished = this.#unfinished.filter((task) => !task.isIdle(Infinity));
    this.#unfinished = [...unfinished.slice(-MOST_UNFINISHED), run.task];
    const leftovers = this.#latest?.observer?.screen.leftovers;
    return new EffectsObserver(run, input, leftovers && { ...leftovers, mayGo: unfinished.length > 0 });
  }

  async #ending(run: Run): Promise<Ending | 'stale'> {
    const { form } = run.entry;
    const lands = () => form !== undefined && isLeaving(run.task) && answersByLanding(form);
    await run.task.progress.until(() => run.ending !== undefined || lands());
    return run.ending ?? endingByLanding(form as HTMLFormElement);
  }

  async #settle(run: Run): Promise<void> {
    const cutShort = () => run.stopped || isLeaving(run.task);
    await settleTask(run.task, cutShort);
    // Browsers report an unhandled rejection a turn later.
    if (this.effects && !cutShort()) await nextTurn();
  }
}
