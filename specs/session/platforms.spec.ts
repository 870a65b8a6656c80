// Other systems are played by a child process that says it is one.
import { chmodSync } from 'node:fs';
import { ROOT, startNode } from '../support/cli.js';
import { expect, test } from '../support/test.js';

test("Edge and Chromium are found on macOS and Windows, and commands are quoted for Windows' shells", async ({
  folder,
}) => {
  const files = [
    'Applications/Chromium.app/Contents/MacOS/Chromium',
    'Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
    'programs/Microsoft/Edge/Application/msedge.exe',
  ];
  folder.write({
    ...Object.fromEntries(files.map((file) => [file, ''])),
    'find.mjs': `import { installedBrowsers } from '${ROOT}dist/browser/find.js';
      import { commandLine } from '${ROOT}dist/commands/rerun-command.js';
      for (const value of ['darwin', 'win32']) {
        Object.defineProperty(process, 'platform', { value });
        console.log(installedBrowsers().filter(({ path }) => path.startsWith(process.cwd())).map(({ channel }) => channel).join());
      }
      console.log(commandLine(['check', 'http://localhost/?a=1&b=2'], { baseline: 'C:\\\\shop\\\\a.json', profile: ["Ada's phone", '$5'] }));`,
  });
  for (const file of files) chmodSync(folder.file(file), 0o755);
  const env = { PATH: '', HOME: folder.path, 'PROGRAMFILES(X86)': folder.file('programs'), MSYSTEM: '' };
  const { stdout } = await startNode(['find.mjs'], { cwd: folder.path, env }).done;
  expect(stdout.trim().split('\n')).toEqual([
    'chromium,msedge',
    'msedge',
    String.raw`npx webmcp-harness check "http://localhost/?a=1&b=2" --baseline C:\shop\a.json --profile "Ada's phone" --profile '$5'`,
  ]);
});
