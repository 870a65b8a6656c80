import type { ExpectMatcherState } from '@playwright/test';
import { audit, type Grades } from '../audit/audit.js';
import type { PageOpener } from '../audit/evidence.js';
import type { Grade } from '../audit/finding.js';
import { isLoopback } from '../browser/target.js';
import type { Plugged } from '../commands/plugins.js';
import type { Settings } from '../config/settings.js';
import { WebMCP } from '../driver/webmcp.js';
import { escapeLinks } from '../journey/links.js';
import { type Allow, ALLOW_LEVELS } from '../records/level.js';
import { auditReport } from '../report/audit.js';
import { renderTerminal } from '../report/terminal.js';
import { hideCookies } from '../session/credentials.js';
import { readIdentity } from '../session/profiles.js';
import { settingOf } from './setting.js';
import { requireSubject, verdictOf } from './verdict.js';

export interface AuditMatcherOptions {
  /** The default is `read`, since the audit shares the test's session on the server. */
  allow?: Allow;
  /** Regrades rules, over the config's. */
  rules?: Grades;
  /** The mildest finding that fails. The default is `error`. */
  failOn?: Grade;
}

/** Opens the page's URL in other contexts, each with a copy of the test's cookies and storage. */
async function openerBeside(live: WebMCP): Promise<PageOpener> {
  const { page, timeout } = live;
  const setting = settingOf(live);
  if (!page.context().browser())
    throw new Error('toPassAudit opens contexts of its own, which a persistent context does not allow.');
  const { secrets } = setting.outlet;
  await hideCookies(page.context(), secrets);
  const { profile } = setting;
  const { profiles } = setting.settings;
  const { headers } = readIdentity(setting.settings, profile, secrets);
  // The test is signed in already, and a reset would wipe the server under it.
  const settings = {
    headers: escapeLinks(headers) as typeof headers,
    profiles: profile === undefined ? undefined : { [profile]: { setup: profiles?.[profile]?.setup } },
    reset: undefined,
    overlap: true,
    runtime: live.isVisitor ? 'visitor' : (live.runtime ?? undefined),
    timeout,
  } satisfies Settings;
  const storageState = await page.context().storageState({ indexedDB: true });
  const session = setting.sessionAt(page.url(), page, settings, { context: { storageState } });
  return (options, work) => session.visit(options, work);
}

export const auditMatchers = {
  /** Passes when the audit of the page's URL finds no error. The test's own page is only read. */
  async toPassAudit(
    this: ExpectMatcherState,
    live: WebMCP,
    { allow = 'read', rules, failOn }: AuditMatcherOptions = {},
  ) {
    requireSubject(live instanceof WebMCP, 'toPassAudit', 'the webmcp fixture');
    if (!ALLOW_LEVELS.includes(allow))
      throw new Error(`allow must be one of ${ALLOW_LEVELS.join(', ')}, not "${allow}".`);
    await live.tools({ settle: true });
    const url = live.page.url();
    if (!url.startsWith('http')) throw new Error(`toPassAudit needs a page from a server, but is at ${url}.`);

    const { settings: config, outlet } = settingOf(live);
    const result = await audit(await openerBeside(live), {
      live,
      allow,
      // A stubbed tool is one that the test does not want to run.
      deny: [...(config.deny ?? []), ...live.stubbed],

      budget: config.budget,
      extraRules: (config as Plugged).auditRules,
      limits: config.limits,
      failOn,
      rules: { ...config.rules, ...rules },
      writesArePermanent: !isLoopback(url),
      sharesData: config.reset === undefined || !isLoopback(url),
    });
    const { origin, pathname } = new URL(url);
    const text = renderTerminal(
      outlet.release(auditReport(result, `audit ${origin}${pathname}`, live.browser)),
    );
    return verdictOf(this, 'toPassAudit', live, { problems: result.ok ? [] : [text], otherwise: text });
  },
};
