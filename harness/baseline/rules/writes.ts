import { roleOf } from '../../meaning/tool-roles.js';
import type { Tool } from '../../records/tool.js';
import type { CallPair } from '../check/call-pair.js';
import { sharedWriting } from '../writes/record.js';
import { type BaselineRule, ofKind } from './rule.js';

// What a call sends to a server, or stores in the browser. docs/writes.md says what clears a difference.

const ofWrites = {
  records: ['writes', 'stores', 'fetches', 'query'],
  call(this: BaselineRule, { writes }: CallPair) {
    return ofKind(this.id, writes);
  },
} satisfies Partial<BaselineRule>;

const NOTE = '{"text":"Buy milk"}';
const SAVE = `POST /api/notes 200 ${NOTE}`;

function sending(
  was: string[],
  trips: string[],
  passes: string[],
  tool?: Partial<Tool>,
): BaselineRule['fixtures'] {
  return { was: { sends: was, tool }, trips: { sends: trips }, passes: { sends: passes } };
}

export const WRITE_RULES: BaselineRule[] = [
  {
    id: 'write-failed',
    severity: 'breaking',
    finds:
      'A write fails: it is blocked, redirected to a sign-in page, refused, or answered with an error inside a 200.',
    example: 'The GraphQL mutation now answers with `errors`, and the tool still says "Saved".',
    affectsLaterSteps: true,
    keep: sharedWriting,
    ...ofWrites,
    fixtures: sending([SAVE], [`POST /api/notes 500 ${NOTE}`], [`POST /api/notes 201 ${NOTE}`]),
  },
  {
    id: 'write-lost',
    severity: 'breaking',
    finds:
      'A request that writes is gone and no other takes its place, or the call no longer writes anywhere.',
    example: '`addToCart` draws the new row, and no longer sends `POST /api/cart`.',
    affectsLaterSteps: true,
    mayStillCome: true,
    ...ofWrites,
    fixtures: sending([SAVE], [], [`PUT /v2/notes 200 ${NOTE}`]),
  },
  {
    id: 'write-changed',
    severity: 'breaking',
    finds:
      "A write has another value under the same key, has become a DELETE, is no longer refused, or no longer holds a parameter's value.",
    example: 'Two buttons changed places, so `saveDraft` now sends `intent=publish`.',
    affectsLaterSteps: true,
    ...ofWrites,
    fixtures: sending(
      ['POST /api/notes 200 text=Buy+milk&intent=draft'],
      ['POST /api/notes 200 text=Buy+milk&intent=publish'],
      ['POST /api/notes 200 {"text":"Buy milk","intent":"draft"}'],
    ),
  },
  {
    id: 'write-repeated',
    severity: 'breaking',
    finds: 'The same write is sent more often, also after it seemed to fail.',
    example: 'A listener is attached twice, so each comment is stored twice.',
    affectsLaterSteps: true,
    ...ofWrites,
    fixtures: sending([SAVE], [SAVE, SAVE], [SAVE, 'POST /api/notes 200 []']),
  },
  {
    id: 'read-only-writes',
    severity: 'breaking',
    finds:
      "A tool that is marked read-only has begun to write to a server or over another tool's stored data, or a tool that writes is now marked read-only.",
    example: '`getInbox` now also marks every message as read.',
    records: ofWrites.records,
    *call({ writes, did, tool, wasReadOnly, effects }) {
      yield* ofKind(this.id, writes);
      if (!tool.readOnly || wasReadOnly) return;
      // The new mark is `annotation-changed` in any case. The name only tells whether it is a proven loss.
      const role = roleOf({ ...tool, readOnly: false });
      if ((did.writes ?? did.stores) && role !== 'reads')
        yield { message: 'It is now marked read-only, but it writes.' };
      // State that lives only in the page leaves no write to see.
      else if (effects?.seen.changed && ['makes', 'undoes'].includes(role))
        yield {
          message:
            'It is now marked read-only, but it changes the page, and its name says that it adds or removes something.',
        };
    },
    fixtures: sending(
      ['GET /api/notes 200'],
      ['GET /api/notes 200', SAVE],
      [`POST /api/search 200 ${NOTE}`],
      {
        readOnly: true,
      },
    ),
  },
  {
    id: 'write-moved',
    severity: 'risky',
    finds: 'A write goes elsewhere, or has another shape.',
    example: '`POST /api/notes` became `PUT /v2/notes`.',
    ...ofWrites,
    fixtures: sending([SAVE], [`PUT /v2/notes 200 ${NOTE}`], ['POST /api/notes 201 text=Buy+milk']),
  },
  {
    id: 'write-added',
    severity: 'risky',
    finds: "The call makes a write that it did not make before. A new key in the browser's storage is safe.",
    example: '`addNote` now also sends `DELETE /api/drafts`.',
    ...ofWrites,
    fixtures: sending([SAVE], [SAVE, 'DELETE /api/drafts 200'], [SAVE, 'GET /api/drafts 200']),
  },
  {
    id: 'response-changed',
    severity: 'risky',
    finds: 'The server answers a write in another way. A new field is free, unless its object was empty.',
    example: '`{"errors": {}}` became `{"errors": {"board": "Required"}}`, with HTTP 200 as before.',
    ...ofWrites,
    fixtures: sending(
      [`${SAVE} -> {"props":{"faults":{}}}`],
      [`${SAVE} -> {"props":{"faults":{"board":"Required"}}}`],
      [`${SAVE} -> {"props":{"faults":{},"title":"Notes"}}`],
    ),
  },
  {
    id: 'state-changed',
    severity: 'breaking',
    finds: "The server's data, as the config's `state` gives it, is not as it was at the end of the journey.",
    example: 'The note is saved as before, and now lands in the folder `trash`.',
    records: ['state'],
    *end({ state }) {
      for (const { kind, message, path, before, after } of state) {
        const what = message.replace(/^value\.?|^The result/, '').trim();
        if (kind !== 'result-field-added')
          yield { message: `At the journey's end, the server's state differs: ${what}`, path, before, after };
      }
    },
    fixtures: {
      was: { sends: [SAVE], state: [{ text: 'Buy milk', folder: 'inbox' }] },
      trips: { state: [{ text: 'Buy milk', folder: 'trash' }] },
      passes: { state: [{ text: 'Buy milk', folder: 'inbox', pinned: false }] },
    },
  },
];
