// The files of the project in the current folder.
import { execFile } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { promisify } from 'node:util';
import type { Source } from '../records/tool.js';
import { portablePath } from '../util/files.js';
import { escapeRegExp } from '../util/text.js';
import type { Line } from './stack.js';

/**
 * Bundlers put a prefix of their own before a file's path, as in `webpack://shop/./src/cart.ts`. So this seeks the
 * longest end of the path that is a file with that very line. Without one, the path is given as it is served.
 */
export function inProject({ path, line, following }: Line, servedFolder: string | undefined): Source {
  const served = unescape(URL.parse(path)?.pathname ?? path);
  const parts = served
    .replace(/\/$/, '/index.html')
    .split('/')
    .filter((part) => !/^\.*$/.test(part));
  const roots = servedFolder ? [servedFolder, dirname(resolve(servedFolder)), '.'] : ['.'];
  const files = parts.flatMap((_, start) =>
    [...roots, ...(path.startsWith('file:') ? ['/'] : [])].map((root) =>
      resolve(root, ...parts.slice(start)),
    ),
  );
  const file = files.find((one) => {
    const text = linesIn(one)?.[line - 1];
    return text !== undefined && (following === undefined || text.trim() === following[0]?.trim());
  });
  return { file: file ? portablePath('.', file) : parts.join('/'), line };
}

function linesIn(file: string): string[] | undefined {
  try {
    return statSync(file).isFile() ? readFileSync(file, 'utf8').split('\n') : undefined;
  } catch {
    return undefined;
  }
}

/** The one line in the git repository that gives a property or an attribute the tool's name. */
export async function lineNaming(key: 'name' | 'toolname', tool: string): Promise<Source | undefined> {
  const pattern = `(^|[^[:alnum:]])${key} *[:=] *["'\`]${escapeRegExp(tool)}["'\`]`;
  const search = promisify(execFile)('git', ['grep', '--untracked', '-InzE', '-e', pattern]);
  // It fails when nothing matches, and outside a repository.
  const { stdout } = await search.catch(() => ({ stdout: '' }));
  const [first, ...others] = stdout.trimEnd().split('\n');
  const [file, line] = first?.split('\0') ?? [];
  return file && others.length === 0 ? { file, line: Number(line) } : undefined;
}
