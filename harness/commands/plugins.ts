import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stringify } from 'safe-stable-stringify';
import type { Rule } from '../audit/rule.js';
import { requireKnownKinds } from '../baseline/grade/known-kinds.js';
import { type BaselinePlugins, rulesOf } from '../baseline/rules/plugged.js';
import type { PluginNormaliser } from '../baseline/observe/observed-call.js';
import type { BaselineRule } from '../baseline/rules/rule.js';
import type { Config } from '../config/config.js';
import { SEVERITIES } from '../records/change.js';
import { validate } from '../schema/validate.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { isObject, type Json, type JsonObject } from '../util/json.js';
import { unique } from '../util/lists.js';

/** What a module under `plugins` exports by default. docs/plugins.md has an example. */
export interface Plugin {
  auditRules?: (Omit<Rule, 'needs' | 'finds'> & Partial<Pick<Rule, 'needs' | 'finds'>>)[];
  baselineRules?: (Omit<BaselineRule, 'finds'> & { finds?: string })[];
  normalisers?: PluginNormaliser[];
}

/** @internal What all the plugins add. It travels with the settings. */
export interface Plugged extends BaselinePlugins {
  auditRules?: Rule[];
}

const ID = { type: 'string', pattern: '^[\\w@/-]+$' };
const TEXT = { type: 'string', minLength: 1 };
/** JSON Schema knows no functions, so each is validated as this word. */
const FUNCTION = { const: 'a function' };
const COMPARING = ['call', 'declaration', 'offer', 'reload'] as const;

function listSchema(properties: JsonObject, required: string[], anyOf: readonly string[] = []): JsonObject {
  const some = anyOf.length > 0 && { anyOf: anyOf.map((key) => ({ required: [key] })) };
  return {
    type: 'array',
    items: { type: 'object', additionalProperties: false, properties, required, ...some },
  };
}

const PLUGIN_SCHEMA = {
  type: 'object',
  additionalProperties: false,
  minProperties: 1,
  properties: {
    auditRules: listSchema(
      {
        id: ID,
        severity: { enum: ['error', 'warning'] },
        needs: TEXT,
        finds: TEXT,
        fix: TEXT,
        example: TEXT,
        check: FUNCTION,
      },
      ['id', 'severity', 'fix', 'check'],
    ),
    baselineRules: listSchema(
      {
        id: ID,
        severity: { enum: [...SEVERITIES] },
        finds: TEXT,
        example: TEXT,
        fixtures: true,
        records: { type: 'array' },
        affectsLaterSteps: { type: 'boolean' },
        mayStillCome: { type: 'boolean' },
        ...Object.fromEntries(['record', ...COMPARING].map((key) => [key, FUNCTION])),
      },
      ['id', 'severity'],
      COMPARING,
    ),
    normalisers: listSchema({ text: FUNCTION, result: FUNCTION }, [], ['text', 'result']),
  },
};

async function importPlugin(file: string): Promise<Plugin> {
  const fault = (cause: string) => new HarnessError(`Cannot load the plugin ${file}: ${cause}`);
  if (!existsSync(file)) throw fault('there is no such file.');
  const module = (await import(pathToFileURL(resolve(file)).href).catch((error: unknown) => {
    throw fault(messageOf(error));
  })) as { default?: unknown };
  const plugin = module.default ?? { ...module };
  if (!isObject(plugin) || Object.keys(plugin).length === 0)
    throw fault('it must export an object with auditRules, baselineRules or normalisers.');
  const shape = stringify(plugin, (_, value: unknown) =>
    typeof value === 'function' ? FUNCTION.const : value,
  );
  const problems = validate(PLUGIN_SCHEMA, JSON.parse(shape ?? '{}') as Json);
  if (problems.length > 0) throw fault(problems.map(({ message }) => message).join(' '));
  return plugin;
}

function sightingsOf(given: unknown): unknown[] {
  const all = Symbol.iterator in Object(given ?? []) ? [...((given ?? []) as Iterable<unknown>)] : [null];
  if (all.every((one) => isObject(one) && typeof one.message === 'string')) return all;
  throw new Error('It must yield or return a list of objects with a message, and cannot be async.');
}

function textOf(given: unknown): string {
  if (typeof given === 'string') return given;
  throw new Error('It must return a string.');
}

function jsonOf(given: unknown): Json {
  if (given === undefined || given instanceof Promise)
    throw new Error('It must return a value, and cannot be async.');
  return JSON.parse(JSON.stringify(given)) as Json;
}

/** What each function of a plugin must give. */
const ANSWERS: Record<string, (given: unknown) => unknown> = {
  ...Object.fromEntries(COMPARING.map((key) => [key, sightingsOf])),
  check: (given) => sightingsOf(given).map((one) => ({ tool: null, ...(one as object) })),
  record: (given) => (given === undefined ? given : jsonOf(given)),
  text: textOf,
  result: jsonOf,
};

/** Wraps a plugin's functions, so that their errors stop the run and name the plugin instead of blaming the site. */
function guarded<Part extends object>(part: Part, name: string): Part {
  const functions = Object.entries(part).flatMap(([key, own]: [string, unknown]) => {
    if (typeof own !== 'function') return [];
    const call = (...args: unknown[]) => {
      try {
        return ANSWERS[key]?.(own.apply(part, args));
      } catch (error) {
        throw new HarnessError(`${name} failed in ${key}(): ${messageOf(error)}`);
      }
    };
    return [[key, call] as const];
  });
  return { ...part, ...Object.fromEntries(functions) };
}

/** @internal The settings with what their plugins add. It throws if they name a kind of change that no rule has. */
export async function withPlugins<Given extends Config>(settings: Given): Promise<Given & Plugged> {
  const plugged: Required<Plugged> = { auditRules: [], baselineRules: [], normalisers: [] };
  for (const file of unique(settings.plugins ?? [])) {
    const { auditRules = [], baselineRules = [], normalisers = [] } = await importPlugin(file);
    const ruleOf = <Part extends { id: string }>(rule: Part) =>
      guarded({ finds: '', ...rule }, `The rule ${rule.id} of ${file}`);
    plugged.auditRules.push(...auditRules.map((rule) => ruleOf({ needs: 'tools' as const, ...rule })));
    plugged.baselineRules.push(...baselineRules.map(ruleOf));
    plugged.normalisers.push(...normalisers.map((one) => guarded(one, `A normaliser of ${file}`)));
  }
  const all = { ...settings, ...plugged };
  requireKnownKinds(all, rulesOf(all));
  return all;
}
