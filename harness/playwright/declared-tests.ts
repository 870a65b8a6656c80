import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TestInfo } from '@playwright/test';
import { asList } from '../commands/options.js';
import { findConfig } from '../config/find.js';
import { loadConfig, type Settings } from '../config/settings.js';
import type { WebMCP } from '../driver/webmcp.js';
import { titleOfJourney } from '../records/journey.js';
import { chosenProfiles } from '../session/profiles.js';
import type { Session } from '../session/session.js';
import { HarnessError } from '../util/errors.js';
import { test as harnessTest } from './agent-fixture.js';
import type { Caller } from './caller.js';
import { settingOf } from './setting.js';

// What `defineScenarioTests` and `defineBaselineTests` share.

export interface DeclaredTestOptions {
  /** Your own `test`, if it extends or merges this package's. */
  test?: Pick<typeof harnessTest, 'describe'> & ((...args: never[]) => void);
  /** Picks some of the config's profiles, as `--profile` does. */
  profile?: string | string[];
}

export type TestBody = Parameters<typeof harnessTest>[2];

export interface DeclaredTest {
  name: string;
  profile?: string;
  body: TestBody;
}

interface Declaring extends DeclaredTestOptions {
  caller: Caller;
  file: string;
  mode?: 'default' | 'parallel';
  use?: { webmcpEffects: boolean };
  /** The profile that a test runs as, given its own or else the project's. */
  profileFor: (chosen: string | undefined, info: TestInfo) => string | undefined;
}

export function filePathOf(file: string | URL): string {
  return typeof file === 'string' ? file : fileURLToPath(file);
}

/** No fixture has run yet when tests are declared, so this looks for the config's folder from the spec file upwards. */
export function settingsFor({ file }: Caller, { profile }: DeclaredTestOptions): Settings {
  let folder = dirname(file);
  while (dirname(folder) !== folder && !findConfig(folder) && !existsSync(join(folder, 'package.json')))
    folder = dirname(folder);
  const config = loadConfig(undefined, findConfig(folder) ? folder : '.');
  const settings = { ...config, profile: asList(profile) };
  chosenProfiles(settings);
  return settings;
}

/** Declares the tests in the caller's file, under the name of the file that they come from. */
export function declareTests(tests: DeclaredTest[], options: Declaring): void {
  const { caller, file, mode, profileFor } = options;
  const { call } = caller;
  const test = (options.test ?? harnessTest) as typeof harnessTest;
  const declare = ({ name, profile, body }: DeclaredTest) => {
    test.use({
      webmcpProfile: async ({ webmcpProfile: picked }, use, info) => {
        info.skip(Boolean(profile && picked) && profile !== picked, `This project runs as ${picked}.`);
        await use(profileFor(profile ?? picked, info));
      },
    });
    call<[string, TestBody]>(test, titleOfJourney({ name, profile }), body);
  };
  call<[string, () => void]>(test.describe, isAbsolute(file) ? basename(file) : file, () => {
    test.use({ ...options.use, webmcpDeclared: true });
    if (mode) test.describe.configure({ mode });
    for (const one of tests) call<[() => void]>(test.describe, () => declare(one));
  });
}

export function requireBaseURL(baseURL: string | undefined): string {
  if (baseURL) return baseURL;
  throw new HarnessError('Tests that are declared from a file need "baseURL" in the Playwright config.');
}

/** A session whose first visit takes place on the test's own page, with its hooks, stubs and video. */
export function sessionOn(webmcp: WebMCP, target: string, settings?: Settings): Session {
  return settingOf(webmcp).sessionAt(target, webmcp.page, settings, { webmcp });
}

/** Without a stack, which would point into this package instead of at the file. */
export function plainError(message: string): Error {
  return Object.assign(new Error(message), { stack: message });
}
