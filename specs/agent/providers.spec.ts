// How providers fail and are reached. None of this needs a page.
import { createServer } from 'node:http';
import { once } from 'node:events';
import { modelError, openThread } from '../../harness/agent/connect.js';
import { resolveEndpoint } from '../../harness/agent/endpoint.js';
import { PropertyAliases } from '../../harness/agent/property-aliases.js';
import { chat, expect, refusal, says, send, test, toolCall } from './test.js';

/** The model's text, or the message of the error. */
async function ask(baseURL, { api = 'chat', maxTimeMs = 180_000, history = false } = {}) {
  const endpoint = { baseURL, api, model: 'any', apiKey: 'none' };
  const thread = await openThread(endpoint, { model: 'any', instructions: 'Help.' }, maxTimeMs);
  if (history) thread.recall({ id: 'c1', name: 'count', arguments: {} });
  thread.say('user', 'Hello');
  return await thread.next([], AbortSignal.timeout(maxTimeMs)).then(
    ({ text }) => text,
    (error) => modelError(error, endpoint).message,
  );
}

const error = { code: 502, message: 'Upstream went away' };

for (const [name, answer, words, api] of [
  ['beside the choices', { error, ...says('') }, 'Upstream went away'],
  [
    'in a choice',
    { choices: [{ ...says('').choices[0], finish_reason: 'error', error }] },
    'Upstream went away',
  ],
  ['as plain text', { error: 'Model not loaded' }, 'Model not loaded'],
  ['in a list', [{ error }], 'Upstream went away'],
  ['in a list with a status', (response) => send(response, 400, [{ error }]), '400 Upstream went away'],
  ['under another key', (response) => send(response, 422, { detail: 'No such model' }), 'No such model'],
  [
    'as an unknown reason',
    chat({ content: 'Hi' }, 'function_call_filter: MALFORMED_FUNCTION_CALL'),
    'MALFORMED',
  ],
  ['as nothing at all', chat({}, null), 'has no finish_reason'],
  ['as a status of Responses', { status: 'failed', output: [] }, 'status is "failed"', 'responses'],
]) {
  test(`a failure ${name} is no answer`, async ({ endpoint }) => {
    const message = await ask((await endpoint([answer])).baseURL, { api });
    expect(message).toMatch(/^The model at /);
    expect(message).toContain(words);
  });
}

test('Gemini: a call in the history gets a signature once one is asked for', async ({ endpoint }) => {
  const refused = (response) => send(response, 400, [{ error: { message: 'Missing a thought_signature' } }]);
  const { baseURL, requests } = await endpoint([refused, says('Hi')]);
  expect(await ask(baseURL, { history: true })).toBe('Hi');
  expect(requests.map(({ messages }) => messages[1].tool_calls[0].extra_content)).toEqual([
    undefined,
    { google: { thought_signature: 'skip_thought_signature_validator' } },
  ]);
});

test('Azure: the query stays, and a long wait is taken if the time limit has room', async ({ endpoint }) => {
  // The test's `retry-after-ms` outranks the minute, so the retry comes at once.
  const answers = [refusal(429, 'Later', { 'retry-after': '60' }), says('Hi')];
  const { baseURL, requests } = await endpoint(answers);
  expect(await ask(`${baseURL}?api-version=preview`)).toBe('Hi');
  expect(requests[1].path).toBe('/v1/chat/completions?api-version=preview');
  expect(await ask((await endpoint(answers)).baseURL, { maxTimeMs: 60_000 })).toContain('429 Later');
});

test('the proxy variables are obeyed, but not for loopback', async ({ endpoint }) => {
  const asked = [];
  const proxy = createServer((request, response) => {
    asked.push(request.url);
    send(response, 200, says('By proxy'));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const before = process.env;
  process.env = { ...before, http_proxy: `http://127.0.0.1:${proxy.address().port}`, no_proxy: '' };
  try {
    expect(await ask('http://model.invalid/v1')).toBe('By proxy');
    expect(await ask((await endpoint([says('Directly')])).baseURL)).toBe('Directly');
  } finally {
    process.env = before;
    proxy.close().closeAllConnections();
  }
  expect(asked).toEqual(['http://model.invalid/v1/chat/completions']);
});

test('Anthropic: property names that it refuses get aliases, at any depth', () => {
  const lines = { type: 'array', items: { properties: { 수량: {}, 색상: {} } } };
  const schema = { properties: { 'user[email]': {}, user_email: {}, lines }, required: ['user[email]'] };
  const aliases = new PropertyAliases(schema);
  const { properties, required } = aliases.rename(schema);

  expect(Object.keys(properties)).toEqual(['user_email_2', 'user_email', 'lines']);
  expect(required).toEqual(['user_email_2']);
  expect(properties.lines.items.properties.field_2.description).toContain('색상');
  expect(aliases.restore({ user_email_2: 'a', user_email: 'b', lines: [{ field: 1, field_2: 2 }] })).toEqual({
    'user[email]': 'a',
    user_email: 'b',
    lines: [{ 수량: 1, 색상: 2 }],
  });
});

test('an aliased parameter reaches the page, and a debugging tool is offered only when asked for', async ({
  open,
  agent,
  scripted,
}) => {
  await open(`tool('join', (input) => input, { inputSchema: { type: 'object', properties: { 'user[email]': {} } } });
    tool('dump', () => 'Dumped', { annotations: { debugging: true } });`);
  const model = await scripted(({ turn }) =>
    turn ? 'Done.' : [{ call: 'join', input: { user_email: 'a' } }, { call: 'dump' }],
  );
  const values = ({ calls }) => calls.map(({ value }) => value);

  const run = await agent.run('Join', { model });
  expect(values(run)).toEqual([{ 'user[email]': 'a' }]);
  expect(run.leftOut).toEqual([{ tool: 'dump', reason: 'needs --debugging-tools' }]);
  expect(values(await agent.run('Again', { debuggingTools: true }))).toContain('Dumped');
});

test('OpenAI: a model that does not reason is asked again without its reasoning', async ({ endpoint }) => {
  const output = [{ type: 'message', content: [{ type: 'output_text', text: 'Hi' }] }];
  const { baseURL, requests } = await endpoint([
    refusal(400, 'Encrypted content is not supported with this model.'),
    { status: 'completed', output },
  ]);
  expect(await ask(baseURL, { api: 'responses' })).toBe('Hi');
  expect(requests.map(({ include }) => include)).toEqual([['reasoning.encrypted_content'], undefined]);
});

test('OpenAI: its own address gets Responses, also when it is written out', () => {
  const apis = [
    'https://api.openai.com/v1/',
    'https://eu.api.openai.com/v1',
    'http://api.openai.com.localhost/v1',
  ].map((url) => resolveEndpoint({}, { OPENAI_BASE_URL: url }).api);
  expect(apis).toEqual(['responses', 'responses', 'chat']);
});

test('Mistral: content may be a list, and a made-up call id is nine letters and digits', async ({
  endpoint,
}) => {
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };
  const { baseURL, requests } = await endpoint([
    chat({ content: [thinking], tool_calls: [toolCall('count', '{}', { id: '' })] }, 'tool_calls'),
    says([thinking, { type: 'text', text: 'Hi ' }, { type: 'text', text: 'there' }]),
  ]);
  const thread = await openThread({ baseURL, api: 'chat' }, { model: 'any', instructions: 'Help.' }, 180_000);
  const next = () => thread.next([], AbortSignal.timeout(180_000));
  thread.answer((await next()).requests[0], '1');
  expect((await next()).text).toBe('Hi there');
  expect(requests[1].messages.at(-1).tool_call_id).toMatch(/^[a-zA-Z\d]{9}$/);
});
