import { readFileSync } from 'node:fs';
import { expect, pageWith, refusal, test } from '../agent/test.js';
import { ROOT } from '../support/cli.js';

const SITE = pageWith(
  `let order;
  const say = (text) => { document.querySelector('p').textContent = text; };
  tool('order', () => ({ id: order = 'ORD-' + Date.now(), total: 12 }), { inputSchema: { type: 'object', properties: { name: { type: 'string' } } } });
  tool('cancel', ({ id }) => id === order ? (say('Order cancelled'), 'Done') : { error: 'No such order' }, { description: 'Cancels an order.' });
  tool('greet', ({ name }) => 'Hello ' + name);
  tool('promise', () => 'Placed ' + (order = 'ORD-' + Date.now()) + ' for you');
  tool('ask', () => new Promise((done) => Object.assign(document.body.appendChild(document.createElement('button')), { textContent: 'Yes, please', onclick: () => done('Agreed') })));
  tool('move', () => { location.href = '?moved'; });`,
  '<h1>Shop</h1><p></p><div style="opacity: 0">Hidden thanks</div>',
);
const AGENT = `scenarios:
  - name: cancel it
    steps:
      - { call: order, input: { name: "\${env.CUSTOMER}" } }
      - prompt: Order for \${env.CUSTOMER}, and cancel that
        expect: { calls: [{ functionName: order }, { functionName: cancel }], forbidden: [move], reply: { $contains: Cancelled } }
      - see: Order cancelled
`;
const CUSTOMER = 'Ada Lovelace';
const SCRIPT = [
  { call: 'order', input: { name: CUSTOMER } },
  ({ last }) => ({ call: 'cancel', input: { id: last.id } }),
  'Cancelled.',
];
const statuses = ({ scenarios }) => Object.fromEntries(scenarios.map(({ name, status }) => [name, status]));

test('without a model: steps, links and evals.json; each failure says why, and one fault stops no other', async ({
  folder,
  cli,
}) => {
  const asked = (name, content, expectedCall) => ({
    name,
    messages: [{ role: 'user', type: 'message', content }],
    expectedCall,
  });
  folder.write({
    'index.html': SITE,
    'evals.json': JSON.stringify([
      asked('greets', 'Greet Bob Smith', [
        { functionName: 'greet', arguments: { name: { $pattern: 'Bob.*Smith' } }, result: 'Hello Bob Smith' },
      ]),
      asked('wrong result', 'Order', [{ functionName: 'order', result: { total: 13 } }]),
      asked('small talk', 'Hello', null),
    ]),
    'steps.yaml': `scenarios:
      - name: unset
        steps: [{ call: greet, input: { name: "\${env.NOT_SET_ANYWHERE}" } }]
      - name: order and cancel
        steps:
          - { call: order, as: made, expect: { value: { total: { $lte: 20 } } } }
          - { call: cancel, input: { id: "\${made.id}" } }
          - see: Order cancelled
          - { call: cancel, expect: { outcome: refused } }
          - { call: promise, as: said }
          - { call: cancel, input: { id: "\${said#1}" } }
          - { call: ask, click: "*", expect: { value: Agreed } }
          - { call: move, expect: { url: "?moved" } }
      - name: dead link
        steps: [{ call: order, as: made }, { call: cancel, input: { id: "\${made.number}" } }]
      - name: transparent
        steps: [{ see: Hidden thanks }]
      - name: page gone
        path: gone.html
        steps: [{ call: order }]`,
  });
  const flags = [
    '--no-model',
    '--timeout',
    '2500',
    '--json',
    '--junit',
    'out.xml',
    '--header',
    'X-Token: t0ken-of-mine',
  ];
  const { code, json, stderr } = await cli(['run', '.', 'steps.yaml', 'evals.json', ...flags]);

  expect(statuses(json)).toEqual({
    unset: 'skipped',
    'order and cancel': 'passed',
    'dead link': 'failed',
    transparent: 'failed',
    'page gone': 'failed',
    greets: 'passed',
    'wrong result': 'failed',
    'small talk': 'skipped',
  });
  expect([code, json.ok, json.error.message]).toEqual([
    2,
    false,
    expect.stringContaining('NOT_SET_ANYWHERE'),
  ]);
  expect(stderr).toContain('NOT_SET_ANYWHERE');
  const xml = readFileSync(folder.file('out.xml'), 'utf8');
  expect(xml).toMatch(
    /made.number\} finds nothing[^]*did not become visible.*\nThe page shows &quot;Shop&quot;[^]*HTTP 404[^]*expected 13, got 12/,
  );
  expect(xml).toContain('steps.yaml --only transparent --no-model --timeout 2500 # add your --header');
  expect(xml).not.toContain('t0ken');
});

test('a passing run is recorded without secrets, and replays without a model until the page breaks', async ({
  folder,
  cli,
  scripted,
}) => {
  const model = await scripted(SCRIPT);
  const failing =
    '  - { name: too eager, steps: [{ prompt: Just look, expect: { calls: [], forbidden: [cancel] } }] }';
  folder.write({ 'index.html': SITE, 'agent.yaml': AGENT + failing });
  const run = (...flags) =>
    cli(['run', '.', 'agent.yaml', '--allow', 'write', ...flags], { ...model.env, CUSTOMER });

  const recorded = await run('--record');
  expect(recorded.code).toBe(1);
  expect(recorded.stdout).toMatch(
    /tried cancel, which is forbidden[^]*Expected +│ +Actual[^]*not a real model/,
  );
  const saved = readFileSync(folder.file('agent.recording.json'), 'utf8');
  expect(Object.keys(JSON.parse(saved).recordings)).toEqual(['cancel it']);
  expect(saved + recorded.stdout).not.toContain(CUSTOMER);

  model.requests.length = 0;
  expect(await run('--replay')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no recording.*"too eager"/),
  });
  folder.write({ 'index.html': SITE.replace('Cancels an', 'Withdraws an') });
  const stale = await run('--replay', '--only', 'cancel it');
  expect([stale.code, stale.stdout]).toEqual([
    0,
    expect.stringContaining('the description of cancel changed'),
  ]);
  folder.write({ 'index.html': SITE.replace('id === order', 'false') });
  const broken = await run('--replay', '--only', 'cancel it');
  expect([broken.code, broken.stdout]).toEqual([
    1,
    expect.stringContaining('no longer supports recorded call 2'),
  ]);
  expect(model.requests).toEqual([]);
});

test('--against tells that a reworded description made the model worse', async ({
  folder,
  cli,
  scripted,
}) => {
  const model = await scripted(({ turn, tools }) => {
    const fitting = tools.find(({ description }) => description === 'Runs greet.');
    return turn === 0 && fitting ? { call: fitting.name } : 'Done.';
  });
  folder.write({
    'old/index.html': SITE,
    'new/index.html': SITE.replace("'Runs '", "'Does '"),
    'agent.yaml':
      'scenarios: [{ name: greet, steps: [{ prompt: Greet, expect: { calls: [{ functionName: greet }] } }] }]',
  });
  const flags = ['--against', 'old', '--trials', '4', '--allow', 'write', '--json', '--markdown', 'out.md'];
  const { code, json } = await cli(['run', 'new', 'agent.yaml', ...flags], model.env);

  expect(code).toBe(1);
  expect(json.scenarios[0]).toMatchObject({
    trials: { passes: 0, trials: 4 },
    causes: [{ problem: 'greet was not called.', trials: 4 }],
    against: {
      verdict: 'worse',
      old: { passes: 4 },
      changes: expect.arrayContaining(['the description of greet changed']),
    },
  });
  expect(readFileSync(folder.file('out.md'), 'utf8')).toMatch(
    /does worse[^]*95% interval 51% to 100%.*pass\^4 100%/,
  );
});

test('a rejected key is "could not run", never a failure, and is not shown', async ({
  folder,
  cli,
  endpoint,
}) => {
  const key = 'sk-test-0123456789';
  const { baseURL } = await endpoint([refusal(401, `Wrong key ${key}`)]);
  folder.write({
    'index.html': SITE,
    'agent.yaml': `${AGENT}  - { name: scripted, steps: [{ call: greet }] }`,
  });
  const env = { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: key, CUSTOMER };
  const { code, stdout, stderr } = await cli(['run', '.', 'agent.yaml'], env);

  expect(code).toBe(2);
  expect(stdout).toContain('2 scenarios: 1 could not run, 1 passed');
  expect(stdout + stderr).not.toContain(key);
});

test('mistakes, and having nothing to run, exit 2 before any browser starts', async ({ folder, cli }) => {
  folder.write({
    'index.html': SITE,
    'agent.yaml': 'scenarios: [{ name: chat, steps: [{ prompt: Hello }] }]',
    'typo.yaml': 'scenarios:\n  - name: one\n    steps:\n      - cal: order',
  });
  const cases = {
    'typo.yaml': 'typo.yaml:4:',
    'agent.yaml': 'OPENAI_API_KEY is not set',
    'agent.yaml --only chta': 'Did you mean "chat"?',
    'agent.yaml --replay --against .': 'cannot be used with --replay',
    'agent.yaml --no-model': 'Nothing was checked',
  };
  for (const [args, message] of Object.entries(cases)) {
    const { code, json } = await cli(['run', '.', ...args.split(' '), '--json', '--browser', 'missing'], {
      OPENAI_BASE_URL: undefined,
    });
    expect([code, json.ok, json.error.message]).toEqual([2, false, expect.stringContaining(message)]);
  }
});

test('at --allow all a form is submitted unless it is expected to wait, with a model and without', async ({
  folder,
  cli,
  scripted,
}) => {
  const model = await scripted([{ call: 'book' }, 'Done.']);
  const expecting = (result) => ({
    messages: [{ role: 'user', type: 'message', content: 'Book' }],
    expectedCall: [{ functionName: 'book', result }],
  });
  folder.write({
    'index.html': pageWith(
      `document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve('Booked')); };`,
      '<form toolname="book" tooldescription="Books a table."><input name="guest"><button>Book</button></form>',
    ),
    'evals.json': JSON.stringify([expecting('Booked'), expecting('pending form submission')]),
  });
  for (const flags of [[], ['--no-model']]) {
    const { code, json } = await cli(
      ['run', '.', 'evals.json', '--allow', 'all', '--json', ...flags],
      model.env,
    );
    expect([code, ...json.scenarios.map(({ calls }) => calls[0].outcome)]).toEqual([
      0,
      'ok',
      'awaiting-submit',
    ]);
  }
});

// Release 7a65bc3 wrote the first one's recording.
for (const [name, ...flags] of [['agent.yaml'], ['agent-cart.yaml', '--allow=write']]) {
  test(`a real model's recording of ${name} replays on the shop, and is not stale`, async ({ cli, site }) => {
    const file = `${ROOT}fixtures-sites/shop/${name}`;
    const { code, json } = await cli(['run', (await site('shop')).url, file, '--replay', ...flags, '--json']);
    expect(code).toBe(0);
    expect(json.scenarios).toMatchObject([{ warnings: [], runs: [{ scripted: false, replayed: true }] }]);
  });
}
