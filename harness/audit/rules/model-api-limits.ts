import type { Tool } from '../../records/tool.js';
import { fieldsOf, nameOfField } from '../../schema/fields.js';
import { schemaFault } from '../../schema/validate.js';
import { typesOf } from '../../schema/walk.js';
import { plural } from '../../util/text.js';
import type { Rule } from '../rule.js';
import { listOf } from '../message-parts.js';

const LONGEST_NAME = 64;
const NOT_AT_ROOT = ['oneOf', 'anyOf', 'allOf', 'enum', 'not'];

const CHARACTERS_PER_TOKEN = 4;

/** A rough count: each model has its own tokenizer. */
export function tokenCostOf(tools: Tool[]): number {
  const sizes = tools.map(
    ({ name, description, inputSchema }) => JSON.stringify({ name, description, inputSchema }).length,
  );
  return Math.ceil(sizes.reduce((sum, size) => sum + size, 0) / CHARACTERS_PER_TOKEN);
}

export const unportableName: Rule = {
  id: 'unportable-name',
  severity: 'warning',
  needs: 'tools',
  finds: `A name that WebMCP allows and OpenAI's API refuses: one with a dot, or of more than ${LONGEST_NAME} characters.`,
  fix: `Use at most ${LONGEST_NAME} letters, digits, \`_\` and \`-\`, so that no agent has to rename the tool.`,
  *check({ tools }) {
    for (const { name: tool } of tools) {
      const [character] = /[^\w-]/u.exec(tool) ?? [];
      if (character) yield { tool, message: `OpenAI's API refuses a name with "${character}".` };
      if (tool.length > LONGEST_NAME)
        yield { tool, message: `OpenAI's API refuses a name of ${tool.length} characters.` };
    }
  },
};

export const unportableSchema: Rule = {
  id: 'unportable-schema',
  severity: 'warning',
  needs: 'tools',
  finds:
    "An input schema that OpenAI's API refuses: a root that is not a plain object, or an array without `items`.",
  fix: 'Make the root `{ type: "object", properties }`, and give each array its `items`.',
  *check({ tools }) {
    for (const { name: tool, inputSchema: root } of tools) {
      if (!root || Object.keys(root).length === 0 || schemaFault(root)) continue;
      const keywords = NOT_AT_ROOT.filter((keyword) => keyword in root);
      const open = fieldsOf(root).filter(
        ({ path, schema }) => path.length > 0 && typesOf(schema).includes('array') && !('items' in schema),
      );
      const faults = [
        root.type !== 'object' && 'a root whose type is not "object"',
        keywords.length > 0 && `${listOf(keywords)} at the root`,
        open.length > 0 && `an array without items: ${listOf(open.map(({ path }) => nameOfField(path)))}`,
      ];
      for (const fault of faults.filter(Boolean)) yield { tool, message: `OpenAI's API refuses ${fault}.` };
    }
  },
};

export const toolListCost: Rule = {
  id: 'tool-list-cost',
  severity: 'warning',
  needs: 'tools',
  finds: `More tools at once than \`limits.tools\`, or declarations of more tokens than \`limits.declarationTokens\`, at ${CHARACTERS_PER_TOKEN} characters a token.`,
  fix: 'Offer only the tools that fit the present state of the page, and shorten long lists of options.',
  *check({ lists, limits }) {
    const [worst] = lists
      .map((tools) => ({ tools, tokens: tokenCostOf(tools) }))
      .filter(({ tools, tokens }) => tools.length > limits.tools || tokens > limits.declarationTokens)
      .sort((a, b) => b.tokens - a.tokens);
    if (!worst) return;
    const [dearest] = worst.tools.toSorted((a, b) => tokenCostOf([b]) - tokenCostOf([a]));
    yield {
      tool: null,
      message: `The list of ${plural(worst.tools.length, 'tool')} costs about ${worst.tokens.toLocaleString('en')} tokens on every turn of a model. The limits are ${plural(limits.tools, 'tool')} and ${limits.declarationTokens.toLocaleString('en')} tokens. The largest tool is ${dearest?.name}.`,
    };
  },
};
