// Finds the regions of a screenshot to outline for a change.
import type { Screenshot } from '../baseline/observe/screenshots.js';
import type { Change } from '../records/change.js';
import type { CallPictures, Picture } from '../records/report.js';
import { type Json, leaves, parseIfJson } from '../util/json.js';
import { unique } from '../util/lists.js';
import { escapeRegExp } from '../util/text.js';

/** A value that is on screen more often than this is not outlined. */
const MOST_PLACES = 4;
const MOST_VALUES = 50;

const quotedIn = (text: string) => [...text.matchAll(/"(?:[^"\\]|\\.)+"/g)].map(([one]) => parseIfJson(one));

/** The values of one side of a change, and those that its texts quote. */
function valuesIn(side: Json = null): Set<string> {
  const values = [...leaves(side)].flatMap(({ value }) => [value, ...quotedIn(String(value))]);
  const texts = values
    .filter((value) => typeof value === 'number' || typeof value === 'string')
    .map((value) => String(value).replace(/\s+\S*…$/, ''));
  return new Set(texts.filter((text) => text.trim() !== ''));
}

/** The values that differ or that the message quotes, each with whether it is one that was lost. */
function valuesOf({ message, before, after }: Change): [value: string, isLost: boolean][] {
  const [was, now] = [valuesIn(before), valuesIn(after)];
  const differing = [...was, ...now].filter((one) => was.has(one) !== now.has(one));
  return unique([...valuesIn(message), ...differing])
    .slice(0, MOST_VALUES)
    .map((value) => [value, was.has(value)]);
}

function outlined(
  { texts, ...picture }: Screenshot,
  earlier: Screenshot | undefined,
  values: ReturnType<typeof valuesOf>,
): Picture {
  const stood = new Set(earlier?.texts.map(({ text }) => text));
  const outlines = values.flatMap(([value, isLost]) => {
    // A number counts only on its own, and not as a part of a time, a date or a price.
    const whole = new RegExp(
      `(?<![\\p{L}\\d]|\\d[.,:/-])${escapeRegExp(value)}(?![\\p{L}\\d]|[.,:/-]\\d)`,
      'u',
    );
    const holders = texts.filter(({ text }) => whole.test(text));
    const fresh = holders.filter(({ text }) => !stood.has(text));
    // If a short or lost value was on screen before the call, that occurrence is unrelated to the change.
    const places = fresh.length > 0 || isLost || value.length < 4 ? fresh : holders;
    return places.length > MOST_PLACES ? [] : places;
  });
  return { ...picture, outlines: [...new Set(outlines)].map(({ text: _, ...region }) => region) };
}

/** One build's pictures around the change's step. The one after it has outlines where the change's values stand. */
export function picturesAround(change: Change, pictures: (Screenshot | undefined)[] = []): CallPictures {
  const [before, after] = [pictures.slice(0, change.step).findLast(Boolean), pictures[change.step ?? 0]];
  return {
    before: before && outlined(before, undefined, []),
    after: after && outlined(after, before, valuesOf(change)),
  };
}
