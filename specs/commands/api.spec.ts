import { readFileSync } from 'node:fs';
import { audit, check, compare, HarnessError, record, run } from 'webmcp-harness';
import { commandLine } from '../../harness/commands/rerun-command.js';
import { expect, pageWith, test } from '../support/test.js';

const TOKEN = 'Zk3v9Qp+Lw82n/Xr5TbY7mHc41==';
const page = (price) =>
  pageWith(
    `tool('price', () => ({ price: ${price}, at: location.href }), { annotations: { readOnlyHint: true } })`,
  );
const untimed = (result) => JSON.parse(JSON.stringify(result).replace(/"durationMs":\d+/g, '"durationMs":0'));

test('a function resolves to what --json prints, and no token leaves by either', async ({
  cli,
  serve,
  folder,
}) => {
  const site = await serve({ '/': page(5) });
  const target = `${site.url}?preview-bypass=${TOKEN}`;
  const baseline = folder.file('baseline.json');
  const heard = [];
  const progress = (message) => heard.push(message);
  expect(await record(target, { baseline, progress })).toMatchObject({
    ok: true,
    calls: 1,
    runtime: 'native',
  });

  site.routes['/'] = page(6);
  const files = { html: folder.file('a.html'), junit: folder.file('a.xml'), markdown: folder.file('a.md') };
  const result = await check(target, { baseline, failOn: 'risky', progress, ...files });
  const printed = await cli(['check', target, '--baseline', baseline, '--fail-on', 'risky', '--json']);
  expect(untimed(printed.json)).toEqual(untimed(result));
  expect(result).toMatchObject({ ok: false, changes: [{ kind: 'result-changed', path: 'price' }] });
  expect(result.changes[0].reproduce).toMatch(
    /bypass=<secret>' .* # put your preview-bypass in place of <secret>$/,
  );

  site.close();
  const error = await check(target, { baseline }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HarnessError);
  const written = [baseline, ...Object.values(files)].map((file) => readFileSync(file, 'utf8'));
  expect(heard).not.toEqual([]);
  for (const text of [...written, ...heard, printed.stdout, printed.stderr, error.message, error.stack])
    expect(text).not.toMatch(/Zk3v9Qp|Xr5TbY7m/);
});

test('what would be exit 2 before anything ran is a HarnessError', async ({ serve, folder }) => {
  const { url, requests } = await serve({ '/': page(5) });
  folder.write({ 'bad.yaml': 'alow: write' });
  const mistakes = {
    'alow is not a known key. Did you mean "allow"?': () => record(url, { alow: 'write' }),
    'html is not a known key': () => record(url, { html: 'a.html' }),
    'allow must be': () => audit(url, { allow: 'everything' }),
    'The options must be an object': () => audit(url, 'read'),
    'takes the arguments of its command': () => compare(url, { allow: 'read' }),
    'Cannot call run()': () => run(url, []),
    'cannot be used with --record': () => run(url, 'a.yaml', { record: true, model: false }),
    'There is no baseline': () => check(url, { baseline: folder.file('none.json') }),
    'bad.yaml:1': () => audit(url, { config: folder.file('bad.yaml') }),
  };
  for (const [message, call] of Object.entries(mistakes)) {
    const error = await call().catch((thrown) => thrown);
    expect(error, message).toBeInstanceOf(HarnessError);
    expect(error.message).toContain(message);
  }
  expect(requests).toEqual([]);
});

test('a command line holds the options that shaped a result, and names those that it must leave out', () => {
  const options = {
    explore: false,
    legacy: true,
    headed: false,
    maxTurns: 3,
    profile: ['a', 'b c'],
    html: 'a.html',
  };
  expect(commandLine(['check', 'site'], options)).toBe(
    "npx webmcp-harness check site --no-explore --legacy --max-turns 3 --profile a --profile 'b c'",
  );
  expect(commandLine(['check', 'http://ann:pw@localhost/'], { header: ['A: b'], deny: ['buy'] })).toBe(
    "npx webmcp-harness check http://localhost/ # add your --header; put the target's login back; set deny in the config",
  );
  expect(commandLine(['check', 'site'], { data: 'live', state: 'dump --password x', setup: 'a.ts' })).toBe(
    'npx webmcp-harness check site # set data, state, setup in the config',
  );
});
