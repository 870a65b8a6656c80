import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { FullConfig, FullResult, Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { toolOf } from '../baseline/declaration.js';
import { DEFAULT_BASELINE, readBaseline } from '../baseline/format/file.js';
import { loadConfig } from '../config/settings.js';
import type { Tool } from '../records/tool.js';
import { describeCoverage } from '../report/coverage.js';
import {
  type Coverage,
  CoverageTally,
  type Measure,
  MEASURES,
  type ToolUsage,
  usageOf,
} from '../report/coverage-tally.js';
import { printable } from '../report/printable.js';
import { validate } from '../schema/validate.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { writeText } from '../util/files.js';
import type { Json, JsonObject } from '../util/json.js';
import { didYouMean } from '../util/text.js';
import { USAGE } from './usage.js';

export interface CoverageOptions {
  /** The least percentage that passes: one for all three measures, or one for each. */
  threshold?: number | Partial<Record<Measure, number>>;
  /** Also writes the coverage as JSON. Relative to the Playwright config. */
  outputFile?: string;
  /** The baseline whose tools count too, also those of pages that no test visits. The default is the config's, if it exists. */
  baseline?: string | false;
}

const PERCENT = { type: 'number', minimum: 0, maximum: 100 };
const OPTIONS: JsonObject & { properties: JsonObject } = {
  type: 'object',
  additionalProperties: false,
  properties: {
    threshold: {
      ...PERCENT,
      type: ['number', 'object'],
      additionalProperties: false,
      properties: Object.fromEntries(MEASURES.map((measure) => [measure, PERCENT])),
    },
    outputFile: { type: 'string', minLength: 1 },
    baseline: { anyOf: [{ type: 'string', minLength: 1 }, { const: false }] },
  },
};

function toolsOfBaseline(named: CoverageOptions['baseline'], folder: string): Tool[] {
  if (named === false) return [];
  const file = resolve(folder, named ?? loadConfig(undefined, folder).baseline ?? DEFAULT_BASELINE);
  return named || existsSync(file) ? Object.values(readBaseline(file).tools).map(toolOf) : [];
}

function shortfalls(coverage: Coverage, threshold: NonNullable<CoverageOptions['threshold']>): string[] {
  if (coverage.tools.seen === 0) return ['No test saw a tool, so the threshold is not met.'];
  return MEASURES.flatMap((measure) => {
    const least = typeof threshold === 'number' ? threshold : (threshold[measure] ?? 0);
    const { used, seen, percent } = coverage[measure];
    return used * 100 < least * seen
      ? [`Coverage of ${measure} is ${percent}%, below the threshold of ${least}%.`]
      : [];
  });
}

/** Shows which tools, parameters and enum values the suite saw and never exercised. */
export default class CoverageReporter implements Reporter {
  readonly #tally = new CoverageTally();
  #config: FullConfig | undefined;
  #hasRun = false;
  #fallsShort = false;

  constructor(private readonly options: CoverageOptions = {}) {
    // Playwright adds options of its own, by version and by command, so only those that look like ours are judged.
    const ours = Object.keys(OPTIONS.properties);
    const given = Object.entries(options).filter(
      ([key, value]) => didYouMean(key, ours) && value !== undefined,
    );
    const [problem] = validate(OPTIONS, Object.fromEntries(given) as Json);
    if (problem) throw new HarnessError(`webmcp-harness/reporter: ${problem.message}`);
  }

  /** False, so that Playwright still lists the tests when this is the only reporter. */
  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig): void {
    this.#config = config;
  }

  onTestEnd(_: TestCase, { attachments }: TestResult): void {
    this.#hasRun = true;
    for (const { name, body } of attachments) {
      if (name === USAGE && body) this.#tally.add(JSON.parse(body.toString()) as ToolUsage);
    }
  }

  async onEnd({ status }: FullResult): Promise<{ status: FullResult['status'] }> {
    if (!this.#hasRun) return { status };
    const { threshold, outputFile, baseline } = this.options;
    const folder = dirname(this.#config?.configFile ?? '.');
    try {
      this.#tally.add(usageOf(toolsOfBaseline(baseline, folder), []));
    } catch (error) {
      console.log(printable(`\nWebMCP coverage is not known. ${messageOf(error)}`));
      this.#fallsShort = true;
      return { status: 'failed' };
    }
    const { coverage } = this.#tally;
    const isPart = (this.#config?.shard?.total ?? 1) > 1;
    const problems = threshold === undefined || isPart ? [] : shortfalls(coverage, threshold);
    const remarks = isPart
      ? ['This is one shard. Merge the reports for the whole, and for any threshold.']
      : problems;
    console.log(['', describeCoverage(coverage), ...(remarks.length > 0 ? ['', ...remarks] : [])].join('\n'));
    if (outputFile) writeText(resolve(folder, outputFile), `${JSON.stringify(coverage, null, 2)}\n`);
    this.#fallsShort = status === 'passed' && problems.length > 0;
    return { status: this.#fallsShort ? 'failed' : status };
  }

  /** `merge-reports` exits with 0 whatever status a reporter returns. */
  async onExit(): Promise<void> {
    if (this.#fallsShort)
      process.once('exit', () => {
        process.exitCode ||= 1;
      });
  }
}
