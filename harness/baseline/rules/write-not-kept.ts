import { lossesOf } from '../effects/lasting.js';
import { quoted } from '../effects/wording.js';
import type { BaselineRule } from './rule.js';

export const writeNotKept: BaselineRule = {
  id: 'write-not-kept',
  severity: 'breaking',
  finds:
    'What a call wrote used to outlast a reload, and no longer does: on the page, or in what the reading tools of the journey answer.',
  example: 'A setting looks saved, and has its old value after a reload.',
  records: ['lasts'],
  mayStillCome: true,
  *reload(pair) {
    const { missing, returned, switches, answer, isUnanswered } = lossesOf(pair);
    if (missing.length > 0)
      yield { message: `After a reload, the person no longer sees ${quoted(missing)}.`, missing };
    if (returned.length > 0)
      yield { message: `The call removed ${quoted(returned)}, and after a reload it is back on screen.` };
    if (switches.length > 0)
      yield { message: `The call set ${quoted(switches)}, and after a reload that setting is lost.` };
    if (isUnanswered)
      yield { message: 'After a reload, the page no longer offers this tool.', mayStillCome: false };
    if (answer) {
      const { path, before, after, message } = answer;
      yield {
        message: `After a reload, its answer no longer agrees with what was written. ${message}`,
        path,
        before,
        after,
      };
    }
  },
  fixtures: {
    was: { sends: ['POST /api/notes 200 {"text":"Buy milk"}'], reloaded: ['Notes', 'Buy milk'] },
    trips: { reloaded: ['Notes'] },
    passes: { reloaded: ['My list', '1. Buy milk'] },
  },
};
