import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { ROOT } from '../support/cli.js';
import { expect, pageWith, test } from './test.js';

const NOTES = pageWith(`tool('read', () => 'Buy milk', { annotations: { readOnlyHint: true } });
  tool('add', () => 'Added'); tool('wipe', () => 'Wiped');`);
const SCRIPT = [[{ call: 'read' }, { call: 'add' }, { call: 'wipe' }], ({ results }) => `${results[0]}.`];

test('ask takes its model from .env, and reads only', async ({ folder, cli, scripted }) => {
  const model = await scripted(SCRIPT);
  folder.write({
    'index.html': NOTES,
    '.env': `OPENAI_BASE_URL=${model.baseURL}\nWEBMCP_MODEL=mine\nWEBMCP_API=responses\n`,
  });
  const { code, json, stderr } = await cli(['ask', '.', 'What is noted?', '--json'], {
    OPENAI_BASE_URL: undefined,
  });

  expect(code).toBe(0);
  expect(stderr).toBe('read: ok\nadd: not run\nwipe: not run\n');
  expect(json).toMatchObject({
    reply: 'Buy milk.',
    scripted: true,
    calls: [{ tool: 'read', outcome: 'ok' }],
  });
  expect(model.requests[0]).toMatchObject({ model: 'mine', input: [{ content: 'What is noted?' }] });
});

test('ask exits 2 without a key, before any browser', async ({ folder, cli }) => {
  folder.write({ 'index.html': NOTES });
  const { code, stderr } = await cli(['ask', '.', 'Hello', '--browser', 'missing'], {
    OPENAI_BASE_URL: undefined,
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^Error: OPENAI_API_KEY is not set\..*\n$/)]);
});

test('at a terminal, ask puts each call that is left out to the person, and a limit is exit 1', async ({
  folder,
  scripted,
}) => {
  test.skip(process.platform !== 'linux', "The terminal comes from util-linux's script.");
  folder.write({ 'index.html': NOTES });
  const env = {
    ...process.env,
    ...(await scripted(SCRIPT)).env,
    NODE: process.execPath,
    CLI: `${ROOT}dist/cli/main.js`,
  };
  const child = execFile('script', ['-qec', '"$NODE" "$CLI" ask . Tidy --max-turns 1', '/dev/null'], {
    cwd: folder.path,
    env,
  });
  const answers = ['y\n', '\n'];
  let screen = '';
  child.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.endsWith('[y/N] ')) child.stdin.write(answers.shift());
  });

  expect((await once(child, 'close'))[0]).toBe(1);
  expect(screen).toContain('The model wants add {}, which needs --allow write.');
  expect(screen).toMatch(
    /add \{\} → ok[^]*wipe was not called.*declined[^]*limit on turns[^]*not a real model/,
  );
});
