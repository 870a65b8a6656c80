import { Argument, type Command, type Option } from 'commander';
import type { AskCommandOptions } from '../commands/ask.js';
import type { Answer } from '../commands/execute.js';
import type { CheckCommandOptions, CommandOptions } from '../commands/options.js';
import {
  ALLOW_FLAG,
  ALLOW_OLD_FLAG,
  BASELINE_FLAG,
  BROWSER_FLAGS,
  CHECK_FLAGS,
  count,
  flag,
  JOURNEY_FLAGS,
  modelFlags,
  numberUpTo,
  pagesFlag,
  RECORD_FLAGS,
  repeatable,
  REPORT_FLAGS,
} from './flags.js';
import { printAnswer } from './output.js';
import { confirmAtTerminal, withReviewer } from './prompts.js';

export interface CliCommand {
  name: string;
  description: string;
  arguments: Argument[];
  flags: Option[];
  /** Gives the function that takes the arguments and then the options. It loads late, so that --help starts at once. */
  load(command: Command): Promise<(...args: never[]) => Promise<Answer<object>>>;
}

const TARGET_HELP = 'a URL, or a folder or HTML file to serve';
const TARGET = new Argument('<target>', TARGET_HELP);
const MODEL_HELP = 'the model to ask (default: WEBMCP_MODEL, or gpt-6-luna)';

export const COMMANDS: CliCommand[] = [
  {
    name: 'tools',
    description: "list the page's tools",
    arguments: [TARGET],
    flags: BROWSER_FLAGS,
    load: async () => (await import('../commands/tools.js')).toolsCommand,
  },
  {
    name: 'map',
    description: "follow the site's links, and list the tools of each page; calls none",
    arguments: [TARGET],
    flags: [
      flag('--markdown <file>', 'also write the map as Markdown'),
      flag('--html <file>', 'also write it as one self-contained HTML file'),
      pagesFlag(),
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/map.js')).mapCommand,
  },
  {
    name: 'call',
    description: 'call one tool, and show what it returned and did',
    arguments: [
      TARGET,
      new Argument('<tool>', "the tool's name"),
      new Argument('[json]', `the input, such as '{"query": "kettle"}'`).default('{}'),
    ],
    flags: [
      flag('--submit', 'press the submit button of a form that waits for a person'),
      flag('--dialog <answer>', 'answer confirm() (default: dismiss)').choices(['accept', 'dismiss']),
      flag('--click <button name>', 'press this button if the page asks for confirmation'),
      flag('--frame <name or URL part>', 'the frame that offers the tool'),
      flag('--no-validate', "send the input even if the tool's schema rejects it"),
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/call.js')).callCommand,
  },
  {
    name: 'ask',
    description: "let a model do a task with the page's tools; you confirm calls beyond --allow",
    arguments: [TARGET, new Argument('<prompt>', 'the task')],
    flags: [ALLOW_FLAG, ...modelFlags(flag('--model <name>', MODEL_HELP)), ...BROWSER_FLAGS],
    async load() {
      const { askCommand } = await import('../commands/ask.js');
      return (target: string, prompt: string, options: AskCommandOptions) =>
        askCommand(target, prompt, { ...options, ask: confirmAtTerminal() });
    },
  },
  {
    name: 'record',
    description: 'write a baseline of what the tools declare and do',
    arguments: [TARGET],
    flags: [
      flag('--add', 'record only the tools, pages and scenarios that the baseline lacks'),
      BASELINE_FLAG,
      ...RECORD_FLAGS,
      ...JOURNEY_FLAGS,
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/record.js')).recordCommand,
  },
  {
    name: 'check',
    description: 'replay the baseline, and say what changed',
    arguments: [TARGET],
    flags: [
      repeatable('--tool <name>', 'check only the journeys that call this tool'),
      flag('--watch', 'keep the browser open, and check again when a file changes'),
      flag('--update', 'record the journeys again, except the calls that now fail'),
      flag(
        '--against <old target>',
        'replay the failed journeys there too, to tell a stale baseline from a break',
      ),
      repeatable('--scenarios <file>', 'the scenarios to compare with the recording, or to update from'),
      BASELINE_FLAG,
      ...CHECK_FLAGS,
      ...JOURNEY_FLAGS,
      ...REPORT_FLAGS,
      ...BROWSER_FLAGS,
    ],
    async load(command) {
      const { checkCommand, watchCommand } = await import('../commands/check.js');
      return (target: string, { watch, ...options }: CheckCommandOptions & { watch?: true }) =>
        watch
          ? watchCommand(target, options, (answer) => printAnswer(command, answer))
          : checkCommand(target, options);
    },
  },
  {
    name: 'accept',
    description: 'take changes of the last check into the baseline, with no browser',
    arguments: [new Argument('[id...]', 'the ids that the check printed beside its changes')],
    flags: [flag('--all', 'accept every change except the calls that now fail'), BASELINE_FLAG],
    load: async () => (await import('../commands/accept.js')).acceptCommand,
  },
  {
    name: 'review',
    description: 'go through the changes of the last check, and accept or skip each',
    arguments: [],
    flags: [BASELINE_FLAG],
    async load() {
      const { reviewCommand } = await import('../commands/review.js');
      return (options: CommandOptions) => withReviewer((reviewer) => reviewCommand(reviewer, options));
    },
  },
  {
    name: 'compare',
    description: 'record one site and check another, with no baseline file',
    arguments: [new Argument('<old>', 'the target to record'), new Argument('<new>', 'the target to check')],
    flags: [...RECORD_FLAGS, ...CHECK_FLAGS, ...JOURNEY_FLAGS, ...REPORT_FLAGS, ...BROWSER_FLAGS],
    load: async () => (await import('../commands/compare.js')).compareCommand,
  },
  {
    name: 'run',
    description: 'run scenario files, evals.json or simulations.json',
    arguments: [TARGET, new Argument('<files...>', 'the files to run')],
    flags: [
      repeatable('--only <name>', 'run only the scenario of this name'),
      flag('--record', "save the model's passing runs beside the file"),
      flag('--replay', 'replay the saved runs, with no model and no key'),
      count('--trials <n>', 'run each scenario n times, and report its pass rate'),
      numberUpTo(1, '--min-pass-rate <0 to 1>', 'the share of trials that must pass (default: 1)'),
      flag('--against <old target>', 'run the prompts there too, and say whether the model got worse'),
      ...modelFlags(
        repeatable('--model <name>', `${MODEL_HELP}, or several to compare`),
        flag('--user-model <name>', 'the model that plays the person (default: the first --model)'),
        flag('--judge-model <name>', 'the model that judges successCriteria (default: the first --model)'),
      ),
      // After --model, or commander would make that default to true.
      flag('--no-model', "make each prompt's expected calls instead of asking a model"),
      ALLOW_OLD_FLAG,
      ...JOURNEY_FLAGS,
      ...REPORT_FLAGS,
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/run.js')).runCommand,
  },
  {
    name: 'audit',
    description: "find faults in the page's tools, by reading and by calling them",
    arguments: [TARGET],
    flags: [
      flag('--fail-on <severity>', 'the mildest finding that fails (default: error)').choices([
        'error',
        'warning',
      ]),
      pagesFlag(1),
      ...JOURNEY_FLAGS,
      ...REPORT_FLAGS,
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/audit.js')).auditCommand,
  },
  {
    name: 'types',
    description: "write TypeScript declarations of the tools' names, inputs and results",
    arguments: [new Argument('<target or baseline>', `${TARGET_HELP}, or a baseline file`)],
    flags: [
      flag('--out <file>', 'the declaration file (default: webmcp.d.ts)'),
      flag('--no-explore', 'call no tool, and leave the results untyped'),
      pagesFlag(),
      ALLOW_FLAG,
      ...BROWSER_FLAGS,
    ],
    load: async () => (await import('../commands/types.js')).typesCommand,
  },
  {
    name: 'init',
    description: "add a config, a first test of the site's tools and a CI workflow; overwrites nothing",
    arguments: [new Argument('[target]', TARGET_HELP)],
    flags: [pagesFlag(), ALLOW_FLAG, ...BROWSER_FLAGS],
    load: async () => (await import('../commands/init.js')).initCommand,
  },
  {
    name: 'doctor',
    description: 'show the browsers and the model settings that were found on this machine',
    arguments: [],
    flags: BROWSER_FLAGS,
    load: async () => (await import('../commands/doctor.js')).doctorCommand,
  },
];
