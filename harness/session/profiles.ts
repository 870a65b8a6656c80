import type { BrowserContext, BrowserContextOptions } from 'playwright';
import { devices } from '../browser/chromium.js';
import type { Config } from '../config/config.js';
import type { Profile } from '../config/profile.js';
import type { Settings } from '../config/settings.js';
import { resolveLinks } from '../journey/links.js';
import { isSecretField } from '../meaning/ids.js';
import type { Action } from '../records/journey.js';
import { type Secrets, tokensInUrl } from '../safety/secrets.js';
import { HarnessError } from '../util/errors.js';
import { merged, unique } from '../util/lists.js';
import { didYouMean } from '../util/text.js';
import { type Credentials, credentialsOf } from './credentials.js';

const DEFAULT_PROFILE: Profile = {};

/** The options of a browser context that a profile can set. */
export type Emulation = Pick<
  BrowserContextOptions,
  | 'viewport'
  | 'userAgent'
  | 'deviceScaleFactor'
  | 'isMobile'
  | 'hasTouch'
  | 'locale'
  | 'timezoneId'
  | 'colorScheme'
>;

/** A profile as a browser needs it, with its files read and its links followed. */
export interface Identity extends Credentials {
  name: string | undefined;
  emulation: Emulation;
  signIn: Action[];
  /** The config's set-up, and then the profile's. */
  setup: string[];
}

export function profileNamed({ profiles = {} }: Config, name: string): Profile {
  if (Object.hasOwn(profiles, name)) return profiles[name] ?? DEFAULT_PROFILE;
  const names = Object.keys(profiles);
  const hint = names.length > 0 ? ` It has: ${names.join(', ')}.` : ' Define it under "profiles".';
  throw new HarnessError(`The config has no profile "${name}".${didYouMean(name, names) || hint}`);
}

/** The names that the run is for: those that it picks, or all, or the one unnamed profile. */
export function chosenProfiles(settings: Settings): (string | undefined)[] {
  const names = unique(settings.profile?.length ? settings.profile : Object.keys(settings.profiles ?? {}));
  for (const name of names) emulationOf(name, profileNamed(settings, name));
  return names.length > 0 ? names : [undefined];
}

/** A journey for each profile, unless it names its own. One that names a profile which is not chosen is left out. */
export function inProfiles<Given extends { profile?: string }>(
  journeys: Given[],
  profiles: (string | undefined)[],
): Given[] {
  return profiles.flatMap((profile) =>
    journeys
      .filter((journey) => journey.profile === undefined || journey.profile === profile)
      .map((journey) => ({ ...journey, profile })),
  );
}

function emulationOf(name: string, { device, viewport, locale, timezone, colorScheme }: Profile): Emulation {
  const fault = (what: string) => new HarnessError(`The profile "${name}" has ${what}`);
  if (device !== undefined && !Object.hasOwn(devices, device))
    throw fault(
      `the device "${device}", which Playwright does not know.${didYouMean(device, Object.keys(devices))}`,
    );
  try {
    Intl.getCanonicalLocales(locale);
  } catch {
    throw fault(`the locale "${locale}", which is not a language tag such as de-DE.`);
  }
  try {
    Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw fault(`the timezone "${timezone}", which is not a name such as Europe/Berlin.`);
  }
  const { defaultBrowserType: _, ...screen } = devices[device ?? ''] ?? {};
  return merged(screen, { viewport, locale, timezoneId: timezone, colorScheme });
}

/** Reads what the profile needs, and adds all that signs it in to the secrets. */
export function readIdentity(config: Config, name: string | undefined, secrets: Secrets): Identity {
  const profile = name === undefined ? DEFAULT_PROFILE : profileNamed(config, name);
  // A login form is for a visitor who is not yet signed in as somebody else.
  const storageState = profile.storageState ?? (profile.signIn ? undefined : config.storageState);
  const headers = Object.fromEntries(
    [...Object.entries(config.headers ?? {}), ...Object.entries(profile.headers ?? {})].map(
      ([key, value]) => [key.toLowerCase(), value],
    ),
  );
  const signIn = profile.signIn ?? [];
  resolveLinks(signIn, {}, secrets);
  return {
    name,
    ...credentialsOf({ storageState, headers }, secrets),
    ...(profile.signIn && !storageState && { storageState: { cookies: [], origins: [] } }),
    emulation: emulationOf(name ?? '', profile),
    signIn,
    setup: [config.setup, profile.setup].filter((file) => file !== undefined),
  };
}

/** Whether a visit starts with anything that may sign it in. A test runner's context brings cookies of its own. */
export async function isSignedIn(
  { signIn, setup, headers, storageState }: Identity,
  context: BrowserContext,
  target: string,
): Promise<boolean> {
  const given = [
    signIn,
    setup,
    Object.keys(headers),
    storageState?.origins ?? [],
    new URL(target).username,
    tokensInUrl(target),
  ];
  return given.some(({ length }) => length > 0) || (await context.cookies()).length > 0;
}

/** Hides the secrets of every profile, so that results are masked alike whichever profiles run, in the CLI or in a test. */
export function hideConfigSecrets(config: Config, secrets: Secrets): void {
  const { profiles = {}, webServer = [] } = config;
  const steps = Object.values(profiles).flatMap((profile) => profile?.signIn ?? []);
  const fields = [
    ...steps.map((step) => ('fill' in step ? step.fill : {})),
    ...[webServer].flat().map(({ env = {} }) => env),
  ];
  for (const [label, value] of fields.flatMap((some) => Object.entries(some))) {
    unlessMissing(() => {
      const text = resolveLinks(String(value), {}, secrets) as string;
      if (isSecretField(label, text)) secrets.add(text);
    });
  }
  for (const name of Object.keys(profiles)) unlessMissing(() => readIdentity(config, name, secrets));
}

/** A variable or a file that is missing matters only when its profile is used. */
function unlessMissing(read: () => unknown): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
  }
}
