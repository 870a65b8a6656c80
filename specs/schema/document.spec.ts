import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readDocument } from '../../harness/schema/document.js';

const SCHEMA = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    shared: true,
    steps: { type: 'array', items: { properties: { call: { type: 'string' } }, required: ['call'] } },
  },
  additionalProperties: false,
};

function read(text, schema = SCHEMA) {
  const file = test.info().outputPath('my file.yaml');
  writeFileSync(file, text);
  return readDocument(file, schema);
}

test('files are read as people save them', () => {
  expect(read('\ufeffname: 주문 🛒\r\nsteps: []\r\n').value).toEqual({ name: '주문 🛒', steps: [] });
  expect(read('{\n\t"name": "tabs",\n\t"steps": [\n\t\t{"call": "a"}\n\t]\n}').value.steps).toEqual([
    { call: 'a' },
  ]);
  expect(read('name: 2030-01-31\nshared: &a {call: no}\nsteps:\n  - <<: *a').value).toEqual({
    name: '2030-01-31',
    shared: { call: 'no' },
    steps: [{ call: 'no' }],
  });
  expect(read('# nothing yet\n').value).toEqual({});
});

test('an empty file that needs a key says that it is empty', () => {
  expect(() => read('\n', { ...SCHEMA, required: ['name'] })).toThrow(
    'The file is empty, and name is required',
  );
});

test('a fault names its line and its cause', () => {
  const laughs = Array.from(
    { length: 9 },
    (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join()}]`,
  );
  const faults = [
    ['name: a\nstep: []', ':2: step is not a known key. Did you mean "steps"?'],
    ['steps:\n  - call: a\n  - see: b', ':3: steps[1].call is required: a string.'],
    ['{\n  "name": "a",\n  "steps": 4\n}', ':3: steps must be an array, but is 4.'],
    ['name: a\nname: b', ':2: This key appears twice.'],
    ['steps:\n\t- call: a', ':2: This line is indented with a tab.'],
    ['name: a\n---\nname: b', ':2: A second document starts here.'],
    ['```yaml\nname: a\n```\n', ':1: This line is a Markdown code fence.'],
    ['// Ours\n{\n  "name": "a"\n}', ':1: This is a JavaScript comment.'],
    ['{\n  "name": "a" /* ours */,\n  "steps": []\n}', ':2: This is a JavaScript comment.'],
    ['# Ours\rname: a\rsteps: []\r', ':1: Its lines end in a bare carriage return.'],
    ['name: a\nshared: *gone', ':2: Unresolved alias'],
    ['name: !!js/function a', ':1: Unresolved tag'],
    [['a0: &a0 [x]', ...laughs].join('\n'), 'Aliases expand past the limit of 1000.'],
    ['shared: &loop [*loop]', 'nested deeper than the limit'],
    [`shared: ${'['.repeat(150)}${']'.repeat(150)}`, 'nested deeper than the limit'],
    [`shared: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'nested deeper than the limit'],
  ];
  for (const [text, message] of faults) {
    const refusal = { name: 'HarnessError', message: expect.stringContaining(message) };
    expect.soft(() => read(text)).toThrow(expect.objectContaining(refusal));
  }
});

test('a later check can point at a line, through an alias too', () => {
  const { errorAt } = read('shared: &a\n  note: x\n  call: a\nsteps:\n  - *a\n');
  expect(errorAt(['steps', 0, 'call'], 'No such tool.').message).toMatch(/my file\.yaml:3: No such tool\.$/);
});
