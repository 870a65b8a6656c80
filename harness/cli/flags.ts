import { type Command, InvalidArgumentError, Option } from 'commander';
import { ALLOW_LEVELS } from '../records/level.js';
import { RUNTIME_CHOICES } from '../records/tool.js';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,7}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

/** Lets a flag be given more than once. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** For every command, also one that starts no browser. */
export function withResultFlags(command: Command): Command {
  return command
    .option('--config <file>', 'lasting settings (default: webmcp.config.yaml)')
    .option('--json', 'print one JSON object');
}

export function withSharedFlags(command: Command): Command {
  command
    .optionsGroup('Shared options:')
    .addOption(
      new Option(
        '--runtime <runtime>',
        "auto prefers native WebMCP to the polyfill; visitor needs the site's origin-trial token",
      ).choices(RUNTIME_CHOICES),
    )
    .option('--browser <path or channel>', 'the browser to start (default: Canary, or the best at hand)')
    .option('--connect <ws endpoint>', 'drive the browser of a Playwright server instead')
    .option('--legacy', 'offer the older API, navigator.modelContext, too')
    .option('--profile <name>', "run as one of the config's profiles; repeatable", collect)
    .option('--storage-state <file>', "sign in with Playwright's saved cookies and storage")
    .option('--header <name: value>', "send a header to the target's origin; repeatable", collect)
    .option('--timeout <ms>', 'how long a call may take (default: 10000)', positiveInteger)
    .option('--headed', 'show the browser');
  return withResultFlags(command).optionsGroup('Options:');
}

export function withAllowFlag(command: Command): Command {
  const help = 'which calls the explorer or a model may make (default: read)';
  return command.addOption(new Option('--allow <level>', help).choices(ALLOW_LEVELS));
}

export function withAllowOldFlag(command: Command): Command {
  const help = 'what may be done to the old site (default: read off loopback, else as --allow)';
  return command.addOption(new Option('--allow-old <level>', help).choices(ALLOW_LEVELS));
}

export function withPagesFlag(command: Command, byDefault = 30): Command {
  const help = `the most pages to visit by links; 1 is the start page alone (default: ${byDefault})`;
  return command.option('--pages <n>', help, positiveInteger);
}

/** For the commands that run many journeys. */
export function withJourneyFlags(command: Command): Command {
  return withAllowFlag(command)
    .option('--workers <n>', 'how many journeys may run at once', positiveInteger)
    .option(
      '--reset <command or URL>',
      'reset the server before each journey; off loopback it needs --allow write',
    )
    .option('--overlap', 'let journeys that write to the server run at the same time');
}

export function withReportFlags(command: Command): Command {
  return command
    .option('--junit <file>', 'also write JUnit XML')
    .option('--markdown <file>', 'also write Markdown for a pull request')
    .option('--html <file>', 'also write one self-contained HTML file');
}
