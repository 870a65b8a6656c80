import type { Action } from '../records/journey.js';

/** Who visits the site, and on what. What it leaves out comes from the rest of the config. */
export interface Profile {
  /** A Playwright storage state file. */
  storageState?: string;
  /** What a person does to sign in. Texts may hold `${env.NAME}`. */
  signIn?: Exclude<Action, { follow: string }>[];
  /** A module that runs after the config's `setup`. */
  setup?: string;
  headers?: Record<string, string>;
  /** One of Playwright's devices, such as `Pixel 7`. */
  device?: string;
  viewport?: { width: number; height: number };
  locale?: string;
  timezone?: string;
  colorScheme?: 'light' | 'dark' | 'no-preference';
}
