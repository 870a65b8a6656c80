import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { ServerStart } from './workflow.js';

export interface ListedConfig {
  projects: { name: string; testDir: string; testMatch: string[]; servers: ServerStart[] }[];
  servers: ServerStart[];
}

interface FullConfig {
  configFile?: string;
  projects: { name: string; testDir: string; testMatch: string | RegExp | (string | RegExp)[] }[];
}

interface WrittenConfig {
  default?: WrittenConfig;
  name?: string;
  webServer?: ServerStart | ServerStart[];
  projects?: WrittenConfig[];
}

/** Shorter values, such as `1` or `test`, are equal by chance. */
const SHORTEST_COPIED = 8;

/**
 * Replaces values that were copied from this machine's environment with `${env.NAME}`, so that none is written to a
 * file.
 */
function ownVariables(env: ServerStart['env'] = {}): ServerStart['env'] {
  const isSpread = env.PATH !== undefined && Object.keys(env).length >= Object.keys(process.env).length / 2;
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (name === 'PATH' || (isSpread && process.env[name] === value)) return [];
      const source = [name, ...Object.keys(process.env)].find((other) => process.env[other] === value);
      const isCopied =
        source && (value === undefined || String(value).length >= SHORTEST_COPIED) && value !== process.cwd();
      return [[name, isCopied ? `\${env.${source}}` : value]];
    }),
  );
}

function serversOf({ webServer = [] }: WrittenConfig = {}): ServerStart[] {
  return [webServer].flat().map((server) => ({ ...server, env: ownVariables(server.env) }));
}

/** Playwright has loaded the file already, in one of these two ways. */
async function writtenConfig(file: string): Promise<WrittenConfig> {
  const required = createRequire(import.meta.url).cache[file]?.exports as WrittenConfig | undefined;
  const exported = required ?? ((await import(pathToFileURL(file).href)) as WrittenConfig);
  return exported.default ?? exported;
}

/** Tells `init` what a Playwright config says. Reporters are given no `webServer` when it is a list, so this reads the file's. */
export default class ConfigReporter {
  #config: FullConfig | undefined;

  onBegin(config: FullConfig): void {
    this.#config = config;
  }

  async onEnd(): Promise<void> {
    const { configFile = '', projects = [] } = this.#config ?? {};
    const written = await writtenConfig(configFile);
    const listed: ListedConfig = {
      projects: projects.map(({ name, testDir, testMatch }) => ({
        name,
        testDir,
        testMatch: [testMatch].flat().map(String),
        servers: serversOf(written.projects?.find((project) => project.name === name)),
      })),
      servers: serversOf(written),
    };
    writeFileSync(process.env.WEBMCP_LISTED_CONFIG ?? '', JSON.stringify(listed));
  }
}
