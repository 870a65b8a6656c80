import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import dotenv from 'dotenv';
import type { Secrets } from '../safety/secrets.js';
import { readDocument } from '../schema/document.js';
import { readText } from '../util/files.js';
import type { JsonObject } from '../util/json.js';
import { merged } from '../util/lists.js';
import type { Config } from './config.js';
import { findConfig } from './find.js';

/** The config, plus the options that exist only as flags. */
export interface Settings extends Config {
  headed?: boolean;
  /** `allow` also limits the steps that a person wrote, as it does on the old site of a comparison. */
  limitsScenarios?: boolean;
  /** The WebSocket endpoint of a Playwright server. */
  connect?: string;
  /** The names of the config's profiles to use. The default is all. */
  profile?: string[];
  /** The values to remove from all output. */
  secrets?: Secrets;
  /** Called with a message for each step of a long run. */
  progress?: (message: string) => void;
}

/** Adds the folder's `.env` to the environment. What is already set stays. */
export function loadEnv(folder = '.'): void {
  const file = join(folder, '.env');
  if (existsSync(file)) dotenv.populate(process.env as Record<string, string>, dotenv.parse(readText(file)));
}

/** The named config file, or else the folder's own if it has one. Paths in it are relative to the file. */
export function loadConfig(named?: string, folder = '.'): Config {
  const file = named ?? findConfig(folder);
  if (file === undefined) return {};
  const schema = createRequire(import.meta.url)('../../schemas/config.json') as JsonObject;
  const { value } = readDocument<Config>(file, schema);
  const beside = (path: string) => (dirname(file) === '.' ? path : resolve(dirname(file), path));
  return merged(value, {
    baseline: value.baseline && beside(value.baseline),
    storageState: value.storageState && beside(value.storageState),
    setup: value.setup && beside(value.setup),
    scenarios: value.scenarios?.map(beside),
    plugins: value.plugins?.map(beside),
    webServer:
      value.webServer &&
      [value.webServer].flat().map((server) => ({ ...server, cwd: beside(server.cwd ?? '.') })),
    profiles:
      value.profiles &&
      Object.fromEntries(
        Object.entries(value.profiles).map(([name, profile]) => [
          name,
          merged(profile ?? {}, {
            storageState: profile?.storageState && beside(profile.storageState),
            setup: profile?.setup && beside(profile.setup),
          }),
        ]),
      ),
  });
}

/** Flags outrank the environment, which outranks the config. */
export function settingsFrom(flags: Settings, config: Config): Settings {
  const {
    WEBMCP_BROWSER: browser,
    WEBMCP_RUNTIME: runtime,
    WEBMCP_MODEL: model,
    WEBMCP_API: api,
  } = process.env;
  const environment = Object.fromEntries(
    Object.entries({ browser, runtime, model, api }).filter(([, value]) => value),
  );
  return { ...merged(merged(config, environment), flags), headers: { ...config.headers, ...flags.headers } };
}
