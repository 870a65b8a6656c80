import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, startNode } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd });
const manifest = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
const installed = (name) =>
  `${name}@${JSON.parse(readFileSync(`${ROOT}node_modules/${name}/package.json`, 'utf8')).version}`;

const SPEC = `import { type Call, expect, test } from 'webmcp-harness';
  test('ping', async ({ page, webmcp }) => {
    await page.goto(process.env.SITE ?? '');
    await expect(webmcp).toHaveTool('ping', { readOnly: false });
    const call: Call = await webmcp.call('ping');
    expect(call).toHaveResult('pong');
    // @ts-expect-error There is no such outcome.
    expect(call.outcome === 'fine').toBe(false);
  });`;

test('the tarball works in a CommonJS project and an ESM one, with types', async ({ serve, childEnv }) => {
  test.setTimeout(240_000);
  const { url } = await serve({ '/': pageWith(`tool('ping', () => 'pong')`) });
  const outside = mkdtempSync(join(tmpdir(), 'webmcp-packaging-'));
  const [source, project] = ['source', 'project'].map((name) => join(outside, name));
  try {
    // A copy without `prepare`, which would rebuild dist/ under the other specs.
    for (const name of manifest.files) cpSync(ROOT + name, join(source, name), { recursive: true });
    writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    const tarball = join(source, (await npm(source, 'pack', '--silent')).stdout.trim());
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    const peers = ['@playwright/test', 'playwright', '@types/node'].map(installed);
    await npm(project, 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball, ...peers);

    const run = (cwd, ...args) => startNode(args, { cwd, env: { ...childEnv, SITE: url } }).done;
    const called = await run(project, 'node_modules/.bin/webmcp-harness', 'call', url, 'ping', '--json');
    expect(called.json.value).toBe('pong');
    for (const type of ['commonjs', 'module']) {
      const folder = join(project, type);
      mkdirSync(folder);
      writeFileSync(join(folder, 'package.json'), JSON.stringify({ type }));
      writeFileSync(join(folder, 'ping.spec.ts'), SPEC);
      const tested = await run(folder, '../node_modules/.bin/playwright', 'test', '--reporter=line');
      expect(tested.stdout + tested.stderr, type).toContain('1 passed');
      const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
      const typed = await run(folder, `${ROOT}node_modules/typescript/bin/tsc`, ...flags, 'ping.spec.ts');
      expect(typed, type).toMatchObject({ code: 0, stdout: '' });
    }
  } finally {
    rmSync(outside, { recursive: true });
  }
});
