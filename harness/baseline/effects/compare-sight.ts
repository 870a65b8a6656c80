import { roleOf } from '../../meaning/tool-roles.js';
import type { Tool } from '../../records/tool.js';
import type { JsonPath } from '../../util/json.js';
import { clip } from '../../util/text.js';
import type { Seen } from '../format/baseline.js';
import type { Detected } from '../rules/sighting.js';
import { Passage } from '../text/passage.js';
import { badNews } from './bad-news.js';
import { factsAt, factsOf } from './facts.js';
import { nothingSeen, signsLost, stillSeen, stylesLost, subjectStays } from './lost-signs.js';
import { answersLost, factsLost, figuresLost, linesHidden, momentsWrong } from './lost-text.js';
import type { View } from './view.js';
import { inWords, listed } from './wording.js';

function account({ shown, signs }: View): string {
  const others = signs.filter((sign) => sign !== 'text' && sign !== 'page');
  return [clip(shown.texts.join(' · '), 300), inWords(others)].filter(Boolean).join('; ') || 'nothing';
}

function recordedAccount(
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
  return (
    [inWords(signs), values.length > 0 && `with ${listed(values)}`].filter(Boolean).join(' ') || 'nothing'
  );
}

/** How what the person sees now falls short of what was recorded. */
export function compareSight(
  seen: Seen | undefined,
  view: View,
  tool: Tool,
  ignores: (path: JsonPath) => boolean,
): Detected[] {
  // A toast that the call before left standing, or that has gone again, may be this call's.
  const said = new Passage([...view.shown.texts, ...view.sight.fleeting]);
  const garbled = badNews(seen ?? {}, view);
  const found = seen
    ? [
        ...nothingSeen(seen, view, said),
        ...garbled,
        ...linesHidden(seen, view, said),
        ...factsLost(seen, view, said, tool, ignores),
        ...answersLost(seen, view, said, tool, ignores),
        ...figuresLost(seen, view, said),
        ...momentsWrong(seen, view),
        ...stillSeen(seen, view, ['reads', 'undoes'].includes(roleOf(tool)) || !seen.signs.includes('text')),
        ...subjectStays(seen, view, ignores),
        ...stylesLost(seen, view),
        ...signsLost(seen, view, said),
      ]
    : garbled;
  return found.map((one) => ({ before: recordedAccount(seen, view, ignores), after: account(view), ...one }));
}
