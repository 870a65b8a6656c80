import { reportsFailure } from '../meaning/failure.js';
import { deeperThan } from '../schema/guard.js';
import { isObject, type Json, parseIfJson } from '../util/json.js';
import { LIMITS } from '../util/limits.js';

export interface Result {
  text: string;
  value: Json;
  /** The tool says, in one of the ways that sites do, that it failed. */
  refused: boolean;
}

const MEDIA_BLOCKS = ['image', 'audio', 'resource', 'resource_link'];

function parse(text: string): Json {
  const value = parseIfJson(text);
  return deeperThan(LIMITS.depth, value) ? text : value;
}

function textBlocks(envelope: Json): string[] {
  const blocks = isObject(envelope) && Array.isArray(envelope.content) ? envelope.content : [];
  return blocks.flatMap((block) =>
    isObject(block) && block.type === 'text' && typeof block.text === 'string' ? [block.text] : [],
  );
}

/** What an agent is given of an MCP result, and its `value` leaves out. */
export interface ExtraContent {
  text?: string;
  /** The types of the blocks that are not text. */
  blocks: string[];
}

export function extraContentOf(raw: string | null): ExtraContent {
  const envelope = parse(raw?.includes('"content"') ? raw : '');
  if (!isObject(envelope) || !Array.isArray(envelope.content)) return { blocks: [] };
  const text = textBlocks(envelope).join('\n');
  const isProse = envelope.structuredContent != null && text !== '' && !/^\s*[[{]\s*["{\d\]}]/.test(text);
  const types = envelope.content.map((block) => (isObject(block) ? block.type : null));
  return {
    text: isProse ? text : undefined,
    blocks: types.filter((type): type is string => MEDIA_BLOCKS.includes(type as string)),
  };
}

/** Reads the string that the browser hands to an agent. */
export function readResult(raw: string): Result {
  const envelope = parse(raw);
  const blocks = textBlocks(envelope);
  const text = blocks.length > 0 ? blocks.join('\n') : raw;
  const parsed = blocks.length > 0 ? parse(text) : envelope;
  const value = (isObject(envelope) ? envelope.structuredContent : undefined) ?? parsed;
  // A tool that says outright that all is well may start its text with any word.
  const claimsSuccess = isObject(envelope) && envelope.isError === false;
  const signs = [envelope, parsed, value].filter((part) => !(claimsSuccess && typeof part === 'string'));
  return { text, value, refused: signs.some(reportsFailure) };
}
