import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { ROOT } from './cli.js';

/** Makes the test's folder a project that has the harness installed. A copy, as Playwright would compile a linked one. */
export function install(folder, type) {
  folder.write({ 'package.json': JSON.stringify({ type }) });
  for (const name of ['package.json', 'dist', 'schemas'])
    cpSync(ROOT + name, folder.file(`node_modules/webmcp-harness/${name}`), { recursive: true });
  for (const name of readdirSync(`${ROOT}node_modules`))
    symlinkSync(`${ROOT}node_modules/${name}`, folder.file(`node_modules/${name}`));
}
