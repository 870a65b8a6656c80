import { isDeepStrictEqual } from 'node:util';
import { distinctivePartOf, parametersCarriedBy } from '../meaning/carried.js';
import type { Call } from '../records/call.js';
import { hasWritten } from './call-results.js';

/** Whether the input shows in what the call answered, drew, sent or stored. */
function showsItsInput(call: Call): boolean {
  const { text, navigation, effects } = call;
  const traces = [text, navigation?.url, ...(effects?.seen.appeared ?? [])].join('\n');
  return hasWritten(call) || parametersCarriedBy(traces, distinctivePartOf(call.input)).length > 0;
}

function hasActed(call: Call): boolean {
  return hasWritten(call) || call.navigation !== null || Boolean(call.effects?.seen.changed);
}

/** What one tool's calls have shown of whether their input makes any difference. */
export class InputEvidence {
  /** Some input has made a difference. */
  mattered = false;
  readonly #calls: Call[] = [];
  readonly #effective = new Set<string>();
  readonly #idle = new Set<string>();

  /** Whether it has given two inputs the same answer, and has never shown a difference. */
  get isIndifferent(): boolean {
    return !this.mattered && this.#idle.size > 0;
  }

  /** It has been given input, and neither its answer nor the page has shown anything of that. */
  get isUnproven(): boolean {
    return !this.mattered && this.#calls.some(({ input }) => Object.keys(input).length > 0);
  }

  /** The parameters that were varied, and never to any effect. */
  get idleParameters(): string[] {
    return [...this.#idle].filter((name) => !this.#effective.has(name));
  }

  /** Whether the call counts. One that left the page alone, and answered as another input did, does not. */
  note(call: Call, changedReadings: boolean): boolean {
    const others = this.#calls.filter(({ input }) => !isDeepStrictEqual(input, call.input));
    const names = Object.keys(call.input);
    // An id and a name may be two ways to ask for one thing.
    const isComparable = ({ input }: Call) =>
      Object.keys(input).every((name) => names.includes(name)) || names.every((name) => name in input);
    const twin = others
      .filter(isComparable)
      .findLast(({ raw, outcome }) => raw === call.raw && outcome === call.outcome);
    this.#calls.push(call);
    if (twin && !changedReadings && !hasActed(call)) {
      if (call.outcome !== 'ok') return false;
      for (const name of names)
        if (!isDeepStrictEqual(call.input[name], twin.input[name])) this.#idle.add(name);
      return false;
    }
    if (others.length > 0 || changedReadings || showsItsInput(call)) {
      this.mattered = true;
      // The difference may be that of a parameter which this call left out.
      for (const name of [...names, ...Object.keys(others[0]?.input ?? {})]) this.#effective.add(name);
    }
    return true;
  }
}
