import type { Config } from '../config/config.js';
import type { Allow } from '../records/level.js';
import type { ModelOptions } from '../scenario/run/plan.js';
import { HarnessError } from '../util/errors.js';

/** One, or several. */
export type OneOrMore = string | string[];

/** What every command takes: its flags in camelCase, and any key of the config, which it then outranks. */
export interface CommandOptions extends Omit<Config, 'scenarios'> {
  /** The config file. The default is `webmcp.config.yaml`, if there is one. */
  config?: string;
  /** As `--header`: `Name: value`. */
  header?: OneOrMore;
  /** The names of the config's profiles to use. The default is all. */
  profile?: OneOrMore;
  scenarios?: OneOrMore;
  headed?: boolean;
  /** The WebSocket endpoint of a Playwright server. */
  connect?: string;
  /** Called with a message for each step of a long run. Without it, nothing is printed. */
  progress?: (message: string) => void;
}

/** Each names a file to write. */
export interface ReportOptions extends CommandOptions {
  junit?: string;
  markdown?: string;
  html?: string;
}

export interface AuditCommandOptions extends Omit<ReportOptions, 'failOn'> {
  /** The mildest finding that fails. The default is `error`. */
  failOn?: 'error' | 'warning';
}

export type MapCommandOptions = Omit<ReportOptions, 'junit'>;

export interface RecordCommandOptions extends CommandOptions {
  /** False makes no calls but those of the scenario files. */
  explore?: boolean;
  /** Records only the tools, pages and scenarios that the baseline lacks, and keeps its journeys. */
  add?: boolean;
}

interface OldSiteOptions {
  /** What may be done to the old site. Off loopback the default is `read`, with no reset. */
  allowOld?: Allow;
}

export interface CompareCommandOptions
  extends ReportOptions,
    Omit<RecordCommandOptions, 'add'>,
    OldSiteOptions {
  /** The names of the journeys to check. The default is all. */
  only?: OneOrMore;
  /** Keeps a Playwright trace of each failed journey. */
  trace?: boolean;
}

export interface CheckCommandOptions extends Omit<CompareCommandOptions, 'explore'> {
  /** Checks only the journeys that call one of these tools. */
  tool?: OneOrMore;
  /** Records the journeys again, but for the calls that now fail. */
  update?: boolean;
  /** The old site, on which the failed journeys are replayed. */
  against?: string;
}

export interface AcceptCommandOptions extends Pick<CommandOptions, 'baseline' | 'config'> {
  /** Takes every change but the calls that now fail. */
  all?: boolean;
}

export interface ModelCommandOptions {
  temperature?: number;
  maxTurns?: number;
  maxTokens?: number;
  /** In milliseconds, for each prompt. */
  maxTime?: number;
  /** In characters. */
  maxResult?: number;
  revealErrors?: boolean;
  debuggingTools?: boolean;
  navigate?: boolean;
}

export interface RunCommandOptions extends Omit<ReportOptions, 'model'>, ModelCommandOptions, OldSiteOptions {
  /** Several are compared. False makes each prompt's expected calls instead of asking a model. */
  model?: OneOrMore | false;
  /** These two default to the first model. */
  userModel?: string;
  judgeModel?: string;
  record?: boolean;
  replay?: boolean;
  only?: OneOrMore;
  trials?: number;
  minPassRate?: number;
  against?: string;
}

export function asList(given: OneOrMore | undefined): string[] | undefined {
  return typeof given === 'string' ? [given] : given;
}

export function requireOldSite({
  allowOld,
  against,
}: Pick<CheckCommandOptions, 'allowOld' | 'against'>): void {
  if (allowOld !== undefined && against === undefined) throw new HarnessError('--allow-old needs --against.');
}

export function modelOptionsOf(options: ModelCommandOptions): ModelOptions {
  const { temperature, maxTurns, maxTokens, maxTime, maxResult, revealErrors } = options;
  return {
    temperature,
    maxTurns,
    maxTokens,
    revealErrors,
    debuggingTools: options.debuggingTools,
    navigate: options.navigate,
    maxTimeMs: maxTime,
    maxResultCharacters: maxResult,
  };
}
