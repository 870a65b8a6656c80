import { json } from 'node:stream/consumers';
import { scriptedModel } from 'webmcp-harness';
import { test as base, pageWith } from '../support/test.js';

export { expect, pageWith } from '../support/test.js';

export const test = base.extend({
  /** `scripted(script)` starts a scripted model. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scripted: async ({}, use) => {
    const started = [];
    await use(async (script) => started[started.push(await scriptedModel(script)) - 1]);
    for (const model of started) await model.close();
  },

  /** `endpoint(answers)` sends each body as it is, quirks and all. A function is given the response. */
  endpoint: async ({ serve }, use) => {
    await use(async (answers) => {
      const requests = [];
      const answer = async (request, response) => {
        const count = requests.push({ path: request.url, ...(await json(request)) });
        const next = answers[Math.min(count, answers.length) - 1];
        if (typeof next === 'function') next(response, request);
        else send(response, 200, next);
      };
      const { url } = await serve({ '/v1/chat/completions': answer, '/v1/responses': answer });
      return { baseURL: `${url}v1`, requests };
    });
  },

  /** `open(script, body)` shows a page of `pageWith`. */
  open: async ({ page, serve }, use) => {
    await use(async (script, body) => page.goto((await serve({ '/': pageWith(script, body) })).url));
  },

  // No test may reach a model that it did not start.
  webmcpAgent: async ({ childEnv }, use) => {
    await use({ baseURL: childEnv.OPENAI_BASE_URL, apiKey: 'none' });
  },
  webmcpMode: 'live',
});

export function send(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1', ...headers });
  response.end(JSON.stringify(body));
}

export const refusal = (status, message, headers) => (response) =>
  send(response, status, { error: { message } }, headers);

/** A Chat Completions answer. */
export const chat = (message, finish_reason, usage) => ({
  choices: [{ finish_reason, message: { role: 'assistant', content: null, ...message } }],
  usage,
});
export const says = (content) => chat({ content }, 'stop');
export const toolCall = (name, input, rest = {}) => ({
  id: `id-${name}`,
  type: 'function',
  function: { name, arguments: input },
  ...rest,
});
export const calls = (...tool_calls) => chat({ tool_calls }, 'tool_calls');

/** What the model was told of each call. */
export const told = (run) => run.transcript.filter(({ type }) => type === 'call').map((entry) => entry.told);
