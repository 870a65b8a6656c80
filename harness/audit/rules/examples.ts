import { isAboutParts, isAboutSpeech } from '../../meaning/descriptions.js';
import type { Tool } from '../../records/tool.js';
import { quotedExamples } from '../../schema/examples.js';
import { fieldsOf, nameOfField, parametersIn } from '../../schema/fields.js';
import { schemaFault, validate } from '../../schema/validate.js';
import { asSchema, resolve, standalone, typesOf } from '../../schema/walk.js';
import { isObject, type Json, type JsonObject, parseIfJson } from '../../util/json.js';
import { show } from '../../util/text.js';
import type { Rule } from '../rule.js';
import type { Observation } from '../finding.js';

const TEMPLATE = /^[YMDHhmsdy\W\dTWw]*(YY|MM|DD|HH|hh|mm|dd|yy)[YMDHhmsdy\W\dTWwZ]*$|[<{[].*[>}\]]|\.\.\.|…/;

/** Sentences, where `e.g.` and `a.m.` end none. */
function sentencesOf(text: Json | undefined): string[] {
  return typeof text === 'string' ? text.split(/(?<!\b\w\.\w)[.!?]\s+(?=\p{Lu})/u) : [];
}

function examplesIn(sentences: string[]): { example: string; isPart: boolean }[] {
  return sentences.flatMap((sentence, index) => {
    const isSpeech = [sentence, sentences[index - 1] ?? ''].some(isAboutSpeech);
    return isSpeech
      ? []
      : quotedExamples(sentence).map((example) => ({ example, isPart: isAboutParts(sentence) }));
  });
}

/** The values that an example in prose may stand for. None when it is not of the field's kind at all. */
function readingsOf(example: string, schema: JsonObject, root: JsonObject): Json[] {
  const types = typesOf(schema);
  const parsed = parseIfJson(example);
  if (typeof parsed === 'object' && parsed !== null) return [parsed, example, [parsed]];
  if (TEMPLATE.test(example)) return [];
  if (types.includes('array')) return readingsOf(example, resolve(asSchema(schema.items), root), root);
  if (types.includes('string') || schema.enum) return [example, parsed];
  return typeof parsed === 'number' && types.some((type) => ['number', 'integer'].includes(type))
    ? [parsed]
    : [];
}

function whyRejected(value: Json, schema: JsonObject, root: JsonObject): string | undefined {
  return validate(standalone(schema, root), value)[0]?.message;
}

function whyProseRejected(example: string, schema: JsonObject, root: JsonObject): string | undefined {
  const options = [schema.anyOf, schema.oneOf].flat().filter(isObject);
  if (options.some(({ title }) => title === example)) return undefined;
  const item = typesOf(schema).includes('array') ? resolve(asSchema(schema.items), root) : null;
  const reasons = readingsOf(example, schema, root).map((value) =>
    whyRejected(value, item && !Array.isArray(value) ? item : schema, root),
  );
  // One item of a list is no fault, and neither is a list of them.
  const isList = item && example.includes(',') && !example.startsWith('[');
  return reasons.every(Boolean) && !isList ? reasons[0] : undefined;
}

function* rejectedIn(tool: Tool, root: JsonObject): Generator<Omit<Observation, 'tool'>> {
  for (const { path, schema } of fieldsOf(root)) {
    const field = nameOfField(path) || 'the input';
    const stated = [
      ...(schema.default === undefined ? [] : [['default', schema.default] as const]),
      ...(Array.isArray(schema.examples) ? schema.examples.map((value) => ['example', value] as const) : []),
    ];
    for (const [kind, value] of stated) {
      const why = whyRejected(value, schema, root);
      // Schemas made from Python say "none" this way.
      const doubt = kind === 'default' && value === null ? 'guess' : undefined;
      if (why)
        yield {
          message: `The schema of ${field} rejects its own ${kind}, ${show(value, 80)}. ${why}`,
          doubt,
        };
    }
    for (const { example, isPart } of examplesIn(sentencesOf(schema.description))) {
      const why = whyProseRejected(example, schema, root);
      const isQuoted = ['"', "'", '`', '“', '‘'].some((mark) =>
        (schema.description as string).includes(mark + example),
      );
      if (!why) continue;
      yield {
        message: `The schema of ${field} rejects ${show(example, 80)}, the example in its description. ${why}`,
        doubt: !isPart && (isQuoted || /^\d/.test(example)) ? undefined : 'guess',
      };
    }
  }
  // The tool's own description does not say which parameter an example is for.
  for (const sentence of sentencesOf(tool.description)) {
    const words = sentence.toLowerCase().split(/[^\p{L}\p{N}_]+/u);
    const [named, ...others] = parametersIn(root).filter(({ name }) => words.includes(name.toLowerCase()));
    for (const { example } of named && others.length === 0 ? examplesIn([sentence]) : []) {
      const why = named && whyProseRejected(example, named.schema, root);
      const message = `The schema of ${named?.name} rejects ${show(example, 80)}, an example in the tool's description. ${why}`;
      if (why) yield { message, doubt: 'guess' };
    }
  }
}

export const exampleRejected: Rule = {
  id: 'example-rejected',
  severity: 'error',
  needs: 'tools',
  finds:
    "A default or example that the tool's own schema rejects, also one quoted in a parameter's description. An unquoted word, what may be only a part of the value, an example in the tool's description and a default of `null` are warnings.",
  fix: 'Correct the schema or the example. Models copy examples.',
  *check({ tools }) {
    for (const tool of tools) {
      if (!tool.inputSchema || schemaFault(tool.inputSchema)) continue;
      for (const observation of rejectedIn(tool, tool.inputSchema)) yield { tool: tool.name, ...observation };
    }
  },
};
