import { type Json, type JsonObject, type Leaf, leaves, mapLeaves } from '../util/json.js';

// Finds a call's input values in a request or a stored value, which links that effect to the call.

/** The parameters whose values stand in the text, as whole words: plain, as JSON, or URL-encoded. */
export function parametersCarriedBy(text: string, input: JsonObject): string[] {
  const plain = text.replace(
    /(%[0-9a-f]{2})+/gi,
    (bytes) => new URLSearchParams(`v=${bytes}`).get('v') ?? '',
  );
  const wordsOf = (words: string) =>
    ` ${words
      .toLowerCase()
      .replace(/[\s\p{P}+=]+/gu, ' ')
      .trim()} `;
  const all = wordsOf(plain);
  const stands = ({ value }: Leaf) =>
    (typeof value === 'number' || (typeof value === 'string' && value.trim() !== '')) &&
    all.includes(wordsOf(JSON.stringify(value)));
  return Object.keys(input).filter((name) => [...leaves(input[name] as Json)].some(stands));
}

/** The input without the short values, such as small numbers, that a text might hold by chance. */
export function distinctivePartOf(input: JsonObject): JsonObject {
  return mapLeaves(input, ({ value }) => (String(value).length >= 3 ? value : null)) as JsonObject;
}

/** A request's method and URL without the query, by which the page's own polling is recognised. */
export function requestKeyOf({ method, url }: { method: string; url: string }): string {
  return `request ${method} ${url.replace(/[?#].*/s, '')}`;
}
