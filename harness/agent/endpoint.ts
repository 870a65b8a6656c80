import { emptySecretError, HarnessError } from '../util/errors.js';
import { didYouMean } from '../util/text.js';
import { SCRIPTED_MODEL } from './script.js';

export const APIS = ['responses', 'chat'] as const;
export type Api = (typeof APIS)[number];

const DEFAULT_MODEL = 'gpt-6-luna';
const OPENAI_URL = 'https://api.openai.com/v1';

/** Which model to ask, and where. What is left out comes from the environment. */
export interface EndpointOptions {
  /** A model's name, or what `scriptedModel` returns. */
  model?: string | { baseURL: string };
  api?: Api;
  baseURL?: string;
  apiKey?: string;
}

export interface Endpoint {
  model: string;
  api: Api;
  baseURL: string;
  apiKey: string | undefined;
}

export function resolveEndpoint(options: EndpointOptions, env = process.env): Endpoint {
  if (typeof options.model === 'object') {
    const { baseURL } = options.model;
    return resolveEndpoint(
      { api: options.api, baseURL, model: SCRIPTED_MODEL },
      { WEBMCP_API: env.WEBMCP_API },
    );
  }
  const baseURL = options.baseURL || env.OPENAI_BASE_URL;
  const apiKey = options.apiKey || env.OPENAI_API_KEY || undefined;
  if (!baseURL && !apiKey) {
    if (env.OPENAI_API_KEY === '' && env.GITHUB_ACTIONS) throw emptySecretError('OPENAI_API_KEY');
    throw new HarnessError(
      'OPENAI_API_KEY is not set. Put it in the environment or in .env, or set OPENAI_BASE_URL to a local server.',
    );
  }
  if (baseURL && !(/^https?:\/\//i.test(baseURL) && URL.canParse(baseURL))) {
    throw new HarnessError('OPENAI_BASE_URL must be an HTTP URL, such as http://127.0.0.1:8080/v1.');
  }

  // OpenAI's current models refuse tools on Chat Completions; most other servers have nothing else.
  const isOpenAI = /(^|\.)api\.openai\.com$/.test(new URL(baseURL || OPENAI_URL).hostname);
  const api = options.api || env.WEBMCP_API || (isOpenAI ? 'responses' : 'chat');
  if (api !== 'chat' && api !== 'responses') {
    throw new HarnessError(`The API must be "responses" or "chat", not "${api}".${didYouMean(api, APIS)}`);
  }
  const model = options.model || env.WEBMCP_MODEL || DEFAULT_MODEL;
  return { model, api, baseURL: baseURL || OPENAI_URL, apiKey };
}
