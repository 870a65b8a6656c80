import { failureOf } from '../driver/errors.js';
import { brokenWordsIn } from '../meaning/failure.js';
import { languageOf } from '../meaning/language-of.js';
import { phrasesIn, wordsOfSentence } from '../meaning/lexicon.js';
import type { Call } from '../records/call.js';
import { subtract } from '../util/lists.js';
import { clip, show } from '../util/text.js';
import type { Subject } from './prober.js';
import type { Observation } from './finding.js';

// Compares what a tool answers under a probe with what it answered on a healthy page.

/** Such as `answered "Saved."`, to follow "it". */
export function describeAnswer(call: Call): string {
  if (call.outcome === 'timed-out') return 'gave no answer';
  return call.error ? `failed with ${show(call.error.message, 160)}` : `answered ${show(call.value, 160)}`;
}

/** The phrases that suggest a failure. Many tools fail in plain words, with the outcome `ok`. */
function failurePhrasesOf({ text }: Call): string[] {
  return (['setbacks', 'failureNotices', 'negations'] as const).flatMap((topic) =>
    phrasesIn(clip(text ?? '', 2000), topic, 'anywhere', languageOf(clip(text ?? '', 300))),
  );
}

export function signalsFailure(call: Call, healthy: Call): boolean {
  return failureOf(call) !== null || subtract(failurePhrasesOf(call), failurePhrasesOf(healthy)).length > 0;
}

/** Whether every word of the answer is also in the healthy one. Ids, numbers and words such as `undefined` are ignored. */
export function saysNothingNew({ text, input }: Call, healthy: Call): boolean {
  const known = new Set(wordsOfSentence(`${healthy.text} ${JSON.stringify(input)}`));
  const said = brokenWordsIn(text ?? '').reduce((rest, hole) => rest.replace(hole, ' '), text ?? '');
  // A count of 0 may well be the truth.
  return wordsOfSentence(said.replace(/[\w-]*[1-9][\w:.-]*/g, ' ')).every((word) => known.has(word));
}

/** An observation about the probe of a subject. */
export function aboutSubject(
  { call, page }: Subject,
  message: string,
  doubt?: Observation['doubt'],
): Observation {
  return { tool: call.tool, input: call.input, page: page.path, message, doubt };
}
