import type { Effects } from '../../records/effects.js';
import { unique, unlessEmpty } from '../../util/lists.js';
import { clip } from '../../util/text.js';
import { maskText } from '../text/mask-differences.js';
import { matchesText } from '../text/match.js';
import type { BaselineRule } from './rule.js';

/** Browsers raise these on healthy pages, by chance. */
const BENIGN_ERROR =
  /ResizeObserver loop|Transition was (aborted|skipped)|user aborted|signal is aborted|play\(\) request was interrupted/i;

function errorsOf({ pageErrors }: Effects): string[] {
  return unique(pageErrors.filter((message) => !BENIGN_ERROR.test(message)).map((message) => clip(message)));
}

/** Each build gives other short names to the variables that an error quotes. */
const withoutShortNames = (message: string) =>
  message.replace(/(?<![\w$‹-])[A-Za-z_$][\w$]?(?![\w$›-])/g, '_');

export const pageError: BaselineRule = {
  id: 'page-error',
  severity: 'breaking',
  finds: 'The call raises an uncaught error that it did not raise before.',
  example: 'The note is saved, and the code that draws it throws.',
  records: ['errors'],
  keep({ runs: [a, b], masking }) {
    const [here, there] = [errorsOf(a.effects), errorsOf(b.effects)];
    const byShape = { ...masking, byShape: true };
    const errors =
      here.length === there.length
        ? here.map((message, index) => maskText(message, there[index] ?? message, byShape))
        : [...here, ...there].map((message) => maskText(message, message, byShape));
    return { errors: unlessEmpty(unique(errors)) };
  },
  *call({ did: { errors: known = [] }, effects, call }) {
    const errors = effects ? errorsOf(effects) : [];
    const isKnown = (message: string) =>
      known.some(
        (old) =>
          matchesText(old, message, call.input) ||
          matchesText(withoutShortNames(old), withoutShortNames(message)),
      );
    const fresh = errors.find((message) => !isKnown(message));
    if (fresh) yield { message: `It raises a new page error: ${fresh}`, after: errors.join('\n') };
  },
  fixtures: {
    was: { effects: { pageErrors: ['t.track is not a function'] } },
    trips: { effects: { pageErrors: ['list is null'] } },
    passes: { effects: { pageErrors: ['ne.track is not a function', 'ResizeObserver loop limit exceeded'] } },
  },
};
