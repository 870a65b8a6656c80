import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from '../support/test.js';

const app = (total) => `import { offer, offerLater } from 'kit';

offer({
  name: 'getTotal',
  description: 'Gives the total.',
  annotations: { readOnlyHint: true },
  execute(): object {
    ${total}
  },
});
offerLater({ name: 'getHours', description: 'Gives the hours.', execute: () => '9 to 5' });
`;

const FILES = {
  '.gitignore': 'dist\nnode_modules',
  'node_modules/kit/index.js': `export const offer = (tool) => document.modelContext.registerTool(tool);
    export const offerLater = (tool) => setTimeout(() => offer(tool));`,
  'dist/index.html': `<!doctype html><script type="module" src="/assets/app.js"></script>
    <h1>Shop</h1>
    <form toolname="search" tooldescription="Searches."><input name="q"></form>`,
};

async function bundle(folder, total) {
  folder.write({ ...FILES, 'src/app.ts': app(total) });
  const files = { entryPoints: ['src/app.ts'], outfile: 'dist/assets/app.js', absWorkingDir: folder.path };
  await build({ ...files, bundle: true, minify: true, sourcemap: true });
}

const sourcesOf = ({ json }) => Object.fromEntries(json.tools.map(({ name, source }) => [name, source]));

test("a tool's source is the app's own line, and a missing map is no error", async ({ cli, folder }) => {
  await bundle(folder, 'return { total: 12 };');
  execFileSync('git', ['init', '-q'], { cwd: folder.path });
  expect(sourcesOf(await cli(['tools', 'dist', '--json']))).toEqual({
    getTotal: { file: 'src/app.ts', line: 3 },
    getHours: { file: 'src/app.ts', line: 11 },
    search: { file: 'dist/index.html', line: 3 },
  });
  for (const path of ['.git', 'dist/assets/app.js.map']) rmSync(folder.file(path), { recursive: true });
  expect(sourcesOf(await cli(['tools', 'dist', '--json']))).toMatchObject({
    getTotal: { file: 'dist/assets/app.js', line: 1 },
    search: { file: 'dist/index.html', line: 3 },
  });
});

test('an error is annotated on the line that threw it', async ({ cli, folder }) => {
  await bundle(folder, 'return { total: 12 };');
  folder.write({ 'total.yaml': 'scenarios: [{ name: total, steps: [{ call: getTotal }] }]' });
  await cli(['record', 'dist', '--no-explore', '--scenarios=total.yaml']);
  await bundle(folder, "setTimeout(() => { throw new Error('100%\\n::stop'); }); return { total: 12 };");
  const { stdout } = await cli(['check', 'dist'], { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: folder.path });
  expect(stdout).toMatch(/Source +src\/app\.ts:8/);
  expect(stdout.split('\n').filter((line) => line.startsWith('::'))).toEqual([
    '::error file=src/app.ts,line=8,title=getTotal page-error::It raises a new page error: 100%25%0A\\::stop',
  ]);
});
