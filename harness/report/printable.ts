import { unicodeEscape } from '../util/text.js';

/** Control characters but for newline and tab, line separators, and marks that reorder text. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\ufffe\uffff]/gu;

/**
 * Text from a page, made safe for a terminal and for a CI log, which obeys lines such as `::error::`.
 * Applying it twice changes nothing.
 */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNPRINTABLE, unicodeEscape)
    .replace(/^([^\S\n]*)::/gm, '$1\\::')
    .replace(/##(?=(?:vso|teamcity)?\[)/gi, '##\\');
}

/** For a heading or a cell, where a line break could pass for the report's own next line. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, (space) => (/[\n\t]/.test(space) ? ' ' : space)).trim();
}
