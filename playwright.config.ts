import { defineConfig } from '@playwright/test';
import { OLDER_CHROMIUM } from './specs/support/browsers.js';

const testMatch = 'specs/driver/*.spec.ts';

export default defineConfig({
  testDir: 'specs',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  reporter: process.env.CI ? 'dot' : 'list',
  projects: [
    { testIgnore: testMatch },
    // The driver must behave the same on every runtime.
    { name: 'native', testMatch, use: { webmcpRuntime: 'native' } },
    { name: 'polyfill', testMatch, use: { webmcpRuntime: 'polyfill' } },
    {
      name: 'native-150',
      testMatch,
      use: { webmcpRuntime: 'native', launchOptions: { executablePath: OLDER_CHROMIUM } },
    },
  ],
});
