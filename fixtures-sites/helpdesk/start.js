import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { buildHelpdesk, NEXT, NEXT_ENV } from './build.js';
import { REDESIGNS } from './redesigns/index.js';

export { ACCOUNTS, storageStateFor } from './accounts.js';

const START_TIMEOUT_MS = 60_000;

/** Serves a production build on loopback, with a database of its own. See `readSources` for edits. */
export async function startHelpdesk({ edits = [], port = 0 } = {}) {
  const cwd = await buildHelpdesk(edits);
  const data = mkdtempSync(join(tmpdir(), 'helpdesk-'));
  const database = join(data, 'helpdesk.db');
  const server = spawn(process.execPath, [NEXT, 'start', '--hostname', '127.0.0.1', '--port', String(port)], {
    cwd,
    env: { ...process.env, ...NEXT_ENV, HELPDESK_DB: database },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = new Promise((resolve) => server.once('close', resolve));

  // On a gentler signal, Next waits for the open event streams.
  function stop() {
    server.kill('SIGKILL');
    rmSync(data, { recursive: true, force: true, maxRetries: 5 });
  }
  async function close() {
    process.off('exit', stop);
    stop();
    await ended;
  }
  process.once('exit', stop);

  const deadline = setTimeout(stop, START_TIMEOUT_MS);
  try {
    const url = await announcedUrl(server);
    const response = await fetch(`${url}api/reset`, { method: 'POST' });
    if (!response.ok) throw new Error(`The help desk answered ${response.status}: ${await response.text()}`);
    return { url, database, close };
  } catch (error) {
    await close();
    throw error;
  } finally {
    clearTimeout(deadline);
  }
}

function announcedUrl(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output = `${output}${stripVTControlCharacters(String(chunk))}`.slice(-4000);
      const match = /Local:\s+(http:\/\/127\.0\.0\.1:\d+)\s/.exec(output);
      if (match) resolve(`${match[1]}/`);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.once('error', reject);
    server.once('close', () => reject(new Error(`The help desk did not start.\n${output}`)));
  });
}

function editsOf(name) {
  const redesign = REDESIGNS.find((candidate) => candidate.name === name);
  if (redesign) return redesign.edits;
  throw new Error(`Name a redesign: one of\n${REDESIGNS.map((known) => `  ${known.name}`).join('\n')}`);
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { port: { type: 'string', default: '0' } },
    allowPositionals: true,
  });
  const edits = positionals.length ? editsOf(positionals.join(' ')) : [];
  const { url, close } = await startHelpdesk({ edits, port: Number(values.port) });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void close());
  console.log(url);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  main().catch((error) => {
    console.error(
      `${error.message}\nUsage: node fixtures-sites/helpdesk/start.js [redesign name] [--port n]`,
    );
    process.exitCode = 2;
  });
}
