import { lossesOf } from '../effects/lasting.js';
import { quoted } from '../effects/wording.js';
import type { BaselineRule } from './rule.js';

// The replay raises these itself, as they are about more than one call. Browser specs trip them.

export const JOURNEY_RULES: BaselineRule[] = [
  {
    id: 'fact-moved',
    severity: 'safe',
    finds:
      'Values that the call used to show are now on a page that a link leads to, or after a reload only a reading tool has them. The call is still confirmed on screen.',
    example: 'The list of notes has a page of its own, and a toast says "Saved".',
    records: ['seen', 'lasts'],
    *reload(pair) {
      const { onlyInTools } = lossesOf(pair);
      if (onlyInTools.length > 0)
        yield {
          message: `After a reload, ${quoted(onlyInTools)} is no longer on screen, but a read-only tool still returns it.`,
        };
    },
  },
  {
    id: 'start-page-error',
    severity: 'breaking',
    finds: 'The start page answers HTTP 400 or above.',
    example: '`/tickets` now answers 404.',
  },
  {
    id: 'journey-cut',
    severity: 'breaking',
    finds:
      'A call that `--allow` covered when it was recorded now needs a higher level, so the rest of its journey was not compared.',
    example: '`listCategories` lost its read-only mark, and the check runs at `--allow read`.',
  },
  {
    id: 'calls-changed',
    severity: 'breaking',
    finds: 'In `toMatchBaseline`, the test makes other calls than those in its baseline.',
    example: 'The test now adds two mugs where it added one.',
  },
];
