import type { Tool } from '../../records/tool.js';
import { leaves } from '../../util/json.js';
import type { Passage } from '../text/passage.js';
import type { Fact } from './facts.js';
import type { View } from './view.js';

// A code such as `pending` reaches the screen as a label, which a redesign may reword.

/** The `enum` values of the parameters that have the fact's name. */
function optionsOf({ path }: Fact, { inputSchema }: Tool): string[] {
  const name = /[^.[\]]+(?=(\[\d+\])*$)/.exec(path)?.[0];
  return [...leaves(inputSchema)].flatMap((leaf) =>
    leaf.path.includes(name ?? '') && leaf.path.some((key) => key === 'enum' || key === 'const')
      ? String(leaf.value)
      : [],
  );
}

export function isLabel(fact: Fact, tool: Tool): boolean {
  const isCode = /^[a-z][a-z_-]*$/.test(String(fact.value));
  return isCode && (fact.path.startsWith('value') || optionsOf(fact, tool).length > 0);
}

/** Whether the call wrote another option of the same parameter, as when "closed" is shown for "pending". */
export function showsOtherOption(fact: Fact, tool: Tool, view: View, told: Fact[]): boolean {
  return optionsOf(fact, tool).some(
    (option) =>
      !told.some(({ value }) => value === option) && view.written.count(option) > view.removed.count(option),
  );
}

/** Whether a person would find the value here. A page may write `HD-1001` as `#1001`. */
export function suggestsFact(passage: Passage, value: string | number): boolean {
  const serial = /^\p{L}+[_-]?(\d{3,})$/u.exec(String(value))?.[1];
  return passage.suggests(value) || (serial !== undefined && passage.count(serial) > 0);
}
