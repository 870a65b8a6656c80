import type { ChangeKind, Severity } from '../records/change.js';
import type { Allow } from '../records/level.js';
import type { RuntimeChoice } from '../records/tool.js';
import type { Profile } from './profile.js';
import type { WebServer } from './web-server.js';

/** What `webmcp.config.yaml` may hold. `schemas/config.json` describes each key. */
export interface Config {
  browser?: string;
  runtime?: RuntimeChoice;
  legacy?: boolean;
  timeout?: number;
  storageState?: string;
  headers?: Record<string, string>;
  /** Accepts any certificate, as a local HTTPS server needs. */
  ignoreHTTPSErrors?: boolean;
  /** Roles, devices and locales, by name. */
  profiles?: Record<string, Profile | null>;
  allow?: Allow;
  deny?: string[];
  workers?: number;
  /** A command, or a URL to POST to, that runs before each journey. */
  reset?: string;
  /** A module that runs before each journey's first page opens. */
  setup?: string;
  /** A command, or a URL to GET, that gives the server's data as JSON or text. */
  state?: string;
  /** `live` data changes by itself, so a check compares no value that the journey did not put there. */
  data?: 'fixed' | 'live';
  /** Journeys that write to a server may run at the same time. */
  overlap?: boolean;
  /** Starts the site for the command line. */
  webServer?: WebServer | WebServer[];
  baseline?: string;
  scenarios?: string[];
  /** The most calls that the explorer makes. */
  budget?: number;
  /** The most pages to visit by links. 1 is the start page alone. */
  pages?: number;
  /** Globs of the paths that no link is followed to. */
  exclude?: string[];
  /** How many times `check` replays a failed journey, where that cannot write twice. */
  retries?: number;
  failOn?: 'breaking' | 'risky';
  ignore?: (string | Ignore)[];
  severity?: Partial<Record<ChangeKind, Severity | 'off'>>;
  /** Regrades audit rules, by id. */
  rules?: Record<string, 'error' | 'warning' | 'off'>;
  limits?: Partial<AuditLimits>;
  /** Modules that add audit rules, baseline rules and normalisers. */
  plugins?: string[];
  model?: string;
  api?: 'responses' | 'chat';
}

/** Drops the changes that match all of its keys. A bare string is a path, or a kind of change. */
export interface Ignore {
  tool?: string;
  kind?: ChangeKind;
  path?: string;
  /** A request that is neither recorded nor compared, such as `POST /api/analytics/**`. */
  request?: string;
}

/** The budgets that the audit holds a page to. */
export interface AuditLimits {
  resultCharacters: number;
  descriptionCharacters: number;
  /** How many tools a page may offer at once, and what their declarations may cost together. */
  tools: number;
  declarationTokens: number;
  /** How long after the load a tool may appear. */
  toolDelayMs: number;
}
