import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { readRecordings } from '../../harness/agent/recording-file.js';
import { Conversation } from '../../harness/agent/conversation.js';
import { Secrets } from '../../harness/safety/secrets.js';
import { expect, pageWith, test } from './test.js';

const SHOP = `let order;
  tool('find', () => [{ id: 'mug-1', name: 'Enamel Mug' }], { annotations: { readOnlyHint: true } });
  tool('about', () => ({ hours: ['Open daily'] }), { annotations: { readOnlyHint: true } });
  tool('buy', () => ({ orderId: order = crypto.randomUUID() }), { description: 'Buys one.', inputSchema: { type: 'object' } });
  tool('track', ({ orderId }) => orderId === order ? 'On its way' : { error: 'No such order' });`;
const PROMPT = 'Buy a mug, and track it';
const SCRIPT = [
  [{ call: 'about' }, { call: 'find' }],
  ({ last }) => ({ call: 'buy', input: { productId: last[0].id } }),
  ({ last }) => ({ call: 'track', input: last }),
  'We are open daily, and you have an Enamel Mug.',
];

test('a recording replays with fresh ids, goes stale with the wording, and fails with the page', async ({
  page,
  webmcp,
  serve,
  scripted,
}) => {
  const { url, routes } = await serve({});
  const converse = async (options, [find, replace] = ['', ''], prompt = PROMPT) => {
    expect(SHOP).toContain(find);
    routes['/'] = pageWith(SHOP.replace(find, replace));
    await page.goto(url);
    const conversation = new Conversation(webmcp, { allow: 'write', secrets: new Secrets(), ...options });
    return { conversation, run: await conversation.run(prompt) };
  };
  const model = await scripted(SCRIPT);
  const replay = (await converse({ model })).conversation.recording();
  expect(replay[0].steps).toEqual([
    { call: 'about', input: {}, outcome: 'ok', quoted: ['Open daily'] },
    { call: 'find', input: {}, outcome: 'ok', gave: ['mug-1'], quoted: ['Enamel Mug'] },
    { call: 'buy', input: { productId: 'mug-1' }, as: 'buy', outcome: 'ok' },
    { call: 'track', input: { orderId: '${buy.orderId}' }, outcome: 'ok' },
  ]);

  const after = (edit, prompt, options) =>
    converse({ model, replay, ...options }, edit, prompt).then(
      ({ run }) => run.warnings.join() || run.calls.at(-1).value,
      (error) => `${error.name}: ${error.message}`,
    );
  expect(await after()).toBe('On its way');
  expect(await after(undefined, 'Buy a cup')).toContain('stale: the prompt changed');
  expect(await after(['Buys one', 'Orders one'])).toContain('stale: the description of buy changed');
  expect(await after(["'object'", "'object', minProperties: 1"])).toContain(
    'stale: the schema of buy changed',
  );
  expect(await after(['Enamel', 'Tin'])).toContain('stale: the call of find no longer returns "Enamel Mug"');
  expect(await after(["['Open daily']", '[]'])).toMatch(/^ReplayError.*call 1, about.*"Open daily"/);
  expect(await after(['mug-1', 'mug-10'])).toMatch(/^ReplayError.*"mug-1", which a later call uses/);
  expect(await after(['orderId: order', 'number: order'])).toMatch(
    /^ReplayError.*buy.orderId} finds nothing/,
  );
  expect(await after(['===', '!=='])).toMatch(/^ReplayError.*was ok, and is now refused.*No such order/);
  expect(await after(undefined, undefined, { allow: 'read' })).toMatch(/^HarnessError.*needs --allow write/);
  expect(model.requests).toHaveLength(SCRIPT.length);
});

test('an id from a scripted call, and a date from the prompt, are stored as links', async ({
  open,
  webmcp,
  scripted,
}) => {
  await open(SHOP);
  const { value } = await webmcp.call('buy');
  const by = new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 10);
  const model = await scripted([{ call: 'track', input: { ...value, by } }, 'Soon.']);
  const recorded = new Conversation(webmcp, { model, allow: 'write', secrets: new Secrets() });
  await recorded.run(`Will it come by ${by}?`, { written: 'Will it come by ${today+30}?' });

  expect(recorded.recording()).toMatchObject([
    {
      earlier: { buy: { tool: 'buy', nth: 1 } },
      steps: [{ input: { orderId: '${buy.orderId}', by: '${today+30}' } }],
    },
  ]);
});

test('processes that record into one file lose nothing', async ({ folder }) => {
  const file = folder.file('agent.recording.json');
  const module = new URL('../../dist/agent/recording-file.js', import.meta.url);
  const program = `const { saveRecording } = await import('${module.href}');
    for (let n = 0; n < 25; n++) await saveRecording(process.argv[1], process.pid + ' ' + n, []);`;
  const record = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', program, file]);
  await Promise.all([record(), record()]);
  expect(readRecordings(file).size).toBe(50);
});

test('a secret that a message cut short is still hidden', () => {
  const secrets = new Secrets();
  secrets.add('sk-test-0123456789');
  expect(secrets.redact('key sk-test-0123… and sk-testing…')).toBe('key <secret>… and sk-testing…');
});
