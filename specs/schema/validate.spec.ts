import { expect, test } from '@playwright/test';
import { schemaFault, validate } from '../../harness/schema/validate.js';

const field = (x, more = {}) => ({ type: 'object', properties: { x }, ...more });
const messages = (schema, value) => validate(schema, value).map(({ message }) => message);
const tagged = (kind, key) => ({
  type: 'object',
  properties: { kind: { const: kind }, [key]: { type: 'number' } },
  required: ['kind', key],
});
const shape = { oneOf: [tagged('circle', 'radius'), tagged('square', 'side')] };
const select = { type: 'string', anyOf: [{ const: 'S', title: 'Small' }, { const: 'M' }], enum: ['S', 'M'] };

// biome-ignore format: a table
const REJECTED = [
  [select, 'XL', 'x must be one of "S", "M", but is "XL".'],
  [select, 4, 'x must be one of "S", "M", but is 4.'],
  [{ type: 'integer', minimum: 1, maximum: 9 }, 10, 'x must be from 1 to 9, but is 10.'],
  [{ type: 'integer' }, '3', 'x must be an integer, but is "3".'],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, 1, 'x must be a string or null, but is 1.'],
  [{ anyOf: [{ type: 'string', minLength: 2 }, { type: 'null' }] }, 'a', 'x must have at least 2 characters, but is "a".'],
  [shape, { kind: 'square', side: 'big' }, 'x.side must be a number, but is "big".'],
  [shape, { kind: 'star' }, 'x.kind must be one of "circle", "square", but is "star".'],
  [{ anyOf: [{ required: ['call'] }, { required: ['see'] }] }, {}, 'x must have one of the keys "call", "see".'],
  [{ oneOf: [{ type: 'number' }, { minimum: 0 }] }, 1, 'x must match exactly one alternative, but matches several.'],
  [{ properties: { size: select }, required: ['size'] }, {}, 'x.size is required: one of "S", "M".'],
  [{ required: ['constructor'] }, {}, 'x.constructor is required.'],
  [{ properties: { query: {} }, additionalProperties: false }, { qeury: 1 }, 'x.qeury is not a known key. Did you mean "query"?'],
  [{ properties: { query: {} }, additionalProperties: false }, { limit: 1 }, 'x.limit is not a known key. The keys are "query".'],
  [{ propertyNames: { enum: ['alpha', 'beta'] } }, { alpah: 1 }, 'x.alpah is not a known key. Did you mean "alpha"?'],
  [{ items: { format: 'date' } }, ['soon'], 'x[0] must be in the format "date" (such as "2030-01-31"), but is "soon".'],
  [{ format: '^#[0-9a-f]{6}$' }, 'red', 'x must match /^#[0-9a-f]{6}$/, but is "red".'],
  [{ format: 'time' }, '25:00', 'x must be in the format "time" (such as "12:30"), but is "25:00".'],
  [{ multipleOf: 0.01 }, 19.995, 'x must be a multiple of 0.01, but is 19.995.'],
  [{ multipleOf: 1e9 }, 1, 'x must be a multiple of 1000000000, but is 1.'],
  [{ minimum: 0, exclusiveMinimum: true }, 0, 'x must be more than 0, but is 0.'],
  [{ items: [{ type: 'string' }], additionalItems: false }, ['a', 'b'], 'x must have at most 1 item, but is ["a","b"].'],
  [{ anyOf: [], enum: [] }, 'a', 'x must be left out (it has no options), but is "a".'],
];

test('a rejected value gets one message, which names the field and what is allowed', () => {
  for (const [schema, x, message] of REJECTED) expect.soft(messages(field(schema), { x })).toEqual([message]);
});

test('a problem has the path of its field', () => {
  const schema = field({ items: { required: ['id'], properties: { 'a/0': { type: 'string' } } } });
  expect(validate(schema, { x: [{ 'a/0': 1 }] }).map(({ path }) => path)).toEqual([
    ['x', 0, 'id'],
    ['x', 0, 'a/0'],
  ]);
});

test('schemas that trip a plain ajv compile, accept and reject', () => {
  const text = { type: 'string' };
  const cases = [
    [field({ ...text, format: 'time' }), '12:30'],
    [field({ ...text, format: '^([01][0-9]|2[0-3]):[0-5][0-9]$' }), '12:30'],
    [field({ type: 'number', multipleOf: 0.01 }), 19.99],
    [field({ type: 'number', multipleOf: 0.01 }), 123456789012.34],
    [field({ ...text, format: 'phone', 'x-widget': 'dial' }), 'any'],
    [field({ ...text, pattern: '^\\d\\-\\d$' }), '1-2'],
    [field({ ...text, pattern: '^\\p{L}+$' }), '한글'],
    [field({ ...text, nullable: true }), null],
    [field(text, { $schema: 'http://json-schema.org/draft-07/schema#', $id: 'input' }), 'a'],
    [
      field(
        { ...text, $id: 'input' },
        { $schema: 'https://json-schema.org/draft/2020-12/schema', $id: 'input' },
      ),
      'a',
    ],
    [field({ $ref: '#name' }, { $defs: { a: { ...text, $anchor: 'name' } } }), 'a'],
    [field(text, { $async: true, id: 'old' }), 'a'],
  ];
  for (const [schema, x] of cases) {
    expect.soft(schemaFault(schema)).toBeNull();
    expect.soft(messages(schema, { x })).toEqual([]);
    expect.soft(messages(schema, { x: [] }), JSON.stringify(schema)).toHaveLength(1);
  }
});

test('a schema that does not compile has a fault, and rejects nothing', () => {
  const faults = [
    [field({ type: 'text' }), /text/],
    [field('string'), /#\/properties\/x must be a schema object/],
    [field({ type: 'string', required: true }), /required/],
    [field({ pattern: '(' }), /regular expression/],
    [field({ $ref: '#/$defs/gone' }), /#\/\$defs\/gone/],
  ];
  for (const [schema, fault] of faults) {
    expect.soft(schemaFault(schema)).toMatch(fault);
    expect.soft(validate(schema, { x: 1 })).toEqual([]);
  }
  expect([schemaFault(null), validate(null, 1)]).toEqual([null, []]);
});

test('a recursive schema validates, but endless work is refused', () => {
  expect(messages(field({ $ref: '#' }), { x: { x: 1 } })).toEqual(['x.x must be an object, but is 1.']);

  const deep = (wrap) => Array.from({ length: 5000 }).reduce(wrap, {});
  const endless = [
    [field({ pattern: '^(a+)+$' }), { x: `${'a'.repeat(50)}!` }, /backtracks/],
    [{ allOf: [{ $ref: '#' }] }, {}, /leads back to itself/],
    [deep((inner) => field(inner)), {}, /schema is nested deeper/],
    [field({}), deep((x) => ({ x })), /value is nested deeper/],
  ];
  for (const [schema, value, reason] of endless) {
    const refusal = { name: 'HarnessError', message: expect.stringMatching(reason) };
    expect(() => validate(schema, value)).toThrow(expect.objectContaining(refusal));
  }
});
