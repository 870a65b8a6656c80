#!/usr/bin/env node
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { HarnessError } from '../util/errors.js';
import { afterCleanUp } from '../util/interrupt.js';
import { COMMANDS } from './commands.js';
import { BASIC_FLAGS } from './flags.js';
import { printFailure, respond } from './output.js';

// A run mostly waits, so it can afford to collect garbage sooner. By default V8 lets the heap grow fourfold first.
setFlagsFromString('--heap-growing-percent=30');

const require = createRequire(import.meta.url);
const { version, description } = require('../../package.json') as { version: string; description: string };

const GLOSSARY = `A target is a URL, or a folder or HTML file to serve.
A journey is a start page and the steps taken on it. A baseline is a file of journeys and what they did.
The explorer is the part of the harness that follows links and chooses calls by itself.`;

const program = new Command('webmcp-harness')
  .description(`${description}\n\n${GLOSSARY}`)
  .version(version)
  .addHelpText('after', '\nExit codes: 0 fine, 1 something failed or broke, 2 could not run.')
  .configureOutput({ outputError: () => {} })
  .exitOverride();

for (const record of COMMANDS) {
  const command = program.command(record.name).description(record.description);
  for (const argument of record.arguments) command.addArgument(argument);
  for (const option of [...record.flags, ...BASIC_FLAGS]) command.addOption(option);
  command.action(async () => respond(command, await record.load(command)));
}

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
