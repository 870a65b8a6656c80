import { readFileSync } from 'node:fs';
import {
  baselineText,
  readBaseline,
  requireReplaceable,
  writeBaseline,
} from '../../harness/baseline/format/file.js';
import { BASELINE_RULES } from '../../harness/baseline/rules/index.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';

const read = (path) => readFileSync(ROOT + path, 'utf8');
/** As format version 1 was first written. Every later release must open it whole. */
const VERSION_1 = read('specs/baseline/version-1.json');

for (const name of ['version-1.json', 'shop-by-7a65bc3.json', 'shop-by-308b642.json']) {
  test(`${name} opens whole, also with a BOM and CRLF, and is written again as it was read`, ({ folder }) => {
    const text = read(`specs/baseline/${name}`);
    folder.write({ 'a.json': text, 'b.json': `\ufeff${text.replaceAll('\n', '\r\n')}` });
    const baseline = readBaseline(folder.file('a.json'));
    const { version, ...held } = JSON.parse(text);
    // A write's named fields take another form, and released.spec.ts holds a site to them.
    for (const write of held.journeys.flatMap(({ steps }) => steps.flatMap(({ did }) => did.writes ?? [])))
      delete write.fields;
    expect(baseline).toMatchObject({ ...held, version: 3 });
    expect(baseline.journeys[0].migratedFrom).toBe(version);
    expect(readBaseline(folder.file('b.json'))).toEqual(baseline);
    folder.write({ 'c.json': baselineText(baseline) });
    expect(readBaseline(folder.file('c.json'))).toEqual(baseline);
  });
}

const DAMAGE = {
  'is damaged': VERSION_1.slice(0, 500),
  'merge conflict': VERSION_1.replace('\n', '\n<<<<<<< HEAD\n'),
  'format version 4, and this release reads up to 3': '{"version": 4, "steps": []}',
  'journeys must have at least 1': '{"version": 1, "tools": {}, "journeys": []}',
  'names the tool "gone"':
    '{"version": 1, "tools": {}, "journeys": [{"name": "a", "tools": ["gone"], "steps": []}]}',
  'is not a baseline': '[]',
};
for (const [message, text] of Object.entries(DAMAGE)) {
  test(`a bad baseline is refused: ${message}`, ({ folder }) => {
    folder.write({ 'b.json': text });
    expect(() => readBaseline(folder.file('b.json'))).toThrow(message);
  });
}

test('a damaged baseline may be recorded over, but no other file', ({ folder }) => {
  folder.write({
    'cut.json': VERSION_1.slice(0, 50),
    'package.json': '{"name":"shop"}',
    's.yaml': 'scenarios:',
  });
  for (const name of ['cut.json', 'new.json'])
    expect(() => requireReplaceable(folder.file(name))).not.toThrow();
  for (const name of ['package.json', 's.yaml'])
    expect(() => requireReplaceable(folder.file(name))).toThrow('is not a baseline, and was left as it is');
});

test('a baseline that could not be read again is not written', ({ folder }) => {
  folder.write({ 'b.json': VERSION_1 });
  const huge = JSON.parse(VERSION_1);
  huge.journeys[0].steps[0].did.value = Array(6000).fill('x'.repeat(4000));
  expect(() => writeBaseline(folder.file('b.json'), huge)).toThrow('larger than the limit');
  expect(readFileSync(folder.file('b.json'), 'utf8')).toBe(VERSION_1);
});

test("the config's schema lists every kind of change", () => {
  expect(JSON.parse(read('schemas/config.json')).definitions.kind.enum.sort()).toEqual(
    BASELINE_RULES.map(({ id }) => id).sort(),
  );
});
