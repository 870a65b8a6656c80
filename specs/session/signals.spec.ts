import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { findBrowser } from '../../harness/browser/find.js';
import { startCli } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

test.skip(process.platform !== 'linux', 'It reads /proc.');

/** The browser leads a process group of its own. */
function livingIn(group) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return new RegExp(`\\) [^Z] \\d+ ${group} `).test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  }).length;
}

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
]) {
  test(`${signal} leaves no browser behind`, async ({ serve, folder, childEnv }) => {
    folder.write({ browser: `#!/bin/sh\necho $$ > pid\nexec '${findBrowser().path}' "$@"\n` });
    chmodSync(folder.file('browser'), 0o755);
    const { url, routes } = await serve({ '/': pageWith(`tool('wait', () => fetch('/never'))`) });
    const called = new Promise((resolve) => {
      routes['/never'] = resolve;
    });
    const { child, done } = startCli(['call', url, 'wait', '--browser', './browser'], {
      cwd: folder.path,
      env: childEnv,
    });
    await called;
    const group = Number(readFileSync(folder.file('pid'), 'utf8'));
    expect(livingIn(group)).toBeGreaterThan(1);
    child.kill(signal);
    expect(await done).toMatchObject({ code, stdout: '', stderr: '' });
    await expect.poll(() => livingIn(group)).toBe(0);
  });
}
