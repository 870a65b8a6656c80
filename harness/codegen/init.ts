import { lstatSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pendingFolderOf } from '../baseline/accept/pending-file.js';
import { DEFAULT_BASELINE } from '../baseline/format/file.js';
import { isLoopback } from '../browser/target.js';
import type { Config } from '../config/config.js';
import { CONFIG_FILE } from '../config/find.js';
import type { Settings } from '../config/settings.js';
import { tokensIn, tokensInUrl } from '../safety/secrets.js';
import { withSession } from '../session/session.js';
import { targetOnWebServer } from '../session/web-server.js';
import { HarnessError } from '../util/errors.js';
import { portablePath, writeText } from '../util/files.js';
import { unique } from '../util/lists.js';
import { shellQuote, show } from '../util/text.js';
import { planTest } from './init-plan.js';
import { hostProject, type HostProject, installCommands, packageStartCommand } from './init-project.js';
import { harnessConfig, playwrightConfig, SAMPLE_TEST, siteTest } from './init-templates.js';
import { ciWorkflow, type ServerStart, WORKFLOW_FILE, type WorkflowPlan } from './workflow.js';

export interface InitResult {
  ok: true;
  written: string[];
  /** These were there already. */
  kept: string[];
  testFile: string;
  notes: string[];
  /** The commands to run now. */
  next: string[];
}

/** The flags that the config should remember. Of a header it keeps the name alone. */
export interface SavedFlags
  extends Pick<Config, 'browser' | 'runtime' | 'legacy' | 'timeout' | 'storageState'> {
  headerNames: string[];
  /** The level of `--allow`, which goes into the workflow, and not into the config. */
  allow?: string;
}

/** Whether the path exists. A broken symbolic link counts. */
function isTaken(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function testOf(target: string, settings: Settings): Promise<string> {
  return withSession(target, settings, async (session) => {
    settings.progress?.(`Trying the tools of ${target}`);
    return siteTest(session.secrets.redact(await planTest(session)));
  });
}

/** The target as it is written into committed files: with no secret, and no path of this machine. */
function portableTarget(given: string, settings: Settings): string {
  if (/^https?:\/\/[^/?#]*@/i.test(given))
    throw new HarnessError(
      'The target holds a login, which would be written into the test. Send it with --header.',
    );
  const tokens = tokensInUrl(given).map(([name]) => show(name));
  if (tokens.length > 0) {
    throw new HarnessError(
      `The target holds what looks like a token in ${tokens.join(', ')}, which would be written into the test and the workflow. Leave it out, and send it with --header.`,
    );
  }
  const name = targetOnWebServer(given, settings);
  if (/^https?:\/\//i.test(name)) return name;
  const path = name.startsWith('file://') ? fileURLToPath(name) : name;
  return isAbsolute(path) ? portablePath('.', path) || '.' : path.replaceAll('\\', '/');
}

/** A server for the workflow: with no path of this machine, and `${env.NAME}` in place of each secret. */
function portableServer(
  { command, cwd = '.', env = {}, url, port }: ServerStart,
  target?: string,
): ServerStart {
  const variables = Object.entries(env).map(([name, value]) => {
    const text = String(value).replaceAll(process.cwd(), () => '${{ github.workspace }}');
    return [name, tokensIn(text, [name]).length > 0 ? `\${env.${name}}` : text] as const;
  });
  return {
    command,
    cwd: portablePath('.', cwd),
    env: Object.fromEntries(variables),
    url: url ?? (port ? undefined : target),
    port,
  };
}

function planWorkflow(
  target: string | undefined,
  settings: Settings,
  host: HostProject,
  headerVariables: string[],
): WorkflowPlan {
  const ownServers = [settings.webServer ?? []].flat();
  const startsItself = { harness: ownServers.length > 0, playwright: host.servers.length > 0 };
  const needsStart = isLoopback(target ?? '') && !(startsItself.harness && startsItself.playwright);
  const [servers = [{ command: packageStartCommand() }]] = [ownServers, host.servers].filter(
    ({ length }) => length > 0,
  );
  const start = needsStart
    ? servers.map((server, index) =>
        portableServer(server, index === servers.length - 1 ? target : undefined),
      )
    : [];
  const linked = JSON.stringify([settings, start]).match(/(?<=\$\{env\.)\w+(?=\})/g) ?? [];
  return {
    target,
    testFile: host.testFile,
    project: host.project,
    variables: unique([...headerVariables, ...linked]),

    pendingFolder: portablePath('.', pendingFolderOf(settings.baseline ?? DEFAULT_BASELINE)),
    install: installCommands(),
    start,
    startsItself,
  };
}

function workflowNotes(
  { target, start: [server] = [], startsItself, variables }: WorkflowPlan,
  told: string[],
): (string | false)[] {
  const secrets = variables.filter((name) => !told.includes(name));
  const isGuess = server !== undefined && !startsItself.harness && !startsItself.playwright;
  return [
    target === undefined &&
      'The workflow checks no site until the repository variable WEBMCP_TARGET names one.',
    isGuess &&
      `The workflow starts the site with "${server.command}". Edit that step if another command serves ${target}.`,
    'To prove each day that visitors get the tools, set the repository variable WEBMCP_DEPLOYED_URL.',
    secrets.length > 0 && `The workflow needs these secrets in the repository: ${secrets.join(', ')}.`,
  ];
}

/** The workflow's check fails until there is a baseline. */
function nextCommands(
  { target, allow, testFile }: WorkflowPlan,
  { baseline = DEFAULT_BASELINE }: Settings,
): string[] {
  const record = ['webmcp-harness', 'record', target ?? '', ...(allow ? ['--allow', allow] : [])];
  const commands = [
    ['playwright', 'test', testFile],
    ...(target === undefined || isTaken(baseline) ? [] : [record]),
  ];
  return commands.map((words) => ['npx', ...words].map(shellQuote).join(' '));
}

/** Writes the starter files that are missing, and none until the site has been read. */
export async function init(
  given: string | undefined,
  settings: Settings,
  { headerNames, allow, ...saved }: SavedFlags,
): Promise<InitResult> {
  const target = given === undefined ? undefined : portableTarget(given, settings);
  const host = await hostProject();
  const { config, testFile } = host;
  const variables = headerNames.map((name) => `WEBMCP_HEADER_${name.toUpperCase().replace(/\W/g, '_')}`);
  const headers = Object.fromEntries(headerNames.map((name, index) => [name, `\${env.${variables[index]}}`]));

  const workflow = { ...planWorkflow(target, settings, host, variables), allow };

  const files = {
    [CONFIG_FILE]: harnessConfig({ ...saved, ...(headerNames.length > 0 && { headers }) }),
    [config ?? 'playwright.config.ts']: playwrightConfig(target),
    [testFile]: target === undefined || isTaken(testFile) ? SAMPLE_TEST : await testOf(target, settings),
    [WORKFLOW_FILE]: ciWorkflow(workflow),
  };
  const kept = Object.keys(files).filter(isTaken);
  const missing = Object.entries(files).filter(([file]) => !kept.includes(file));
  for (const [file, text] of missing) writeText(file, text);

  const notes = [
    target === undefined && !kept.includes(testFile) && 'With no target, the test runs on a stand-in page.',
    variables.length > 0 &&
      (kept.includes(CONFIG_FILE)
        ? `The test sends only the headers of ${CONFIG_FILE}: add ${headerNames.join(', ')} there.`
        : `Header values are not written down. Set ${variables.join(', ')} in .env, and as secrets in CI.`),
    ...(kept.includes(WORKFLOW_FILE) ? [] : workflowNotes(workflow, variables)),
    config &&
      !kept.includes(testFile) &&
      `For tool coverage, add 'webmcp-harness/reporter' to the reporters in ${config}.`,
  ];
  return {
    ok: true,
    written: missing.map(([file]) => file),
    kept,
    testFile,
    notes: notes.filter((note) => typeof note === 'string'),
    next: nextCommands(workflow, settings),
  };
}
