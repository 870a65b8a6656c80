import type { Audit } from '../audit/audit.js';
import type { MapResult } from '../report/map.js';
import type { RecordResult } from '../report/record.js';
import type { RunResult } from '../scenario/run/run.js';
import type { AcceptResult } from './accept.js';
import type { CheckCommandResult } from './check-answer.js';
import type { FromBrowser } from './execute.js';
import type { FunctionName } from './option-schemas.js';
import type {
  AcceptCommandOptions,
  AuditCommandOptions,
  CheckCommandOptions,
  CompareCommandOptions,
  MapCommandOptions,
  OneOrMore,
  RecordCommandOptions,
  RunCommandOptions,
} from './options.js';

// The commands as functions. Each loads its work when it is called, so that importing `test` stays quick.

async function validated(name: FunctionName, texts: unknown[], options: unknown): Promise<void> {
  (await import('./option-schemas.js')).requireValidUse(name, texts, options);
}

/** Writes a baseline of what the target's tools declare and do. */
export async function record(
  target: string,
  options: RecordCommandOptions = {},
): Promise<FromBrowser & RecordResult> {
  await validated('record', [target], options);
  const { recordCommand } = await import('./record.js');
  return (await recordCommand(target, options)).result;
}

/** Replays the baseline on the target, and says what changed. */
export async function check(target: string, options: CheckCommandOptions = {}): Promise<CheckCommandResult> {
  await validated('check', [target], options);
  const { checkCommand } = await import('./check.js');
  return (await checkCommand(target, options)).result;
}

/** Takes changes of the last check into the baseline: those with these ids, or with `{ all: true }` all but failures. */
export async function accept(
  ids: OneOrMore | AcceptCommandOptions,
  options: AcceptCommandOptions = {},
): Promise<AcceptResult> {
  const [named, given] = typeof ids === 'string' || Array.isArray(ids) ? [[ids].flat(), options] : [[], ids];
  await validated('accept', named, given);
  const { acceptCommand } = await import('./accept.js');
  return (await acceptCommand(named, given)).result;
}

/** Records one site and checks another, with no baseline file. */
export async function compare(
  oldTarget: string,
  newTarget: string,
  options: CompareCommandOptions = {},
): Promise<CheckCommandResult> {
  await validated('compare', [oldTarget, newTarget], options);
  const { compareCommand } = await import('./compare.js');
  return (await compareCommand(oldTarget, newTarget, options)).result;
}

/** Finds faults in the target's tools, by reading and by calling them. */
export async function audit(target: string, options: AuditCommandOptions = {}): Promise<FromBrowser & Audit> {
  await validated('audit', [target], options);
  const { auditCommand } = await import('./audit.js');
  return (await auditCommand(target, options)).result;
}

/** Follows the target's links, and says which tools each page offers to each profile. It calls none. */
export async function map(target: string, options: MapCommandOptions = {}): Promise<FromBrowser & MapResult> {
  await validated('map', [target], options);
  const { mapCommand } = await import('./map.js');
  return (await mapCommand(target, options)).result;
}

/** Runs scenario files or `evals.json`. */
export async function run(
  target: string,
  files: OneOrMore,
  options: RunCommandOptions = {},
): Promise<FromBrowser & RunResult> {
  const named = [files].flat();
  await validated('run', [target, named[0], ...named], options);
  const { runCommand } = await import('./run.js');
  return (await runCommand(target, named, options)).result;
}
