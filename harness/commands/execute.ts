import { loadConfig, loadEnv, type Settings, settingsFrom } from '../config/settings.js';
import type { Runtime } from '../records/tool.js';
import { Outlet } from '../safety/outlet.js';
import { Secrets } from '../safety/secrets.js';
import { HarnessError } from '../util/errors.js';
import { type CommandOptions, asList } from './options.js';
import { withPlugins } from './plugins.js';

/** What a command has to say, with no secret left in it. */
export interface Answer<Result> {
  /** What `--json` prints. */
  result: Result;
  /** The same for a person. */
  text: () => string;
  /** It sets the exit code. */
  ok: boolean;
  /** Why part of the command could not run. The exit code is then 2, even if something also failed. */
  fault?: string;
  /** For GitHub Actions' log, when it runs there. */
  annotations?: string[];
}

/** Every result that came from a page names the browser that showed it. */
export interface FromBrowser {
  browser: string;
  runtime: Runtime | null;
}

function headersOf(lines: string[] = []): Record<string, string> {
  const pairs = lines.map((line) => {
    const [, name, value] = /^\s*([^:\s]+)\s*:\s*(.*?)\s*$/s.exec(line) ?? [];
    // The line is not quoted, since it may be a secret.
    if (name === undefined || value === undefined)
      throw new HarnessError('--header takes the form "Name: value".');
    return [name, value] as const;
  });
  return Object.fromEntries(pairs);
}

/**
 * Merges `.env`, the config and the options, and runs the work. Secrets, including the tokens in the targets' URLs,
 * are removed from all that it prints, writes or throws.
 */
export function execute<Result>(
  targets: (string | undefined)[],
  { config, header, headers, profile, scenarios, progress, ...options }: CommandOptions,
  work: (settings: Settings, outlet: Outlet) => Promise<Result>,
): Promise<Result> {
  const outlet = new Outlet(new Secrets(), progress);
  return outlet.guarding(async () => {
    for (const url of [...targets, options.connect]) outlet.secrets.addFromUrl(url ?? '');
    loadEnv();
    outlet.secrets.add(process.env.OPENAI_API_KEY);
    const given = {
      ...options,
      headers: { ...headers, ...headersOf(asList(header)) },
      profile: asList(profile),
      scenarios: asList(scenarios),
      secrets: outlet.secrets,
      progress: (message: string) => outlet.progress(message),
    };
    const settings = await withPlugins(settingsFrom(given, loadConfig(config)));
    for (const address of [settings.reset, settings.state]) outlet.secrets.addFromUrl(address ?? '');
    return await work(settings, outlet);
  });
}

/** `describe` is given the result as it may be shown. */
export function answerOf<Result extends object>(
  outlet: Outlet,
  result: Result,
  describe: (result: Result) => string,
  ok = true,
): Answer<Result> {
  // Through JSON, so that a program gets just what `--json` prints.
  const shown = JSON.parse(JSON.stringify(outlet.release(result))) as Result;
  return { result: shown, text: () => describe(shown), ok };
}

export function fromBrowser<Result>({ browser, runtime }: FromBrowser, result: Result): FromBrowser & Result {
  return { browser, runtime, ...result };
}
