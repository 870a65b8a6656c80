import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HarnessError } from '../util/errors.js';
import { type Served, serveFolder } from './serve.js';

export interface Target extends Served {
  /** As the user typed it. */
  name: string;
  /** The harness serves it from files, so there is no server state to disturb. */
  isStatic: boolean;
  /** Then, where they are. */
  folder?: string;
}

export function targetOfUrl(name: string): Target {
  if (!URL.canParse(name)) throw new HarnessError(`The target ${name} is not a valid URL.`);
  return { name, url: new URL(name).href, isStatic: false, close: async () => {} };
}

/** A URL as it is, or a folder or HTML file served on loopback. */
export async function openTarget(name: string): Promise<Target> {
  if (/^https?:\/\//i.test(name)) return targetOfUrl(name);
  const [path, suffix] = splitSuffix(name);
  if (!existsSync(path)) {
    const hint = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+|\/|$)/.test(name) && !/\.html?$/.test(name);
    throw new HarnessError(
      `The target "${name}" is not a folder, a file or an HTTP URL.${hint ? ` Did you mean http://${name}?` : ''}`,
    );
  }
  const isFolder = statSync(path).isDirectory();
  if (isFolder && !['index.html', 'index.htm'].some((index) => existsSync(`${path}/${index}`))) {
    throw new HarnessError(`The folder ${name} has no index.html. Name an HTML file in it.`);
  }
  const folder = isFolder ? path : dirname(path);
  const served = await serveFolder(folder);
  const url = served.url + (isFolder ? '' : encodeURIComponent(basename(path)));
  return { ...served, name, url: new URL(url + suffix).href, isStatic: true, folder };
}

/** A folder or file may be followed by a query or a fragment, as in `dist#/cellar`. */
function splitSuffix(name: string): [path: string, suffix: string] {
  const at = name.search(/[?#]/);
  const [path, suffix] = at < 0 || existsSync(name) ? [name, ''] : [name.slice(0, at), name.slice(at)];
  return [path.startsWith('file://') ? fileURLToPath(path) : path, suffix];
}

/** The page that a path names. No path is the target itself, with its fragment, which `new URL` would drop. */
export function urlOfPath(path: string, target: string): string {
  return path === '' ? target : new URL(path, target).href;
}

export function isLoopback(url: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(URL.parse(url)?.hostname ?? '');
}
