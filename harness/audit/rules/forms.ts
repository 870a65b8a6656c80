import { soundsIrreversible, soundsLikeReading } from '../../meaning/descriptions.js';
import { parametersIn } from '../../schema/fields.js';
import { show, wordsOfName } from '../../util/text.js';
import type { FieldFacts, FormFacts } from '../forms.js';
import type { Rule } from '../rule.js';
import { listOf } from '../message-parts.js';

function nameOf({ label, type, name }: FieldFacts): string {
  return name || (label ? show(label, 40) : `a ${type} field`);
}

/** What shows that a form pays, sends or deletes. */
function signOfAction({
  toolname,
  tooldescription,
  buttons,
  fields,
}: Omit<FormFacts, 'tag' | 'method' | 'frameUrl'>): string | undefined {
  const card = fields.find(({ autocomplete }) => /\bcc-(number|csc)\b/.test(autocomplete));
  if (card) return `it takes a card's details in ${nameOf(card)}`;
  if (soundsIrreversible(toolname ?? '')) return 'its name says so';
  if (soundsLikeReading(toolname ?? '')) return undefined;
  const [verb = ''] = wordsOfName(tooldescription ?? '');
  if (soundsIrreversible(verb)) return `its description starts with "${verb}"`;
  const button = buttons.find(soundsIrreversible);
  return button && `its button says ${show(button, 40)}`;
}

export const unconfirmedAction: Rule = {
  id: 'unconfirmed-action',
  severity: 'warning',
  needs: 'forms',
  finds:
    'A form with `toolautosubmit` that pays, sends or deletes, going by its name, description, button or card fields.',
  fix: 'Remove `toolautosubmit`, so that the agent fills the form in and a person submits it.',
  *check({ tools, present: { forms } }) {
    for (const { name, description } of tools.filter(({ autosubmit }) => autosubmit)) {
      const unread = { toolname: name, tooldescription: description, buttons: [], fields: [] };
      const sign = signOfAction(forms.find(({ toolname }) => toolname === name) ?? unread);
      if (sign)
        yield {
          tool: name,
          message: `It submits without asking the person, and seems to pay, send or delete: ${sign}.`,
        };
    }
  },
};

export const incompleteForm: Rule = {
  id: 'incomplete-form',
  severity: 'error',
  needs: 'forms',
  finds:
    'A form with only one of `toolname` and `tooldescription`, or a form tool with a required field that has no `name`.',
  fix: 'Give the form both attributes, and each required field a `name`.',
  *check({ present: { forms } }) {
    for (const { toolname, tooldescription, tag, fields } of forms) {
      if (toolname === null && tooldescription === null) continue;
      const tool = toolname || null;
      if (!toolname || tooldescription === null)
        yield {
          tool,
          message: `${tag} has no ${toolname ? 'tooldescription' : 'toolname'}, so the browser does not offer it as a tool.`,
        };
      const unnamed = fields.filter(({ name, required }) => required && !name).map(nameOf);
      if (unnamed.length > 0)
        yield {
          tool,
          message: `These required fields have no name attribute, so an agent cannot fill them in: ${listOf(unnamed)}.`,
        };
    }
  },
};

export const fieldLeftOut: Rule = {
  id: 'field-left-out',
  severity: 'warning',
  needs: 'forms',
  finds:
    "A field that a person can fill in, and that the form's tool leaves out: one without a name, one that shares its name, or a file.",
  fix: 'Give each field a `name` of its own. Take a file through a script tool.',
  *check({ present: { tools, forms } }) {
    for (const { toolname, fields } of forms) {
      const [tool, twin] = tools.filter(({ name, kind }) => name === toolname && kind === 'form');
      if (!tool || twin || forms.filter((form) => form.toolname === toolname).length > 1) continue;
      const offered = parametersIn(tool.inputSchema).map(({ name }) => name);
      const left = fields.filter(({ name, required }) => (name ? !offered.includes(name.trim()) : !required));
      if (left.length > 0)
        yield { tool: tool.name, message: `An agent cannot fill in ${listOf(left.map(nameOf))}.` };
    }
  },
};

export const formWithoutTool: Rule = {
  id: 'form-without-tool',
  severity: 'warning',
  needs: 'forms',
  finds:
    'A form that is no tool. It is undecided on a page with script tools, since one may do its job. Sign-in forms do not count.',
  fix: "If agents should use the form, register a script tool that does its job. Adding `toolname` and `tooldescription` is less work, and reaches Chrome's agent but not ChatGPT's.",
  *check({ present: { forms }, tools }) {
    const plain = forms.filter(
      ({ toolname, tooldescription, method, fields }) =>
        toolname === null &&
        tooldescription === null &&
        method !== 'DIALOG' &&
        fields.length > 0 &&
        !fields.some(({ type }) => type === 'password'),
    );
    if (plain.length === 0) return;
    const message = `No tool is declared by ${listOf(plain.map(({ tag }) => tag))}.`;
    yield tools.some(({ kind }) => kind === 'script')
      ? { tool: null, message: `${message} A script tool may do the same job.`, doubt: 'undecided' }
      : { tool: null, message };
  },
};
