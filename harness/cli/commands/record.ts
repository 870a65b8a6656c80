import type { Command } from 'commander';
import { withFileFlag, withRecordFlags } from '../baseline-flags.js';
import { withJourneyFlags, withSharedFlags } from '../flags.js';
import { respond } from '../output.js';

export function addRecord(program: Command): void {
  const command = program
    .command('record')
    .description('write a baseline of what the tools declare and do')
    .argument('<target>')
    .option('--add', 'record only the tools, pages and scenarios that the baseline lacks');

  withSharedFlags(withJourneyFlags(withRecordFlags(withFileFlag(command)))).action(async (target: string) => {
    const { recordCommand } = await import('../../commands/record.js');
    await respond(command, (options) => recordCommand(target, options));
  });
}
