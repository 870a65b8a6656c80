import { SCRIPTED_MODEL } from '../agent/script.js';
import { authorOf, transcriptText } from '../agent/transcript.js';
import type { Case, Entry, Grid, Report } from '../records/report.js';
import { failureText } from '../scenario/failure.js';
import { type Score, scoreOf, titleWithModel } from '../scenario/run/models.js';
import type { Comparison, ScenarioResult } from '../scenario/run/result.js';
import type { RunResult } from '../scenario/run/run.js';
import { MARGIN, type TrialStatistics } from '../scenario/statistics.js';
import { groupBy, unique } from '../util/lists.js';
import { clip, plural } from '../util/text.js';

const LONGEST_RESULT = 300;
const MOST_CAUSES = 5;

const VERDICTS: Record<Comparison['verdict'], string> = {
  worse: 'The model does worse on the new site.',
  better: 'The model does better on the new site.',
  same: `The model does no worse on the new site, to within ${MARGIN * 100} points.`,
  undecided: 'There are too few trials to tell the two sites apart.',
};

interface ReportContext {
  title: string;
  environment: string;
  reproduce: (scenario: ScenarioResult) => string;
}

export function runReport(result: RunResult, { title, environment, reproduce }: ReportContext): Report {
  const { scenarios } = result;
  return {
    title,
    environment: [environment, ...answeredBy(result)].join('; '),
    ok: result.ok,
    summary: summaryOf(result),
    cases: scenarios.map((scenario) => caseOf(scenario, reproduce(scenario))),
    grid: gridOf(result),
    notes: [
      ...warningsOf(scenarios),
      ...result.recorded.map((file) => `Passing runs were saved in ${file}.`),
    ],
  };
}

/** Scenarios by models, when there are several. */
function gridOf({ models, scenarios }: RunResult): Grid | undefined {
  if (!models) return undefined;
  const compared = scenarios.filter(({ model }) => model !== undefined);
  const rows = [...groupBy(compared, ({ file, name }) => JSON.stringify([file, name])).values()];
  return {
    title: 'Pass rates with their 95% intervals, and the mean cost of a trial',
    rows: [
      ['Scenario', ...models.map(({ model }) => model)],
      ...rows.map((row) => [row[0]?.name ?? '', ...row.map((result) => scoreText(scoreOf([result])))]),
      ...(rows.length > 1 ? [['All', ...models.map(scoreText)]] : []),
    ],
  };
}

function scoreText({ trials: statistics, usage, durationMs, faults }: Score): string {
  if (!statistics) return faults > 0 ? 'could not run' : 'skipped';
  const { passes, trials, passRate, interval } = statistics;
  const tokens = Math.round((usage.inputTokens + usage.outputTokens) / trials);
  return [
    `${passes} of ${trials}: ${percent(passRate)} (${interval.map(percent).join(' to ')})`,
    `${plural(tokens, 'token')}, ${(durationMs / trials / 1000).toFixed(1)} s`,
    ...(faults > 0 ? [`${faults} could not run`] : []),
  ].join('\n');
}

function percent(share = 0): string {
  return `${Math.round(share * 100)}%`;
}

function answeredBy({ scenarios, mode }: RunResult): string[] {
  if (mode === 'no-model') return ['no model'];
  const authors = new Set(scenarios.flatMap(({ runs }) => runs.map(authorOf)));
  const judges = unique(scenarios.flatMap(({ judgements }) => judgements.map(({ model }) => model)));
  return [
    ...[...authors].map((author) => `prompts answered by ${author}`),
    ...judges.map((judge) => `judged by ${judge === SCRIPTED_MODEL ? 'a scripted stand-in' : judge}`),
  ];
}

function summaryOf({ scenarios, usage, models }: RunResult): string {
  const endings = scenarios.map(({ status, fault }) => (fault ? 'could not run' : status));
  const counts = ['could not run', 'failed', 'passed', 'skipped']
    .map((ending) => [endings.filter((each) => each === ending).length, ending] as const)
    .filter(([count]) => count > 0)
    .map(([count, ending]) => `${count} ${ending}`);
  const tokens = usage.inputTokens > 0 ? `; ${usage.inputTokens} tokens in, ${usage.outputTokens} out` : '';
  const what = models
    ? `${plural(scenarios.length, 'result')} of ${plural(models.length, 'model')}`
    : plural(scenarios.length, 'scenario');
  return `${what}: ${counts.join(', ')}${tokens}`;
}

/** A warning that several scenarios share is listed once. */
function warningsOf(scenarios: ScenarioResult[]): string[] {
  return unique(scenarios.flatMap(({ warnings }) => warnings)).map((warning) => {
    const names = unique(scenarios.filter((one) => one.warnings.includes(warning)).map(({ name }) => name));
    return `${names.length === 1 ? `"${names[0]}"` : plural(names.length, 'scenario')}: ${warning}`;
  });
}

function caseOf(result: ScenarioResult, reproduce: string): Case {
  const scenario = { ...result, name: titleWithModel(result) };
  const { name, status, durationMs, reason, fault, trials } = scenario;
  return {
    name,
    origin: scenario.file,
    status,
    durationMs: status === 'skipped' ? undefined : durationMs,
    note: fault ? `it could not run: ${fault}` : (reason ?? (trials ? trialsText(trials) : undefined)),
    entries: [...failureEntries(scenario, reproduce), ...comparisonEntries(scenario)],
  };
}

function failureEntries(
  { name, failure, status, runs, trials, causes }: ScenarioResult,
  reproduce: string,
): Entry[] {
  if (!failure) return [];
  const transcript = runs.map((run) => transcriptText(run, LONGEST_RESULT)).join('\n');
  return [
    {
      level: status === 'failed' ? 'fail' : 'warn',
      label: status === 'failed' ? 'failed' : 'flaky',
      id: null,
      subject: name,
      message: failureText(failure),
      details: [
        ...(trials ? [{ label: 'Trials', text: trialsText(trials) }] : []),
        ...(causes.length > 1 ? [{ label: 'Causes', text: causesText(causes) }] : []),
        ...(transcript ? [{ label: 'Transcript', text: transcript }] : []),
      ],
      sideBySide: failure.calls && { headings: ['Expected', 'Actual'], rows: failure.calls },
      reproduce,
    },
  ];
}

function causesText(causes: ScenarioResult['causes']): string {
  const lines = causes.slice(0, MOST_CAUSES).map(({ problem, trials }) => `${trials} × ${clip(problem)}`);
  return [
    ...lines,
    ...(causes.length > lines.length ? [`and ${causes.length - lines.length} more`] : []),
  ].join('\n');
}

function comparisonEntries({ name, against, trials }: ScenarioResult): Entry[] {
  if (!against || !trials) return [];
  return [
    {
      level: against.verdict === 'worse' ? 'fail' : 'warn',
      label: against.verdict,
      id: null,
      subject: name,
      message: `${VERDICTS[against.verdict]} (Fisher's exact test, p = ${against.pValue.toPrecision(2)})`,
      details: [
        { label: 'Old', text: trialsText(against.old) },
        { label: 'New', text: trialsText(trials) },
        { label: 'Tools', text: against.changes.join('\n') || 'declared the same on both sites' },
      ],
    },
  ];
}

function trialsText({ passes, trials, passRate, interval, passK }: TrialStatistics): string {
  const ks = [...new Set([2, 3, 5, 10, trials])].filter((k) => k > 1 && k <= trials);
  const rate = `${passes} of ${trials} passed: ${percent(passRate)} (95% interval ${interval.map(percent).join(' to ')})`;
  return [rate, ...ks.map((k) => `pass^${k} ${percent(passK[k])}`)].join(', ');
}
