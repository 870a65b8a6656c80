/** Control characters but for newline and tab, line separators, and marks that reorder text. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\ufffe\uffff]/gu;

/** Spells out the characters that would act on a screen instead of showing on it. */
function visible(text: string): string {
  const spell = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, spell);
}

/**
 * Text from a page, made safe for a terminal and for a CI log, which obeys lines such as `::error::`.
 * Applying it twice changes nothing.
 */
export function printable(text: string): string {
  return visible(text)
    .replace(/^([^\S\n]*)::/gm, '$1\\::')
    .replace(/##(?=(?:vso|teamcity)?\[)/gi, '##\\');
}

/** For a heading or a cell, where a line break could pass for the report's own next line. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, (space) => (/[\n\t]/.test(space) ? ' ' : space)).trim();
}
