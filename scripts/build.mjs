// Compiles the library with tsc, and bundles the code that runs in pages.
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

await build({
  entryPoints: readdirSync('harness/injected/entries').map((file) => `harness/injected/entries/${file}`),
  outdir: 'dist/injected',
  entryNames: '[name].bundle',
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'bundle',
});
const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
process.exitCode = tsc.status ?? 1;
