import { boundsOf } from '../safety/allow.js';
import type { Session } from '../session/session.js';
import { hasOlderTools } from './crawl-site.js';
import { DEFAULT_PAGES } from './crawl.js';
import { explore } from './explorer.js';
import type { ExploreOptions } from './options.js';
import type { Exploration } from './exploration.js';

/** Whether other people's data may be behind the target, and no reset undoes a write to it. */
export function sharesData({ target, writesArePermanent, settings }: Session): boolean {
  return !target.isStatic && (writesArePermanent || settings.reset === undefined);
}

/** What the session's settings say of exploring. */
export function exploreOptionsOf(session: Session): ExploreOptions {
  const { settings, writesArePermanent } = session;
  const { budget, pages = DEFAULT_PAGES, exclude, progress } = settings;
  return {
    ...boundsOf(settings),
    budget,
    pages,
    exclude,
    progress,
    writesArePermanent,
    sharesData: sharesData(session),
    hasOlderTools: () => hasOlderTools(session),
    isLive: settings.data === 'live',
  };
}

/** Explores the target within the session's bounds. Having no tools is an error that names the cause. */
export function exploreTarget(session: Session, given: Partial<ExploreOptions> = {}): Promise<Exploration> {
  const options = { ...exploreOptionsOf(session), ...given };
  const intent = options.budget === 0 ? 'looks' : options.allow === 'read' ? 'reads' : 'writes';
  return explore((work) => session.visit({ effects: true, intent }, ({ webmcp }) => work(webmcp)), {
    ...options,
    needsTools: true,
  });
}
