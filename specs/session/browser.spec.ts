import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { attach, launch } from 'webmcp-harness';
import { findBrowser } from '../../harness/browser/find.js';
import { serveFolder } from '../../harness/browser/serve.js';
import { withEnv } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

test('browsers are sought from Canary down', async ({ folder, cli }) => {
  test.skip(process.platform !== 'linux' || existsSync('/opt/google'), 'It needs Linux without Chrome.');
  const env = { PATH: folder.file('bin'), PLAYWRIGHT_BROWSERS_PATH: folder.file('none'), WEBMCP_BROWSER: '' };
  const none = await cli(['doctor'], env);
  expect(none.code).toBe(2);
  expect(none.stdout).toMatch(/No Chrome or Chromium was found.*\n {2}npx playwright install chromium/);

  const commands = [
    'chromium',
    'google-chrome-stable',
    'google-chrome-beta',
    'google-chrome-unstable',
    'google-chrome-canary',
  ];
  folder.write(Object.fromEntries(commands.map((command) => [`bin/${command}`, '#!/bin/sh\nexit 1'])));
  const found = withEnv(env, () => [
    ...commands.map((command) => {
      chmodSync(folder.file(`bin/${command}`), 0o755);
      return findBrowser().channel;
    }),
    findBrowser('chrome-beta').path,
  ]);
  expect(found).toEqual([
    'chromium',
    'chrome',
    'chrome-beta',
    'chrome-dev',
    'chrome-canary',
    folder.file('bin/google-chrome-beta'),
  ]);
  const broken = await cli(['doctor', '--json'], { ...env, WEBMCP_BROWSER: 'chrome-dev' });
  expect(broken.code).toBe(2);
  expect(broken.json.error.message).toContain(`Cannot start ${folder.file('bin/google-chrome-unstable')}`);
  expect(() => findBrowser('chrome-canry')).toThrow('Did you mean "chrome-canary"?');
});

test('a browser without WebMCP gets the polyfill, unless native was asked for', async ({ folder, serve }) => {
  folder.write({ plain: `#!/bin/sh\nexec '${findBrowser().path}' "$@" --disable-blink-features=WebMCP\n` });
  chmodSync(folder.file('plain'), 0o755);
  const { url } = await serve({ '/': pageWith(`tool('ping', () => 'pong')`) });
  const browser = await launch({ browser: folder.file('plain') });
  const attached = async (runtime) => {
    const webmcp = await attach(await browser.newPage(), { runtime });
    await webmcp.page.goto(url);
    return webmcp;
  };
  try {
    const auto = await attached('auto');
    expect(await auto.call('ping')).toMatchObject({ value: 'pong', effects: null });
    expect(auto.runtime).toBe('polyfill');
    await expect((await attached('native')).call('ping')).rejects.toThrow('no native WebMCP');
    await expect(attached('nativ')).rejects.toThrow('Did you mean "native"?');
  } finally {
    await browser.close();
  }
});

test('the folder server serves nothing outside its folder, and no dotfiles', async ({ folder }) => {
  folder.write({
    'site/index.html': 'home',
    'site/a b/한글.html': 'page',
    'site/100%.txt': 'percent',
    'site/.env': 'private',
    'site/.git/config': 'private',
    'site-private/key.txt': 'private',
    'outside.html': 'private',
  });
  symlinkSync(folder.file('outside.html'), folder.file('site/link.html'));
  symlinkSync(folder.file('site-private'), folder.file('site/linked'));
  symlinkSync(folder.file('site/.env'), folder.file('site/env.txt'));
  const served = await serveFolder(folder.file('site'));
  const { hostname, port } = new URL(served.url);
  // Not `fetch`, which would tidy the paths.
  const read = (path) => new Promise((resolve) => get({ hostname, port, path }, resolve)).then(text);

  expect(await read('/?q=.env')).toBe('home');
  expect(await read(encodeURI('/a b/한글'))).toBe('page');
  expect(await read('/100%25.txt')).toBe('percent');
  const refused = [
    '/.env',
    '/%2eenv',
    '/.git/config',
    '/env.txt',
    '/a%20b/../.env',

    '/../outside.html',
    '/%2e%2e/outside',
    '/..%2foutside.html',
    '/..\\outside.html',
    '/../site-private/key.txt',
    '/link.html',
    '/link',
    '/linked/key.txt',
    '/%00',
    '/%',
    `${served.url}.env`,
  ];
  for (const path of refused) expect.soft(await read(path), path).toBe('Not found');
  await served.close();
});
