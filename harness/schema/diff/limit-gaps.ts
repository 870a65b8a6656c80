import type { Json, JsonObject } from '../../util/json.js';
import { inBoth } from '../../util/lists.js';
import { isMultiple } from '../compile.js';
import { FORMAT_EXAMPLES } from '../wording.js';
import { beyond, boundOf, isInteger, isWhole, isWithin, type Limit, limitsOf, stepsOf } from './bounds.js';
import { areDisjoint } from './children.js';
import { fingerprint } from './fingerprint.js';
import { filter, type Gap } from './gap.js';
import type { Shape } from './slot.js';
import { valuesOf } from './values.js';

/** Keywords that are not reasoned about: they are safe only when unchanged. Each lists the siblings that it depends on. */
const OPAQUE: Record<string, { type?: Shape['type']; siblings?: string[] | 'all' }> = {
  pattern: { type: 'string' },
  format: { type: 'string' },
  uniqueItems: { type: 'array' },
  contains: { type: 'array', siblings: ['minContains', 'maxContains'] },
  unevaluatedItems: { type: 'array', siblings: 'all' },
  dependentRequired: { type: 'object' },
  dependentSchemas: { type: 'object' },
  propertyNames: { type: 'object' },
  patternProperties: { type: 'object', siblings: ['additionalProperties'] },
  unevaluatedProperties: { type: 'object', siblings: 'all' },
  if: { siblings: ['then', 'else'] },
  not: {},
  oneOf: {},
};

/** The limits of the counterpart that the shape's values may break. */
export function limitGaps(shape: Shape, counterpart: Shape): Gap[] {
  return [
    ...boundGaps(shape, counterpart),
    ...stepGaps(shape, counterpart),
    ...opaqueGaps(shape, counterpart),
  ];
}

function gap(
  source: Shape,
  counterpart: Shape,
  limit: Limit,
  looser?: Limit,
  rule: JsonObject = { [limit.keyword]: limit.value },
): Gap {
  const breaks = (value: Json) => !counterpart.tree.slot([rule]).accepts(value);
  return { rule: 'limit', limit, looser, path: [], counterexamples: () => filter(valuesOf(source), breaks) };
}

function boundGaps(shape: Shape, counterpart: Shape): Gap[] {
  return (['low', 'high'] as const).flatMap((end) => {
    const [ours, theirs] = [boundOf(shape, end), boundOf(counterpart, end)];
    if (!theirs || (ours && isWithin(ours, theirs, end))) return [];
    return [gap(beyond(shape, theirs, end), counterpart, theirs, ours)];
  });
}

function stepGaps(shape: Shape, counterpart: Shape): Gap[] {
  if (shape.type !== 'number') return [];
  const [looser] = limitsOf(shape, 'multipleOf');
  const gaps = limitsOf(counterpart, 'multipleOf')
    .filter(({ value }) => !stepsOf(shape).some((step) => isMultiple(step, Number(value))))
    .map((limit) => gap(shape, counterpart, limit, looser));
  if (isInteger(counterpart) && !isWhole(shape))
    gaps.push(gap(shape, counterpart, { keyword: 'type', value: 'integer' }));
  // OpenAPI's `int32` is a format of numbers.
  const formats = limitsOf(shape, 'format').map(({ value }) => value);
  const added = limitsOf(counterpart, 'format').filter(({ value }) => !formats.includes(value));
  return [...gaps, ...added.map((limit) => gap(shape, counterpart, limit))];
}

function opaqueGaps(shape: Shape, counterpart: Shape): Gap[] {
  const ours = opaqueLimits(shape);
  return opaqueLimits(counterpart)
    .filter(({ print }) => !ours.some((own) => own.print === print))
    .filter(({ keyword, value }) => !isRedundant(keyword, value, counterpart))
    .map((limit) => {
      const looser = ours.find(({ keyword }) => keyword === limit.keyword);
      const spellsOutFormat =
        limit.keyword === 'pattern' && !looser && fitsKeptFormat(limit.rule, shape, counterpart);
      return { ...gap(shape, counterpart, limit, looser, limit.rule), spellsOutFormat };
    });
}

/** Whether the rule accepts the usual value of a format that both shapes have. */
function fitsKeptFormat(rule: JsonObject, shape: Shape, counterpart: Shape): boolean {
  const [ours, theirs] = [shape, counterpart].map((one) =>
    limitsOf(one, 'format').map(({ value }) => value as string),
  );
  const examples = inBoth(ours, theirs).flatMap((format) => FORMAT_EXAMPLES.get(format) ?? []);
  return examples.some((example) => counterpart.tree.slot([rule]).accepts(example));
}

function opaqueLimits({ parts, type, tree }: Shape) {
  return Object.entries(OPAQUE).flatMap(([keyword, { type: only = type, siblings = [] }]) =>
    parts.flatMap((part) => {
      const value = part[keyword];
      if (value === undefined || only !== type) return [];
      const kept = Object.entries(part).filter(
        ([key]) => key === keyword || siblings === 'all' || siblings.includes(key),
      );
      const rule = Object.fromEntries(kept);
      return [{ keyword, value, rule, print: fingerprint(rule, tree.root) }];
    }),
  );
}

/** Whether the keyword asks nothing more of the shape. */
function isRedundant(keyword: string, value: Json, shape: Shape): boolean {
  if (keyword === 'uniqueItems') return value === false;
  if (keyword === 'propertyNames')
    return fingerprint({ allOf: [value] }, {}) === fingerprint({ allOf: [{ type: 'string' }] }, {});
  if (keyword !== 'oneOf' || !Array.isArray(value)) return false;
  // The shape is one of the branches, so `oneOf` holds if it can match no other.
  const others = value.filter((branch) => !shape.parts.includes(branch as JsonObject));
  const overlaps = (branch: Json) =>
    shape.tree.slot([branch]).shapes.some((other) => !areDisjoint(shape, other));
  return others.length === value.length - 1 && !others.some(overlaps);
}
