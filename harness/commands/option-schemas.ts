import { createRequire } from 'node:module';
import { ALLOW_LEVELS } from '../records/level.js';
import { validate } from '../schema/validate.js';
import { HarnessError } from '../util/errors.js';
import { isObject, type JsonObject } from '../util/json.js';
import { merged } from '../util/lists.js';
import { show } from '../util/text.js';

// What the command line's parser checks of flags, for the options that a program gives.
const FLAG = { type: 'boolean' };
const TEXT = { type: 'string', minLength: 1 };
const TEXTS = { type: ['string', 'array'], minLength: 1, minItems: 1, items: TEXT };
const COUNT = { type: 'integer', minimum: 1 };
const LEVEL = { enum: [...ALLOW_LEVELS] };

const SHARED = { config: TEXT, header: TEXTS, profile: TEXTS, scenarios: TEXTS, headed: FLAG, connect: TEXT };
const REPORTS = { junit: TEXT, markdown: TEXT, html: TEXT };
const CHECKING = { ...REPORTS, only: TEXTS, trace: FLAG, allowOld: LEVEL };

const OWN_OPTIONS = {
  record: { explore: FLAG, add: FLAG },
  check: { ...CHECKING, tool: TEXTS, update: FLAG, against: TEXT },
  compare: { ...CHECKING, explore: FLAG },
  map: { markdown: TEXT, html: TEXT },
  accept: { all: FLAG },
  audit: { ...REPORTS, failOn: { enum: ['error', 'warning'] } },
  run: {
    ...REPORTS,
    only: TEXTS,
    record: FLAG,
    replay: FLAG,
    against: TEXT,
    allowOld: LEVEL,
    trials: COUNT,
    minPassRate: { type: 'number', minimum: 0, maximum: 1 },
    model: { anyOf: [TEXTS, { const: false }] },
    userModel: TEXT,
    judgeModel: TEXT,
    temperature: { type: 'number', minimum: 0, maximum: 2 },
    maxTurns: COUNT,
    maxTokens: COUNT,
    maxTime: COUNT,
    maxResult: COUNT,
    revealErrors: FLAG,
    debuggingTools: FLAG,
    navigate: FLAG,
  },
} satisfies Record<string, JsonObject>;

export type FunctionName = keyof typeof OWN_OPTIONS;

function faultsIn(name: FunctionName, options: unknown): string[] {
  if (!isObject(options)) return [`The options must be an object, but are ${show(options, 80)}.`];
  const { progress, ...rest } = merged({}, options);
  if (progress !== undefined && typeof progress !== 'function') return ['progress must be a function.'];
  const config = createRequire(import.meta.url)('../../schemas/config.json') as JsonObject;
  const properties = { ...(config.properties as JsonObject), ...SHARED, ...OWN_OPTIONS[name] };
  return validate({ ...config, properties }, rest).map(({ message }) => message);
}

/** Throws unless each argument is a text, and each option is known and of its type. */
export function requireValidUse(name: FunctionName, texts: unknown[], options: unknown): void {
  const faults = texts.every((text) => typeof text === 'string' && text !== '')
    ? faultsIn(name, options)
    : ['It takes the arguments of its command as strings, and then options.'];
  if (faults.length > 0) throw new HarnessError(`Cannot call ${name}(): ${faults.join(' ')}`);
}
