import { chmodSync } from 'node:fs';
import { launch } from 'webmcp-harness';
import { RuntimeChooser } from '../../harness/browser/native-support.js';
import { form } from '../driver/test.js';
import { NEWER_CHROMIUM } from '../support/browsers.js';
import { expect, pageWith, test } from '../support/test.js';

/** Chromium 158, as it starts when the flag for its form tools is not known. */
function withoutFormTools(folder) {
  folder.write({ chromium: `#!/bin/bash\nexec '${NEWER_CHROMIUM}' "\${@//,DeclarativeWebMCP/}"\n` });
  chmodSync(folder.file('chromium'), 0o755);
  return folder.file('chromium');
}

test('a browser that lists no form tools is not blamed on the page', async ({ cli, folder, serve }) => {
  const { url } = await serve({ '/': pageWith(`tool('ping', () => 'pong')`, form('search', '')) });
  const lacking = (...args) => cli([...args, '--browser', withoutFormTools(folder)]);
  expect(
    (await cli(['record', url, '--no-explore', '--browser', NEWER_CHROMIUM, '--json'])).json.runtime,
  ).toBe('native');

  expect((await lacking('check', url, '--json')).json).toMatchObject({ ok: true, runtime: 'polyfill' });
  for (const command of ['check', 'audit', 'tools']) {
    const { code, stdout, stderr } = await lacking(command, url, '--runtime', 'native');
    expect(code, command).toBe(2);
    expect(stdout + stderr, command).toContain('lists no form tools');
  }
  expect((await lacking('doctor')).stdout).toMatch(/polyfill.*\n.*script tools: yes, form tools: no/);
  expect((await lacking('doctor', '--runtime', 'native')).code).toBe(2);
});

test('a browser newer than any that was tested is probed first', async ({ folder }) => {
  const chooserOf = async (path) => {
    const browser = await launch({ browser: path });
    browser.version = () => '999.0.0.0';
    return { browser, chooser: new RuntimeChooser(browser) };
  };
  const [whole, lacking] = await Promise.all([NEWER_CHROMIUM, withoutFormTools(folder)].map(chooserOf));
  expect(await whole.chooser.runtimeFor('native')).toBe('native');
  expect(await lacking.chooser.runtimeFor('auto')).toBe('polyfill');
  await expect(lacking.chooser.runtimeFor('native')).rejects.toThrow('lists no form tools');
  await Promise.all([whole.browser.close(), lacking.browser.close()]);
});
