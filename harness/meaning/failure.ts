import { isObject, type Json, parseIfJson } from '../util/json.js';
import { clip, wordsOfName } from '../util/text.js';
import { linesOf } from './bodies.js';
import { phrasesIn, says, wordsOfSentence } from './lexicon.js';

// Does it say that something failed?

const LONGEST_NOTICE = 12;

/** What a script prints when it reads something that is not there. */
const BROKEN =
  /\b(?:undefined|NaN|null|Invalid Date)\b|\[object \w+\]|\bNaN(?=[a-z]{1,4}\b)|undefined(?=[a-z%])/g;

export function brokenWordsIn(text: string): string[] {
  return text.match(BROKEN) ?? [];
}

/** Whether a tool's result or a server's answer reports failure, in one of the ways that programs do. */
export function reportsFailure(value: Json): boolean {
  if (typeof value === 'string') return /^\s*(Error|ERROR)\b/.test(value);
  if (!isObject(value)) return false;
  const { isError, success, ok, status, error } = value;
  return (
    isError === true ||
    success === false ||
    ok === false ||
    status === 'error' ||
    (typeof error === 'string' && error !== '')
  );
}

/** Servers also fail with a list or an object of errors, and their answers may come in a batch. */
function answerFails(answer: Json): boolean {
  if (Array.isArray(answer)) return answer.length > 0 && answer.every(answerFails);
  if (!isObject(answer)) return false;
  const holdsAny = (errors: Json | undefined) =>
    typeof errors === 'object' && Object.keys(errors ?? {}).length > 0;
  const payloads = isObject(answer.data) ? Object.values(answer.data).filter(isObject) : [];
  return (
    reportsFailure(answer) ||
    [answer.error, answer.errors, answer.fieldErrors].some(holdsAny) ||
    payloads.some(
      ({ errors, userErrors, ...rest }) => holdsAny(errors) || holdsAny(userErrors) || reportsFailure(rest),
    )
  );
}

/** Whether the body of a response with a good status holds an error all the same. A stream may hold it in any line. */
export function holdsError(body: string): boolean {
  const answer = parseIfJson(body);
  if (typeof answer !== 'string') return answerFails(answer);
  return (
    reportsFailure(body) || linesOf(body).some((line) => answerFails(parseIfJson(line.replace(/^\w+:/, ''))))
  );
}

export function isNotice(text: string): boolean {
  return wordsOfSentence(text).length <= LONGEST_NOTICE;
}

/** Such as "Booking failed" or "Error: no such room", but not "Error log" or "Failed payments". */
export function isFailureNotice(text: string): boolean {
  const [lead = ''] = text.split(/[:!：]/);
  const opensWithPhrase =
    phrasesIn(text, 'failureNotices', 'start').length > 0 && wordsOfName(text).length > 2;
  return (
    isNotice(text) &&
    (opensWithPhrase || says(lead, 'failureNotices', 'whole') || says(text, 'failureNotices', 'end'))
  );
}

export function findsNothing(text: string): boolean {
  return says(clip(text, 300), 'nothingFound');
}

/** Such as the heading "404" or "Page not found". */
export function isErrorPageNotice(text: string): boolean {
  return isNotice(text) && says(text, 'errorPages', 'start');
}

/** Whether the URL's path is that of a page for signing in. */
export function isSignInUrl(url: string): boolean {
  const { hostname = '', pathname = '', hash = '' } = URL.parse(url, 'http://localhost') ?? {};
  return says(`${hostname.split('.')[0]} ${pathname} ${hash.replace(/\?.*/, '')}`, 'signIn');
}
