// Lints action.yml and each kind of workflow that `init` writes, with actionlint and shellcheck.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { parse, stringify } from 'yaml';
import { ciWorkflow } from '../dist/codegen/workflow.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const TOOLS = resolve('.cache/actionlint');
const REPOSITORY = resolve('.cache/workflow-lint');
process.env.PATH += `${delimiter}${TOOLS}/bin`;

function run(command, args, cwd) {
  const { status, error } = spawnSync(command, args, { cwd, stdio: 'inherit' });
  if (error)
    console.error(`Cannot run ${command}. Install actionlint and shellcheck, or micromamba to fetch them.`);
  if (status !== 0) process.exit(status ?? 2);
}

// Without shellcheck, actionlint passes every script in silence.
if (!['actionlint', 'shellcheck'].every((tool) => which.sync(tool, { nothrow: true })))
  run('micromamba', ['create', '-qy', '-p', TOOLS, '-c', 'conda-forge', 'actionlint', 'shellcheck']);

const actionText = readFileSync('action.yml', 'utf8');
const { inputs, runs } = parse(actionText);
const job = (steps) => ({ job: { 'runs-on': 'ubuntu-latest', steps } });
const plan = {
  testFile: 'tests/my webmcp.spec.ts',
  variables: [],
  pendingFolder: 'pending',
  install: ['npm ci'],
  startsItself: { harness: false, playwright: false },
};
const examples = readFileSync('docs/ci.md', 'utf8').match(/(?<=```yaml\n)name:[^]*?(?=```)/g);

const workflows = [
  ciWorkflow({ ...plan, target: undefined }),
  ciWorkflow({ ...plan, target: 'my site' }),
  ciWorkflow({ ...plan, target: 'https://example.com/?a=b', variables: ['KEY'], allow: 'write' }),
  ciWorkflow({
    ...plan,
    target: 'http://localhost:3000',
    start: [
      { command: 'npm run db', port: 5432 },
      { command: 'npm start', cwd: 'web', env: { MODE: 'test' }, url: 'http://localhost:3000' },
    ],
    project: 'chromium',
  }),
  ...examples,
  // actionlint reads no action's steps, so they are given to it as those of a workflow with the same inputs.
  stringify({
    on: {
      workflow_call: {
        inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }])),
      },
    },
    jobs: job(runs.steps),
  }),
];

rmSync(REPOSITORY, { recursive: true, force: true });
for (const folder of ['.git', '.github/workflows', 'node_modules/webmcp-harness'])
  mkdirSync(`${REPOSITORY}/${folder}`, { recursive: true });
writeFileSync(`${REPOSITORY}/node_modules/webmcp-harness/action.yml`, actionText);
for (const [index, text] of workflows.entries())
  writeFileSync(`${REPOSITORY}/.github/workflows/${index}.yml`, text);
run('actionlint', [], REPOSITORY);
console.log(`actionlint found nothing in action.yml and ${workflows.length - 1} workflows.`);
