#!/usr/bin/env node
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { HarnessError } from '../util/errors.js';
import { afterCleanUp } from '../util/interrupt.js';
import { addAccept } from './commands/accept.js';
import { addAsk } from './commands/ask.js';
import { addAudit } from './commands/audit.js';
import { addCall } from './commands/call.js';
import { addCheck } from './commands/check.js';
import { addCompare } from './commands/compare.js';
import { addDoctor } from './commands/doctor.js';
import { addInit } from './commands/init.js';
import { addMap } from './commands/map.js';
import { addRecord } from './commands/record.js';
import { addReview } from './commands/review.js';
import { addRun } from './commands/run.js';
import { addToolsCommand } from './commands/tools.js';
import { addTypes } from './commands/types.js';
import { printFailure } from './output.js';

const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<
  string,
  string
>;

const program = new Command('webmcp-harness')
  .description(`${description}\nA target is a URL, or a folder or HTML file to serve.`)
  .version(String(version))
  .addHelpText('after', '\nExit codes: 0 fine, 1 something failed or broke, 2 could not run.')
  .configureOutput({ outputError: () => {} })
  .exitOverride();

// Each command loads its workflow only when it runs, so that --help starts at once.
addToolsCommand(program);
addMap(program);
addCall(program);
addAsk(program);
addRecord(program);
addCheck(program);
addAccept(program);
addReview(program);
addCompare(program);
addRun(program);
addAudit(program);
addTypes(program);
addInit(program);
addDoctor(program);

// Playwright kills its browser as the process exits, and files are written in one synchronous step.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  // A second signal waits too: a terminal and npx each send one for a single Ctrl-C.
  process.on(signal, () => afterCleanUp(() => process.exit(128 + constants.signals[signal])));
}
// Node's own exit code for these is 1, which here would mean a breaking change.
process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printFailure(error);
  process.exit();
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) printFailure(error);
  else if (error.code === 'commander.help') process.exitCode = error.exitCode && 2;
  else if (error.exitCode !== 0) printFailure(new HarnessError(error.message.replace(/^error: /, '')));
});
