import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { loadScenarios } from '../../harness/scenario/load.js';
import { calls, chat, expect, pageWith, says, send, test, toolCall } from '../agent/test.js';

const PAGE = pageWith(
  `tool('top', ({ name }) => { list.innerHTML += '<li>' + name; return 'Added ' + name; });
  tool('share', async () => { await fetch('/share', { method: 'POST' }); return 'Shared'; });`,
  `<ul id="list"></ul><form toolname="order" tooldescription="Orders it." method="post"><input name="who"><button>Order</button></form>`,
);
const dom = (selector, expected) => ({ type: 'dom', selector, expect: expected });

/** One endpoint for all parts. `models` maps a name to a function of the request's messages. */
async function cast(serve, models) {
  const requests = [];
  const { url } = await serve({
    '/': PAGE,
    '/share': (_, response) => send(response, 500, {}),
    '/v1/chat/completions': async (request, response) => {
      const body = await json(request);
      requests.push(body);
      const usage = { prompt_tokens: 900, completion_tokens: 100 };
      send(response, 200, { ...models[body.model](body.messages), usage });
    },
  });
  const heardBy = (model) => JSON.stringify(requests.filter((one) => one.model === model));
  return { url, heardBy, env: { OPENAI_BASE_URL: `${url}v1` } };
}

/** Calls what the last message names, such as "top olive". */
function agent(messages) {
  const { role, content } = messages.at(-1);
  const [tool, name] = content.split(' ');
  return role === 'user'
    ? calls(toolCall(tool, JSON.stringify(tool === 'top' ? { name } : {})))
    : says('Anything else?');
}

test('a played person talks, the page is asserted, a judge sees the effects, and it replays', async ({
  serve,
  folder,
  cli,
}) => {
  const { url, env, heardBy } = await cast(serve, {
    agent,
    person: (messages) =>
      says(['top olive', 'share', 'order', 'Thanks [[END_CONVERSATION]]'][messages.length / 2 - 1]),
    judge: ([, { content }]) =>
      says(
        content.includes('Mumble')
          ? 'Looks fine'
          : `\`\`\`json\n{"reasoning":"Because.","passed":${!content.includes('Strict')}}\n\`\`\``,
      ),
  });
  const assertions = [
    dom('li', { count: { $gte: 2 } }),
    dom('li', { text: 'basil' }),
    dom('form', { attribute: { name: 'method', value: 'post' } }),
  ];
  folder.write({
    'simulations.json': JSON.stringify([
      {
        name: 'talk',
        setup: [{ functionName: 'top', arguments: { name: 'basil' } }],
        userScenario: 'You are hungry.',
        maxTurns: 9,
        assertions,
        successCriteria: 'It has olives.',
      },
      {
        name: 'assertion',
        userMessage: 'top ham',
        assertions: [dom('.total', { text: { $any: true } })],
        successCriteria: 'Unasked',
      },
      { name: 'refused', userMessage: 'top ham', successCriteria: 'Strict' },
      { name: 'no verdict', userMessage: 'top ham', successCriteria: 'Mumble' },
      { name: 'setup', setup: [{ functionName: 'gone' }], userMessage: 'top ham', assertions },
    ]),
  });
  const run = [
    'run',
    url,
    'simulations.json',
    '--allow=write',
    '--overlap',
    '--workers=2',
    '--timeout=2000',
    '--json',
  ];
  const live = await cli(
    [...run, '--record', '--model=agent', '--user-model=person', '--judge-model=judge'],
    env,
  );

  expect(live.json.scenarios.map(({ failure, fault }) => fault ?? failure?.problems[0])).toEqual([
    undefined,
    '".total", text: expected any value, got nothing (no element matches)',
    'The judge found the criteria not met. Because.',
    expect.stringMatching(/^The judge \(judge\) failed.*"Looks fine"/),
    expect.stringMatching(/^The setup of "setup" failed at gone/),
  ]);
  expect(live.json.scenarios[0]).toMatchObject({
    judgements: [{ passed: true }],
    otherUsage: { outputTokens: 500 },
  });
  expect(heardBy('person')).not.toMatch(/basil|Added|It has olives/);
  expect(heardBy('agent')).not.toMatch(/basil|hungry|It has olives|Thanks/);
  expect(heardBy('agent')).toContain('pending form submission');
  expect(heardBy('judge')).toMatch(/\/share\\",\\"status\\":500/);
  expect(heardBy('judge')).not.toContain('Unasked');

  const { json: replayed } = await cli([...run, '--replay', '--only=talk']);
  expect(replayed).toMatchObject({
    ok: true,
    scenarios: [{ judgements: [], warnings: [expect.stringContaining('a replay asks no judge')] }],
  });
  expect(replayed.scenarios[0].runs.map(({ prompt }) => prompt)).toEqual(['top olive', 'share', 'order']);
});

test('several models make a grid in every format, and a spent budget is no failure', async ({
  serve,
  folder,
  cli,
}) => {
  const { url, env } = await cast(serve, {
    busy: () => calls(toolCall('top', '{"name":"ham"}')),
    'idle|<b>': () => says('No.'),
    down: () => chat({}, 'error'),
  });
  folder.write({
    'ham.yaml': `scenarios:
      - name: ham
        steps: [{ prompt: Ham, maxDurationMs: 60000, expect: { assertions: [{ selector: li, expect: { exists: true } }] } }]`,
  });
  const models = ['busy', 'idle|<b>', 'down'].map((name) => `--model=${name}`);
  const files = ['--markdown=r.md', '--html=r.html', '--junit=r.xml'];
  const { code, stdout } = await cli(
    ['run', url, 'ham.yaml', '--allow=write', '--max-turns=2', ...models, ...files],
    env,
  );
  const read = (name) => readFileSync(folder.file(name), 'utf8');

  expect(code).toBe(2);
  expect(stdout).toMatch(
    /ham +1 of 1: 100% \(21% to 100%\) +0 of 1: 0% \(0% to 79%\) +could not run\n +2000 tokens, [\d.]+ s +1000 tokens/,
  );
  expect(read('r.md')).toContain('| Scenario | busy | `idle\\|<b>` | down |');
  expect(read('r.html')).toContain('<th scope="col">idle|&lt;b&gt;</th>');
  expect(read('r.xml')).toMatch(/name="ham \[busy\]".*1 of 1: 100%/s);
});

for (const [written, message] of [
  [{ userMessage: 'a' }, /needs "assertions", "successCriteria" or both/],
  [{ successCriteria: 'a' }, /exactly one of "userMessage" and "userScenario"/],
  [{ userMessage: 'a', maxTurns: 2, successCriteria: 'a' }, /:4: "maxTurns" needs "userScenario"/],
  [{ userMessage: 'a', succesCriteria: 'a' }, /Did you mean "successCriteria"/],
  [{ userMessage: 'a', assertions: [dom('a', {})] }, /exactly one of exists, count/],
  [{ userMessage: 'a', assertions: [dom('a', { count: { $gtt: 1 } })] }, /\$gtt is not an operator/],
]) {
  test(`a mistake in a simulation: ${JSON.stringify(written)}`, ({ folder }) => {
    folder.write({ 'simulations.json': JSON.stringify([written], null, 1) });
    expect(() => loadScenarios(folder.file('simulations.json'))).toThrow(message);
  });
}
