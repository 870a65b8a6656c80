import type { Config } from '../../config/config.js';
import type { WebMCP } from '../../driver/webmcp.js';
import { type Bounds, boundsOf } from '../../safety/allow.js';
import type { Secrets } from '../../safety/secrets.js';
import { hideCookies } from '../../session/credentials.js';
import type { Session, Visit } from '../../session/session.js';
import type { Json } from '../../util/json.js';
import type { BaselinePlugins } from '../rules/plugged.js';
import type { PluginNormaliser } from './observed-call.js';

/** What it takes to run a journey, whether to record or to check it. */
export interface JourneyContext {
  /** On the journey's start page, with effects on. */
  webmcp: WebMCP;
  bounds: Bounds;
  /** The paths that no link is followed to. */
  exclude: string[];
  secrets: Secrets;
  normalisers?: PluginNormaliser[];
  /** Adds the cookies that the site has set by now to the secrets. */
  hideCookies: () => Promise<void>;
  /** Absent unless the config has `state`. */
  readState?: () => Promise<Json>;
  /** Called before the first call, as step 0, and after each step. */
  photograph?: (step: number) => Promise<void>;
}

export function journeyContextOf(
  { webmcp, readState }: Visit,
  { settings, secrets }: Session,
): JourneyContext {
  const config: Config & BaselinePlugins = settings;
  return {
    webmcp,
    readState,
    bounds: boundsOf(config),
    normalisers: config.normalisers,
    exclude: config.exclude ?? [],
    secrets,
    hideCookies: () => hideCookies(webmcp.page.context(), secrets),
  };
}
