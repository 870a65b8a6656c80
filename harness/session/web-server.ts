import { existsSync } from 'node:fs';
import { get as httpGet } from 'node:http';
import { get as httpsGet } from 'node:https';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isLoopback } from '../browser/target.js';
import type { Config } from '../config/config.js';
import type { WebServer } from '../config/web-server.js';
import { resolveLinks } from '../journey/links.js';
import type { Secrets } from '../safety/secrets.js';
import { countdown, hasRunOut, LATE, within } from '../util/deadline.js';
import { HarnessError } from '../util/errors.js';
import { ProcessTree } from './process-tree.js';

const START_TIMEOUT_MS = 60_000;
const ASK_EVERY_MS = 100;
const SHOWN_LINES = 30;

/** The status that the URL answers with, or why it gives none. */
function statusOf(url: string, timeout: number): Promise<number | string> {
  const get = url.startsWith('https:') ? httpsGet : httpGet;
  // Nothing is sent or read, so a development certificate will do.
  const options = {
    agent: false,
    rejectUnauthorized: false,
    signal: AbortSignal.timeout(Math.ceil(timeout)),
  };
  return new Promise((resolve) => {
    get(url, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    }).on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
  });
}

/** As in Playwright, a server that asks for a sign-in is up. */
const isUp = (status: number | string) => typeof status === 'number' && status < 404;

/** Null once the server answers. */
async function whyNotUp(tree: ProcessTree, url: string, timeout: number): Promise<string | null> {
  const left = countdown(timeout);
  let latest = '';
  while (!hasRunOut(left)) {
    const status = await statusOf(url, left());
    if (isUp(status)) return null;
    if (typeof status === 'number') latest = ` The last answer was HTTP ${status}.`;
    const ending = await within(tree.ended, ASK_EVERY_MS);
    if (ending !== LATE) return `${ending} before ${url} answered.${latest}`;
  }
  return `did not make ${url} answer within ${timeout} ms.${latest}`;
}

async function start(server: WebServer, { secrets, progress }: Starting): Promise<ProcessTree | null> {
  const { command, url, cwd, reuseExistingServer, timeout = START_TIMEOUT_MS } = server;
  if (!URL.canParse(url)) throw new HarnessError(`The webServer's url, ${url}, is not a valid URL.`);
  if (cwd && !existsSync(cwd)) throw new HarnessError(`The webServer's cwd, ${cwd}, does not exist.`);
  if (isUp(await statusOf(url, timeout))) {
    if (reuseExistingServer) return null;
    throw new HarnessError(
      `${url} already answers, and might be an older build. Stop that server, or set reuseExistingServer: true under webServer.`,
    );
  }
  progress?.(`Starting the web server: ${command}`);
  const added = Object.entries(server.env ?? {}).map(([name, value]) => {
    // A server may well start without an optional secret, as on a fork.
    const text = String(value).replace(/(?<!\$)\$\{env\.(\w+)\}/g, (link, variable: string) =>
      process.env[variable] === '' ? '' : link,
    );
    return [name, resolveLinks(text, {}, secrets) as string] as const;
  });
  // Some development servers would open a browser of their own.
  const tree = new ProcessTree(command, {
    cwd,
    env: { ...process.env, BROWSER: 'none', ...Object.fromEntries(added) },
  });
  const cause = await whyNotUp(tree, url, timeout);
  if (cause === null) return tree;
  await tree.end();
  const output = stripVTControlCharacters(tree.output).trim();
  const lines = output ? ['It wrote:', ...output.split(/\r?\n/).slice(-SHOWN_LINES)] : ['It wrote nothing.'];
  throw new HarnessError(`The webServer command "${command}" ${cause} ${lines.join('\n  ')}`);
}

interface Starting {
  secrets: Secrets;
  progress?: (message: string) => void;
}

function serversOf({ webServer = [] }: Config): WebServer[] {
  return [webServer].flat();
}

/** With a `webServer`, a path such as `/tickets` names a page of it, unless it is a site on the disk. */
export function targetOnWebServer(name: string, config: Config): string {
  const [server] = serversOf(config);
  const isOnDisk =
    ['index.html', 'index.htm'].some((index) => existsSync(join(name, index))) ||
    (/\.html?$/.test(name) && existsSync(name));
  if (server && /^\/(?!\/)/.test(name) && !isOnDisk) return URL.parse(name, server.url)?.href ?? server.url;
  return name;
}

/** Starts the config's servers in order, and ends them after the work. A run on a deployed site needs none. */
export async function withWebServers<Result>(
  targets: string[],
  settings: Config & Starting,
  work: () => Promise<Result>,
): Promise<Result> {
  const servers = serversOf(settings);
  const isElsewhere = (target: string) =>
    /^https?:/i.test(target) &&
    !isLoopback(target) &&
    !servers.some(({ url }) => URL.parse(url)?.origin === URL.parse(target)?.origin);
  const trees: (ProcessTree | null)[] = [];
  try {
    if (!targets.every(isElsewhere)) for (const server of servers) trees.push(await start(server, settings));
    return await work();
  } finally {
    for (const tree of trees.reverse()) await tree?.end();
  }
}
