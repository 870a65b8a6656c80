import { stringify } from 'safe-stable-stringify';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { titleOfJourney } from '../../records/journey.js';
import { HarnessError } from '../../util/errors.js';
import { readText, writeText } from '../../util/files.js';
import { isObject, parseIfJson } from '../../util/json.js';
import type { Baseline, RecordedJourney } from '../format/baseline.js';
import { readBaseline } from '../format/file.js';
import { forLiveData } from '../format/live-data.js';
import { withEdits } from './edits.js';
import type { PendingChange } from './pending-changes.js';
import { share, unshare } from './unshared.js';

const PENDING_FOLDER = '.webmcp-pending';
const PENDING_VERSION = 2;

/** What the last check saw. It is all that `accept` needs beside the baseline. */
export interface Pending {
  /** The baseline as it was checked. Every patch starts from it, so that the order of accepting does not matter. */
  checked: Baseline;
  changes: PendingChange[];
  /** The ids that were taken into the baseline since. */
  accepted: string[];
}

interface PendingFile extends Pending {
  version: typeof PENDING_VERSION;
  /** Of the baseline with the accepted changes. */
  digest: string;
  /** Of all the rest, so that a damaged file is never applied. */
  checksum: string;
}

/** Of the content, so that line endings and formatting make no difference. */
function digestOf(content: object): string {
  return createHash('sha256')
    .update(stringify(content) ?? '')
    .digest('hex');
}

/** The folder beside a baseline for what git must not take. */
export function pendingFolderOf(baselineFile: string): string {
  return join(dirname(baselineFile), PENDING_FOLDER);
}

export function keepOutOfGit(folder: string): void {
  writeText(join(folder, '.gitignore'), '*\n');
}

function pendingFileOf(baselineFile: string): string {
  return join(pendingFolderOf(baselineFile), basename(baselineFile));
}

/** The checked baseline with the accepted changes. */
export function acceptedBaseline({ checked, changes, accepted }: Pending): Baseline {
  if (accepted.length === 0) return checked;
  const edits = changes.filter(({ id }) => accepted.includes(id)).flatMap((change) => change.edits ?? []);
  const editsOf = (journey: RecordedJourney) =>
    edits.flatMap(([title, own]) => (title === titleOfJourney(journey) ? own : []));
  return share(
    checked.journeys.map((journey) => withEdits(unshare(journey, checked.tools), editsOf(journey))),
    checked,
  );
}

export function writePending(baselineFile: string, { checked, changes, accepted }: Pending): void {
  const digest = digestOf(acceptedBaseline({ checked, changes, accepted }));
  const content = JSON.parse(
    JSON.stringify({ version: PENDING_VERSION, digest, accepted, changes, checked }),
  ) as object;
  keepOutOfGit(pendingFolderOf(baselineFile));
  writeText(pendingFileOf(baselineFile), `${JSON.stringify({ checksum: digestOf(content), ...content })}\n`);
}

/** The last check's results. They are refused unless they belong to the baseline as it now is. */
export function readPending(baselineFile: string): Pending {
  const baseline = readBaseline(baselineFile);
  // A check may have taken it as one of live data.
  const digests = [baseline, forLiveData(baseline)].map(digestOf);
  const file = pendingFileOf(baselineFile);
  if (!existsSync(file))
    throw new HarnessError(
      `There are no results of a check at ${file}. Run "webmcp-harness check", or download them from CI to there.`,
    );
  const parsed = parseIfJson(readText(file));
  const { checksum, ...pending } = (isObject(parsed) ? parsed : {}) as unknown as PendingFile;
  if (pending.version !== PENDING_VERSION || checksum !== digestOf(pending))
    throw new HarnessError(`${file} is damaged, or was written by another release. Run the check again.`);
  if (digests.includes(pending.digest)) return pending;
  // The accepted changes were undone, as by `git restore`.
  if (digests.includes(digestOf(pending.checked))) return { ...pending, accepted: [] };
  throw new HarnessError(
    `The results in ${file} belong to another baseline: ${baselineFile} has changed since that check. Run the check again.`,
  );
}
