import type { Effects } from '../../records/effects.js';
import { show } from '../../util/text.js';
import type { BaselineRule, Sketch } from './rule.js';

// Whether a person gets a say before a call does its work.

function asksPerson({ dialogs }: Effects): boolean {
  return dialogs.some(({ type }) => type !== 'alert' && type !== 'beforeunload');
}

function waitsForAnswer(effects: Effects): boolean {
  return asksPerson(effects) && !effects.dialogs.some(({ afterWriting }) => afterWriting);
}

const ASKING: Sketch = { effects: { dialogs: [{ type: 'confirm', message: 'Sure?' }] } };
const PRESSED: Sketch = { effects: { dialogs: [{ type: 'button', message: 'Save' }] } };

export const CONFIRMATION_RULES: BaselineRule[] = [
  {
    id: 'confirmation-lost',
    severity: 'breaking',
    finds:
      "The tool lost its `consequential` mark, or no longer asks by a dialog, `requestUserInteraction` or the page's own button. It also counts when the tool writes before the answer, or although the person said no.",
    example: '`deleteTicket` deletes at once, where it used to wait for the Delete button.',
    records: ['asks', 'waits', 'writes'],
    keep: ({ runs }) => ({
      asks: runs.every(({ effects }) => asksPerson(effects)) || undefined,
      waits: runs.every(({ effects }) => waitsForAnswer(effects)) || undefined,
    }),
    *declaration({ old, now }) {
      if (old.consequential && !now.consequential) yield { message: 'It is no longer marked consequential.' };
    },
    *call({ did, effects, observed, writes }) {
      if (!did.asks || !effects) return;
      // Code that reports to a tracker keeps counters of its own in the browser.
      const isTracked = effects.requests.some(({ background, tracker }) => background ?? tracker);
      const writesAnew = writes.some(
        ({ kind, cleared, ignore }) => kind === 'write-added' && (cleared ? !isTracked : !ignore),
      );
      if (!asksPerson(effects)) yield { message: 'It no longer asks the person first.' };
      else if (did.waits && !waitsForAnswer(effects))
        yield { message: 'It now writes before the person has answered.' };
      else if (observed.declined && !did.writes && writesAnew)
        yield { message: 'It now writes although the person said no.' };
    },
    fixtures: { was: ASKING, trips: { effects: {} }, passes: PRESSED },
  },
  {
    id: 'confirmation-added',
    severity: 'risky',
    finds: 'The tool is now marked `consequential`, or now asks the person first.',
    example: '`clearCart` now opens a `confirm()` dialog.',
    records: ['asks', 'waits'],
    *declaration({ old, now }) {
      if (!old.consequential && now.consequential) yield { message: 'It is now marked consequential.' };
    },
    *call({ did, effects }) {
      if (!did.asks && effects && asksPerson(effects)) yield { message: 'It now asks the person first.' };
    },
    fixtures: {
      was: {},
      trips: ASKING,
      passes: { effects: { dialogs: [{ type: 'alert', message: 'Saved' }] } },
    },
  },
  {
    id: 'confirmation-reworded',
    severity: 'safe',
    finds:
      'The button that a step presses has another name. The check pressed the one that plainly gives the same answer, and a scenario that names the old one fails.',
    example: 'The page is translated, so Delete reads "Löschen".',
    records: ['button'],
    keep: ({ runs: [{ effects }] }) => ({ button: effects.dialogs.find(({ pressed }) => pressed)?.pressed }),
    *call({ did, effects }) {
      for (const { message, pressed } of effects?.dialogs ?? []) {
        if (pressed === undefined || pressed === did.button) continue;
        yield {
          message: `Its button ${show(message)} is now named ${show(pressed)}.`,
          before: message,
          after: pressed,
        };
      }
    },
    fixtures: {
      was: PRESSED,
      trips: { effects: { dialogs: [{ type: 'button', message: 'Save', pressed: 'Speichern' }] } },
      passes: ASKING,
    },
  },
];
