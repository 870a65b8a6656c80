import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base } from 'webmcp-harness';
import { startSite } from '../../fixtures-sites/serve.js';
import { ROOT, startCli, startNode } from './cli.js';
import { serve } from './server.js';

export { expect } from 'webmcp-harness';
export { pageWith } from './server.js';

function closingAfterwards(start) {
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  return async ({}, use) => {
    const started = [];
    await use(async (...args) => started[started.push(await start(...args)) - 1]);
    for (const one of started) await one.close();
  };
}

export const test = base.extend({
  /** `serve({ '/': html })`. */
  serve: closingAfterwards(serve),
  /** `site('shop', { variant, edits })`. */
  site: closingAfterwards(startSite),

  /** The test's own folder. `write({ name: text })` adds files. */
  // oxlint-disable-next-line no-empty-pattern -- as above
  folder: async ({}, use, testInfo) => {
    const path = testInfo.outputPath('project');
    mkdirSync(path, { recursive: true });
    const write = (files) => {
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(path, name)), { recursive: true });
        writeFileSync(join(path, name), text);
      }
    };
    await use({ path, write, file: (name) => join(path, name) });
  },

  /** The environment of child processes: a model's address that answers only 404. */
  childEnv: async ({ serve }, use) => {
    await use({ OPENAI_BASE_URL: `${(await serve({})).url}v1` });
  },

  /** `cli(['tools', url, '--json'], env)` runs in the test's folder, and gives `{ code, stdout, stderr, json }`. */
  cli: async ({ folder, childEnv }, use) => {
    await use((args, env) => startCli(args, { cwd: folder.path, env: { ...childEnv, ...env } }).done);
  },

  /** `runner(['test', '--reporter=line'], env)` runs Playwright on the project in the test's folder. */
  runner: async ({ folder, childEnv }, use) => {
    const cli = `${ROOT}node_modules/playwright/cli.js`;
    // By default it would empty the output folder beside the nearest package.json, which is this suite's own.
    const output = (args) => (args[0] === 'test' ? [`--output=${folder.file('test-results')}`] : []);
    await use(
      (args, env) =>
        startNode([cli, ...args, ...output(args)], { cwd: folder.path, env: { ...childEnv, ...env } }).done,
    );
  },
});
