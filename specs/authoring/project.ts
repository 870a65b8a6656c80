import { mkdirSync, symlinkSync } from 'node:fs';
import { ROOT } from '../support/cli.js';

/** Makes the test's folder a project of its own that has the harness installed. */
export function install(folder, type) {
  folder.write({ 'package.json': JSON.stringify({ type }) });
  mkdirSync(folder.file('node_modules'));
  for (const name of ['@playwright', 'playwright', '@types'])
    symlinkSync(`${ROOT}node_modules/${name}`, folder.file(`node_modules/${name}`));
  symlinkSync(ROOT, folder.file('node_modules/webmcp-harness'));
}
