import type { Command } from 'commander';
import type { CheckCommandOptions } from '../../commands/options.js';
import { withCheckFlags, withFileFlag } from '../baseline-flags.js';
import { collect, withJourneyFlags, withReportFlags, withSharedFlags } from '../flags.js';
import { printAnswer, respond } from '../output.js';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('replay the baseline, and say what changed')
    .argument('<target>')
    .option('--tool <name>', 'check only the journeys that call this tool; repeatable', collect)
    .option('--watch', 'keep the browser open, and check again when a file changes')
    .option('--update', 'record the journeys again, but for the calls that now fail')
    .option(
      '--against <old target>',
      'replay the failed journeys there too, to tell a stale baseline from a break',
    )
    .option(
      '--scenarios <file>',
      'the scenarios to compare with the recording, or to update from; repeatable',
      collect,
    );

  withSharedFlags(withReportFlags(withJourneyFlags(withCheckFlags(withFileFlag(command))))).action(
    async (target: string) => {
      const { checkCommand, watchCommand } = await import('../../commands/check.js');
      await respond(command, ({ watch, ...options }: CheckCommandOptions & { watch?: true }) =>
        watch
          ? watchCommand(target, options, (answer) => printAnswer(command, answer))
          : checkCommand(target, options),
      );
    },
  );
}
