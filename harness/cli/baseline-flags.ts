import { type Command, Option } from 'commander';
import { collect, positiveInteger, wholeNumber, withAllowOldFlag, withPagesFlag } from './flags.js';

export function withFileFlag(command: Command): Command {
  return command.option('--baseline <file>', 'the baseline (default: webmcp.baseline.json)');
}

export function withRecordFlags(command: Command): Command {
  return withPagesFlag(command)
    .option('--scenarios <file>', "record the file's calls; repeatable", collect)
    .option('--no-explore', 'make no calls but those of the scenario files')
    .option(
      '--budget <calls>',
      'the most calls that the explorer makes (default: 15 a tool, at least 100)',
      positiveInteger,
    );
}

export function withCheckFlags(command: Command): Command {
  return withAllowOldFlag(command)
    .addOption(
      new Option('--fail-on <severity>', 'the mildest change that fails (default: risky)').choices([
        'breaking',
        'risky',
      ]),
    )
    .option('--only <journey>', 'check only the journey of this name; repeatable', collect)
    .option(
      '--retries <n>',
      'replay a failed journey, where that cannot write twice (default: 0)',
      wholeNumber,
    )
    .option('--trace', 'keep a Playwright trace of each failed journey');
}
