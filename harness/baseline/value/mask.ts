import { createHash } from 'node:crypto';
import { isEpoch } from '../../meaning/dates.js';
import { namesAnId } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import { isObject, type Json, type JsonObject, type JsonPath, jsonType, leaves } from '../../util/json.js';
import { maskText } from '../text/mask-differences.js';
import type { Masking } from '../text/mask-by-shape.js';
import { hasMask, MASK } from '../text/tokens.js';
import { ANY, BOOLEAN, NUMBER, OTHER_KEYS } from './marks.js';
import { maskList } from './mask-list.js';
import { shapeOf } from './shape.js';

export interface ValueMasking extends Masking {
  ignores: (path: JsonPath) => boolean;
  /** The call may have made new things, with ids from a counter. */
  makesIds: boolean;
}

const LONGEST_TEXT = 5000;
/** A digest can hold no mask, so a text with masks is kept for longer. */
const LONGEST_MASKED_TEXT = 50_000;

/** Too long to review, a text is stored as its digest. */
export function digested(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  return `«${text.length} characters, sha256 ${createHash('sha256').update(text).digest('hex').slice(0, 16)}»`;
}

function maskObject(a: JsonObject, b: JsonObject, masking: ValueMasking, path: JsonPath): Json {
  const isLasting = (key: string) =>
    Object.hasOwn(a, key) &&
    Object.hasOwn(b, key) &&
    !hasMask(maskText(key, key, { ...masking, isTimeless: true }));
  const fields = Object.keys(a)
    .filter(isLasting)
    .sort()
    .map((key): [string, Json] => [key, maskValue(a[key] as Json, b[key] as Json, masking, [...path, key])]);
  const [here = [], there = []] = [a, b].map((object) =>
    Object.entries(object).flatMap(([key, value]) => (isLasting(key) ? [] : [value])),
  );
  if (here.length + there.length === 0) return Object.fromEntries(fields);
  return Object.fromEntries([
    ...fields,
    [OTHER_KEYS, here.length > 0 && there.length > 0 ? shapeOf([...here, ...there]) : ANY],
  ]);
}

/** The value with masks for what differs between two runs, or looks as if it will. */
export function maskValue(a: Json, b: Json, masking: ValueMasking, path: JsonPath = []): Json {
  if (jsonType(a) !== jsonType(b) || (path.length > 0 && masking.ignores(path))) return ANY;
  if (Array.isArray(a))
    return maskList(a, b as Json[], (x, y, index) => maskValue(x, y, masking, [...path, index]));
  if (isObject(a)) return maskObject(a, b as JsonObject, masking, path);

  const wasSent = () => [...leaves(masking.input)].some(({ value }) => value === a);
  const isCounted =
    masking.byShape && masking.makesIds && namesAnId(path) && /^[\w-]*\d$/.test(String(a)) && !wasSent();
  if (typeof a === 'string') {
    const text = isCounted ? MASK.id : maskText(a, b as string, masking);
    if (!hasMask(text)) return digested(text);
    return text.length > LONGEST_MASKED_TEXT ? MASK.text : text;
  }
  if (typeof a === 'boolean') return a === b ? a : BOOLEAN;
  // Two measurements can agree by luck.
  const isMeasured = says(String(path.at(-1)), 'measurements');
  return a !== null && (a !== b || isCounted || isMeasured || isEpoch(a)) ? NUMBER : a;
}
