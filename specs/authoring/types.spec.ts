import { readFileSync } from 'node:fs';
import { ROOT, startNode } from '../support/cli.js';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

const PAGE = pageWith(
  `
  const annotations = { readOnlyHint: true };
  const takes = (properties, rest) => ({ inputSchema: { type: 'object', properties, ...rest } });
  tool('search', () => [{ id: 'a', price: 3, sale: true }, { id: 'b', price: 4 }], { annotations, ...takes({ sort: { enum: ['price', 'name'] } }) });
  tool('cart.add', () => 'Added.', takes({ id: { type: 'string' }, count: { type: 'integer' } }, { required: ['id'] }));
  tool('clear', () => 'Cleared.', { ...takes({}), outputSchema: { type: 'string' } });
  tool('plant', () => 1, takes({ tree: { $ref: '#/$defs/node' } }, {
    $defs: { node: { type: 'object', properties: { name: { type: 'string' }, children: { type: 'array', items: { $ref: '#/$defs/node' } } } } },
  }));
  tool('free', () => 1);
  tool('broken', () => 1, takes({ file: { $ref: 'package.json' } }));
  tool('odd', () => 1, { description: 'Ends */ a comment.', ...takes({
    'it\\'s': { type: 'string', tsType: 'not a type', title: 'Tools', description: '*/ neither /*' },
    pair: { type: 'array', items: [{ type: 'string' }, { type: 'number' }] },
    none: { enum: [] },
  }, { additionalProperties: { type: 'number' } }) });`,
  '<form toolname="book" tooldescription="Books."><select name="cabin"><option value="eco">Economy<option value="biz">Business</select></form>',
);

const RIGHT = [
  "const found = await webmcp.call('search', { sort: 'price' });",
  'const price: number = found.value[0].price;',
  "await webmcp.call('cart.add', { id: found.value[0].id, count: price });",
  "await webmcp.call('cart.add', { id: 7 }, { validate: false });",
  "(await webmcp.call('clear')).value.toUpperCase();",
  "await webmcp.call('plant', { tree: { children: [{ name: 'twig' }] } });",
  "await webmcp.call('free', { any: 'thing' });",
  "await webmcp.call('broken', { file: 1 });",
  "await webmcp.call('odd', { \"it's\": 'so', pair: ['a', 1], more: 2 });",
  "await webmcp.call('book', { cabin: 'biz' }, { submit: true });",
  "webmcp.stub('cart.add', ({ id }) => id.toUpperCase());",
  "await expect(webmcp).toHaveTool('search');",
  "await expect(webmcp).toPassAudit({ allow: 'write' });",
];
const WRONG = [
  "await webmcp.call('serch');",
  "await webmcp.call('search', { sort: 'date' });",
  "await webmcp.call('search', { srot: 'price' });",
  "await webmcp.call('cart.add');",
  "await webmcp.call('cart.add', { id: 7 });",
  "await webmcp.call('clear', { all: true });",
  "await webmcp.call('plant', { tree: { children: [{ name: 1 }] } });",
  "await webmcp.call('book', { cabin: 'Business' });",
  "(await webmcp.call('search')).value[0].cost;",
  "(await webmcp.call('search')).value[0].sale.valueOf();",
  "webmcp.stub('cart.add', ({ id }) => id.toFixed());",
  "await expect(webmcp).toHaveTool('serch');",
];

const testOf = (lines) =>
  `import { expect, test } from 'webmcp-harness'; test('', async ({ webmcp }) => {\n${lines.join('\n')}\n});`;

test('with the types of a site or of its baseline, only the right test compiles', async ({
  serve,
  cli,
  folder,
}) => {
  const { url } = await serve({ '/': PAGE });
  install(folder, 'module');
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: ['node'] };
  folder.write({
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'right.spec.ts': testOf(RIGHT),
    'wrong.spec.ts': testOf(WRONG),
  });
  const faultyLines = async () => {
    const { stdout } = await startNode([`${ROOT}node_modules/typescript/bin/tsc`], { cwd: folder.path }).done;
    return [...new Set(stdout.match(/^\S+\(\d+/gm))];
  };
  const everyWrongLine = WRONG.map((_, index) => `wrong.spec.ts(${index + 2}`);

  const { json } = await cli(['types', url, '--json']);
  expect(json.untypedValues).toEqual(['book', 'broken', 'cart.add', 'free', 'odd', 'plant']);
  expect(await faultyLines()).toEqual(everyWrongLine);

  await cli(['record', url]);
  expect((await cli(['types', 'webmcp.baseline.json'])).stdout).toContain(
    'Wrote the types of 8 tools to webmcp.d.ts.',
  );
  expect(await faultyLines()).toEqual(everyWrongLine);

  const clash = await cli(['types', 'webmcp.baseline.json', '--out', 'right.spec.ts']);
  expect([clash.code, readFileSync(folder.file('right.spec.ts'), 'utf8')]).toEqual([2, testOf(RIGHT)]);
});
