import type { Call } from '../../records/call.js';
import type { CallPair } from '../check/call-pair.js';
import { lineOf, View } from '../effects/view.js';
import { matchesText } from '../text/match.js';
import { placeOf } from '../text/tokens.js';
import { countMasked } from '../value/marks.js';
import type { BaselineRule } from './rule.js';
import type { Sighting } from './sighting.js';

export function landingOf({ navigation }: Call): string | undefined {
  return navigation ? placeOf(navigation.url) : undefined;
}

export function landingChange({ did: { lands }, call }: CallPair): Pick<Sighting, 'before' | 'after'> | null {
  const now = landingOf(call);
  if (lands === now || (lands && now && matchesText(lands, now, call.input))) return null;
  return { before: lands ?? 'stayed on the page', after: now ?? 'stays on the page' };
}

/** Whether the recording holds content that identifies its screen, and the live screen still has that content. */
function showsTheSame({ did, call, effects, sight }: CallPair): boolean {
  if (!effects || !did.seen || sight.some(({ kind }) => kind !== 'seen-differently')) return false;
  const { facts, again, figures, background, lines = [], gone = [], cleared = [] } = did.seen;
  const { shown, unchanged, landed } = new View(call, effects);
  const onScreen = new Set([...shown.texts, ...unchanged.texts].map(lineOf));
  const rows = [...gone, ...cleared];
  if (rows.length > 0) return rows.filter((row) => onScreen.has(lineOf(row))).length <= rows.length / 4;
  // A new page that has lost its filter shows all that it did, and more. Only the answer can tell.
  const queryOf = (place = '') => /\?[^#]*/.exec(place)?.[0] ?? '';
  const hasOtherQuery = !matchesText(queryOf(did.lands), queryOf(landingOf(call)), call.input);
  if (landed && hasOtherQuery && countMasked(did.value ?? []).kept === 0) return false;
  const isLost = (line: string) => !onScreen.has(line);
  return Boolean(facts ?? again ?? figures ?? background) || lines.filter(isLost).length < lines.length / 2;
}

export const landingChanged: BaselineRule = {
  id: 'landing-changed',
  severity: 'risky',
  finds:
    'The call leads to another URL. That is safe if the same facts are shown there, and the same rows go away.',
  example: 'It led to `/cart`, and now leads to `/basket`.',
  records: ['lands'],
  *call(pair) {
    const moved = landingChange(pair);
    if (!moved) return;
    const now = landingOf(pair.call);
    const message = now ? `It now leads to ${now}.` : `It no longer leads to ${pair.did.lands}.`;
    const cleared = showsTheSame(pair) ? 'The screen still shows the recorded values.' : undefined;
    yield { message, ...moved, mayStillCome: !now || !cleared, cleared };
  },
  fixtures: {
    was: { lands: { path: '/notes', status: 200 } },
    trips: { lands: { path: '/my/notes', status: 200 } },
    passes: { lands: { path: '/notes', status: 201 } },
  },
};
