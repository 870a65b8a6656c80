import { chmodSync, readFileSync } from 'node:fs';
import { leanArgsOf } from '../../harness/browser/lean.js';
import { install } from '../support/project.js';
import { expect, test } from '../support/test.js';

test.beforeEach(({ folder }) => {
  folder.write({ browser: `#!/bin/sh\nprintf '%s\\n' "$@" > args\nexit 1\n` });
  chmodSync(folder.file('browser'), 0o755);
});

/** Each list of features that the stand-in browser was told to turn off. Chrome obeys the last. */
function turnedOff(folder) {
  const lists = readFileSync(folder.file('args'), 'utf8').matchAll(/^--disable-features=(.*)/gm);
  return [...lists].map(([, list]) => list.split(','));
}

test("the command line's flags keep all that Playwright turns off", async ({ folder, cli }) => {
  await cli(['doctor', '--browser', './browser']);
  const [playwrights, ours] = turnedOff(folder);
  expect(ours).toEqual(expect.arrayContaining([...playwrights, 'WebUIOmniboxPopup']));
});

test("so do the fixture's, and a suite's own list has the last word", async ({ folder, runner }) => {
  install(folder, 'module');
  folder.write({
    'playwright.config.js': `export default { use: { launchOptions: { executablePath: './browser', args: ['--disable-features=Mine'] } } };`,
    'user.spec.js': `import { test } from 'webmcp-harness'; test('starts', ({ page }) => page.url());`,
  });
  await runner(['test']);
  const [playwrights, ...later] = turnedOff(folder);
  expect(later).toEqual([expect.arrayContaining([...playwrights, 'WebUIOmniboxPopup']), ['Mine']]);
});

test("a suite's flags stay as they are where Playwright's list may not be the one we know", () => {
  const args = ['--mute-audio'];
  expect(leanArgsOf({ args }, '1.99.0')).toEqual(args);
  expect(leanArgsOf({ args, ignoreDefaultArgs: true }, '1.66.1')).toEqual(args);
});
