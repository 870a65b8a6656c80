// The flags that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import { APIS } from '../agent/endpoint.js';
import { AGENT_DEFAULTS } from '../agent/options.js';
import { ALLOW_LEVELS } from '../records/level.js';
import { RUNTIME_CHOICES } from '../records/tool.js';

export const flag = (usage: string, help: string) => new Option(usage, help);

/** `--no-model` may have set the earlier value to false. */
export function repeatable(usage: string, help: string): Option {
  const collect = (value: string, earlier?: string[] | false) => [...(earlier || []), value];
  return flag(usage, `${help}; repeatable`).argParser(collect);
}

function numeric(usage: string, help: string, isValid: (text: string) => boolean, wanted: string): Option {
  return flag(usage, help).argParser((text) => {
    if (isValid(text)) return Number(text);
    throw new InvalidArgumentError(`It must be ${wanted}.`);
  });
}

export function count(usage: string, help: string): Option {
  return numeric(usage, help, (text) => /^[1-9]\d{0,7}$/.test(text), 'a whole number above 0');
}

export function numberUpTo(most: number, usage: string, help: string): Option {
  const isValid = (text: string) => /^\d*\.?\d+$/.test(text) && Number(text) <= most;
  return numeric(usage, help, isValid, `a number from 0 to ${most}`);
}

/** Every command has these. */
export const BASIC_FLAGS = [
  flag('--config <file>', 'the config file (default: webmcp.config.yaml)'),
  flag('--json', 'print one JSON object'),
];

export const BROWSER_FLAGS = [
  flag(
    '--runtime <runtime>',
    "auto prefers native WebMCP to the polyfill; visitor needs the site's origin-trial token",
  ).choices(RUNTIME_CHOICES),
  flag('--browser <path or channel>', 'the browser to start (default: Canary, or the best one installed)'),
  flag('--connect <ws endpoint>', 'drive the browser of a Playwright server instead'),
  flag('--legacy', 'also offer the older API, navigator.modelContext'),
  repeatable('--profile <name>', "run as one of the config's profiles"),
  flag('--storage-state <file>', "sign in with Playwright's saved cookies and storage"),
  repeatable('--header <name: value>', "send a header to the target's origin"),
  count('--timeout <ms>', 'how long a call may take (default: 10000)'),
  flag('--headed', 'show the browser'),
].map((option) => option.helpGroup('Browser options:'));

export const ALLOW_FLAG = flag(
  '--allow <level>',
  'which tools the explorer or a model may call; only all includes consequential ones (default: read)',
).choices(ALLOW_LEVELS);

export const ALLOW_OLD_FLAG = flag(
  '--allow-old <level>',
  'what may be done to the old site (default: as --allow on localhost, else read)',
).choices(ALLOW_LEVELS);

export const BASELINE_FLAG = flag('--baseline <file>', 'the baseline (default: webmcp.baseline.json)');

export function pagesFlag(byDefault = 30): Option {
  return count(
    '--pages <n>',
    `the most pages to visit by links; 1 is the start page alone (default: ${byDefault})`,
  );
}

/** For the commands that run many journeys. */
export const JOURNEY_FLAGS = [
  ALLOW_FLAG,
  count('--workers <n>', 'how many journeys may run at once'),
  flag(
    '--reset <command or URL>',
    'reset the server before each journey; a site that is not on localhost needs --allow write',
  ),
  flag('--overlap', 'let journeys that write to the server run at the same time'),
];

export const REPORT_FLAGS = [
  flag('--junit <file>', 'also write JUnit XML'),
  flag('--markdown <file>', 'also write Markdown for a pull request'),
  flag('--html <file>', 'also write one self-contained HTML file'),
];

export const RECORD_FLAGS = [
  pagesFlag(),
  repeatable('--scenarios <file>', 'record the calls of this scenario file'),
  flag('--no-explore', 'make only the calls of the scenario files'),
  count('--budget <calls>', 'the most calls that the explorer makes (default: 15 a tool, at least 100)'),
];

export const CHECK_FLAGS = [
  ALLOW_OLD_FLAG,
  flag('--fail-on <severity>', 'the mildest change that fails (default: risky)').choices([
    'breaking',
    'risky',
  ]),
  repeatable('--only <journey>', 'check only the journey of this name'),
  numeric(
    '--retries <n>',
    'how often to replay a failed journey, unless that would repeat a write (default: 0)',
    (text) => /^\d{1,8}$/.test(text),
    'a whole number',
  ),
  flag('--trace', 'keep a Playwright trace of each failed journey'),
];

/** `models` are the flags that name a model, which differ between the commands. */
export function modelFlags(...models: Option[]): Option[] {
  const { maxTurns, maxTokens, maxTimeMs, maxResultCharacters } = AGENT_DEFAULTS;
  return [
    ...models,
    flag(
      '--api <api>',
      "which of OpenAI's APIs to use (default: responses at OpenAI, and chat elsewhere)",
    ).choices(APIS),
    numberUpTo(2, '--temperature <t>', "the model's temperature (default: the server's)"),
    count('--max-turns <n>', `the most turns for one prompt (default: ${maxTurns})`),
    count('--max-tokens <n>', `the most tokens, in and out, for one prompt (default: ${maxTokens})`),
    count('--max-time <ms>', `the most time for one prompt (default: ${maxTimeMs})`),
    count(
      '--max-result <characters>',
      `cut a tool's result to this length (default: ${maxResultCharacters})`,
    ),
    flag('--reveal-errors', "tell the model a tool's real exception, which a real agent never learns"),
    flag('--navigate', "also offer the page's links, so that the model can move to other pages"),
    flag('--debugging-tools', 'also offer the tools that are marked as debugging'),
  ].map((option) =>
    option.helpGroup('Model options (OPENAI_API_KEY and OPENAI_BASE_URL come from the environment or .env):'),
  );
}
