import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { bundleApp } from './react/bundle.js';
import { createShopBackend } from './shop/backend.js';
import { readSite } from './site-files.js';

export const SITES = ['shop', 'newsletter', 'flights', 'radius', 'react', 'legacy'];
const VARIANTS = ['original', 'harmless', 'breaking'];

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
};

/** Serves one site on loopback. Each edit, `{file, find, replace}`, replaces every occurrence. */
export async function startSite(name, { variant = 'original', edits = [], port = 0 } = {}) {
  requireOneOf(SITES, name, 'site');
  requireOneOf(VARIANTS, variant, 'variant');
  const files = readSite(name, variant, edits);
  if (name === 'react') files.set('app.js', await bundleApp(files));

  const sendFile = fileHandler(files);
  const server = createServer(name === 'shop' ? createShopBackend(sendFile) : sendFile);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function requireOneOf(allowed, value, noun) {
  if (!allowed.includes(value)) throw new Error(`Name a ${noun}: one of ${allowed.join(', ')}.`);
}

function fileHandler(files) {
  return (request, response) => {
    const file = request.url.split('?')[0].slice(1) || 'index.html';
    if (!files.has(file)) {
      response.writeHead(404, { 'content-type': 'text/html' });
      response.end('<!doctype html><title>Not found</title><h1>Page not found</h1>');
      return;
    }
    response.writeHead(200, { 'content-type': `${TYPES[extname(file)]}; charset=utf-8` });
    response.end(files.get(file));
  };
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { port: { type: 'string', default: '0' } },
    allowPositionals: true,
  });
  const [name, variant] = positionals;
  const { url } = await startSite(name, { variant, port: Number(values.port) });
  console.log(url);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  main().catch((error) => {
    console.error(`${error.message}\nUsage: node fixtures-sites/serve.js <site> [variant] [--port n]`);
    process.exitCode = 2;
  });
}
