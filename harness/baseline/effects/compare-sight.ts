import { roleOf } from '../../meaning/tool-roles.js';
import type { Tool } from '../../records/tool.js';
import type { JsonPath } from '../../util/json.js';
import { clip } from '../../util/text.js';
import type { Seen } from '../format/baseline.js';
import type { Detected } from '../rules/sighting.js';
import { Passage } from '../text/passage.js';
import { errorsShown } from './bad-news.js';
import { factsAt, factsOf } from './facts.js';
import { nothingSeen, signsLost, stillSeen, stylesLost, deletedItemStillSeen } from './lost-signs.js';
import { answersLost, factsLost, figuresLost, linesHidden, wrongDatesShown } from './lost-text.js';
import type { View } from './view.js';
import { inWords, quoted } from './wording.js';

const NO_CHANGE = 'no visible change';

function describeLive({ shown, signs }: View): string {
  const others = signs.filter((sign) => sign !== 'text' && sign !== 'page');
  return [clip(shown.texts.join(' · '), 300), inWords(others)].filter(Boolean).join('; ') || NO_CHANGE;
}

function describeRecorded(
  seen: Seen | undefined,
  { call }: View,
  ignores: (path: JsonPath) => boolean,
): string {
  const { signs = [], facts = [], again = [], figures = [], lines = [] } = seen ?? {};
  const values = [
    ...factsAt([...facts, ...again], factsOf(call, ignores)).map(({ value }) => value),
    ...figures,
    ...lines,
  ];
  if (values.length === 0) return inWords(signs) || NO_CHANGE;
  const others = signs.filter((sign) => sign !== 'text');
  return [`the screen showed ${quoted(values)}`, inWords(others)].filter(Boolean).join('; ');
}

/** How what the person sees now falls short of what was recorded. */
export function compareSight(
  seen: Seen | undefined,
  view: View,
  tool: Tool,
  ignores: (path: JsonPath) => boolean,
): Detected[] {
  // Count temporary text too: this call's toast may have gone, or repeat one that the last call left.
  const said = new Passage([...view.shown.texts, ...view.sight.fleeting]);
  const garbled = errorsShown(seen ?? {}, view);
  const found = seen
    ? [
        ...nothingSeen(seen, view, said),
        ...garbled,
        ...linesHidden(seen, view, said),
        ...factsLost(seen, view, said, tool, ignores),
        ...answersLost(seen, view, said, tool, ignores),
        ...figuresLost(seen, view, said),
        ...wrongDatesShown(seen, view),
        ...stillSeen(seen, view, ['reads', 'undoes'].includes(roleOf(tool)) || !seen.signs.includes('text')),
        ...deletedItemStillSeen(seen, view, ignores),
        ...stylesLost(seen, view),
        ...signsLost(seen, view, said),
      ]
    : garbled;
  return found.map((one) => ({
    before: describeRecorded(seen, view, ignores),
    after: describeLive(view),
    ...one,
  }));
}
