import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { runInNewContext } from 'node:vm';
import { ROOT } from '../support/cli.js';

/** The `github` context of a run for pull request 7, whose branch is in the repository `from`. */
export function pullRequest(from = 'acme/shop') {
  const event = { pull_request: { number: 7, head: { sha: 'c0ffee1', repo: { full_name: from } } } };
  const token = from === 'acme/shop' ? 'token-that-writes' : 'token-that-reads';
  return { repository: 'acme/shop', sha: 'feed123', token, event };
}

export const PUSH = { ...pullRequest(), event: {} };

/** The expressions in use are JavaScript too, but for hyphens in names and for fields that are missing. */
function evaluate(template, context) {
  return String(template).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => {
    const source = expression.replace(/\.([\w-]+)/g, "?.['$1']");
    return runInNewContext(source, { ...context, cancelled: () => false }) ?? '';
  });
}

/** Puts programs, as `{ name: shell script }`, on the job's PATH, beside a stand-in for `gh`. */
export function standIns(folder, scripts) {
  const all = { gh: `exec '${process.execPath}' '${ROOT}specs/ci/gh.mjs' "$@"`, ...scripts };
  for (const [name, script] of Object.entries(all)) {
    folder.write({ [`.bin/${name}`]: `#!/bin/bash\n${script}\n` });
    chmodSync(folder.file(`.bin/${name}`), 0o755);
  }
  if (!existsSync(folder.file('.comments'))) folder.write({ '.comments': '[]' });
}

/** Runs steps as GitHub's runner would. An upload is noted, and no other action runs. */
export async function runJob(
  folder,
  { steps, env = {}, inputs = {}, github = pullRequest(), childEnv = {} },
) {
  const context = { github, steps: {}, secrets: {}, vars: {} };
  const evaluated = (values = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, evaluate(value, context)]));
  Object.assign(context, { env: evaluated(env), inputs: evaluated(inputs) });
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI_|TEST_|PW_|FORCE_COLOR|GH_|GITHUB_)/.test(name),
  );
  const job = { failed: [], log: '', summary: '', artifacts: {} };
  const groups = [];

  for (const step of steps) {
    if (step.if ? ['false', ''].includes(evaluate(step.if, context)) : job.failed.length > 0) continue;
    if (step.uses?.startsWith('actions/upload-artifact@')) {
      const { name, path } = evaluated(step.with);
      if (existsSync(resolve(folder.path, path)))
        job.artifacts[name] = readdirSync(resolve(folder.path, path));
    }
    if (!step.run) continue;
    folder.write({ '.output': '', '.summary': '' });
    const child = spawn(
      'bash',
      ['-e', ...(step.shell ? ['-o', 'pipefail'] : []), '-c', evaluate(step.run, context)],
      {
        cwd: resolve(folder.path, evaluate(step['working-directory'] ?? '.', context)),
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe'],
        env: {
          ...Object.fromEntries(inherited),
          ...childEnv,
          ...context.env,
          ...evaluated(step.env),
          CI: 'true',
          PATH: `${folder.file('.bin')}:${process.env.PATH}`,
          COMMENTS: folder.file('.comments'),
          GITHUB_OUTPUT: folder.file('.output'),
          GITHUB_STEP_SUMMARY: folder.file('.summary'),
          RUNNER_TEMP: folder.path,
          GITHUB_REPOSITORY: github.repository,
          GITHUB_SERVER_URL: 'https://github.example',
          GITHUB_RUN_ID: '42',
        },
      },
    );
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (/&$/m.test(step.run)) groups.push(child.pid);
    job.log += stdout + stderr;
    job.summary += readFileSync(folder.file('.summary'), 'utf8');
    const outputs = [...readFileSync(folder.file('.output'), 'utf8').matchAll(/^(.+?)=(.*)$/gm)].map((pair) =>
      pair.slice(1),
    );
    context.steps[step.id] = {
      outcome: code === 0 ? 'success' : 'failure',
      outputs: Object.fromEntries(outputs),
    };
    if (code !== 0 && !step['continue-on-error']) job.failed.push(step.name ?? step.run);
  }
  // A runner ends what its steps left in the background.
  for (const pid of groups) process.kill(-Number(pid));
  return { ...job, comments: JSON.parse(readFileSync(folder.file('.comments'), 'utf8')) };
}
