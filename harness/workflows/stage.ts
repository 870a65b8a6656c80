import type { Stage } from '../baseline/stage.js';
import type { Bounds } from '../core/allow.js';
import type { Config } from '../core/config.js';
import type { Secrets } from '../core/secrets.js';
import type { WebMCP } from '../driver/webmcp.js';
import { hideCookies } from './credentials.js';

/** Screenshots as `data:` URLs, by journey and then by step. Step 0 is the start page. */
export type Album = Map<string, (string | undefined)[]>;

const SCREENSHOT_TIMEOUT_MS = 3000;

export function boundsOf({ allow = 'read', deny = [] }: Config): Bounds {
  return { allow, deny };
}

export function stageOf(webmcp: WebMCP, config: Config, secrets: Secrets): Stage {
  return {
    webmcp,
    bounds: boundsOf(config),
    secrets,
    hideCookies: () => hideCookies(webmcp.page.context(), secrets),
  };
}

/** The stage, taking pictures for the album if there is one. */
export function photographed(stage: Stage, journey: string, album: Album | undefined): Stage {
  if (!album) return stage;
  const pictures: (string | undefined)[] = [];
  album.set(journey, pictures);
  const photograph = async (step: number) => {
    const options = { type: 'jpeg', quality: 60, caret: 'initial', timeout: SCREENSHOT_TIMEOUT_MS } as const;
    // A page that has closed or hangs has no picture, and the call's outcome says so.
    const image = await stage.webmcp.page.screenshot(options).catch(() => null);
    pictures[step] = image ? `data:image/jpeg;base64,${image.toString('base64')}` : undefined;
  };
  return { ...stage, photograph };
}
