// What providers document and users report, each against a loopback server that behaves that way.
import { Agent, ModelError } from 'webmcp-harness';
import { calls, chat, expect, refusal, says, send, test, told, toolCall } from './test.js';

const COUNTER = `window.runs = [];
  tool('count', (input) => runs.push(input), { inputSchema: { type: 'object', properties: { by: { type: 'number' } } } });`;
const text = (words) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text: words }],
});

test('OpenAI: a refusal of tools on Chat Completions names the switch, and Responses works', async ({
  open,
  agent,
  endpoint,
}) => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'sealed' };
  const call = { type: 'function_call', call_id: 'c1', name: 'count', arguments: '{"by":2}' };
  const { baseURL, requests } = await endpoint([
    refusal(400, 'Function tools with reasoning_effort are not supported'),
    { object: 'response', output: [reasoning, call], usage: { input_tokens: 90, output_tokens: 7 } },
    { object: 'response', output: [text('Counted.')], usage: { input_tokens: 110, output_tokens: 3 } },
  ]);
  await open(COUNTER);

  await expect(agent.run('Count', { baseURL })).rejects.toThrow(/reasoning_effort.*try --api responses/);
  const run = await agent.run('Count', { api: 'responses' });

  expect(requests.map(({ path }) => path)).toEqual([
    '/v1/chat/completions',
    '/v1/responses',
    '/v1/responses',
  ]);
  expect(run).toMatchObject({
    reply: 'Counted.',
    scripted: false,
    usage: { inputTokens: 200, outputTokens: 10 },
  });
  expect(requests[2].input.slice(1)).toEqual([
    reasoning,
    call,
    { type: 'function_call_output', call_id: 'c1', output: '1' },
  ]);
});

test('OpenAI: a request is not strict, names the small model, and holds only what the user set', async ({
  open,
  webmcp,
  scripted,
}) => {
  const { baseURL, requests } = await scripted(['Hello.']);
  await open(COUNTER);
  for (const options of [{ api: 'responses' }, { api: 'chat' }, { api: 'chat', temperature: 0 }])
    await new Agent(webmcp, { baseURL, apiKey: 'none', allow: 'write', ...options }).run('Hello');

  const keys = requests.map((request) => Object.keys(request).sort().join(' '));
  expect(keys).toEqual([
    'include input instructions model store tools',
    'messages model tools',
    'messages model temperature tools',
  ]);
  expect(requests[0]).toMatchObject({ model: 'gpt-6-luna', tools: [{ name: 'count', strict: false }] });
});

test('OpenAI: names, schemas and the number of tools stay within its limits', async ({
  open,
  agent,
  scripted,
}) => {
  const long = 'x'.repeat(100);
  await open(`
    for (const name of ['a.b', 'a_b', '${long}1', '${long}2']) tool(name, () => name, { description: name });
    tool('either', () => '', { inputSchema: { oneOf: [{ properties: { list: { type: 'array' } } }, { properties: { one: {} } }] } });
    for (let n = 0; n < 130; n++) tool('z' + n, () => '');`);
  const names = ['a.b', 'a_b', `${long}1`, `${long}2`];
  const model = await scripted([
    ({ tools }) =>
      names.map((name) => ({ call: tools.find(({ description }) => description === name).name })),
    'Done.',
  ]);
  const run = await agent.run('Call them', { model });

  const offers = model.requests[0].tools.map((offer) => offer.function);
  expect(run.calls.map(({ value }) => value)).toEqual(names);
  expect(new Set(offers.map(({ name }) => name).filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(128);
  expect(offers).toHaveLength(128);
  expect(run.leftOut).toHaveLength(7);
  expect(run.warnings).toEqual([expect.stringContaining('135 tools')]);
  expect(offers.find(({ name }) => name === 'either').parameters).toEqual({
    type: 'object',
    properties: { list: { type: 'array', items: {} }, one: {} },
  });
  expect(offers[0].parameters, 'a tool with no schema').toEqual({ type: 'object', properties: {} });
});

test('Gemini: its fields come back, empty ids are mended, and "stop" beside calls goes on', async ({
  open,
  agent,
  endpoint,
}) => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const tool_calls = [
    toolCall('count', '{"by": 1}', { id: '', extra_content }),
    toolCall('count', '{}', { id: '' }),
  ];
  const { baseURL, requests } = await endpoint([chat({ tool_calls }, 'stop'), says('Done.')]);
  await open(COUNTER);
  expect((await agent.run('Count', { baseURL })).reply).toBe('Done.');

  const [asked, ...answers] = requests[1].messages.slice(2);
  const ids = asked.tool_calls.map(({ id }) => id);
  expect(asked.tool_calls).toEqual(tool_calls.map((call) => ({ ...call, id: expect.stringMatching(/./) })));
  expect(new Set(ids).size).toBe(2);
  expect(answers.map(({ tool_call_id }) => tool_call_id)).toEqual(ids);
});

test('llama.cpp and others: arguments as an object, malformed, or empty', async ({
  page,
  open,
  agent,
  endpoint,
}) => {
  const { baseURL, requests } = await endpoint([
    calls(toolCall('count', { by: 3 }), toolCall('count', '{"by": 4'), toolCall('count', '')),
    says('Done.'),
  ]);
  await open(COUNTER);
  const run = await agent.run('Count', { baseURL });

  expect(await page.evaluate('runs')).toEqual([{ by: 3 }, {}]);
  expect(told(run)[1]).toContain('not a JSON object');
  expect(requests[1].messages[2].tool_calls.map((call) => call.function.arguments)).toEqual([
    '{"by":3}',
    '{}',
    '{}',
  ]);
});

test('vLLM: "tool_calls" with an empty list ends the run', async ({ open, agent, endpoint }) => {
  const { baseURL } = await endpoint([chat({ content: 'Nothing to do.', tool_calls: [] }, 'tool_calls')]);
  await open(COUNTER);
  expect(await agent.run('Count', { baseURL })).toMatchObject({
    stop: 'done',
    turns: 1,
    reply: 'Nothing to do.',
  });
});

test('Ollama: a call in plain text runs, and a full context is a warning', async ({
  page,
  open,
  agent,
  endpoint,
}) => {
  const { baseURL } = await endpoint([
    says('{"name": "count", "arguments": {"by": 5}}'),
    chat({ content: 'Done.' }, 'stop', { prompt_tokens: 4096, completion_tokens: 2 }),
  ]);
  await open(COUNTER);
  const run = await agent.run('Count', { baseURL });
  expect(await page.evaluate('runs')).toEqual([{ by: 5 }]);
  expect(run.warnings).toEqual([expect.stringContaining('raise its context length')]);
});

test('SDK: a retried request runs no call twice', async ({ page, open, agent, endpoint }) => {
  const busy = refusal(503, 'Busy');
  const { baseURL, requests } = await endpoint([
    busy,
    calls(toolCall('count', '{}')),
    busy,
    busy,
    says('Done.'),
  ]);
  await open(COUNTER);
  expect((await agent.run('Count', { baseURL })).turns).toBe(2);
  expect(requests).toHaveLength(5);
  expect(await page.evaluate('runs')).toEqual([{}]);

  const dying = await endpoint([calls(toolCall('count', '{}')), busy]);
  await expect(agent.run('Count', { baseURL: dying.baseURL })).rejects.toThrow(/503.*already called: count/);
  expect(await page.evaluate('runs')).toEqual([{}, {}]);
});

test('SDK: its long waits do not apply, and a failed request is "could not run" without the key', async ({
  open,
  webmcp,
  endpoint,
  serve,
}) => {
  const apiKey = 'sk-test-0123456789';
  const closed = await serve({});
  closed.close();
  await open(COUNTER);
  const faultOf = async (answer, options = {}) => {
    const { baseURL, requests } = await endpoint([answer]);
    const error = await new Agent(webmcp, { baseURL, apiKey, ...options })
      .run('Count')
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ModelError);
    expect(error.stack).not.toContain(apiKey);
    return `${requests.length}: ${error.message}`;
  };

  expect(await faultOf(refusal(401, `Wrong key ${apiKey}`))).toMatch(/^1: .*401.*Check OPENAI_API_KEY/);
  expect(await faultOf(refusal(429, 'Slow down'))).toMatch(/^3: .*429.*rate limit/);
  expect(await faultOf(refusal(429, 'Tomorrow', { 'retry-after': '3600' }))).toMatch(/^1: .*429/);
  expect(await faultOf(() => {}, { maxTimeMs: 200 })).toContain('nothing came in 200 ms');
  expect(await faultOf((response) => send(response, 200, { hello: 1 }))).toContain('holds no message');
  expect(await faultOf(null, { baseURL: closed.url })).toMatch(/ECONNREFUSED.*server is running/);
});

test('llama.cpp: a chat template that drops the tools is a warning', async ({
  page,
  site,
  webmcp,
  endpoint,
}) => {
  await page.goto((await site('shop')).url);
  const warningsAt = async (prompt_tokens) => {
    const { baseURL } = await endpoint([
      chat({ content: 'No.' }, 'stop', { prompt_tokens, completion_tokens: 2 }),
    ]);
    return (await new Agent(webmcp, { baseURL, apiKey: 'none' }).run('Search for kettles.')).warnings;
  };
  // 83 is what llama.cpp reported for SmolLM2 with its own template.
  expect(await warningsAt(83)).toEqual([expect.stringContaining('chat template may not support tools')]);
  expect(await warningsAt(250)).toEqual([]);
});
