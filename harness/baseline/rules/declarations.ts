import { isDeepStrictEqual } from 'node:util';
import { type Tool, waitsForPerson } from '../../records/tool.js';
import { matchesText } from '../text/match.js';
import { type BaselineRule, ofKind } from './rule.js';

// What a tool says of itself, apart from its parameters.

/** Fixtures that differ only in the tool's declaration. */
export function declaring(
  was: Partial<Tool>,
  trips: Partial<Tool>,
  passes: Partial<Tool>,
): BaselineRule['fixtures'] {
  return { was: { tool: was }, trips: { tool: trips }, passes: { tool: passes } };
}

const squeezed = (text: string | null) => text?.replace(/\s+/g, ' ').trim() ?? '';

export const DECLARATION_RULES: BaselineRule[] = [
  {
    id: 'description-changed',
    severity: 'risky',
    finds:
      'The description or the title of a tool or a parameter changed. Models choose tools by these words.',
    example: '"Adds a note." became "Saves text."',
    *declaration({ old, now, differences }) {
      for (const key of ['description', 'title'] as const) {
        if (!matchesText(squeezed(old[key]), squeezed(now[key])))
          yield { message: `Its ${key} changed.`, before: old[key], after: now[key] };
      }
      yield* ofKind(this.id, differences);
    },
    fixtures: declaring(
      { description: 'Adds a note.' },
      { description: 'Saves text.' },
      { description: 'Adds a\n note.' },
    ),
  },
  {
    id: 'autosubmit-changed',
    severity: 'breaking',
    finds: 'A form now waits for a person to submit it, or no longer does.',
    example: 'The form lost its `toolautosubmit` attribute.',
    affectsLaterSteps: true,
    *declaration({ old, now }) {
      if (waitsForPerson(old) !== waitsForPerson(now))
        yield { message: `It ${waitsForPerson(now) ? 'now' : 'no longer'} waits for a person to submit it.` };
    },
    fixtures: declaring({ kind: 'form', autosubmit: true }, { kind: 'form' }, { kind: 'script' }),
  },
  {
    id: 'read-only-lost',
    severity: 'risky',
    finds: 'The tool lost its read-only mark, or its form went from GET to POST.',
    example: '`readOnlyHint` was dropped, so agents now ask before each search.',
    *declaration({ old, now }) {
      if (old.readOnly && !now.readOnly) yield { message: 'It is no longer marked read-only.' };
      if (old.method === 'GET' && now.method === 'POST') yield { message: 'Its form is now sent by POST.' };
    },
    fixtures: declaring({ readOnly: true }, { readOnly: false }, { readOnly: true, untrustedContent: true }),
  },
  {
    id: 'annotation-changed',
    severity: 'risky',
    finds: 'Another mark of the tool changed.',
    example: '`untrustedContentHint` was dropped.',
    *declaration({ old, now }) {
      if (!old.readOnly && now.readOnly) yield { message: 'It is now marked read-only.' };
      if (old.untrustedContent !== now.untrustedContent)
        yield { message: 'Its mark for untrusted content changed.' };
      if (old.debugging !== now.debugging) yield { message: 'Its mark for debugging changed.' };
    },
    fixtures: declaring({ untrustedContent: true }, {}, { untrustedContent: true, title: 'Add' }),
  },
  {
    id: 'output-schema-changed',
    severity: 'risky',
    finds: 'The output schema changed.',
    example: 'It said `object`, and now says `string`.',
    *declaration({ old, now }) {
      if (old.outputSchema !== null && !isDeepStrictEqual(old.outputSchema, now.outputSchema))
        yield { message: 'Its output schema changed.' };
    },
    fixtures: declaring(
      { outputSchema: { type: 'object', title: 'Note' } },
      { outputSchema: { type: 'string', title: 'Note' } },
      { outputSchema: { title: 'Note', type: 'object' } },
    ),
  },
];
