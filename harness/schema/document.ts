import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { HarnessError, messageOf } from '../util/errors.js';
import { readText } from '../util/files.js';
import type { Json, JsonObject, JsonPath } from '../util/json.js';
import { LIMITS } from '../util/limits.js';
import { assertShallow } from './guard.js';
import { validate } from './validate.js';

export interface ValidDocument<T> {
  value: T;
  /** An error that reads `file:line: message`, for a fault that no schema can express. */
  errorAt: (path: JsonPath, message: string) => HarnessError;
}

const MOST_PROBLEMS = 10;
const TOO_DEEP = `The file is nested deeper than the limit of ${LIMITS.depth} levels.`;
const SYNTAX_ERRORS: Record<string, string> = {
  DUPLICATE_KEY: 'This key appears twice.',
  TAB_AS_INDENT: 'This line is indented with a tab. YAML needs spaces.',
  MULTIPLE_DOCS: 'A second document starts here. Keep one in a file.',
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

/** These come with a merge, or with text copied from a web page or a chat. Some parse, into another value than was meant. */
const PASTED_FAULTS: [RegExp, string][] = [
  [/^(<{7}|>{7})( |$)/gm, 'This line is a merge conflict marker. Resolve the conflict.'],
  [/^(```|~~~)/gm, 'This line is a Markdown code fence. Remove it, and the one that closes it.'],
  [
    /(?<=^[ \t]*|^[ \t]*-|[:,[{] *)[\u00a0\u2007\u202f]|[\u00a0\u2007\u202f](?=\s*(?:$|[,\]}:#]))/gmu,
    'This line has a no-break space where YAML needs a plain one. Type the space again.',
  ],
];

/** A plain value may start like this too, so it is blamed only in a file that does not parse. */
const SLASH_COMMENT: [RegExp, string] = [
  /(?<=^|\s)\/[/*](?=\s)/gm,
  'This is a JavaScript comment. Remove it, or start it with #.',
];

/** Whether the offset is in a comment, in quotes or in a block of text, where anything may stand. */
function isInsideText(document: Document, offset: number, source: string): boolean {
  let isInside = /(^|\s)#/.test(source.slice(source.lastIndexOf('\n', offset) + 1, offset));
  visit(document, {
    Scalar(_, { type, range }) {
      isInside ||= type !== 'PLAIN' && range != null && range[0] < offset && offset < range[1];
    },
  });
  return isInside;
}

/** Reads a YAML or JSON file and validates it. An empty file reads as `{}`. */
export function readDocument<T>(file: string, schema: JsonObject): ValidDocument<T> {
  const lineCounter = new LineCounter();
  const text = readText(file);
  // Without `prettyErrors` no source line is quoted, and one might hold a secret.
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
    resolveKnownTags: false,
  });
  const located = (offset: number, message: string) =>
    `${file}:${Math.max(1, lineCounter.linePos(offset).line)}: ${message}`;
  const errorAt = (path: JsonPath, message: string) =>
    new HarnessError(located(offsetOf(document, path), message));

  // The parser would read such a file as one line, and as empty if that is a comment.
  if (text.trim().includes('\r') && !text.trim().includes('\n'))
    throw new HarnessError(
      located(0, 'Its lines end in a bare carriage return. Save it with LF or CRLF line ends.'),
    );
  const [fault] = [...document.errors, ...document.warnings];
  for (const [pattern, cause] of fault ? [...PASTED_FAULTS, SLASH_COMMENT] : PASTED_FAULTS) {
    const found = [...text.matchAll(pattern)].find(({ index }) => !isInsideText(document, index, text));
    if (found) throw new HarnessError(located(found.index, cause));
  }
  if (fault) throw new HarnessError(located(fault.pos[0], SYNTAX_ERRORS[fault.code] ?? `${fault.message}.`));

  let value: Json;
  try {
    value = (document.toJS({ maxAliasCount: LIMITS.yamlAliases }) as Json) ?? {};
    assertShallow('The file', value);
  } catch (error) {
    throw new HarnessError(located(aliasOffset(document, error), expansionFault(error)));
  }

  const problems = validate(schema, value);
  if (problems.length === 0) return { value: value as T, errorAt };
  if (document.contents === null)
    throw new HarnessError(located(0, `The file is empty, and ${problems[0]?.message}`));
  const lines = problems.slice(0, MOST_PROBLEMS).map(({ path, message }) => errorAt(path, message).message);
  if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
  throw new HarnessError(lines.join('\n'));
}

function expansionFault(error: unknown): string {
  if (error instanceof RangeError) return TOO_DEEP;
  const message = messageOf(error);
  return message.startsWith('Excessive alias')
    ? `Aliases expand past the limit of ${LIMITS.yamlAliases}.`
    : message;
}

/** Where the alias without an anchor is, if that was the fault. */
function aliasOffset(document: Document, error: unknown): number {
  let offset = 0;
  if (!messageOf(error).startsWith('Unresolved alias')) return offset;
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return undefined;
      offset = alias.range?.[0] ?? 0;
      return visit.BREAK;
    },
  });
  return offset;
}

/** Where the path's last key is written, or the nearest of its parents that exists. */
function offsetOf(document: Document, path: JsonPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && item.key.value === String(key))
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written)) offset = written.range?.[0] ?? offset;
  }
  return offset;
}
