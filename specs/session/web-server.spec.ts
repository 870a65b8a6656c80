import { once } from 'node:events';
import { withSession } from '../../harness/session/session.js';
import { startCli } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

/** Its server is a child of its own, and ignores SIGTERM. */
const START = `import { spawn } from 'node:child_process';
  import { createServer } from 'node:http';
  if (process.argv[2]) {
    process.on('SIGTERM', () => {});
    createServer((request, response) => {
      if (request.url === '/slow') return void fetch(process.env.TELL);
      response.writeHead(200, { 'content-type': 'text/html' }).end(request.url === '/shop' ? process.env.PAGE : '');
    }).listen(process.env.PORT, '127.0.0.1');
  } else spawn(process.execPath, [process.argv[1], 'child'], { stdio: 'inherit' });`;

async function unusedUrl(serve) {
  const { url, close } = await serve({});
  close();
  return url;
}

const answers = (url) =>
  fetch(url).then(
    () => true,
    () => false,
  );

test('webServer starts the site, and its processes end with the command, also on a signal', async ({
  serve,
  folder,
  cli,
  childEnv,
}) => {
  const told = await serve({});
  const url = await unusedUrl(serve);
  const env = {
    PORT: Number(new URL(url).port),
    PAGE: pageWith("tool('ping', () => 'pong')"),
    TELL: told.url,
  };
  folder.write({
    'app/start.mjs': START,
    'webmcp.config.yaml': JSON.stringify({ webServer: { command: 'node start.mjs', cwd: 'app', url, env } }),
  });
  expect((await cli(['call', '/shop', 'ping', '--json'])).json).toMatchObject({ value: 'pong' });
  expect(await answers(url)).toBe(false);

  const isLoading = new Promise((resolve) => {
    told.routes['/'] = resolve;
  });
  const { child } = startCli(['tools', '/slow'], { cwd: folder.path, env: childEnv });
  await isLoading;
  child.kill('SIGTERM');
  await once(child, 'exit');
  await expect.poll(() => answers(url)).toBe(false);
});

test('a server that does not start, or that runs already, is told of', async ({ serve }) => {
  const running = await serve({ '/': '' });
  const url = await unusedUrl(serve);
  const targetWith = (webServer) => withSession('/a', { webServer }, async ({ target }) => target.url);
  await expect(targetWith({ url, command: 'echo No database >&2; exit 3' })).rejects.toThrow(
    `exited with code 3 before ${url} answered. It wrote:\n  No database`,
  );
  await expect(targetWith({ url: `${running.url}lost`, command: 'cat', timeout: 1000 })).rejects.toThrow(
    'answer within 1000 ms. The last answer was HTTP 404.',
  );
  await expect(targetWith({ url, command: 'true', cwd: 'nowhere' })).rejects.toThrow(
    'nowhere, does not exist',
  );
  await expect(targetWith({ url: running.url, command: 'exit 1' })).rejects.toThrow('already answers');
  expect(await targetWith({ url: running.url, command: 'exit 1', reuseExistingServer: true })).toBe(
    `${running.url}a`,
  );
});
