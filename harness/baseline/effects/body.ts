import { roleOfName } from '../../meaning/tool-roles.js';
import { parametersCarriedBy } from '../../meaning/carried.js';
import { isSecretField, looksRandom } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import { fieldsOfBody, graphqlOperationIn } from '../../meaning/writes.js';
import { formatPath, isObject, type Json, type JsonObject, leaves } from '../../util/json.js';
import { wordsOfName } from '../../util/text.js';

// What a request's body asks for. Of its values, only words that the page's code put there are stored.

const MOST_CONSTANTS = 8;
const isWord = (value: Json) => typeof value === 'string' && /^\p{L}[\p{L}_.-]{1,38}\d?$/u.test(value);
const nameOf = (key: unknown) => wordsOfName(String(key)).join('');

export const isSameWords = (a: string, b: string) => nameOf(a) === nameOf(b);

/** `createNote` and `addNoteV2` are like `addNote`. `archiveNote` is not. */
export function isLikeOperation(a: string, b: string): boolean {
  const gist = (name: string) =>
    wordsOfName(name.replace(/[_.-]?v?\d+$/i, '')).map((word, _, all) =>
      all.length > 1 && says(word, 'plainVerbs', 'whole') ? (roleOfName(word) ?? word) : word,
    );
  return String(gist(a).sort()) === String(gist(b).sort());
}

/** Such as a GraphQL mutation's name, or the word in an `action` field. */
export function operationIn(body: string | null, input: JsonObject): string | undefined {
  const fields = fieldsOfBody(body);
  const [, word] =
    Object.entries(isObject(fields) ? fields : {}).find(([key]) => says(key, 'operations', 'whole')) ?? [];
  const isOwn = typeof word === 'string' && isWord(word) && !Object.values(input).includes(word);
  return graphqlOperationIn(body)?.field ?? (isOwn ? word : undefined);
}

/** The other fields that hold a lower-case word or a switch that is not the input's, such as `visibility: "private"`. */
export function constantsIn(
  body: string | null,
  input: JsonObject,
): Record<string, string | boolean> | undefined {
  const parameters = [...leaves(input)].map(({ path }) => nameOf(path.at(-1)));
  const operation = operationIn(body, input);
  const entries = [...leaves(fieldsOfBody(body))].flatMap(({ path, value }) => {
    const key = String(path.at(-1));
    const isCode = isWord(value) && !/^\p{Lu}\p{Ll}+$/u.test(String(value)) && !looksRandom(String(value));
    const isFixed =
      (typeof value === 'boolean' || isCode) && value !== operation && !isSecretField(key, String(value));
    const isInput = parameters.includes(nameOf(key)) || parametersCarriedBy(String(value), input).length > 0;
    const isNear = path.length <= 3 && path.slice(1).every((part) => typeof part === 'string');
    return isFixed && isNear && !isInput ? [[formatPath(path), value as string | boolean] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries.slice(0, MOST_CONSTANTS)) : undefined;
}

/** The parameters that have a field of their name in the body: those whose value it holds, and the others. */
export function namesakesIn(body: string | null, input: JsonObject): { right: string[]; wrong: string[] } {
  const fields = [...leaves(fieldsOfBody(body))];
  const found = { right: [] as string[], wrong: [] as string[] };
  for (const [name, sent] of Object.entries(input)) {
    const own = fields.filter(
      ({ path, value }) => nameOf(path.at(-1)) === nameOf(name) && typeof value === typeof sent,
    );
    const holds = own.some(
      ({ value }) => value === sent || parametersCarriedBy(String(value), { sent }).length > 0,
    );
    if (own.length > 0 && typeof sent !== 'object') found[holds ? 'right' : 'wrong'].push(name);
  }
  return found;
}
