import { expect, test } from '@playwright/test';
import { quotedExamples } from '../../harness/schema/examples.js';
import { inferSchema } from '../../harness/schema/infer.js';
import { sample } from '../../harness/schema/sample.js';
import { validate } from '../../harness/schema/validate.js';
import { allowedValues, resolve } from '../../harness/schema/walk.js';

const root = {
  type: 'object',
  properties: {
    at: { type: 'string', format: '^([01][0-9]|2[0-3]):[0-5][0-9]$' },
    day: { type: 'string', format: 'date' },
    price: { type: 'number', minimum: 1, maximum: 5, multipleOf: 0.01 },
    size: { $ref: '#/$defs/a~1size', description: 'Of the mug' },
    next: { $ref: '#' },
  },
  required: ['at', 'day', 'price', 'size'],
  $defs: { 'a/size': { oneOf: [{ const: 'S' }, { enum: ['M', 'L'] }], description: 'Any size' } },
};

test('a sample is valid, holds only declared keys, and follows its seed', () => {
  const samples = [1, 2, 3].map((seed) => sample(root, seed));
  for (const value of samples) {
    expect(validate({ ...root, additionalProperties: false }, value ?? null)).toEqual([]);
  }
  expect(sample(root, 1)).toEqual(samples[0]);
  expect(samples[1]).not.toEqual(samples[0]);
  expect(['S', 'M', 'L']).toContain(sample(root.properties.size, 1, root));
});

test('a schema that cannot be met has no sample', () => {
  const impossible = [
    { type: 'integer', minimum: 2, maximum: 1 },
    { type: 'text' },
    { allOf: [{ $ref: '#' }] },
  ];
  expect(impossible.map((schema) => sample(schema, 1))).toEqual([undefined, undefined, undefined]);
});

test('options are read through $refs and unions', () => {
  const size = resolve(root.properties.size, root);
  expect([size.description, allowedValues(size)]).toEqual(['Of the mug', ['S', 'M', 'L']]);
  expect(allowedValues({ anyOf: [{ const: 'a' }, { type: 'string' }] })).toBeNull();
  const loop = { $ref: '#' };
  expect(resolve(loop, loop)).toEqual(loop);
});

test('examples are read from prose, and prose is not taken for an example', () => {
  const cases = {
    "The time, e.g. '7:30 PM'.": ['7:30 PM'],
    'A city (e.g., Paris, New York, etc.)': ['Paris', 'New York'],
    'A word such as "x", “y” or `z`.': ['x', 'y', 'z'],
    'A limit, for example 12.': ['12'],
    "A name. Example: 'O'Brien' for a surname": ["O'Brien"],
    'An index or a name (e.g. 0, 1, "mug")': ['0', '1', 'mug'],
    'The day (e.g. 2030-01-31)': ['2030-01-31'],
    'Store rules (e.g., local pickup categories).': [],
    'Filters such as price and colour.': [],
    'For example, to fly early you would use `[540, 1020]`.': [],
    'A wait, for example 12 hours.': [],
    'A wait (e.g. 2 or 3 days)': [],
    'In cents (e.g. "$1.50" becomes 150)': [],
    "An airport code (e.g. 'Paris' -> 'PAR')": [],
    'Do not use words such as "tomorrow".': [],
    'A budget, e.g. 1,000': [],
    'The "name" field': [],
  };
  for (const [description, examples] of Object.entries(cases)) {
    expect.soft(quotedExamples(description), description).toEqual(examples);
  }
});

test('an inferred schema requires what every value has', () => {
  const values = [
    { id: 1, tags: [], note: null },
    { id: 2.5, tags: ['a'], note: 'b', gift: true },
  ];
  expect(inferSchema(values)).toEqual({
    type: 'object',
    properties: {
      id: { type: 'number' },
      tags: { type: 'array', items: { type: 'string' } },
      note: { anyOf: [{ type: 'null' }, { type: 'string' }] },
      gift: { type: 'boolean' },
    },
    required: ['id', 'tags', 'note'],
  });
  expect(inferSchema([])).toEqual({});
});
