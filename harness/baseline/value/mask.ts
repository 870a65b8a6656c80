import { stringify } from 'safe-stable-stringify';
import { isEpoch, isThisYear } from '../../meaning/dates.js';
import { isOpaqueId, namesAnId } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import {
  anyRow,
  formatPath,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  jsonType,
  type Leaf,
  leaves,
} from '../../util/json.js';
import { groupBy } from '../../util/lists.js';
import type { Masking } from '../text/mask-by-shape.js';
import { maskText } from '../text/mask-differences.js';
import { hasMask, MASK } from '../text/tokens.js';
import { compareValue } from './compare.js';
import { ANY, BOOLEAN, digested, ITEMS_VARY, NUMBER, OTHER_KEYS } from './marks.js';
import { maskList } from './mask-list.js';
import { shapeOf } from './shape.js';

export interface ValueMasking extends Masking {
  ignores: (path: JsonPath) => boolean;
  /** The call may have made new things, with ids from a counter. */
  makesIds: boolean;
}

/** A mask that stands in one row of a list, for a value that varied or will. */
interface Varying {
  field: string;
  mask: Json;
  /** How many rows must have it before it counts for all. A switch agrees by luck half of the time. */
  needed: number;
}

interface Walk extends ValueMasking {
  varying: Varying[];
  rows: number;
  /** Whether a key has a part that will vary. The rows of a list repeat their keys, so each is judged once. */
  keyVaries: (key: string) => boolean;
}

const fieldAt = (path: JsonPath) => anyRow(formatPath(path));

function maskObject(a: JsonObject, b: JsonObject, walk: Walk, path: JsonPath): Json {
  const isLasting = (key: string) => Object.hasOwn(a, key) && Object.hasOwn(b, key) && !walk.keyVaries(key);
  const fields = Object.keys(a)
    .filter(isLasting)
    .sort()
    .map((key): [string, Json] => [key, maskPart(a[key] as Json, b[key] as Json, walk, [...path, key])]);
  const [here = [], there = []] = [a, b].map((object) =>
    Object.entries(object).flatMap(([key, value]) => (isLasting(key) ? [] : [value])),
  );
  if (here.length + there.length === 0) return Object.fromEntries(fields);
  return Object.fromEntries([
    ...fields,
    [OTHER_KEYS, here.length > 0 && there.length > 0 ? shapeOf([...here, ...there]) : ANY],
  ]);
}

function maskLeaf(a: Leaf['value'], b: Json, masking: ValueMasking, path: JsonPath): Json {
  const wasSent = () => [...leaves(masking.input)].some(({ value }) => value === a);
  const isCounted =
    masking.byShape && masking.makesIds && namesAnId(path) && /^[\w-]*\d$/.test(String(a)) && !wasSent();
  if (typeof a === 'string') {
    const text = isCounted ? MASK.id : maskText(a, b as string, masking);
    // A digest can hold no mask.
    return hasMask(text) ? text : digested(text);
  }
  if (typeof a !== 'number') return a === b ? a : BOOLEAN;
  // Two measurements can agree by luck.
  const followsClock =
    says(String(path.at(-1)), 'measurements') || isEpoch(a) || (isThisYear(String(a)) && !wasSent());
  return a !== b || isCounted || followsClock ? NUMBER : a;
}

function maskPart(a: Json, b: Json, walk: Walk, path: JsonPath): Json {
  if (path.length > 0 && walk.ignores(path)) return ANY;
  if (isObject(a) && isObject(b)) return maskObject(a, b, walk, path);
  const inRows = Array.isArray(a) && { ...walk, rows: walk.rows * a.length };
  const mask =
    jsonType(a) !== jsonType(b)
      ? ANY
      : inRows
        ? maskList(a, b as Json[], (x, y, index) => maskPart(x, y, inRows, [...path, index]))
        : maskLeaf(a as Leaf['value'], b, walk, path);
  const varies = Array.isArray(mask)
    ? mask[0] === ITEMS_VARY
    : a !== b || (mask !== a && typeof a === 'string' && isOpaqueId(a));
  if (varies && walk.rows > 1)
    walk.varying.push({ field: fieldAt(path), mask, needed: mask === BOOLEAN && walk.rows <= 4 ? 1 : 2 });
  return mask;
}

/** A field that varies in several rows agrees in the others by luck, so its mask stands there too. */
function inAllRows(value: Json, masks: Map<string, Varying[]>, input: JsonObject, path: JsonPath = []): Json {
  if (typeof value === 'string' && hasMask(value)) return value;
  const fits = ({ mask }: Varying) =>
    compareValue(mask, value, { input, ordered: false, ignores: () => false }).length === 0;
  const fitting = masks.get(fieldAt(path))?.find(fits);
  if (fitting || typeof value !== 'object' || value === null) return fitting ? fitting.mask : value;
  const within = (key: string | number, item: Json) => inAllRows(item, masks, input, [...path, key]);
  return Array.isArray(value)
    ? value.map((row, index) => within(index, row))
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, within(key, item)]));
}

/** The value with masks for what differs between two runs, or looks as if it will. */
export function maskValue(a: Json, b: Json, masking: ValueMasking): Json {
  const varying: Varying[] = [];
  const keys = new Map<string, boolean>();
  const keyVaries = (key: string) => {
    if (!keys.has(key)) keys.set(key, hasMask(maskText(key, key, { ...masking, isTimeless: true })));
    return keys.get(key) === true;
  };
  const masked = maskPart(a, b, { ...masking, varying, rows: 1, keyVaries }, []);
  const common = [...groupBy(varying, ({ field, mask }) => stringify([field, mask])).values()].flatMap(
    (all) => (all[0] && all.length >= all[0].needed ? all[0] : []),
  );
  return common.length > 0
    ? inAllRows(
        masked,
        groupBy(common, ({ field }) => field),
        masking.input,
      )
    : masked;
}
