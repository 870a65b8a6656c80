import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

/** HTTPS with a certificate of its own. Its sockets echo one short message, and never answer a close. */
async function serveSecurely(folder, html) {
  const pem = execFileSync(
    'openssl',
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem'.split(
      ' ',
    ),
    { cwd: folder.path, stdio: 'pipe' },
  );
  const [handshakes, posts] = [[], []];
  const server = createServer(
    { cert: pem, key: readFileSync(folder.file('key.pem')) },
    (request, response) => {
      if (request.method === 'POST') posts.push(request.url);
      response
        .writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'visit=1; HttpOnly; Secure' })
        .end(html);
    },
  ).on('upgrade', ({ headers, url }, socket) => {
    handshakes.push({ url, ...headers });
    socket.unref().on('error', () => {});
    if (url === '/refused') return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Protocol: chat\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    socket.once('data', (frame) => {
      const text = frame.subarray(6).map((byte, index) => byte ^ frame[2 + (index % 4)]);
      if (frame[0] === 0x81) socket.write(Buffer.from([0x81, text.length, ...text]));
    });
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return { url: `https://127.0.0.1:${server.address().port}`, handshakes, posts };
}

const chatPage = (other) =>
  pageWith(`
    const ask = (url) => new Promise((done) => {
      const socket = new WebSocket(url, 'chat');
      socket.onopen = () => socket.send('hello');
      socket.onmessage = ({ data }) => done(data);
      socket.onclose = ({ code }) => done(code);
    });
    tool('chat', async () => [await ask('/own'), await ask('/refused'), await ask('${other}/other')]);`);

const HEADERS = 'headers: { X-Preview: abcdef123456 }\n';

test("ignoreHTTPSErrors holds for a page, a sign-in, a reset and a socket, and only the target's sockets get its headers", async ({
  cli,
  folder,
}) => {
  const other = await serveSecurely(folder, '');
  const site = await serveSecurely(folder, chatPage(other.url));
  const refused = await cli(['tools', site.url]);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('set ignoreHTTPSErrors: true')]);

  folder.write({
    'webmcp.config.yaml': `${HEADERS}ignoreHTTPSErrors: true
reset: /reset
profiles: { member: { signIn: [goto: /] } }
webServer: { command: exit 1, url: '${site.url}', reuseExistingServer: true }`,
  });
  const { code, stdout, stderr } = await cli(['call', site.url, 'chat', '--json']);
  expect(code, stderr).toBe(0);
  expect(JSON.stringify(JSON.parse(stdout))).toContain('["hello",1006,"hello"]');
  expect(site.handshakes[0]).toMatchObject({
    url: '/own',
    'x-preview': 'abcdef123456',
    cookie: 'visit=1',
    origin: site.url,
    'user-agent': other.handshakes[0]['user-agent'],
  });
  expect(other.handshakes.map((headers) => headers['x-preview'])).toEqual([undefined]);

  folder.write({ 'chat.yaml': 'scenarios: [{ name: Chat, steps: [call: chat] }]' });
  const ran = await cli(['run', site.url.replace('127.0.0.1', 'shop.localhost'), 'chat.yaml']);
  expect([ran.code, site.posts], ran.stderr).toEqual([0, ['/reset']]);
});

test("Playwright's own ignoreHTTPSErrors holds too, and a frame on a socket with headers is still a write", async ({
  folder,
  runner,
}) => {
  const site = await serveSecurely(folder, chatPage(''));
  install(folder, 'module');
  folder.write({
    'webmcp.config.yaml': `${HEADERS}profiles: { member: {} }`,
    'playwright.config.ts': `export default { use: { baseURL: '${site.url}', ignoreHTTPSErrors: true, webmcpProfile: 'member' } };`,
    'chat.spec.ts': `import { expect, test } from 'webmcp-harness';
      test('chat', async ({ page, webmcp }) => {
        await page.goto('/');
        const { value, effects } = await webmcp.call('chat');
        expect(value).toEqual(['hello', 1006, 'hello']);
        expect(effects.requests.map(({ method }) => method)).toEqual(['SOCKET', 'SOCKET']);
      });`,
  });
  const { code, stdout } = await runner(['test', '--reporter=line']);
  expect(code, stdout).toBe(0);
  expect(site.handshakes[0]['x-preview']).toBe('abcdef123456');
});
