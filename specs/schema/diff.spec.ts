import { expect, test } from '@playwright/test';
import { diffSchemas } from '../../harness/schema/diff/index.js';
import { validate } from '../../harness/schema/validate.js';

const object = (properties, required = [], more = {}) => ({ type: 'object', properties, required, ...more });
const field = (schema) => object({ x: schema });
const string = { type: 'string' };
const number = { type: 'number' };
const select = (...options) => ({
  type: 'string',
  anyOf: options.map((value) => ({ type: 'string', const: value, title: `Pick ${value}` })),
  enum: options,
});
const card = object({ kind: { const: 'card' }, number: string }, ['kind', 'number']);
const cash = object({ kind: { const: 'cash' }, change: number }, ['kind']);
const tree = (name) => ({
  ...object({ root: { $ref: '#/$defs/node' } }),
  $defs: { node: object({ name, children: { type: 'array', items: { $ref: '#/$defs/node' } } }, ['name']) },
});
const told = (before, after) => diffSchemas(before, after).map(({ kind, message }) => `${kind}: ${message}`);

// biome-ignore format: a table
const NARROWED = [
  [select('S', 'M', 'L'), select('S', 'M'), 'x no longer accepts "L".', 'L'],
  [string, number, 'x must now be a number. It could be a string before.', 'example'],
  [{ type: 'boolean' }, string, 'x must now be a string. It could be true or false before.', true],
  [string, { enum: ['a', 'b'] }, 'x must now be one of "a", "b". It could be a string before.', 'example'],
  [{ type: ['string', 'null'] }, string, 'x no longer accepts null.', null],
  [number, { type: 'integer' }, 'x must now be an integer.', 0.5],
  [{ ...number, maximum: 10 }, { ...number, maximum: 5 }, 'x must now be at most 5. It had to be at most 10 before.', 6],
  [{ ...number, minimum: 0 }, { ...number, exclusiveMinimum: 0 }, 'x must now be more than 0. It had to be at least 0 before.', 0],
  [{ ...number, multipleOf: 5 }, { ...number, multipleOf: 10 }, 'x must now be a multiple of 10. It had to be a multiple of 5 before.', 5],
  [{ type: 'integer', minimum: 1, maximum: 4 }, { enum: [1, 2, 4] }, 'x no longer accepts 3.', 3],
  [string, { ...string, minLength: 1 }, 'x must now have at least 1 character.', ''],
  [string, { ...string, maxLength: 9 }, 'x must now have at most 9 characters.', 'exampleexa'],
  [{ ...string, format: 'email' }, { ...string, format: 'email', maxLength: 16 }, 'x must now have at most 16 characters.', 'aaada@example.com'],
  [{ ...string, description: 'e.g. "Paris"' }, { ...string, description: 'e.g. "Paris"', pattern: '^[A-Z]{3}$' }, 'x must now match /^[A-Z]{3}$/.', 'Paris'],
  [string, { ...string, format: 'date' }, 'x must now be in the format "date" (such as "2030-01-31").', 'example'],
  [{ ...string, format: '^\\d\\d:\\d\\d$' }, { ...string, format: '^\\d\\d:00$' }, 'x must now match /^\\d\\d:00$/. It had to match /^\\d\\d:\\d\\d$/ before.', '12:30'],
  [{ type: 'array', items: number }, { type: 'array', items: number, maxItems: 2 }, 'x must now have at most 2 items.', [1, 1, 1]],
  [{ type: 'array', items: number }, { type: 'array', items: number, uniqueItems: true }, 'x must now have no repeated items.', [1, 1]],
  [{ type: 'array', items: select('a', 'b') }, { type: 'array', items: select('a') }, 'x[0] no longer accepts "b".', ['b']],
  [{ type: 'array', items: [string, number] }, { type: 'array', prefixItems: [string, { ...number, minimum: 2 }] }, 'x[1] must now be at least 2.', ['example', 1]],
  [object({ zip: string }), object({ zip: string }, ['zip']), 'x.zip is now required.', {}],
  [object({}), object({}, [], { additionalProperties: false }), 'x no longer accepts keys that it does not declare.', { extra: 'example' }],
  [{ type: 'object', additionalProperties: number }, { type: 'object', additionalProperties: { ...number, minimum: 0 } }, 'x["*"] must now be at least 0.', { extra: -1 }],
  [{ oneOf: [card, cash] }, cash, 'x.kind no longer accepts "card".', { kind: 'card', number: 'example' }],
  [{ anyOf: [number, { type: 'integer' }] }, { oneOf: [number, { type: 'integer' }] }, 'x must now match exactly one of its alternatives.', 1],
  [{ allOf: [number, { minimum: 1 }] }, { allOf: [number, { minimum: 1 }, { maximum: 3 }] }, 'x must now be at most 3.', 4],
  [number, { ...number, not: { const: 0 } }, 'x must now not match {"const":0}.', 0],
  [object({ a: number, b: number }), object({ a: number, b: number }, [], { dependencies: { a: ['b'] } }), 'x must now satisfy {"dependentRequired":{"a":["b"]}}.', { a: 1 }],
];

test('a narrowed input is told in words, with a small witness', () => {
  for (const [before, after, message, x] of NARROWED) {
    expect
      .soft(diffSchemas(field(before), field(after)))
      .toEqual([{ kind: 'input-narrowed', message, path: expect.stringMatching(/^x/), witness: { x } }]);
    expect.soft(validate(field(before), { x }), message).toEqual([]);
    expect.soft(validate(field(after), { x }), message).not.toEqual([]);
  }
});

test('the same changes in reverse are safe', () => {
  // Whether one pattern includes another is not reasoned about.
  for (const [after, before, message] of NARROWED.filter(
    ([, , text]) => !/It had to match|a (number|string)\. It/.test(text),
  )) {
    const kinds = diffSchemas(field(before), field(after)).map(({ kind }) => kind);
    expect.soft(kinds, message).toEqual(['input-widened']);
  }
});

// biome-ignore format: a table
const EQUIVALENT = {
  'enum and const union': [field({ enum: ['a', 'b'] }), field({ oneOf: [{ const: 'b', title: 'B' }, { const: 'a' }] })],
  'option titles': [field(select('a')), field({ ...select('a'), anyOf: [{ const: 'a', title: 'Other' }] })],
  'a placeholder option': [field(select('', 'a', 'b')), field(select('b', 'a'))],
  'an extracted $ref': [field({ ...string, description: 'Who' }), { ...field({ $ref: '#/definitions/who' }), definitions: { who: { ...string, description: 'Who' } } }],
  order: [object({ a: string, b: number }, ['a', 'b']), object({ b: number, a: string }, ['b', 'a'])],
  'a list of one type': [field(string), field({ type: ['string'] })],
  'ways to allow null': [field({ ...string, nullable: true }), field({ anyOf: [{ type: 'null' }, string] })],
  'no schema': [null, object({})],
  'no schema, closed': [null, object({}, [], { additionalProperties: false })],
  'bounds of integers': [field({ type: 'integer', exclusiveMinimum: 0 }), field({ ...number, multipleOf: 1, minimum: 1, maximum: Number.MAX_SAFE_INTEGER })],
  'a range and its members': [field({ type: 'integer', minimum: 1, maximum: 3 }), field({ enum: [3, 2, 1] })],
  'a split object': [object({ a: string, b: number }, ['a']), { allOf: [object({ a: string }, ['a']), object({ b: number })] }],
  'a tagged union': [field({ anyOf: [card, cash] }), field({ oneOf: [cash, card] })],
  drafts: [{ ...tree(string), $schema: 'http://json-schema.org/draft-07/schema#' }, tree({ ...string, minLength: 0 })],
};

test('an equivalent rewrite is no change, in either direction', () => {
  for (const [name, [before, after]] of Object.entries(EQUIVALENT)) {
    expect.soft([...told(before, after), ...told(after, before)], name).toEqual([]);
  }
});

test('a witness is a whole input, in which only the named parameter is at fault', () => {
  const order = (size, most) =>
    object({ size, count: { type: 'integer', maximum: most }, note: string }, ['size', 'count']);
  const differences = diffSchemas(order(select('S', 'M'), 9), order(select('M', 'L'), 3));
  expect(differences.map(({ message, witness }) => [message, witness])).toEqual([
    ['size no longer accepts "S".', { size: 'S', count: 1 }],
    ['count must now be at most 3. It had to be at most 9 before.', { size: 'M', count: 4 }],
    ['size now also accepts "L".', undefined],
  ]);
});

test('one option lost among a thousand is found', () => {
  const towns = Array.from({ length: 1000 }, (_, n) => `town ${n}`);
  expect(told(field(select(...towns)), field(select(...towns.slice(1))))).toEqual([
    'input-narrowed: x no longer accepts "town 0".',
  ]);
});

test('a change inside a recursive schema is told once', () => {
  expect(diffSchemas(tree(string), tree({ ...string, minLength: 1 }))).toContainEqual(
    expect.objectContaining({ path: 'root.name', witness: { root: { name: '' } } }),
  );
  expect(diffSchemas(tree(string), tree({ ...string, minLength: 1 }))).toHaveLength(1);
});

test('a new parameter is safe only when it is optional', () => {
  const closed = { additionalProperties: false };
  const added = ['parameter-added: There is a new optional parameter, x.'];
  expect(told(null, field(number))).toEqual(added);
  expect(told(object({}, [], closed), object({ x: number }, [], closed))).toEqual(added);
  expect(told(object({}, [], closed), object({ x: number }, ['x'], closed))).toEqual([
    'input-narrowed: There is a new required parameter, x.',
  ]);
  expect(
    told({ additionalProperties: string }, { ...field(number), additionalProperties: string }),
  ).toContain('input-narrowed: x must now be a number. It could be a string before.');
});

test('a removed parameter is breaking, with a witness when the schema rejects it', () => {
  const gone = { kind: 'parameter-removed', message: 'The parameter x is gone.', path: 'x' };
  expect(diffSchemas(field(string), null)).toEqual([gone]);
  const closed = { additionalProperties: false };
  expect(diffSchemas(object({ x: string }, ['x'], closed), object({}, [], closed))).toEqual([
    { ...gone, witness: { x: 'example' } },
  ]);
});

test('a renamed parameter is one change', () => {
  expect(diffSchemas(object({ q: string }, ['q']), object({ search: string }, ['search']))).toEqual([
    {
      kind: 'parameter-renamed',
      message: 'The parameter q is now called search.',
      path: 'q',
      before: 'q',
      after: 'search',
      witness: { q: 'example' },
    },
  ]);
  expect(
    told(object({ firstName: string, lastName: string }), object({ last_name: string, first_name: string })),
  ).toEqual([
    'parameter-renamed: The parameter firstName is now called first_name.',
    'parameter-renamed: The parameter lastName is now called last_name.',
  ]);
  expect(
    told(
      object({ coupon: { ...string, description: 'A code' } }),
      object({ note: { ...string, description: 'A wish' } }),
    ),
  ).toEqual([
    'parameter-removed: The parameter coupon is gone.',
    'parameter-added: There is a new optional parameter, note.',
  ]);
});

test('defaults and wording are compared at any depth', () => {
  const list = (more) => field({ type: 'array', items: object({ n: { ...number, ...more } }) });
  expect(
    told(list({ default: 1, description: 'How many' }), list({ default: 2, description: 'Count' })),
  ).toEqual([
    'default-changed: The default of x[0].n changed from 1 to 2.',
    'description-changed: The description of x[0].n changed.',
  ]);
  expect(told(list({ default: 1 }), list({}))).toEqual([
    'default-changed: x[0].n no longer has the default 1.',
  ]);
  expect(told(list({}), list({ default: 1 }))).toEqual([
    expect.stringMatching(/^schema-undecided: x\[0\].n now has the default 1/),
  ]);
});

test('what cannot be decided is said, never taken for safe', () => {
  const halves = Array.from({ length: 30 }, (_, n) => ({ anyOf: [{ minimum: n }, { maximum: -n }] }));
  const pairs = [
    [field({ ...string, pattern: '^[a-z]+$' }), field({ ...string, pattern: '^[a-zA-Z]+$' })],
    [field(string), field({ type: 'text' })],
    [field(string), field({ $ref: 'https://example.com/other.json' })],
    [field(string), { allOf: [{ $ref: '#' }] }],
    [field(number), field({ allOf: halves })],
  ];
  for (const [before, after] of pairs) {
    expect.soft(told(before, after)).toEqual([expect.stringMatching(/^schema-undecided/)]);
  }
});
