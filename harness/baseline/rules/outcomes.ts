import { isErrorPageNotice } from '../../meaning/failure.js';
import { clip, show } from '../../util/text.js';
import type { CallPair } from '../check/call-pair.js';
import { landingChange, landingOf } from './landing.js';
import type { BaselineRule } from './rule.js';
import type { Sighting } from './sighting.js';

// How a call ends, and where.

function outcomeEvidence({ did, call }: CallPair): Pick<Sighting, 'before' | 'after'> {
  const reason = call.error?.message ?? (call.raw === null ? '' : show(call.value, 300));
  return {
    before: did.value === undefined ? did.outcome : `${did.outcome}: ${show(did.value, 300)}`,
    after: reason ? `${call.outcome}: ${clip(reason, 600)}` : call.outcome,
  };
}

function usedToWork({ did, call }: CallPair): boolean {
  return did.outcome === 'ok' || (did.outcome === 'awaiting-submit' && call.outcome !== 'ok');
}

function outcomeChange(pair: CallPair): Sighting {
  return {
    message: `The call's outcome changed from ${pair.did.outcome} to ${pair.call.outcome}.`,
    ...outcomeEvidence(pair),
  };
}

export const OUTCOME_RULES: BaselineRule[] = [
  {
    id: 'error-page',
    severity: 'breaking',
    finds: 'A step lands on HTTP 400 or above, or on another page that says "not found".',
    example: 'The form still posts to `/search`, which has moved.',
    records: ['outcome', 'lands'],
    affectsLaterSteps: true,
    *call(pair) {
      const { call, effects, hasSameOutcome } = pair;
      const status = call.navigation?.status ?? 0;
      const moved = landingChange(pair);
      const notice = status > 0 && moved && effects?.seen.revealed.find(isErrorPageNotice);
      const lands = `It now lands on ${landingOf(call)}`;
      if (status >= 400 && !hasSameOutcome)
        yield { message: `${lands}, which answers HTTP ${status}.`, ...outcomeEvidence(pair) };
      else if (notice) yield { message: `${lands}, which says ${show(notice, 80)}.`, ...moved };
    },
    fixtures: {
      was: { lands: { path: '/notes', status: 200 } },
      trips: { outcome: 'refused', lands: { path: '/notes', status: 404 } },
      passes: { lands: { path: '/my/notes', status: 200 } },
    },
  },
  {
    id: 'call-failed',
    severity: 'breaking',
    finds:
      'A call that worked now fails, or a step can no longer be taken. A call whose two recordings ended in different ways fails when it ends in neither.',
    example: 'The tool reads an element that the redesign removed, and throws.',
    records: ['outcome'],
    affectsLaterSteps: true,
    *call(pair) {
      if (!pair.hasSameOutcome && usedToWork(pair)) yield outcomeChange(pair);
    },
    fixtures: { was: {}, trips: { outcome: 'threw' }, passes: { value: { saved: true, id: 1 } } },
  },
  {
    id: 'outcome-changed',
    severity: 'risky',
    finds: 'A call that did not work now ends in another way.',
    example: 'It refused an unknown id, and now throws.',
    records: ['outcome'],
    affectsLaterSteps: true,
    *call(pair) {
      if (!pair.hasSameOutcome && !usedToWork(pair)) yield outcomeChange(pair);
    },
    fixtures: {
      was: { outcome: 'refused', value: { error: 'Too long' } },
      trips: { outcome: 'threw' },
      passes: { value: { error: 'The note is too long' } },
    },
  },
];
