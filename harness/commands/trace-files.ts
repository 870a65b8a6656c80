import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { keepOutOfGit, pendingFolderOf } from '../baseline/accept/pending-file.js';
import type { CheckResult } from '../baseline/check/check.js';
import type { Traces } from '../baseline/check/traces.js';
import { titleOfJourney } from '../records/journey.js';
import type { Outlet } from '../safety/outlet.js';
import { shellQuote, wordsOfName } from '../util/text.js';

/** Writes the traces beside the baseline, in place of the last run's, and names each in its journey's result. */
export async function withTraceFiles(
  found: CheckResult,
  traces: Traces | undefined,
  baselineFile: string,
  outlet: Outlet,
): Promise<CheckResult> {
  if (!traces) return found;
  const folder = join(pendingFolderOf(baselineFile), 'traces');
  rmSync(folder, { recursive: true, force: true });
  const journeys = found.journeys.map(async (journey, index) => {
    const title = titleOfJourney(journey);
    const archive = traces.kept.get(title);
    if (!archive) return journey;
    const trace = join(
      folder,
      `${[index + 1, ...wordsOfName(outlet.release(title))].join('-').slice(0, 60)}.zip`,
    );
    keepOutOfGit(pendingFolderOf(baselineFile));
    await outlet.writeArchive(trace, archive);
    return { ...journey, trace };
  });
  return { ...found, journeys: await Promise.all(journeys) };
}

export function traceNotes({ journeys }: CheckResult): string[] {
  return journeys.flatMap(({ name, trace }) =>
    trace ? `Trace of "${name}": npx playwright show-trace ${shellQuote(trace)}` : [],
  );
}
