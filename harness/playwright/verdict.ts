import type { ExpectMatcherState, MatcherReturnType } from '@playwright/test';
import { printable } from '../report/printable.js';

export interface Verdict {
  /** Why it does not match. Empty when it does. */
  problems: string[];
  /** What to say when it matches under `.not`. */
  otherwise: string;
}

/** The one shape of every matcher's message. */
export function verdictOf(
  state: ExpectMatcherState,
  name: string,
  subject: string,
  { problems, otherwise }: Verdict,
): MatcherReturnType {
  const hint = state.utils.matcherHint(name, subject, undefined, { isNot: state.isNot });
  const pass = problems.length === 0;
  return { name, pass, message: () => `${hint}\n\n${printable(pass ? otherwise : problems.join('\n'))}` };
}

/** A wrong subject must fail under `.not` too. */
export function requireSubject(fits: boolean, matcher: string, wanted: string): void {
  if (!fits) throw new Error(`${matcher} takes ${wanted}. Is an "await" missing?`);
}
