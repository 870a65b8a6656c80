import type { Sight } from '../../records/effects.js';
import type { CallPair } from '../check/call-pair.js';
import { type BaselineRule, ofKind } from './rule.js';

// What the person sees of a call. docs/baselines.md says what counts as seen.

const ofSight = {
  records: ['seen'],
  call(this: BaselineRule, { sight }: CallPair) {
    return ofKind(this.id, sight);
  },
} satisfies Partial<BaselineRule>;

function showing(
  was: Partial<Sight>,
  trips: Partial<Sight>,
  passes: Partial<Sight>,
): BaselineRule['fixtures'] {
  return { was: { seen: was }, trips: { seen: trips }, passes: { seen: passes } };
}

export const SIGHT_RULES: BaselineRule[] = [
  {
    id: 'not-seen',
    severity: 'breaking',
    finds: "The person sees nothing happen, or the call's main change on screen is missing.",
    example: 'The confirmation is still written into the page, under a new overlay.',
    mayStillCome: true,
    ...ofSight,
    fixtures: showing({ appeared: ['Saved'] }, { hidden: ['Saved'] }, { appeared: ['All done'] }),
  },
  {
    id: 'fact-not-seen',
    severity: 'breaking',
    finds:
      'A value that the call used to show is missing, wrong or garbled, or a notice of failure is now shown.',
    example: 'The new row reads "undefined" where it had the name.',
    mayStillCome: true,
    ...ofSight,
    fixtures: showing(
      { appeared: ['Buy milk'] },
      { appeared: ['undefined'] },
      { appeared: ['Note: BUY MILK'] },
    ),
  },
  {
    id: 'still-seen',
    severity: 'breaking',
    finds: 'What the call used to remove or replace is still on screen.',
    example: 'The cart is empty on the server, and its rows stay on the page.',
    mayStillCome: true,
    ...ofSight,
    fixtures: showing(
      { disappeared: ['Buy milk', 'Edit'] },
      { looks: ['colour'], unchanged: ['Buy milk', 'Edit'] },
      { disappeared: ['Buy milk'], unchanged: ['Notes'] },
    ),
  },
  {
    id: 'seen-differently',
    severity: 'safe',
    finds: 'Something is shown in another way, and no fact is lost.',
    example: 'A chosen card used to change its colour, and now grows.',
    ...ofSight,
    fixtures: showing(
      { looks: ['colour'], mainLooks: ['colour'] },
      { looks: ['larger'], mainLooks: ['larger'] },
      { looks: ['colour', 'motion'], mainLooks: ['colour'] },
    ),
  },
];
