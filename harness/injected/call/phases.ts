import { Signal } from '../../util/signal.js';
import type { Phase } from '../protocol.js';
import { nextTurn } from '../work/owner.js';

/** Looking at a smaller page takes too little time to be worth announcing. */
const MANY_ELEMENTS = 1000;

const ORDER: Phase[] = ['looking', 'running', 'accounting', 'ended'];

/** Tells Node when the harness itself keeps a large page busy, so that this time is not charged to the tool. */
export class Phases {
  readonly #changes = new Signal();
  #latest: { id: number; phase: Phase } = { id: 0, phase: 'ended' };

  /** The call's phase, once that is this one or a later one. */
  async reach(id: number, phase: Phase): Promise<Phase> {
    const current = () => (this.#latest.id > id ? 'ended' : this.#latest.phase);
    await this.#changes.until(
      () => this.#latest.id >= id && ORDER.indexOf(current()) >= ORDER.indexOf(phase),
    );
    return current();
  }

  /** Yields to the event loop, so that Node learns of the phase before the page is too busy to answer. */
  async announce(id: number, phase: Phase): Promise<void> {
    this.note(id, phase);
    await nextTurn();
  }

  note(id: number, phase: Phase): void {
    if (id >= this.#latest.id) this.#latest = { id, phase };
    this.#changes.notify();
  }
}

export function isSlowToWatch(): boolean {
  return document.getElementsByTagName('*').length > MANY_ELEMENTS;
}
