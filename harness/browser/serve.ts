import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import sirv from 'sirv';

export interface Served {
  url: string;
  close(): Promise<void>;
}

/** The files that sirv may answer a path with. */
const ENDINGS = ['', '.html', '.htm', '/index.html', '/index.htm', '/index'];

function pathOf(url: string): string | null {
  try {
    return decodeURIComponent(url.split(/[?#]/)[0] ?? '').replace(/\/$/, '');
  } catch {
    return null;
  }
}

function isHidden(path: string): boolean {
  return path.split(/[/\\]/).some((part) => part.startsWith('.'));
}

/** Whether the path names a dotfile, or leads out of the folder, also through a symbolic link. */
function isOffLimits(root: string, path: string): boolean {
  const escapes = (ending: string) => {
    try {
      return isHidden(relative(root, realpathSync(join(root, path + ending))));
    } catch {
      return false;
    }
  };
  return isHidden(path) || path.includes('\0') || ENDINGS.some(escapes);
}

/** `/app/` for a folder whose page asks for `/app/assets/main.js`, and which holds `assets/main.js`. */
function basePathOf(root: string): string {
  const index = join(root, 'index.html');
  const page = existsSync(index) ? readFileSync(index, 'utf8') : '';
  for (const [, path = ''] of page.matchAll(/<script\b[^>]*\ssrc=["']?(\/[^/"'\s>?#][^"'\s>?#]*)/gi)) {
    const parts = path.split('/');
    const start = parts.findIndex((_, at) => at > 0 && existsSync(join(root, ...parts.slice(at))));
    if (start > 1) return `${parts.slice(0, start).join('/')}/`;
    if (start === 1) break;
  }
  return '/';
}

/** Serves a folder on loopback, under the base path that it was built for. */
export async function serveFolder(folder: string): Promise<Served> {
  const root = realpathSync(folder);
  const base = basePathOf(root);
  const send = sirv(root + sep, { dev: true });
  const server = createServer((request, response) => {
    const missing = () => response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    const path = pathOf(
      request.url?.startsWith(base) ? request.url.slice(base.length - 1) : (request.url ?? ''),
    );
    if (path === null || isOffLimits(root, path)) return void missing();
    // Spelt so that sirv, which decodes less, reads the path that was checked.
    request.url = encodeURI(path || '/').replace(/[?#]/g, encodeURIComponent);
    send(request, response, () => void missing());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
