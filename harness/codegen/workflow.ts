import { stringify } from 'yaml';
import { isLoopback } from '../browser/target.js';
import { posixQuote } from '../util/text.js';

export const WORKFLOW_FILE = '.github/workflows/webmcp.yml';

export interface ServerStart {
  command: string;
  /** From the project's folder. */
  cwd?: string;
  /** A value may hold `${env.NAME}`. */
  env?: Record<string, string | number | boolean>;
  /** What answers once it is up. */
  url?: string;
  port?: number;
}

export interface WorkflowPlan {
  target: string | undefined;
  testFile: string;
  /** The one Playwright project to run, where there is one for each browser. */
  project?: string;
  /** The repository's secrets that the config needs. */
  variables: string[];
  /** The level that `check` is granted, when the config does not say. */
  allow?: string;
  /** Where `check` keeps the results that `accept` reads. */
  pendingFolder: string;
  /** The commands that install the project's packages. */
  install: string[];
  /** The servers that steps have to start, in order. */
  start?: ServerStart[];
  /** Which of the two configs has a `webServer`, and so needs the port free. */
  startsItself: { harness: boolean; playwright: boolean };
}

type WorkflowStep = Record<string, unknown>;

const REPORT_FOLDER = 'webmcp-report';

/** The same script is in action.yml. The report is only ever a file here, so no text of it reaches the shell. */
const SUMMARY_SCRIPT = `mkdir -p ${REPORT_FOLDER}
report=${REPORT_FOLDER}/report.md
[ -s "$report" ] || echo '## ❌ The check could not run' >"$report"
{
  echo "<!-- $NAME -->"
  head -n 1 "$report"
  echo
  echo "For commit $COMMIT. [The run]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID) has the log and the HTML report."
  if [ -d "$PENDING" ] && grep -q 'webmcp-harness accept' "$report"; then
    printf '\\nTo accept a change, first fetch what this run saw:\\n\\n~~~sh\\nrm -rf %q && gh run download %q --name %q --dir %q\\n~~~\\n' \\
      "$PENDING" "$GITHUB_RUN_ID" "$NAME-pending" "$PENDING"
  fi
  tail -n +2 "$report"
} >${REPORT_FOLDER}/comment.md
cat ${REPORT_FOLDER}/comment.md >>"$GITHUB_STEP_SUMMARY"
`;

/** The same script is in action.yml. Anybody can copy the marker into a comment, so the author counts too. */
const COMMENT_SCRIPT = `issues="repos/$GITHUB_REPOSITORY/issues"
ids=$(gh api --paginate "$issues/$PULL_REQUEST/comments" \\
  --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- " + env.NAME + " -->"))) | .id')
if [ -n "$ids" ]; then
  gh api --silent --method PATCH "$issues/comments/\${ids%%[!0-9]*}" --field body=@${REPORT_FOLDER}/comment.md
else
  gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field body=@${REPORT_FOLDER}/comment.md
fi
`;

function startStep({ command, cwd, env = {}, url, port }: ServerStart, number: string): WorkflowStep {
  const log = `"$RUNNER_TEMP/webmcp-server${number}.log"`;
  // A port need not speak HTTP.
  const wait = url
    ? `curl --silent --insecure --output /dev/null --max-time 60 --retry 120 --retry-delay 1 --retry-all-errors ${posixQuote(url)}`
    : port &&
      `timeout 120 bash -c 'until : 2>/dev/null >/dev/tcp/localhost/${port}; do sleep 1; done' 2>/dev/null`;
  const variables = Object.entries(env).map(
    ([name, value]) => [name, String(value).replace(/(?<!\$)\$\{(env\.\w+)\}/g, '$${{ $1 }}')] as const,
  );
  return {
    name: number ? `Start server ${number}` : 'Start the site',
    ...(cwd && { 'working-directory': cwd }),
    ...(variables.length > 0 && { env: Object.fromEntries(variables) }),
    run: `(${command}) >${log} 2>&1 &\n${wait ? `${wait} ||\n  { cat ${log}; exit 1; }\n` : ''}`,
  };
}

function checkSteps({ allow }: WorkflowPlan): WorkflowStep[] {
  const reports = { html: 'html', markdown: 'md', junit: 'xml' };
  const flags = Object.entries(reports).map(
    ([format, ending]) => `--${format} ${REPORT_FOLDER}/report.${ending}`,
  );
  return [
    {
      name: 'Check the tools against the baseline',
      run: `npx webmcp-harness check "$TARGET"${allow ? ` --allow ${allow}` : ''} \\\n  ${flags.join(' ')}\n`,
    },
    { name: 'Audit the tools', run: 'npx webmcp-harness audit "$TARGET" --markdown "$GITHUB_STEP_SUMMARY"' },
  ];
}

function testStep({ testFile, project }: WorkflowPlan): WorkflowStep {
  // Playwright reads the argument as a regular expression.
  const args = [testFile.replace(/[$()*+?[\]^{|}]/g, '.'), ...(project ? [`--project=${project}`] : [])];
  return { name: 'Run the tests', run: `npx playwright test ${args.map(posixQuote).join(' ')}` };
}

function reportSteps({ pendingFolder }: WorkflowPlan): WorkflowStep[] {
  const upload = (what: string, name: string, path: string) => ({
    name: `Upload the ${what}`,
    uses: 'actions/upload-artifact@v7',
    with: { name, path, 'include-hidden-files': true, 'if-no-files-found': 'ignore', overwrite: true },
  });
  return [
    {
      name: 'Write the summary',
      env: {
        NAME: 'webmcp',
        PENDING: pendingFolder,
        COMMIT: '${{ github.event.pull_request.head.sha || github.sha }}',
      },
      run: SUMMARY_SCRIPT,
    },
    upload('report', 'webmcp-report', REPORT_FOLDER),
    upload('pending results', 'webmcp-pending', pendingFolder),
  ];
}

const COMMENT_STEP = {
  name: 'Comment on the pull request',
  'continue-on-error': true,
  env: {
    NAME: 'webmcp',
    GH_TOKEN: '${{ github.token }}',
    PULL_REQUEST: '${{ github.event.pull_request.number }}',
  },
  run: COMMENT_SCRIPT,
};

/** The step goes on after a failure, so that one failure does not hide the next. */
function when(conditions: string[], { name, ...step }: WorkflowStep): WorkflowStep {
  return { name, if: `\${{ ${['!cancelled()', ...conditions].join(' && ')} }}`, ...step };
}

const SET_UP_STEPS = [
  { uses: 'actions/checkout@v7', with: { 'persist-credentials': false } },
  { uses: 'actions/setup-node@v7', with: { 'node-version': 22 } },
];

function stepsOf(plan: WorkflowPlan): WorkflowStep[] {
  const { target, install, start = [], startsItself } = plan;
  const isBuiltHere = target !== undefined && (!/^https?:/i.test(target) || isLoopback(target));
  const preparing = [...install, ...(isBuiltHere ? ['npm run build --if-present'] : [])];
  const isReady = "steps.ready.outcome == 'success'";
  const hasTarget = target === undefined ? ["env.TARGET != ''"] : [];
  // A fork's token cannot write, so its report is in the run's summary alone.
  const isOwnPullRequest = 'github.event.pull_request.head.repo.full_name == github.repository';
  const checks = checkSteps(plan).map((step) => when([isReady, ...hasTarget], step));
  const tests = [when([isReady], testStep(plan))];
  return [
    ...SET_UP_STEPS,
    ...preparing.map((run, index) => ({ ...(index === preparing.length - 1 && { id: 'ready' }), run })),
    ...(startsItself.harness ? checks : []),
    ...(startsItself.playwright ? tests : []),
    ...start.map((server, index) =>
      when([isReady], startStep(server, start.length > 1 ? `${index + 1}` : '')),
    ),
    ...(startsItself.harness ? [] : checks),
    ...(startsItself.playwright ? [] : tests),
    ...reportSteps(plan).map((step) => when(hasTarget, step)),
    when([...hasTarget, isOwnPullRequest], COMMENT_STEP),
  ];
}

/** A daily job, since an origin-trial token expires with no commit. It audits, as a check might write to production. */
function visitorJob({ install }: WorkflowPlan): object {
  const audit = {
    name: 'Audit the deployed site as a visitor',
    env: { TARGET: '${{ vars.WEBMCP_DEPLOYED_URL }}' },
    run: 'npx webmcp-harness audit "$TARGET" --runtime visitor --allow read --markdown "$GITHUB_STEP_SUMMARY"',
  };
  return {
    if: "github.event_name == 'schedule' && vars.WEBMCP_DEPLOYED_URL != ''",
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 15,
    steps: [...SET_UP_STEPS, ...install.map((run) => ({ run })), audit],
  };
}

/** A GitHub Actions workflow that gates pull requests. With no target, it checks that of a repository variable. */
export function ciWorkflow(plan: WorkflowPlan): string {
  const secrets = plan.variables.map((name) => [name, `\${{ secrets.${name} }}`] as const);
  const workflow = {
    name: 'WebMCP',
    on: { pull_request: null, push: { branches: ['main', 'master'] }, schedule: [{ cron: '17 6 * * *' }] },
    permissions: { contents: 'read', 'pull-requests': 'write' },
    concurrency: { group: 'webmcp-${{ github.event_name }}-${{ github.ref }}', 'cancel-in-progress': true },
    env: { TARGET: plan.target ?? '${{ vars.WEBMCP_TARGET }}', ...Object.fromEntries(secrets) },
    jobs: {
      tools: {
        if: "github.event_name != 'schedule'",
        'runs-on': 'ubuntu-latest',
        'timeout-minutes': 30,
        steps: stepsOf(plan),
      },
      visitor: visitorJob(plan),
    },
  };
  return stringify(workflow, { lineWidth: 0, nullStr: '', aliasDuplicateObjects: false });
}
