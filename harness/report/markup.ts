import { printable } from './printable.js';

/** HTML or XML that is already escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | Part[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A template that escapes every string put into it, so that none can be forgotten. Attributes take double quotes. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + textOf(parts[index])).join(''));
}

function textOf(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(textOf).join('');
  if (part === false || part == null) return '';
  // Control characters are not valid XML even as entities.
  return printable(String(part)).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
