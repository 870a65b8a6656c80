import { listOf } from '../../audit/message-parts.js';
import type { BaselineRule, OfferChange } from './rule.js';

// Which tools a page offers, and when.

const outlivesRoute = ({ wasWithdrawn, leaves, writes }: OfferChange) => wasWithdrawn && leaves && writes;
const belongsToOthers = ({ isKnown, otherProfiles = [] }: OfferChange) =>
  !isKnown && otherProfiles.length > 0;

export const AVAILABILITY_RULES: BaselineRule[] = [
  {
    id: 'tool-removed',
    severity: 'breaking',
    finds: 'The start page lacks the tool, after a wait of 6 s or of `--timeout`.',
    example: 'The script that registered `search` is no longer loaded.',
    affectsLaterSteps: true,
    *offer({ state, heir, after }) {
      if (state === 'missing' && !heir && !after) yield { message: 'The page no longer offers it.' };
    },
    fixtures: { was: { before: ['search'] }, trips: { before: [] }, passes: { before: ['search', 'sort'] } },
  },
  {
    id: 'tool-renamed',
    severity: 'breaking',
    finds: 'A tool is gone, and a new one has its description, its parameters, or its name in another style.',
    example: '`listNotes` became `list_notes`.',
    affectsLaterSteps: true,
    *offer({ name, heir }) {
      if (heir) yield { message: `It is now named ${heir}.`, before: name, after: heir };
    },
    fixtures: {
      was: { before: ['listNotes'] },
      trips: { before: ['list_notes'] },
      passes: { before: ['listNotes', 'list_tags'] },
    },
  },
  {
    id: 'tool-unavailable',
    severity: 'breaking',
    finds: 'The tool is no longer offered after a call, a link or another step.',
    example: '`checkout` used to come once the cart held something, and no longer does.',
    records: ['offers'],
    affectsLaterSteps: true,
    *offer({ state, heir, after }) {
      if (state === 'missing' && !heir && after) yield { message: `It is no longer offered after ${after}.` };
    },
    fixtures: { was: { after: ['undo'] }, trips: { after: [] }, passes: { before: ['undo'] } },
  },
  {
    id: 'tool-outlives-route',
    severity: 'breaking',
    finds: 'A tool that writes used to go away with its route or with a sign-out, and now stays.',
    example: '`closeTicket` is still offered on the settings page, and closes the ticket that was left.',
    records: ['withdraws'],
    *offer(change) {
      if (outlivesRoute(change))
        yield {
          message: `It used to go away after ${change.after}. It is still offered there, and it can write.`,
        };
    },
    fixtures: {
      was: { before: ['close'], after: [], lands: { path: '/home', status: 200 } },
      trips: { after: ['close'] },
      passes: { after: ['open'] },
    },
  },
  {
    id: 'tool-lingers',
    severity: 'risky',
    finds: 'Any other tool that used to go away after a step now stays.',
    example: '`checkout` is still offered after the cart was emptied.',
    records: ['withdraws'],
    *offer(change) {
      if (change.wasWithdrawn && !outlivesRoute(change))
        yield { message: `It used to go away after ${change.after}, and is still offered.` };
    },
    fixtures: {
      was: { before: ['undo'], after: [] },
      trips: { after: ['undo'] },
      passes: { after: ['redo'] },
    },
  },
  {
    id: 'tool-leaked',
    severity: 'breaking',
    finds: 'A tool that only other [profiles](profiles.md) had is now offered to this one.',
    example: "A member is offered the admin's `deleteUser`.",
    records: ['offers'],
    *offer(change) {
      if (belongsToOthers(change))
        yield {
          message: `It is now offered to this profile. In the recording, only ${listOf(change.otherProfiles ?? [])} had it.`,
        };
    },
    fixtures: { was: { adminOnly: ['ban'] }, trips: { before: ['ban'] }, passes: { before: ['search'] } },
  },
  {
    id: 'tool-added',
    severity: 'safe',
    finds: 'A tool is new, or is offered in more places.',
    example: 'The page gained `listTags`.',
    records: ['offers'],
    *offer(change) {
      if (
        change.state === 'unexpected' &&
        !change.wasWithdrawn &&
        !change.isKnownHere &&
        !belongsToOthers(change)
      )
        yield {
          message: change.isKnown ? 'It is offered in more places.' : 'The page offers this new tool.',
        };
    },
    fixtures: {
      was: { before: ['a', 'b'] },
      trips: { before: ['a', 'b', 'c'] },
      passes: { before: ['b', 'a'] },
    },
  },
];
