// Which part of a picture a change is about.
import type { Screenshot } from '../baseline/observe/screenshots.js';
import type { Change } from '../records/change.js';
import type { CallPictures, Picture } from '../records/report.js';
import { leaves, parseIfJson } from '../util/json.js';
import { escapeRegExp } from '../util/text.js';

/** A value that stands in more places than this points at nothing. */
const MOST_PLACES = 4;

/** The values that differ, and those that the message quotes. */
function valuesOf({ message, before = null, after = null }: Change): string[] {
  const [was = [], now = []] = [before, after].map((side) => [...leaves(side)].map(({ value }) => value));
  const quoted = [...message.matchAll(/"(?:[^"\\]|\\.)+"/g)].map(([text]) => parseIfJson(text));
  const [inOld, inNew] = [new Set(was), new Set(now)];
  const differing = [...was, ...now].filter((one) => inOld.has(one) !== inNew.has(one));
  return [...new Set([...differing, ...quoted])]
    .filter((value) => typeof value === 'number' || typeof value === 'string')
    .map((value) => String(value).replace(/\s+\S*…$/, ''))
    .filter((text) => text.trim() !== '');
}

function outlined(
  { texts, ...picture }: Screenshot,
  earlier: Screenshot | undefined,
  values: string[],
): Picture {
  const stood = new Set(earlier?.texts.map(({ text }) => text));
  const outlines = values.flatMap((value) => {
    // A number counts only on its own, and not as a part of a time, a date or a price.
    const whole = new RegExp(
      `(?<![\\p{L}\\d]|\\d[.,:/-])${escapeRegExp(value)}(?![\\p{L}\\d]|[.,:/-]\\d)`,
      'u',
    );
    const holders = texts.filter(({ text }) => whole.test(text));
    const fresh = holders.filter(({ text }) => !stood.has(text));
    // A short value that stood there before the call is there by chance.
    const places = fresh.length > 0 || value.length < 4 ? fresh : holders;
    return places.length > MOST_PLACES ? [] : places;
  });
  return { ...picture, outlines: [...new Set(outlines)].map(({ text: _, ...region }) => region) };
}

/** One build's pictures around the change's step. The one after it has outlines where the change's values stand. */
export function picturesAround(change: Change, pictures: (Screenshot | undefined)[] = []): CallPictures {
  const [before, after] = [pictures.slice(0, change.step).findLast(Boolean), pictures[change.step ?? 0]];
  return {
    before: before && outlined(before, undefined, []),
    after: after && outlined(after, before, valuesOf(change).slice(0, 50)),
  };
}
