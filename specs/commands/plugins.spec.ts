import { readFileSync } from 'node:fs';
import { accept, audit, check, record } from 'webmcp-harness';
import { withPlugins } from '../../harness/commands/plugins.js';
import { expect, pageWith, test } from '../support/test.js';

const [config, plugin] = [...readFileSync('docs/plugins.md', 'utf8').matchAll(/```\w+\n(.*?)```/gs)].map(
  ([, code]) => code,
);
const page = (build, requests) =>
  pageWith(`tool('stock', async () => {
    for (let count = 0; count < ${requests}; count++) await fetch('/stock');
    return { from: 'build ${build}' };
  }, { annotations: { readOnlyHint: true } })`);

test("the docs' plugin audits, normalises, and reports a change that can be accepted", async ({
  serve,
  folder,
}) => {
  folder.write({ 'webmcp.config.yaml': config, 'our-rules.mjs': plugin });
  const site = await serve({ '/': page(1, 1), '/stock': '' });
  const options = { config: folder.file('webmcp.config.yaml'), baseline: folder.file('baseline.json') };
  const [{ findings }] = await Promise.all([audit(site.url, options), record(site.url, options)]);
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: 'shop-prefix', tool: 'stock', severity: 'error' }),
  );

  site.routes['/'] = page(2, 3);
  const { changes } = await check(site.url, options);
  expect(changes).toMatchObject([{ kind: 'requests-grew', severity: 'breaking', before: 1, after: 3 }]);
  await accept(changes[0].id, options);
  expect(readFileSync(options.baseline, 'utf8')).toContain('"requests-grew": 3');
});

test("a plugin's mistake is named", async ({ folder }) => {
  const rule = (rest) => `export default { baselineRules: [{ id: 'ours', severity: 'risky', ${rest} }] }`;
  const load = (source, name) => {
    folder.write({ [`${name}.mjs`]: source });
    return withPlugins({ plugins: [folder.file(`${name}.mjs`)] });
  };
  const mistakes = [
    ['export default {', /Cannot load the plugin .*0\.mjs: /],
    ['export default () => {}', 'must export an object'],
    ['export default { auditRule: [] }', 'Did you mean "auditRules"?'],
    [rule(''), 'must have one of the keys'],
    [rule("call: 'yes'"), 'a function'],
    [rule("call() {}, id: 'write-lost'"), 'Two baseline rules have the id "write-lost"'],
  ];
  for (const [index, [source, message]] of mistakes.entries())
    await expect(load(source, index)).rejects.toThrow(message);
  await expect(withPlugins({ plugins: ['none.mjs'] })).rejects.toThrow('there is no such file');

  const [{ call, declaration }] = (
    await load(rule("async call() {}, declaration() { throw new Error('Oops') }"), 'late')
  ).baselineRules;
  expect(call).toThrow(/The rule ours of .*late\.mjs failed in call\(\): .*cannot be async/);
  expect(declaration).toThrow('failed in declaration(): Oops');
});

test('a kind of change that no rule has is an error, and a path is not', async () => {
  for (const entry of ['result-chnaged', 'write-removed', { kind: 'lost' }])
    await expect(withPlugins({ ignore: [entry] })).rejects.toThrow('which is no kind of change');
  await expect(withPlugins({ severity: { 'write-lots': 'off' } })).rejects.toThrow(
    'Did you mean "write-lost"?',
  );
  const ignore = [
    'write-lost',
    'x-request-id',
    'page-size',
    'date-added',
    'pageError',
    { path: 'tool-lost' },
  ];
  expect(await withPlugins({ ignore })).toMatchObject({ ignore });
});
