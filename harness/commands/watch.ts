import { once } from 'node:events';
import { basename, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import type { Outlet } from '../safety/outlet.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { listed } from '../util/text.js';

/** An editor's "save all" and a build write several files in a row. */
const BURST_MS = 50;

export interface WatchOptions {
  folders: string[];
  /** The files that the work itself writes. */
  outputs: string[];
  outlet: Outlet;
}

/** Does the work now, and again whenever a file changes. Only a signal ends it. */
export async function repeatOnChange(
  work: () => Promise<void>,
  { folders, outputs, outlet }: WatchOptions,
): Promise<never> {
  const roots = folders.map((folder) => resolve(folder));
  const own = outputs.map((file) => resolve(file));
  const isIgnored = (path: string) =>
    !roots.includes(path) &&
    (/^(\.|node_modules$)/.test(basename(path)) ||
      own.some((file) => path === file || path.startsWith(`${file}.tmp`)));
  const watcher = watch(roots, { ignored: isIgnored, ignoreInitial: true, ignorePermissionErrors: true });
  const changed = new Set<string>();
  watcher.on('all', (_, path) => changed.add(relative('', path)));
  watcher.on('error', (error) => outlet.progress(`Not every file is watched: ${messageOf(error)}`));
  await once(watcher, 'ready');

  let duringLast: string[] = [];
  let isRepeat = false;
  for (;;) {
    changed.clear();
    await outlet.guarding(work).catch((error: unknown) => {
      // A server that restarts, or a page that is half written, is mended by the next save.
      if (!(error instanceof HarnessError)) throw error;
      outlet.progress(`Error: ${messageOf(error)}`);
    });
    await sleep(BURST_MS);
    const during = [...changed];
    // What changes during every check is the site's own, such as its database, and must not start checks without end.
    isRepeat = !isRepeat && during.some((path) => !duringLast.includes(path));
    duringLast = during;
    if (!isRepeat) {
      if (during.length > 0)
        outlet.progress(`Changed during the check, and taken for the site's own: ${listed(during, 200)}`);
      changed.clear();
      outlet.progress('Waiting for a file to change. Ctrl-C ends it.');
      await once(watcher, 'all');
      await sleep(BURST_MS);
      duringLast = duringLast.filter((path) => !changed.has(path));
    }
    outlet.progress(`Checking again, after a change to ${listed([...changed], 200)}`);
  }
}
