import type { Command } from 'commander';
import type { Answer } from '../commands/execute.js';
import { oneLine, printable } from '../report/printable.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { unicodeEscape } from '../util/text.js';

function printJson(record: object): void {
  // Escapes that JSON does not ask for, so that a terminal or a CI log obeys nothing in it.
  const risky = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g;
  console.log(JSON.stringify(record, null, 2).replace(risky, unicodeEscape));
}

/** Runs a command with the arguments and flags that were typed, prints its answer, and sets the exit code. */
export async function respond(
  command: Command,
  run: (...args: never[]) => Promise<Answer<object>>,
): Promise<void> {
  const { json: _, ...flags } = command.opts();
  const typed = Object.entries(flags).filter(([name]) => command.getOptionValueSource(name) === 'cli');
  const options = { ...Object.fromEntries(typed), progress: printProgress };
  printAnswer(command, await run(...([...command.processedArgs, options] as never[])));
}

export function printAnswer(command: Command, answer: Answer<object>): void {
  const { result, text, ok, fault, annotations = [] } = answer;
  const { json } = command.opts();
  for (const line of annotations) console[json ? 'error' : 'log'](line);
  if (json) printJson(result);
  else console.log(text());
  if (fault) console.error(printable(`Error: ${fault}`));
  process.exitCode = fault ? 2 : ok ? 0 : 1;
}

function printProgress(message: string): void {
  console.error(printable(oneLine(message)));
}

/** Only an error that the harness did not foresee is shown with its stack. */
export function printFailure(error: unknown): void {
  const message = messageOf(error);
  const stack =
    error instanceof Error && !(error instanceof HarnessError)
      ? error.stack?.replace(/^[^]*?(?=\n {4}at )/, '')
      : '';
  if (process.argv.includes('--json')) printJson({ ok: false, error: { message } });
  console.error(printable(`Error: ${message}${stack ?? ''}`));
  process.exitCode = 2;
}
