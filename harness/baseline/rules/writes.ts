import { roleOf } from '../../meaning/tool-roles.js';
import type { Tool } from '../../records/tool.js';
import { show } from '../../util/text.js';
import type { CallPair } from '../check/call-pair.js';
import { describeWrite } from '../effects/write-diff.js';
import type { BaselineRule } from './rule.js';

// What a call sends to a server, or stores in the browser.

const records: BaselineRule['records'] = ['writes', 'stores', 'fetches', 'query'];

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

/** A tool that says that it only reads has begun to write, as far as anything shows. */
function readerWrites({ writes, tool }: CallPair): boolean {
  const posts = writes.added.filter(({ method, tracker }) => method !== 'SOCKET' && !tracker);
  return tool.readOnly && ((posts.length > 0 && !writes.searchesByPost) || writes.storesData);
}

export const WRITE_RULES: BaselineRule[] = [
  {
    id: 'write-failed',
    severity: 'breaking',
    finds:
      'A write comes to nothing: it is blocked, redirected to a sign-in page, refused, or answered with an error inside a 200.',
    example: 'The GraphQL mutation now answers with `errors`, and the tool still says "Saved".',
    records,
    derails: true,
    *call({ writes }) {
      for (const write of writes.failed) {
        const message = `${describeWrite(write)} now fails: ${write.failure ?? 'it gets no answer'}.`;
        yield { ...writes.told(message), mayStillCome: !write.failure };
      }
    },
    fixtures: sending([SAVE], [`POST /api/notes 500 ${NOTE}`], [`POST /api/notes 503 ${NOTE}`, SAVE]),
  },
  {
    id: 'write-lost',
    severity: 'breaking',
    finds:
      'A request that writes is gone and no other takes its place, or the call no longer writes anywhere. No name of a tool and no word in a URL excuses that.',
    example: '`addToCart` draws the new row, and no longer sends `POST /api/cart`.',
    records,
    derails: true,
    mayStillCome: true,
    *call({ writes }) {
      for (const write of writes.lost) yield writes.told(`It no longer sends ${describeWrite(write)}.`);
      if (writes.losesStorage) yield writes.told("It no longer writes to the browser's storage.");
    },
    fixtures: sending([SAVE], [], [`PUT /v2/notes 200 ${NOTE}`]),
  },
  {
    id: 'write-changed',
    severity: 'breaking',
    finds:
      "A write asks for another operation, a fixed field of it has another value, or a parameter's value no longer reaches it.",
    example: 'Two buttons changed places, so `saveDraft` now sends `intent=publish`.',
    records,
    derails: true,
    *call({ writes, tool }) {
      if (tool.readOnly) return;
      for (const { was, is } of writes.retasked)
        yield writes.told(`It now sends ${describeWrite(is)}, where it sent ${describeWrite(was)}.`);
      for (const { key, was, is } of writes.constants.filter(({ isDetail }) => !isDetail))
        yield writes.told(`It now sends ${show(is)} as ${key}, where it sent ${show(was)}.`);
      const { misplaced, dropped } = writes;
      if (misplaced.length > 0)
        yield writes.told(`It now sends another value than the input's as ${misplaced.join(', ')}.`);
      else if (dropped.length > 0)
        yield { ...writes.told(`What it writes no longer holds ${dropped.join(', ')}.`), mayStillCome: true };
    },
    fixtures: sending(
      ['POST /api/notes 200 text=Buy+milk&intent=draft'],
      ['POST /api/notes 200 text=Buy+milk&intent=publish'],
      ['POST /api/notes 200 {"text":"Buy milk","intent":"DRAFT"}'],
    ),
  },
  {
    id: 'write-repeated',
    severity: 'breaking',
    finds: 'The same write is sent more often.',
    example: 'A listener is attached twice, so each comment is stored twice.',
    records,
    derails: true,
    *call({ writes, tool }) {
      for (const write of tool.readOnly ? [] : writes.repeated)
        yield writes.told(`It now sends ${describeWrite(write)} more often.`);
    },
    fixtures: sending([SAVE], [SAVE, SAVE], [SAVE, 'POST /api/notes 200 []']),
  },
  {
    id: 'read-only-writes',
    severity: 'breaking',
    finds:
      'A tool that is marked read-only has begun to write, or a tool that writes is now marked read-only.',
    example: '`getInbox` now also marks every message as read.',
    records,
    *call(pair) {
      const { writes, tool, wasReadOnly, effects } = pair;
      const role = roleOf({ ...tool, readOnly: false });
      const isNewlyMarked = tool.readOnly && !wasReadOnly;
      if (readerWrites(pair) || (isNewlyMarked && writes.writesAtAll && role !== 'reads'))
        yield writes.told('It is marked read-only, and writes.');
      // State that lives only in the page leaves no write to see.
      else if (isNewlyMarked && effects?.seen.changed && ['makes', 'undoes'].includes(role))
        yield { message: 'It is now marked read-only, and changes the page as its name says.' };
    },
    fixtures: sending(
      ['GET /api/notes 200'],
      ['GET /api/notes 200', SAVE],
      [`POST /api/search 200 ${NOTE}`],
      { readOnly: true },
    ),
  },
  {
    id: 'write-moved',
    severity: 'risky',
    finds:
      'The call writes the same values elsewhere or under a like name, a fixed field is left out, a read went from GET to POST or back, or a tracker no longer hears of the call.',
    example: '`POST /api/notes` became `PUT /v2/notes`.',
    records,
    *call({ writes, tool }) {
      for (const write of writes.moved) {
        const message = `It no longer sends ${describeWrite(write)}${write.tracker ? ", which seems to be a tracker's" : ', and writes elsewhere or only reads'}.`;
        yield { ...writes.told(message), mayStillCome: Boolean(write.tracker) };
      }
      for (const { is } of writes.renamed) yield writes.told(`It now asks for ${describeWrite(is)}.`);
      for (const { key, is } of writes.constants.filter(({ isDetail }) => isDetail))
        yield writes.told(`It now sends ${show(is)} as ${key}.`);
      if (!tool.readOnly && writes.omitted.length > 0)
        yield writes.told(
          `What it writes no longer holds ${writes.omitted.join(', ')}, which had a fixed value.`,
        );
      if (tool.readOnly && writes.searchesByPost)
        yield writes.told('It now asks the server with another request.');
      if (writes.storesLess)
        yield { ...writes.told("It writes fewer keys of the browser's storage."), mayStillCome: true };
    },
    fixtures: sending([SAVE], [`PUT /v2/notes 200 ${NOTE}`], ['POST /api/notes 201 text=Buy+milk']),
  },
  {
    id: 'write-added',
    severity: 'risky',
    finds: 'The call makes a write that it did not make before.',
    example: '`addNote` now also sends `POST /api/share`.',
    records,
    *call(pair) {
      const { added, repeated, moved, retasked, storesAnew, storesLess, searchesByPost } = pair.writes;
      const isStandIn =
        moved.length + retasked.length > 0 || storesLess || (pair.tool.readOnly && searchesByPost);
      if ((added.length > repeated.length || storesAnew) && !isStandIn && !readerWrites(pair))
        yield pair.writes.told('It makes a write that it did not make before.');
    },
    fixtures: sending(
      [SAVE],
      [SAVE, `POST /api/share 200 ${NOTE}`],
      [SAVE, 'POST /analytics 204 {"event":"note"}'],
    ),
  },
];
