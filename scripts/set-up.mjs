// Makes a fresh clone ready to run: its packages, its build and a browser.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
run('node scripts/build.mjs');

const { findBrowser } = await import('../dist/browser/find.js');
try {
  findBrowser();
} catch (error) {
  // Only root can install one without being asked for a password.
  if (process.env.WEBMCP_BROWSER || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    console.error(error.message);
    process.exit(2);
  }
  run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation');
}
