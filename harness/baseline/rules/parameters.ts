import type { JsonObject } from '../../util/json.js';
import { declaring } from './declarations.js';
import { type BaselineRule, ofSchema } from './rule.js';

// What a tool takes. docs/schema-changes.md explains how two schemas are compared.

const TEXT = { type: 'string' };

/** Fixtures that differ only in the parameters beside `text`. */
function taking(was: JsonObject, trips: JsonObject, passes: JsonObject): BaselineRule['fixtures'] {
  const tool = (more: JsonObject) => ({
    inputSchema: { type: 'object', properties: { text: TEXT, ...more } },
  });
  return declaring(tool(was), tool(trips), tool(passes));
}

export const PARAMETER_RULES: BaselineRule[] = [
  {
    id: 'parameter-removed',
    severity: 'breaking',
    finds: 'A parameter is gone.',
    example: '`addNote` no longer takes `tag`.',
    affectsLaterSteps: true,
    declaration: ofSchema,
    fixtures: taking({ tag: TEXT }, {}, { tag: TEXT, rank: { type: 'number' } }),
  },
  {
    id: 'parameter-renamed',
    severity: 'breaking',
    finds: 'A new parameter plainly stands for one that is gone.',
    example: '`dueDate` became `due_date`.',
    affectsLaterSteps: true,
    declaration: ofSchema,
    fixtures: taking({ dueDate: TEXT }, { due_date: TEXT }, { dueDate: TEXT, due_time: TEXT }),
  },
  {
    id: 'parameter-added',
    severity: 'safe',
    finds: 'An optional parameter is new.',
    example: '`addNote` now also takes `tag`.',
    declaration: ofSchema,
    fixtures: taking({}, { tag: TEXT }, { text: { ...TEXT, description: 'The note.' } }),
  },
  {
    id: 'input-narrowed',
    severity: 'breaking',
    finds: 'An input that was valid no longer is. The change shows one.',
    example: 'The option `urgent` is gone from `priority`.',
    affectsLaterSteps: true,
    declaration: ofSchema,
    fixtures: taking({ tag: { enum: ['a', 'b'] } }, { tag: { enum: ['a'] } }, { tag: { enum: ['b', 'a'] } }),
  },
  {
    id: 'parameter-untyped',
    severity: 'breaking',
    finds: 'A parameter lost its type and options, so an agent can only guess what to send.',
    example: 'The schema of `priority` became `{}`.',
    declaration: ofSchema,
    fixtures: taking({ tag: { enum: ['a', 'b'] } }, { tag: {} }, { tag: TEXT }),
  },
  {
    id: 'input-widened',
    severity: 'safe',
    finds: 'More inputs are valid.',
    example: '`priority` gained the option `low`.',
    declaration: ofSchema,
    fixtures: taking(
      { tag: { enum: ['a', 'b'] } },
      { tag: { enum: ['a', 'b', 'c'] } },
      { tag: { enum: ['b', 'a'] } },
    ),
  },
  {
    id: 'default-changed',
    severity: 'breaking',
    finds: "A parameter's default changed.",
    example: '`limit` was 10 when left out, and is now 5.',
    affectsLaterSteps: true,
    declaration: ofSchema,
    fixtures: taking(
      { limit: { default: 10 } },
      { limit: { default: 5 } },
      { limit: { default: 10, title: 'Limit' } },
    ),
  },
  {
    id: 'schema-undecided',
    severity: 'risky',
    finds: 'The schema changed, and it could be neither proved nor disproved that an input is lost.',
    example: 'A `pattern` was written another way.',
    declaration: ofSchema,
    fixtures: taking(
      { tag: { ...TEXT, pattern: '^(ab)+$' } },
      { tag: { ...TEXT, pattern: '^ab(ab)*$' } },
      { tag: { pattern: '^(ab)+$', ...TEXT } },
    ),
  },
];
