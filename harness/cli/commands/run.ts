import type { Command } from 'commander';
import {
  collect,
  positiveInteger,
  withAllowOldFlag,
  withJourneyFlags,
  withReportFlags,
  withSharedFlags,
} from '../flags.js';
import { numberUpTo, withCastFlags } from '../model-flags.js';
import { respond } from '../output.js';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run scenario files, evals.json or simulations.json')
    .argument('<target>')
    .argument('<files...>')
    .option('--only <name>', 'run only the scenario of this name; repeatable', collect)
    .option('--record', "save the model's passing runs beside the file")
    .option('--replay', 'replay the saved runs, with no model and no key')
    .option('--trials <n>', 'run each scenario n times, and report its pass rate', positiveInteger)
    .option('--min-pass-rate <0 to 1>', 'the share of trials that must pass (default: 1)', numberUpTo(1))
    .option('--against <old target>', 'run the prompts there too, and say whether the model got worse');
  // After --model, or commander would make that default to true.
  withCastFlags(command).option('--no-model', "make each prompt's expected calls instead of asking a model");

  withSharedFlags(withReportFlags(withJourneyFlags(withAllowOldFlag(command)))).action(
    async (target: string, files: string[]) => {
      const { runCommand } = await import('../../commands/run.js');
      await respond(command, (options) => runCommand(target, files, options));
    },
  );
}
