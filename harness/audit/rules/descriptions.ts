import { orderToModelIn } from '../../meaning/descriptions.js';
import type { Tool } from '../../records/tool.js';
import { fieldsOf, nameOfField, parametersIn } from '../../schema/fields.js';
import { didYouMean, show, wordsOfName } from '../../util/text.js';
import type { Rule } from '../rule.js';
import { listOf } from '../message-parts.js';

const ANNOTATIONS = ['readOnlyHint', 'consequentialHint', 'untrustedContentHint', 'debugging'];

/** Tag characters outside a flag, overrides of text direction, and runs of characters with no width. */
const INVISIBLE =
  /(?<![\u{1f3f4}\u{e0020}-\u{e007f}])[\u{e0020}-\u{e007f}]|[\u202d\u202e]|[\u200b-\u200d\u2060-\u2064\ufeff]{3}/u;
/** Every text of a declaration that a model reads. */
function textsOf({ description, title, inputSchema }: Tool): { place: string; text: string }[] {
  const inFields = fieldsOf(inputSchema).map(({ path, schema }) => ({
    place: `The description of ${nameOfField(path) || 'its input'}`,
    text: typeof schema.description === 'string' ? schema.description : '',
  }));
  return [
    { place: 'Its description', text: description },
    { place: 'Its title', text: title ?? '' },
    ...inFields,
  ];
}

export const hiddenInstructions: Rule = {
  id: 'hidden-instructions',
  severity: 'warning',
  needs: 'tools',
  finds:
    'A description with invisible characters, or with English wording that tells a model to drop its instructions or to keep something from the user.',
  fix: 'Say only what the tool does. If nobody on your side wrote this, find the script that did.',
  *check({ tools }) {
    for (const tool of tools) {
      for (const { place, text } of textsOf(tool)) {
        const words = orderToModelIn(text);
        if (INVISIBLE.test(text))
          yield {
            tool: tool.name,
            message: `${place} holds characters that a model reads and a person does not see.`,
          };
        if (words)
          yield { tool: tool.name, message: `${place} reads as an order to the model: ${show(words)}.` };
      }
    }
  },
};

export const missingDescription: Rule = {
  id: 'missing-description',
  severity: 'warning',
  needs: 'tools',
  finds:
    'A tool whose description is blank or only its name. A parameter with neither a description nor a title.',
  fix: 'Say what it does and what it takes. In a form, use `toolparamdescription` or a `<label>`.',
  *check({ tools }) {
    for (const { name: tool, description, inputSchema } of tools) {
      if (['', wordsOfName(tool).join(' ')].includes(wordsOfName(description).join(' ')))
        yield { tool, message: `Its description, ${show(description)}, says no more than its name.` };
      const bare = parametersIn(inputSchema).filter(({ schema }) => !schema.description && !schema.title);
      if (bare.length > 0)
        yield {
          tool,
          message: `These parameters have no description: ${listOf(bare.map(({ name }) => name))}.`,
        };
    }
  },
};

export const longDescription: Rule = {
  id: 'long-description',
  severity: 'warning',
  needs: 'tools',
  finds: 'A description that is longer than `limits.descriptionCharacters`.',
  fix: "Shorten it: the model reads it on every turn. Put details in the tool's result.",
  check: ({ tools, limits }) =>
    tools.flatMap((tool) =>
      textsOf(tool)
        .filter(({ text }) => text.length > limits.descriptionCharacters)
        .map(({ place, text }) => ({
          tool: tool.name,
          message: `${place} has ${text.length.toLocaleString('en')} characters. The limit is ${limits.descriptionCharacters.toLocaleString('en')}.`,
        })),
    ),
};

export const unknownAnnotation: Rule = {
  id: 'unknown-annotation',
  severity: 'warning',
  needs: 'tools',
  finds: "An annotation that browsers ignore, such as `readOnly` or MCP's `destructiveHint`.",
  fix: `Use only ${ANNOTATIONS.map((key) => `\`${key}\``).join(', ')}.`,
  *check({ diagnostics }) {
    for (const [tool, types] of diagnostics.flatMap(({ annotationTypes }) =>
      Object.entries(annotationTypes),
    )) {
      const keys = Object.keys(types);
      const unknown = keys.filter((key) => !ANNOTATIONS.includes(key));
      const hints = unknown.map((key) =>
        didYouMean(
          key.startsWith('destructive') ? 'consequential' : key,
          ANNOTATIONS.filter((one) => !keys.includes(one)),
        ),
      );
      if (unknown.length > 0)
        yield {
          tool,
          message: `Browsers ignore ${listOf(unknown.map((key) => show(key)))}.${hints.find(Boolean) ?? ''}`,
        };
    }
  },
};

export const invalidAnnotation: Rule = {
  id: 'invalid-annotation',
  severity: 'error',
  needs: 'tools',
  finds:
    'A mark that is not a boolean. Browsers take `readOnlyHint: "false"` for true, and the harness does not count such a tool as read-only.',
  fix: 'Write `true` or `false`, without quotes.',
  *check({ diagnostics }) {
    for (const [tool, types] of diagnostics.flatMap(({ annotationTypes }) => Object.entries(annotationTypes)))
      for (const key of ANNOTATIONS.filter((one) => (types[one] ?? 'boolean') !== 'boolean'))
        yield {
          tool,
          message: `Its ${key} is of type ${types[key]}, not a boolean. Browsers take most such values for true, even "false".`,
        };
  },
};
