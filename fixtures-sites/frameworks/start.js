import { exec, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const cwd = fileURLToPath(new URL('.', import.meta.url));
const run = (command) => promisify(exec)(command, { cwd });

export const install = () => run('npm ci --no-audit --no-fund --ignore-scripts --prefer-offline');

/** Each build has another version, and so other names for its scripts. */
export const build = () => run('node node_modules/vite/bin/vite.js build');

/** Runs the work on a server of the latest build. The fault is `operation`, `refusal` or none. */
export async function onFrameworks(fault, work) {
  const server = fork('server.js', { cwd, execArgv: [], env: { ...process.env, FAULT: fault } });
  try {
    const [url] = await Promise.race([once(server, 'message'), once(server, 'exit')]);
    if (typeof url !== 'string') throw new Error('The server of the frameworks did not start.');
    return await work(url);
  } finally {
    server.kill();
  }
}
