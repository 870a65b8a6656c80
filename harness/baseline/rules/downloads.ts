import { subtract, unlessEmpty } from '../../util/lists.js';
import { plural } from '../../util/text.js';
import type { BaselineRule, Sketch } from './rule.js';

// The files that a call hands to the person.

const downloading = (type: string, rows: number): Sketch => ({ effects: { downloads: [{ type, rows }] } });

export const DOWNLOAD_RULES: BaselineRule[] = [
  {
    id: 'download-lost',
    severity: 'breaking',
    finds: 'The call no longer downloads a file of the same type.',
    example: '`exportNotes` still says "Exported", and its link now leads to a 404.',
    records: ['downloads'],
    mayStillCome: true,
    keep({ runs: [a, b] }) {
      const downloads = (a.effects.downloads ?? []).flatMap(({ type, rows }, index) => {
        const twin = b.effects.downloads?.[index];
        return type === twin?.type ? { type, rows: rows === twin.rows ? rows : undefined } : [];
      });
      return { downloads: unlessEmpty(downloads) };
    },
    *call({ did, effects }) {
      const [before, after] = [did.downloads, effects?.downloads].map((files = []) =>
        files.map(({ type }) => type),
      );
      for (const type of effects ? subtract(before ?? [], after ?? []) : [])
        yield { message: `It no longer downloads a ${type ? `.${type} ` : ''}file.`, before, after };
    },
    fixtures: { was: downloading('csv', 3), trips: { effects: {} }, passes: downloading('csv', 4) },
  },
  {
    id: 'download-changed',
    severity: 'breaking',
    finds:
      'A table or a list that the call downloads has another number of rows. Its columns and cells are not compared.',
    example: '`exportNotes` forgets the filter, and exports every note.',
    records: ['downloads'],
    *call({ did, effects }) {
      for (const [index, { type, rows: before }] of (did.downloads ?? []).entries()) {
        const live = effects?.downloads?.[index];
        if (before === undefined || live?.type !== type || live.rows === undefined || live.rows === before)
          continue;
        const message = `The .${type} file that it downloads has ${plural(live.rows, 'row')}; it had ${before}.`;
        yield { message, before, after: live.rows };
      }
    },
    fixtures: { was: downloading('csv', 3), trips: downloading('csv', 10), passes: downloading('csv', 3) },
  },
];
