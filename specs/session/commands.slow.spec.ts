import { startNode, ROOT } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

const SITE = pageWith(
  `tool('greet', ({ name }) => ({ hello: name }), { inputSchema: { type: 'object', properties: { name: { type: 'string' } } } });
   tool('shout', () => '\\x1b[2J\\n::error::owned', { description: '\\x1b[31mRed\\n::stop-commands::x' });
   book.onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve('booked')); };`,
  '<form id="book" toolname="book" tooldescription="Books."><button>Book</button></form>',
);

test('call shows the file that a tool downloaded', async ({ cli, folder }) => {
  folder.write({
    'index.html': `<script>document.modelContext.registerTool({
      name: 'save', description: 'Save the orders.',
      execute() {
        const href = URL.createObjectURL(new Blob(['id\\n1\\n2\\n']));
        Object.assign(document.createElement('a'), { href, download: 'orders.csv' }).click();
      },
    })</script>`,
  });
  expect((await cli(['call', '.', 'save'])).stdout).toMatch(/Download +csv file with 3 rows/);
});

test('tools, call and doctor', async ({ cli, folder }) => {
  folder.write({ 'my site/쪽 & 1.html': SITE });
  const target = 'my site/쪽 & 1.html';
  const [json, text, greeted, waits, submitted, shouted, doctor] = await Promise.all([
    cli(['tools', target, '--json', '--runtime', 'polyfill']),
    cli(['tools', target]),
    cli(['call', target, 'greet', '{"name": 1}', '--no-validate', '--json']),
    cli(['call', target, 'book']),
    cli(['call', target, 'book', '--submit']),
    cli(['call', target, 'shout']),
    cli(['doctor'], { OPENAI_API_KEY: 'sk-never-shown' }),
  ]);
  expect(json.json).toMatchObject({
    runtime: 'polyfill',
    tools: [{ name: 'book' }, { name: 'greet' }, { name: 'shout' }],
  });
  expect(text.stdout).toMatch(/3 tools\. Chromium [\d.]+, native WebMCP/);
  expect(greeted).toMatchObject({ code: 0, json: { outcome: 'ok', value: { hello: 1 }, runtime: 'native' } });
  expect(waits).toMatchObject({ code: 1, stdout: expect.stringContaining('--submit') });
  expect(submitted).toMatchObject({ code: 0, stdout: expect.stringContaining('booked') });
  for (const { stdout } of [text, shouted]) {
    expect(stdout).not.toContain('\x1b');
    expect(stdout).not.toMatch(/^\s*::/m);
  }
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringMatching(/native WebMCP[^]*with a key/) });
  expect(doctor.stdout).not.toContain('sk-never-shown');
});

test('what cannot run gets one message, no stack, and exit 2', async ({ cli, serve, folder }) => {
  const { url } = await serve({ '/': SITE, '/older': pageWith('navigator.modelContext?.registerTool({})') });
  const dead = await serve({});
  dead.close();
  folder.write({ 'empty/notes.txt': '', 'state.json': '[]', 'bad.yaml': 'runtime: auto\ntimout: 5' });
  const cases = [
    [['tools', dead.url], 'ERR_CONNECTION_REFUSED'],
    [['tools', `${url}lost`], 'answered HTTP 404'],
    [['tools', `${url}older`, '--timeout', '500'], '--legacy'],
    [['call', url, 'gret', '--timeout', '500'], 'Did you mean "greet"?'],
    [['call', url, 'greet', '{name: 1}'], 'not valid JSON'],
    [['call', url, 'greet', '[]'], 'must be a JSON object'],
    [['call', url], "missing required argument 'tool'"],
    [['tools', 'localhost:3000'], 'Did you mean http://localhost:3000?'],
    [['tools', 'empty'], 'no index.html'],
    [['tools', url, '--browser', './none'], 'neither an executable file nor a channel'],
    [['tools', url, '--timeout', '0'], 'whole number above 0'],
    [['tools', url, '--header', 'no-colon'], '"Name: value"'],
    [['tools', url, '--storage-state', 'state.json'], 'not a Playwright storage state'],
    [
      ['tools', url, '--config', 'bad.yaml'],
      'bad.yaml:2: timout is not a known key. Did you mean "timeout"?',
    ],
  ];
  for (const [args, message] of cases) {
    const { code, json, stderr } = await cli(args.concat('--json'));
    expect.soft({ code, json }, args.join(' ')).toEqual({
      code: 2,
      json: { ok: false, error: { message: expect.stringContaining(message) } },
    });
    expect.soft(stderr).not.toMatch(/^\s+at /m);
  }
});

test('flags outrank .env, which outranks the config, as people save them', async ({ cli, folder, serve }) => {
  const { url, requests } = await serve({ '/': SITE });
  folder.write({
    'webmcp.config.yaml':
      '\ufeff# 설정 🙂\r\nruntime: native\r\nheaders:\r\n  X-Token: ${env.TOKEN}\r\n  X-Team: config\r\n',
    '.env': '\ufeffWEBMCP_RUNTIME=polyfill\r\n# 주석\r\nexport TOKEN="from the file"\r\n',
  });
  expect((await cli(['tools', url, '--json', '--header', 'x-team: flag'])).json.runtime).toBe('polyfill');
  expect(requests[0].headers).toMatchObject({ 'x-token': 'from the file', 'x-team': 'flag' });
  expect((await cli(['tools', url, '--json', '--runtime', 'native'])).json.runtime).toBe('native');
  folder.write({ '.env': Buffer.from('\ufeffTOKEN=1', 'utf16le') });
  expect((await cli(['tools', url])).stderr).toContain('Save it as UTF-8');
});

test('--help loads neither Playwright nor openai', async ({ folder }) => {
  folder.write({
    'hooks.mjs': `export const resolve = (name, context, next) =>
      /^openai/.test(name) ? Promise.reject(new Error('Loaded openai')) : next(name, context);`,
    // Playwright is CommonJS underneath, however it is loaded.
    'guard.mjs': `import { createRequire, register } from 'node:module';
      register('./hooks.mjs', import.meta.url);
      const loaded = () => Object.keys(createRequire(import.meta.url).cache).join();
      process.on('exit', () => /node_modules.@?playwright/.test(loaded()) && console.error('Loaded playwright'));`,
  });
  const run = (arg) =>
    startNode(['--import', './guard.mjs', `${ROOT}dist/cli/main.js`, arg], { cwd: folder.path }).done;
  expect(await run('--help')).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('Exit codes'),
  });
  expect((await run('doctor')).stderr).toContain('Loaded playwright');
});
