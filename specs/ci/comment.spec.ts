import { existsSync, readFileSync, rmSync } from 'node:fs';
import { parse } from 'yaml';
import { pendingFolderOf } from '../../harness/baseline/accept/pending-file.js';
import { ciWorkflow } from '../../harness/codegen/workflow.js';
import { renderMarkdown } from '../../harness/report/markdown.js';
import { BROKEN, reportOf } from '../report/reports.js';
import { ROOT } from '../support/cli.js';
import { expect, test } from '../support/test.js';
import { pullRequest, PUSH, runJob, standIns } from './job.js';

const PENDING = pendingFolderOf('webmcp.baseline.json');
const action = parse(readFileSync(`${ROOT}action.yml`, 'utf8'));
const workflow = parse(
  ciWorkflow({
    target: 'my site',
    testFile: 'a.spec.ts',
    variables: [],
    pendingFolder: PENDING,
    install: ['npm ci'],
    startsItself: {},
  }),
);
const defaults = Object.fromEntries(
  Object.entries(action.inputs).map(([name, input]) => [name, input.default]),
);
const JOBS = {
  'the workflow': { env: workflow.env, steps: workflow.jobs.tools.steps },
  'the action': { inputs: { ...defaults, target: 'my site' }, steps: action.runs.steps },
};

/** A `check` that ends with this code, and writes the report if there is one. */
function standInCheck(folder, code, report) {
  rmSync(folder.file('webmcp-report'), { recursive: true, force: true });
  folder.write({ '.report': report ? renderMarkdown(report) : '' });
  const writes = report
    ? `mkdir -p webmcp-report ${PENDING}; cp '${folder.file('.report')}' webmcp-report/report.md; touch ${PENDING}/seen`
    : '';
  standIns(folder, {
    npm: '',
    npx: `[ "$2" = check ] || exit 0\nprintf '%s\\n' "$@" >.args\n${writes}\nexit ${code}`,
  });
}

for (const [name, job] of Object.entries(JOBS)) {
  test(`${name} keeps one comment true from red to green to broken`, async ({ folder }) => {
    const others = [
      { id: 1, user: { login: 'ada' }, body: '<!-- webmcp -->\nA copy of the marker.' },
      ...Array.from({ length: 40 }, (_, id) => ({
        id: id + 2,
        user: { login: 'github-actions[bot]' },
        body: 'Quotes <!-- webmcp -->',
      })),
    ];
    folder.write({ '.comments': JSON.stringify(others) });
    const runWith = async (code, report) => {
      standInCheck(folder, code, report);
      const { comments, ...run } = await runJob(folder, job);
      expect(comments.slice(0, -1)).toEqual(others);
      expect(run.failed).toHaveLength(code === 0 ? 0 : 1);
      expect(run.summary).toContain(comments.at(-1).body);
      return { ...run, comment: comments.at(-1).body };
    };

    const huge = reportOf('$(touch ran) `touch ran` '.repeat(200));
    const red = await runWith(1, {
      ...BROKEN,
      cases: [...BROKEN.cases, ...Array(8).fill(huge.cases).flat()],
    });
    expect(red.comment).toMatch(
      /❌ Failed[^]*c0ffee1[^]*gh run download 42 --name webmcp-pending[^]*accept 3f9a1c/,
    );
    expect(red.artifacts).toEqual({
      'webmcp-report': ['comment.md', 'report.md'],
      'webmcp-pending': ['seen'],
    });
    expect(existsSync(folder.file('ran'))).toBe(false);

    const green = await runWith(0, { ...BROKEN, ok: true, cases: [] });
    expect(green.comment).toContain('✅ Passed');
    expect(green.comment).not.toContain('gh run download');
    expect((await runWith(2)).comment).toContain('❌ The check could not run');
  });

  test(`${name} asks for no comment from a fork or a push, and still fails`, async ({ folder }) => {
    for (const github of [pullRequest('stranger/shop'), PUSH]) {
      standInCheck(folder, 1, BROKEN);
      const { failed, comments, summary, log } = await runJob(folder, { ...job, github });
      expect([failed.length, comments, log]).toEqual([1, [], '']);
      expect(summary).toContain('❌ Failed');
    }
  });
}

test("the action's inputs reach the command as arguments, and never as shell", async ({ folder }) => {
  standInCheck(folder, 0, { ...BROKEN, ok: true });
  folder.write({ 'app/package.json': '{}' });
  const given = {
    target: 'a "b" $(touch ran)',
    allow: 'write',
    against: 'http://old/?a=1&b=*',
    args: '--only\n  fill the cart\n\n',
  };
  const inputs = { ...defaults, ...given, 'working-directory': 'app', name: 'app' };
  const { artifacts, comments } = await runJob(folder, { steps: action.runs.steps, inputs });
  const args = readFileSync(folder.file('app/.args'), 'utf8').split('\n');
  expect(args[2]).toBe(given.target);
  expect(args.slice(-7)).toEqual([
    '--allow',
    'write',
    '--against',
    given.against,
    '--only',
    'fill the cart',
    '',
  ]);
  expect(Object.keys(artifacts)).toEqual(['app-report', 'app-pending']);
  expect(comments[0].body).toMatch(/^<!-- app -->/);
});

test('a pull request starts one run', () => {
  expect(workflow.on).toEqual({
    pull_request: null,
    push: { branches: ['main', 'master'] },
    schedule: [{ cron: expect.any(String) }],
  });
});
