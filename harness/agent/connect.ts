import type { Call } from '../records/call.js';
import { Secrets } from '../safety/secrets.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { clip, listed } from '../util/text.js';
import { ChatThread } from './chat-api.js';
import type { Endpoint } from './endpoint.js';
import { ProviderFailure } from './failure-body.js';
import { ResponsesThread } from './responses-api.js';
import type { Thread, ThreadSettings } from './thread.js';
import { transportTo } from './transport.js';

/** The model could not be asked. That says nothing about the page, so it never fails a scenario. */
export class ModelError extends HarnessError {
  override name = 'ModelError';
}

export async function openThread(
  endpoint: Endpoint,
  settings: ThreadSettings,
  maxTimeMs: number,
): Promise<Thread> {
  // Loaded here, so that a run without a model does not pay for it.
  const { OpenAI } = await import('openai');
  // The package insists on a key, and local servers want none.
  const client = new OpenAI({
    ...(await transportTo(endpoint, maxTimeMs)),
    apiKey: endpoint.apiKey ?? 'none',
  });
  return endpoint.api === 'chat' ? new ChatThread(client, settings) : new ResponsesThread(client, settings);
}

/** Turns a failed request into an error with advice. Servers quote the key that they reject, so it is removed. */
export function modelError(error: unknown, endpoint: Endpoint, made: Call[] = []): ModelError {
  const secrets = new Secrets();
  secrets.add(endpoint.apiKey);
  const { status } = error as { status?: number };
  const said = clip(secrets.redact(rootCause(error)), 400).replace(/\.$/, '');
  const what = status ? `answered ${said}` : `gave no usable answer: ${said}`;
  const sentences = [
    `The model at ${addressOf(endpoint)} ${what}.`,
    !(error instanceof ProviderFailure) && advice(status, endpoint),
    // Whoever runs the task again must know what has been done.
    made.length > 0 && `It had already called: ${listed(made.map(({ tool }) => tool))}.`,
  ];
  return new ModelError(sentences.filter(Boolean).join(' '));
}

/** Without the user name, password and query, any of which may hold a key. */
function addressOf({ baseURL }: Endpoint): string {
  const { origin, pathname } = new URL(baseURL);
  return origin + pathname;
}

function rootCause(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  return (cause !== undefined && rootCause(cause)) || messageOf(error);
}

function advice(status: number | undefined, { api, apiKey, model }: Endpoint): string {
  const otherApi = `--api ${api === 'chat' ? 'responses' : 'chat'}`;
  const keyAdvice = apiKey ? 'Check OPENAI_API_KEY.' : 'OPENAI_API_KEY is not set.';
  switch (status) {
    case undefined:
      return `Check OPENAI_BASE_URL, and that the server is running.${apiKey ? '' : ` ${keyAdvice}`}`;
    case 400:
      return `If it refuses tools on this API, try ${otherApi}.`;
    case 401:
    case 403:
      return keyAdvice;
    case 404:
      return `Check OPENAI_BASE_URL (most end in /v1) and the model's name, "${model}", or try ${otherApi}.`;
    case 429:
      return 'The rate limit or the quota is used up. Try later, or with fewer --workers.';
    default:
      return '';
  }
}
