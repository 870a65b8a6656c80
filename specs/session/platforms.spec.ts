// Other systems are played by changing `process.platform` for a moment.
import { chmodSync } from 'node:fs';
import { installedBrowsers } from '../../harness/browser/find.js';
import { commandLine } from '../../harness/commands/rerun-command.js';
import { withEnv } from '../support/cli.js';
import { expect, test } from '../support/test.js';

function onPlatform(value, env, work) {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value });
  try {
    return withEnv(env, work);
  } finally {
    Object.defineProperty(process, 'platform', { value: platform });
  }
}

test("Edge and Chromium are found on macOS and Windows, and commands are quoted for Windows' shells", ({
  folder,
}) => {
  const files = [
    'Applications/Chromium.app/Contents/MacOS/Chromium',
    'Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
    'programs/Microsoft/Edge/Application/msedge.exe',
  ];
  folder.write(Object.fromEntries(files.map((file) => [file, ''])));
  for (const file of files) chmodSync(folder.file(file), 0o755);
  const env = { PATH: '', HOME: folder.path, 'PROGRAMFILES(X86)': folder.file('programs'), MSYSTEM: '' };
  const channels = () =>
    installedBrowsers().flatMap(({ path, channel }) => (path.startsWith(folder.path) ? channel : []));
  expect(onPlatform('darwin', env, channels)).toEqual(['chromium', 'msedge']);
  expect(onPlatform('win32', env, channels)).toEqual(['msedge']);
  const options = { baseline: 'C:\\shop\\a.json', profile: ["Ada's phone", '$5'] };
  expect(onPlatform('win32', env, () => commandLine(['check', 'http://localhost/?a=1&b=2'], options))).toBe(
    String.raw`npx webmcp-harness check "http://localhost/?a=1&b=2" --baseline C:\shop\a.json --profile "Ada's phone" --profile '$5'`,
  );
});
