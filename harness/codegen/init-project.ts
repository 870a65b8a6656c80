import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';
import { readDocument } from '../schema/document.js';
import { HarnessError, messageOf } from '../util/errors.js';
import { portablePath, readText } from '../util/files.js';
import { clip } from '../util/text.js';
import type { ListedConfig } from './config-reporter.js';
import type { ServerStart } from './workflow.js';

const CONFIGS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((ending) => `playwright.config.${ending}`);
const LISTING_TIMEOUT_MS = 60_000;

export const OWN_TEST_FOLDER = 'tests/webmcp';

/** By the lockfile that a project has. */
const INSTALL_COMMANDS = {
  'package-lock.json': ['npm ci'],
  'pnpm-lock.yaml': ['corepack enable', 'pnpm install --frozen-lockfile'],
  'yarn.lock': ['corepack enable', 'yarn install --frozen-lockfile'],
};

/** What `init` has to fit in with. */
export interface HostProject {
  /** Its Playwright config, if it has one. */
  config: string | undefined;
  /** Where a test has to go for that config to find it. */
  testFile: string;
  /** The Playwright project for Chromium, where there are others too. */
  project?: string;
  /** That config's `webServer`. */
  servers: ServerStart[];
}

/** The config is a program, so only Playwright can tell what it says. Listing starts no server or browser. */
async function listedConfig(config: string): Promise<ListedConfig> {
  const folder = mkdtempSync(join(tmpdir(), 'webmcp-init-'));
  const file = join(folder, 'config.json');
  const reporter = fileURLToPath(new URL('config-reporter.js', import.meta.url));
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const args = ['test', '--list', `--reporter=${reporter}`, '--pass-with-no-tests', '^matches no file$'];
  try {
    await promisify(execFile)(process.execPath, [cli, ...args], {
      env: { ...process.env, WEBMCP_LISTED_CONFIG: file },
      timeout: LISTING_TIMEOUT_MS,
    });
    return JSON.parse(readText(file)) as ListedConfig;
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr || messageOf(error);
    throw new HarnessError(
      `Playwright cannot load ${config}: ${clip(stripVTControlCharacters(cause).trim(), 600)}`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function hostProject(): Promise<HostProject> {
  const config = CONFIGS.find((file) => existsSync(file));
  if (!config) return { config, servers: [], testFile: `${OWN_TEST_FOLDER}/webmcp.spec.ts` };
  const { projects, servers } = await listedConfig(config);
  const ofTests = projects.filter(({ testMatch }) => !/setup|teardown/i.test(testMatch.join()));
  const chromium = ofTests.find(({ name }) => /chrom/i.test(name));
  const project = chromium ?? ofTests[0] ?? projects[0];
  const [, ending = 'spec.ts'] =
    /\.([\w-]+\.[cm]?[jt]s)\W*$/.exec(project?.testMatch[0]?.replaceAll('\\', '') ?? '') ?? [];
  return {
    config,
    testFile: portablePath('.', join(project?.testDir ?? '.', `webmcp.${ending}`)),
    project: ofTests.length > 1 ? chromium?.name : undefined,
    servers: [...servers, ...(project?.servers ?? [])],
  };
}

export function installCommands(): string[] {
  return Object.entries(INSTALL_COMMANDS).find(([lockfile]) => existsSync(lockfile))?.[1] ?? ['npm install'];
}

/** The package's own script that most likely serves the site. */
export function packageStartCommand(): string {
  const { scripts = {} } = existsSync('package.json')
    ? readDocument<{ scripts?: object }>('package.json', { type: 'object' }).value
    : {};
  const script = ['start', 'dev', 'serve', 'preview'].find((name) => name in scripts) ?? 'start';
  return script === 'start' ? 'npm start' : `npm run ${script}`;
}
