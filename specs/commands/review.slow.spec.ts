import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { ROOT } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

const reader = (name, body) => `tool('${name}', () => { ${body} }, { annotations: { readOnlyHint: true } });`;
const page = ({
  price = 'return { price: 5 }',
  stock = 'return { stock: 2 }',
  hours = 'return { opens: 9 }',
}) => pageWith(reader('price', price) + reader('stock', stock) + reader('hours', hours));
const scenarios = (all) =>
  JSON.stringify({
    scenarios: Object.entries(all).map(([name, calls]) => ({ name, steps: calls.map((call) => ({ call })) })),
  });
const argumentsOf = (command) => command.split(' ').slice(2);

test('a red check is settled with the commands that it prints, and two branches merge', async ({
  cli,
  folder,
}) => {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd: folder.path,
      stdio: 'pipe',
    }).toString();
  const expected = () =>
    JSON.parse(readFileSync(folder.file('webmcp.baseline.json'), 'utf8')).journeys.map(({ name, steps }) => [
      name,
      ...steps.map(({ did }) => did.value),
    ]);
  folder.write({
    'site/index.html': page({}),
    's.yaml': scenarios({ one: ['price'], two: ['stock', 'hours'] }),
  });
  await cli(['record', 'site', '--scenarios', 's.yaml', '--no-explore']);
  const [price, stock] = ['return { price: 6 }', 'return { stock: 3 }'];
  folder.write({ 'site/index.html': page({ price, stock, hours: 'throw new Error("Closed")' }) });
  git('init', '-b', 'main');
  git('add', '.');
  git('commit', '-m', 'Start');

  const { changes } = (await cli(['check', 'site', '--json'])).json;
  expect(changes.map(({ tool, profile }) => [tool, profile])).toEqual([
    ['price', null],
    ['stock', null],
    ['hours', null],
  ]);
  expect(git('status', '--porcelain')).toBe('');
  git('switch', '-c', 'price');
  expect((await cli(argumentsOf(changes[0].accept))).code).toBe(0);
  git('commit', '-am', 'Price');
  git('switch', '-c', 'stock', 'main');
  const reviewed = spawnSync(process.execPath, [`${ROOT}dist/cli/main.js`, 'review'], {
    cwd: folder.path,
    input: 'n\nwhat\ny\nq\n',
  });
  expect(reviewed.stdout.toString()).toContain('Accepted 1 change');
  git('commit', '-am', 'Stock');
  git('merge', 'price', '-m', 'Merge');
  expect(expected()).toEqual([
    ['one', { price: 6 }],
    ['two', { stock: 3 }, { opens: 9 }],
  ]);

  folder.write({
    'site/index.html': page({
      price: 'return { price: 7 }',
      stock: 'return { stock: 4 }',
      hours: 'throw new Error("Closed")',
    }),
    's.yaml': scenarios({ one: ['price', 'price'], two: ['stock', 'hours'], three: ['stock'] }),
  });
  const updated = await cli(['check', 'site', '--update', '--only', 'two']);
  expect(updated).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Not updated: hours now fails in "two"'),
  });
  expect(expected()).toEqual([
    ['one', { price: 6 }],
    ['two', { stock: 4 }, { opens: 9 }],
  ]);
  expect((await cli(['accept', '--all'])).code).toBe(1);
  expect(updated.stdout).toContain(changes[2].accept);
  expect((await cli(argumentsOf(changes[2].accept))).code).toBe(0);

  const last = await cli(['check', 'site', '--only', 'two', '--json']);
  expect(last.code).toBe(0);
  expect(last.json.notes.at(-1)).toMatch(
    /added since.*"three"\.\n.*edited since.*"one"\.\n.*check site --update --scenarios s\.yaml$/,
  );
  expect((await cli(['check', 'site', '--update', '--scenarios', 's.yaml', '--only', 'three'])).code).toBe(0);
  expect(expected().map(([name, first]) => [name, first])).toEqual([
    ['one', { price: 6 }],
    ['two', { stock: 4 }],
    ['three', { stock: 4 }],
  ]);
});
