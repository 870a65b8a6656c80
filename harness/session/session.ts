import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Page } from 'playwright';
import { isLoopback, openTarget, type Target, urlOfPath } from '../browser/target.js';
import type { Settings } from '../config/settings.js';
import { setLinkRules } from '../driver/links.js';
import { runtimeChoice } from '../driver/options.js';
import type { WebMCP } from '../driver/webmcp.js';
import { resolveEnvLinks } from '../journey/links.js';
import type { Allow } from '../records/level.js';
import { describeEnvironment, type Runtime, type Tool } from '../records/tool.js';
import { levelNeeded } from '../safety/allow.js';
import { Outlet } from '../safety/outlet.js';
import type { Secrets } from '../safety/secrets.js';
import { downloadsOf } from '../source/download.js';
import { Sources } from '../source/sources.js';
import { HarnessError } from '../util/errors.js';
import type { Json } from '../util/json.js';
import { plural } from '../util/text.js';
import { Faults } from './faults.js';
import { Host } from './host.js';
import { type PageChoices, Pages } from './pages.js';
import { type Identity, isSignedIn } from './profiles.js';
import { mayReset, originsOf, resetsTarget, runReset } from './reset.js';
import { loadSetup, type SetupModule, Setups } from './setup.js';
import { openStartPage } from './start-page.js';
import { readState } from './state.js';
import { targetOnWebServer, withWebServers } from './web-server.js';
import { finishAll } from './write-queue.js';

export interface VisitOptions extends PageChoices {
  /** Resolved against the target. */
  path?: string;
  /** The name of one of the config's profiles, or null for none. The default is the session's `profile`. */
  profile?: string | null;
  /** `looks` calls no tool, so it needs no reset. `reads` calls none that writes to a server. The default is `writes`. */
  intent?: 'looks' | 'reads' | 'writes';
  /** A scenario's set-up, which runs after the config's and the profile's. */
  setup?: string;
  /** Runs before the page is opened. */
  prepare?: (page: Page) => unknown;
}

export interface Visit {
  webmcp: WebMCP;
  faults: Faults;
  /** Absent unless the config has `state`. */
  readState?: () => Promise<Json>;
}

/** Opens one browser for the targets, and closes everything afterwards. Secrets are taken out of errors. */
export async function withSessions<const Names extends string[], Result>(
  names: Names,
  settings: Settings,
  work: (...sessions: { [Index in keyof Names]: Session }) => Promise<Result>,
): Promise<Result> {
  runtimeChoice(settings.runtime);
  const host = new Host(settings);
  const places = names.map((name) => targetOnWebServer(name, settings));
  for (const place of places) host.secrets.addFromUrl(place);
  const inSessions = async () => {
    const sessions: Session[] = [];
    try {
      for (const place of places) sessions.push(new Session(await openTarget(place), host));
      return await work(...(sessions as { [Index in keyof Names]: Session }));
    } finally {
      await finishAll([host.close(), ...sessions.map(({ target }) => target.close())]);
    }
  };
  return await new Outlet(host.secrets).guarding(() =>
    withWebServers(places, { ...settings, secrets: host.secrets }, inSessions),
  );
}

export function withSession<Result>(
  name: string,
  settings: Settings,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  return withSessions([name], settings, work);
}

/** One target, visited in fresh contexts. Visits may be asked for all at once: they queue as they must. */
export class Session {
  /** Its `reset` is absent where the level forbids it. */
  readonly settings: Settings;
  readonly secrets: Secrets;
  /** The names of the chosen profiles, or `[undefined]` when the config has none. */
  readonly profiles: (string | undefined)[];
  /** Known after the first visit. */
  browser = '';
  runtime: Runtime | null = null;
  readonly sources: Sources;
  readonly #toolsAt = new Map<string, Promise<Tool[]>>();
  readonly #pages: Pages;
  /** Visits queue in the order in which they were asked for, however long their set-ups take to load. */
  readonly #inOrder = pLimit(1);
  readonly #visitedAs = new Set<string | undefined>();
  readonly #withholdsReset: boolean;
  #resets = 0;

  constructor(
    readonly target: Target,
    private readonly host: Host,
    settings = host.settings,
  ) {
    const { reset, allow } = settings;
    this.#withholdsReset = reset !== undefined && !mayReset(reset, target.url, allow);
    this.settings = this.#withholdsReset ? { ...settings, reset: undefined } : settings;
    this.secrets = host.secrets;
    this.profiles = host.profiles;
    this.#pages = new Pages(target, host, this.settings);
    const headers = () => host.identityOf(this.profiles[0]).headers;
    this.sources = new Sources(downloadsOf(target.url, headers, settings), target.folder);
  }

  /**
   * The same target as the old side of a comparison with `site`, which is often the live site. Off loopback, or with a level of its
   * own, that level bounds every step, also a person's.
   */
  asOldSite(site: Session, allowOld: Allow | undefined): Session {
    const { target, host } = this;
    if (allowOld === undefined && isLoopback(target.url)) return this;
    const allow = allowOld ?? 'read';
    const { origin } = new URL(target.url);
    const others = originsOf(site.settings.reset ?? '', site.target.url).filter(
      (one) => one !== new URL(site.target.url).origin,
    );
    if (allow === 'read' && others.includes(origin))
      throw new HarnessError(`The reset goes to the old site, ${origin}. That needs --allow-old write.`);
    // The level is for the old site, so it permits no reset of another server.
    const { reset } = resetsTarget(host.settings.reset, target.url) ? host.settings : this.settings;
    return new Session(target, host, {
      ...host.settings,
      allow,
      limitsScenarios: allow !== 'all',
      reset: allow === 'read' ? undefined : reset,
    });
  }

  /** Whether writes are permanent, so that none may be made twice. Off loopback only the target's own reset undoes it. */
  get writesArePermanent(): boolean {
    return !isLoopback(this.target.url) && !resetsTarget(this.settings.reset, this.target.url);
  }

  /** The profile of a command that runs as one: the one that was picked, or else the config's first. */
  get profile(): string | undefined {
    if (this.settings.profile && this.profiles.length > 1)
      throw new HarnessError('This command runs as one profile at a time. Give --profile once.');
    return this.profiles[0];
  }

  /** Such as "Chromium 156.0.7890.1, native WebMCP, as admin, reset 4 times". */
  get environment(): string {
    const names = Object.keys(this.settings.profiles ?? {}).filter((name) => this.#visitedAs.has(name));
    const as = names.length > 0 ? `, as ${new Intl.ListFormat('en').format(names)}` : '';
    const resets = this.#resets > 0 ? `, reset ${plural(this.#resets, 'time')}` : '';
    const withheld = this.#withholdsReset ? ', with no reset (off loopback it needs --allow write)' : '';
    return describeEnvironment(this.browser, this.runtime, this.settings) + as + resets + withheld;
  }

  /** Whether two profiles differ only in their screens. */
  isSamePerson(one: string | undefined, other: string | undefined): boolean {
    const [a, b] = [one, other].map((name) => {
      const { emulation, ...identity } = this.host.identityOf(name);
      return { ...identity, name: '', locale: emulation.locale, timezone: emulation.timezoneId };
    });
    return isDeepStrictEqual(a, b);
  }

  /** Whether visits can disturb each other through a server. */
  get sharesState(): boolean {
    return !this.target.isStatic && !this.settings.overlap;
  }

  async visit<Result>(options: VisitOptions, work: (visit: Visit) => Promise<Result>): Promise<Result> {
    const { intent = 'writes', profile = this.profile } = options;
    const identity = this.host.identityOf(profile ?? undefined);
    this.#visitedAs.add(identity.name);
    const reset = intent === 'looks' ? undefined : this.settings.reset;
    const modules = await this.#setupsOf(identity, options.setup);
    const writes = intent === 'writes' || modules.some(({ readOnly }) => !readOnly);
    const exclusive = reset === undefined ? this.sharesState && writes : !this.settings.overlap;
    const disturbs = reset !== undefined || intent === 'writes';
    return await this.host.queue.take(exclusive, async () => {
      if (reset !== undefined) {
        if (this.#resets++ === 0)
          this.settings.progress?.(
            `Running the reset before each journey on ${new URL(this.target.url).host}`,
          );
        await runReset(reset, this.target.url, identity.headers, this.settings);
      }
      try {
        return await this.#pages.open(identity, { ...options, disturbs }, (webmcp) => {
          const setups = new Setups();
          return setups.around(async () => {
            await this.#pages.setUp(webmcp.page, identity, modules, setups);
            return await this.sources.during(webmcp, () => this.#onPage(webmcp, identity, options, work));
          });
        });
      } finally {
        if (disturbs) this.#pages.signIns.forget();
      }
    });
  }

  /** The intent of a visit that calls these tools. One that the start page does not offer may write. */
  async intentOf(path: string, names: string[], profile?: string | null): Promise<'reads' | 'writes'> {
    if (!this.sharesState || this.settings.reset) return 'writes';
    const key = JSON.stringify([path, profile]);
    const listing =
      this.#toolsAt.get(key) ??
      this.visit({ path, profile, intent: 'looks' }, ({ webmcp }) => webmcp.tools({ settle: true })).catch(
        () => [],
      );
    this.#toolsAt.set(key, listing);
    const readers = (await listing).filter((tool) => levelNeeded(tool) === 'read').map(({ name }) => name);
    return names.every((name) => readers.includes(name)) ? 'reads' : 'writes';
  }

  /** Gives a page that a test runner made the profile's sign-in and headers. Its context has the rest already. */
  enter(page: Page, profile: string | undefined): Promise<void> {
    return this.#pages.enter(page, this.host.identityOf(profile));
  }

  /** Runs the config's and the profile's set-ups on a page that a test runner made. */
  async setUp(page: Page, profile: string | undefined, setups: Setups): Promise<void> {
    const identity = this.host.identityOf(profile);
    await this.#pages.setUp(page, identity, await this.#setupsOf(identity), setups);
  }

  async #setupsOf(identity: Identity, own?: string): Promise<SetupModule[]> {
    const files = [...identity.setup, ...(own ? [own] : [])];
    const modules = await this.#inOrder(() => Promise.all(files.map(loadSetup)));
    const writer = modules.find(({ readOnly }) => !readOnly);
    const { allow = 'read', limitsScenarios } = this.settings;
    // Nothing can bound what code does. It is refused and not skipped, as a site without its stubs would seem to differ.
    if (writer && allow === 'read' && (limitsScenarios || !isLoopback(this.target.url))) {
      const need = limitsScenarios
        ? 'on the old site it needs --allow-old write'
        : 'off loopback it needs the level "write", from --allow or the config';
      throw new HarnessError(
        `The set-up ${writer.file} may write, so ${need}. If it changes no data on a server, add "export const readOnly = true" to it.`,
      );
    }
    return modules;
  }

  async #onPage<Result>(
    webmcp: WebMCP,
    identity: Identity,
    { path = '', setup, prepare }: VisitOptions,
    work: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    const { page } = webmcp;
    const { exclude = [], state = '' } = this.settings;
    const signedIn = setup !== undefined || (await isSignedIn(identity, page.context(), this.target.url));
    setLinkRules(page, { exclude, isSignedIn: signedIn });
    await prepare?.(page);
    this.browser = webmcp.browser;
    const faults = new Faults(page, new URL(this.target.url).origin);
    const url = urlOfPath(resolveEnvLinks(path, this.secrets), this.target.url);
    const read = () => readState(state, this.target.url, page, identity.headers);
    await openStartPage(page, url, this.settings.timeout);
    try {
      const result = await work({ webmcp, faults, readState: state ? read : undefined });
      this.runtime = webmcp.runtime ?? this.runtime;
      return result;
    } finally {
      // A fault outranks whatever it made the work return or throw.
      faults.assertNone();
    }
  }
}
