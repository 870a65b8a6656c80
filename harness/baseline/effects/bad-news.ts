// Error notices and garbled text, such as `undefined`, that the screen shows now and did not in the recording.
import { brokenWordsIn, findsNothing, isFailureNotice, isNotice } from '../../meaning/failure.js';
import type { Difference } from '../../records/change.js';
import { subtract, unique } from '../../util/lists.js';
import type { Seen } from '../format/baseline.js';
import { lineOf, type View } from './view.js';
import { quoted } from './wording.js';

/** Stands in `broken` for any failure, whose wording may change. */
const A_FAILURE = 'a failure';

const failuresIn = (texts: string[]) => texts.filter(isFailureNotice);

/** What is wrong in the text that the call showed. */
export function brokenIn({ shown }: View): string[] {
  const failures = failuresIn(shown.texts).length > 0 ? [A_FAILURE] : [];
  return unique([...shown.texts.flatMap(brokenWordsIn), ...failures]);
}

/** The error and "no results" notices that are in the page, and hidden. */
export function hiddenErrorsIn({ sight, shown }: View): string[] {
  const visible = new Set([...shown.texts, ...sight.unchanged].map(lineOf));
  const notices = sight.hidden.filter(
    (text) => isFailureNotice(text) || (isNotice(text) && findsNothing(text)),
  );
  return unique(notices.map(lineOf)).filter((line) => !visible.has(line));
}

export function errorsShown({ broken = [], withheld = [] }: Partial<Seen>, view: View): Difference[] {
  const { call, shown, sight } = view;
  const told = JSON.stringify([call.input, call.value]);
  const garbled = view.landed
    ? []
    : subtract(unique(shown.texts.flatMap(brokenWordsIn)), broken).filter(
        (word) => !told.includes(`"${word}"`),
      );
  // After a navigation, words such as "error" may be the new page's ordinary text.
  const failures =
    view.landed || broken.includes(A_FAILURE)
      ? []
      : failuresIn(view.written.texts).filter((text) => !told.includes(text));
  const exposed = [...shown.texts, ...sight.unchanged].filter((text) => withheld.includes(lineOf(text)));
  const news = [...garbled, ...failures, ...exposed];
  return news.length > 0
    ? [{ kind: 'fact-not-seen', message: `The person now sees ${quoted(news)}, which looks like an error.` }]
    : [];
}
