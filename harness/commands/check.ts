import { openChanges } from '../baseline/accept/accept.js';
import { asChange, pendingChangesOf } from '../baseline/accept/pending-changes.js';
import { acceptedBaseline, type Pending, writePending } from '../baseline/accept/pending-file.js';
import { failuresOf } from '../baseline/check/check-journey.js';
import { type CheckResult, judgeReplays, replayBaseline } from '../baseline/check/check.js';
import { liveDataNotes } from '../baseline/check/live-data.js';
import { besideOldSite, cutJourneys, oldLevelNotes, oldSiteNotes } from '../baseline/check/old-site.js';
import { journeysCalling, planCheck } from '../baseline/check/plan.js';
import { journeysOfProfiles, unrecordedProfileNotes } from '../baseline/check/profiles.js';
import { Traces } from '../baseline/check/traces.js';
import { uncomparedNotes } from '../baseline/check/uncompared.js';
import type { Baseline, RecordedJourney } from '../baseline/format/baseline.js';
import { DEFAULT_BASELINE, readBaselineFor, writerOf } from '../baseline/format/file.js';
import { Policy } from '../baseline/grade/policy.js';
import type { Settings } from '../config/settings.js';
import type { Change } from '../records/change.js';
import { asUpdated } from '../report/accept.js';
import { recordingNotes } from '../report/record.js';
import type { Outlet } from '../safety/outlet.js';
import { loadSecretLiterals } from '../scenario/journeys.js';
import type { Session } from '../session/session.js';
import { withSessions } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { unique } from '../util/lists.js';
import { listed } from '../util/text.js';
import { type CheckCommandResult, checkFindings, type CheckRun } from './check-answer.js';
import { acceptLine, commandLine, whereOf } from './rerun-command.js';
import { type Answer, execute } from './execute.js';
import { asList, type CheckCommandOptions, requireOldSite } from './options.js';
import { reportedAnswer } from './reporting.js';
import { staleScenarioNotes, withScenarioFiles } from './stale-scenarios.js';
import { traceNotes, withTraceFiles } from './trace-files.js';
import { updateBaseline } from './update.js';
import { repeatOnChange } from './watch.js';

interface Prepared {
  file: string;
  baseline: Baseline;
  only: string[] | undefined;
  journeys: RecordedJourney[];
}

type Check = () => Promise<Answer<CheckCommandResult>>;

/** Gives each change that can be accepted the command that does it. */
function withAcceptCommands(changes: Change[], pending: Pending, options: CheckCommandOptions): Change[] {
  const acceptable = new Set<string | undefined>(
    openChanges(pending).flatMap(({ id, edits }) => (edits ? id : [])),
  );
  return changes.map((change) =>
    acceptable.has(change.id) ? { ...change, accept: acceptLine([change.id ?? ''], options) } : change,
  );
}

/** A folder that cannot be written to costs the check's results, and not its verdict. */
function savePending(file: string, pending: Pending, outlet: Outlet): string[] {
  try {
    writePending(file, { ...pending, changes: outlet.release(pending.changes) });
    return [];
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    return [`The changes cannot be accepted from this run. ${error.message}`];
  }
}

function scenarioNotes({ words, options, session }: CheckRun, file: string, baseline: Baseline): string[] {
  return staleScenarioNotes(baseline, file, session.settings, (files) =>
    commandLine([...words, '--update', ...files.flatMap((one) => ['--scenarios', one])], {
      ...options,
      against: undefined,
      allowOld: undefined,
    }),
  );
}

/** For a green check: how to guard the tools that no journey calls. */
function unguardedNotes({ words, options }: CheckRun, baseline: Baseline, found: CheckResult): string[] {
  const known = Object.values(baseline.tools).map(({ name }) => name);
  const added = found.changes.flatMap(({ kind, tool }) =>
    kind === 'tool-added' && tool && !known.includes(tool) ? tool : [],
  );
  const tools = unique([...added, ...found.uncompared.tools]);
  if (!found.ok || tools.length === 0) return [];
  const ofChecks = { failOn: undefined, retries: undefined, against: undefined, allowOld: undefined };
  const line = commandLine(['record', ...words.slice(1), '--add'], { ...options, ...ofChecks });
  return [`To guard ${listed(tools, 300)}: ${line}`];
}

async function update(
  run: CheckRun,
  { file, baseline, only }: Prepared,
): Promise<Answer<CheckCommandResult>> {
  const { options, session, outlet } = run;
  const write = writerOf(file);
  const screenshots = options.html ? new Map() : undefined;
  const updated = await updateBaseline(session, baseline, screenshots, only);
  const { accepted, recorded, refusals } = updated;
  const pending = {
    ...updated.pending,
    checked: withScenarioFiles(updated.pending.checked, file, session.settings.scenarios),
  };
  await write(acceptedBaseline(pending));

  const left = openChanges(pending).map(asChange);
  const isLeft = (id: string | undefined) => left.some((change) => change.id === id);
  const changes = withAcceptCommands(
    [...left, ...accepted.changes.filter(({ id }) => !isLeft(id))],
    pending,
    options,
  );
  const advice =
    left.length > 0 ? 'Fix it, or accept it by its id.' : 'Fix it, or run check and accept it by its id.';
  const notes = [
    ...recordingNotes(recorded, session),
    ...scenarioNotes(run, file, recorded.baseline),
    ...savePending(file, pending, outlet),
    ...refusals.map((refusal) => `Not updated: ${refusal} ${advice}`),
  ];
  const ok = refusals.length === 0;
  const { result, report } = await checkFindings(run, { ...accepted, ok, changes }, { screenshots, notes });
  return reportedAnswer(outlet, options, { ...result, updated: true }, asUpdated(report, file, isLeft));
}

async function checkSite(
  run: CheckRun,
  { file, baseline, journeys }: Prepared,
  old?: Session,
): Promise<Answer<CheckCommandResult>> {
  const { options, session, outlet } = run;
  const { settings } = session;
  const policy = new Policy(settings);
  const [screenshots, oldScreenshots] = options.html ? [new Map(), old && new Map()] : [];
  const traces = options.trace ? new Traces() : undefined;
  const checked = await replayBaseline(session, baseline, journeys, {
    screenshots,
    traces,
    retries: settings.retries,
  });
  const found = await withTraceFiles(judgeReplays(baseline, checked, policy), traces, file, outlet);

  const failed = checked.filter((one) => failuresOf(one, policy).length > 0).map(({ journey }) => journey);
  if (old && failed.length > 0) outlet.progress('Replaying the failed journeys on the old site');
  const onOldSite = old ? await replayBaseline(old, baseline, failed, { screenshots: oldScreenshots }) : [];
  const judged = besideOldSite(found.changes, onOldSite, policy);

  const pending = {
    checked: baseline,
    changes: pendingChangesOf(baseline, checked, judged, policy),
    accepted: [],
  };
  const notes = [
    ...uncomparedNotes(baseline, checked, settings),
    ...liveDataNotes(baseline, judged, session),
    ...unrecordedProfileNotes(baseline, settings),
    ...scenarioNotes(run, file, baseline),
    ...unguardedNotes(run, baseline, found),
    ...(old ? oldSiteNotes(judged, onOldSite, policy) : []),
    ...(old && failed.length > 0 ? oldLevelNotes(old, cutJourneys(onOldSite)) : []),
    ...traceNotes(found),
    ...savePending(file, pending, outlet),
  ];
  const changes = withAcceptCommands(judged, pending, options);
  const { result, report } = await checkFindings(
    run,
    { ...found, changes },
    { screenshots, oldScreenshots, notes },
  );
  const offersReview = !found.ok && changes.filter(({ accept }) => accept).length > 1;
  const review = offersReview
    ? [`To go through the changes one at a time: ${commandLine(['review'], whereOf(options))}`]
    : [];
  return reportedAnswer(outlet, options, result, { ...report, notes: [...report.notes, ...review] });
}

/** The baseline as it is now, and the journeys that the options pick. It throws before a browser is needed. */
function prepare(options: CheckCommandOptions, settings: Settings): Prepared {
  const file = settings.baseline ?? DEFAULT_BASELINE;
  const baseline = readBaselineFor(settings, file);
  loadSecretLiterals(baseline, file);
  const [names, tools] = [asList(options.only), asList(options.tool)];
  const only = tools ? journeysCalling(tools, journeysOfProfiles(baseline, settings), names) : names;
  return { file, baseline, only, journeys: options.update ? [] : planCheck(baseline, settings, only) };
}

/** Opens the sites, and gives the work a function that checks them once. */
function withCheck<Result>(
  target: string,
  options: CheckCommandOptions,
  work: (check: Check, run: CheckRun) => Promise<Result>,
): Promise<Result> {
  const { against, allowOld } = options;
  return execute([target, against], options, (settings, outlet) => {
    const clash = (['against', 'trace'] as const).find((name) => options.update && options[name]);
    if (clash) throw new HarnessError(`--update cannot be used with --${clash}.`);
    requireOldSite(options);
    prepare(options, settings);
    const targets: [string, ...string[]] = against === undefined ? [target] : [target, against];
    return withSessions(targets, settings, (session, ...[old]) => {
      const run = { words: ['check', target], options, session, outlet };
      const oldSite = old?.asOldSite(session, allowOld);
      const check = () =>
        options.update
          ? update(run, prepare(options, settings))
          : checkSite(run, prepare(options, settings), oldSite);
      return work(check, run);
    });
  });
}

export function checkCommand(
  target: string,
  options: CheckCommandOptions,
): Promise<Answer<CheckCommandResult>> {
  return withCheck(target, options, (check) => check());
}

/** @internal `check --watch` */
export async function watchCommand(
  target: string,
  options: CheckCommandOptions,
  onAnswer: (answer: Answer<CheckCommandResult>) => void,
): Promise<never> {
  if (options.update) throw new HarnessError('--update cannot be used with --watch.');
  return await withCheck(target, options, (check, { session, outlet }) =>
    repeatOnChange(async () => onAnswer(await check()), {
      folders: ['.', session.target.folder ?? []].flat(),
      outputs: [options.html, options.junit, options.markdown].flatMap((file) => file ?? []),
      outlet,
    }),
  );
}
