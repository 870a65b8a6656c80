import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Starts a Node program. No model is within its reach but the one that `env` names. */
export function startNode(args, { cwd, env = {} }) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI_|GITHUB_ACTIONS|TEST_|PW_|PLAYWRIGHT_JSON_|FORCE_COLOR)/.test(name),
  );
  const child = spawn(process.execPath, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  child.stdin.end();
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code]]) => ({
      code,
      stdout,
      stderr,
      json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined,
    }),
  );
  return { child, done };
}

/** Runs synchronous work with these variables set. */
export function withEnv(env, work) {
  const before = { ...process.env };
  Object.assign(process.env, env);
  try {
    return work();
  } finally {
    for (const name of Object.keys(env)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

export function startCli(args, options) {
  return startNode([`${ROOT}dist/cli/main.js`, ...args], options);
}
